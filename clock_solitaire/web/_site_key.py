"""The secret behind the deal of the day, which every server on a store shares."""

import hmac
import secrets
from datetime import date

from ..stores import Store
from ..stores._sql import peek
from ._visitors import RESERVED

_NAME = f"{RESERVED}site"


class SiteKey:
    """It goes to the store once on each day that it is used, so that it is not cleared as idle."""

    def __init__(self, store: Store) -> None:
        self._store, self._key = store, ""
        self._read_on: date | None = None

    def secret(self, label: str, day: date, today: date) -> str:
        """A secret for that label and *day*."""
        if self._read_on != today:
            self._key = peek(self._store, _NAME, "key") or self._read_or_make(today)
            self._read_on = today
        return hmac.new(self._key.encode(), ascii([label, str(day)]).encode(), "sha256").hexdigest()

    def _read_or_make(self, today: date) -> str:
        with self._store.open(_NAME) as entries:
            if entries.get("used") != str(today):
                entries["used"] = str(today)
            return entries.setdefault("key", secrets.token_hex(32))
