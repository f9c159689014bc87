"""The deal of the day, in the zones of each time zone library."""

from datetime import datetime

import pytest

from clock_solitaire import web

from ..helpers import Clock
from ..web.client import Tab


@pytest.mark.parametrize(
    ("module", "function"),
    [("pytz", "timezone"), ("zoneinfo", "ZoneInfo"), ("dateutil.tz", "gettz")],
)
@pytest.mark.parametrize(
    ("name", "now", "left"),
    [
        ("Europe/Paris", "2026-07-01T23:00+02:00", "1 h 0 min"),
        ("Asia/Manila", "2026-07-01T23:00+08:00", "1 h 0 min"),  # It was once a day behind.
        ("Pacific/Kiritimati", "2026-07-01T00:00+14:00", "24 h 0 min"),
        ("Pacific/Pago_Pago", "2026-07-01T23:59-11:00", "0 h 1 min"),
        ("Europe/London", "2026-10-25T00:00+01:00", "25 h 0 min"),
        ("America/Santiago", "2024-09-07T23:00-04:00", "1 h 0 min"),  # Midnight is skipped.
    ],
)
def test_the_countdown_ends_when_the_day_changes(module, function, name, now, left):
    zone = getattr(pytest.importorskip(module), function)(name)
    tab = Tab(web.Games(timezone=zone, clock=Clock(datetime.fromisoformat(now).timestamp())))
    tab.send("open")
    assert tab.record()["daily"]["stats"][1] == f"The next deal comes in {left}."
