"""The secret behind the deal of the day, which every server on a store shares."""

import hmac
import secrets
from datetime import date

from ..stores import Store
from ._identities import RESERVED


def secret(store: Store, label: str, day: date, today: date) -> str:
    """A secret for that label and *day*."""
    with store.open(f"{RESERVED}site") as entries:
        key = entries.setdefault("key", secrets.token_hex(32))
        # It is rewritten on each day that it is used, so that it is not cleared as idle.
        if entries.get("used") != str(today):
            entries["used"] = str(today)
    return hmac.new(key.encode(), ascii([label, str(day)]).encode(), "sha256").hexdigest()
