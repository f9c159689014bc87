"""One worker of the Django example: PORT. It is given a midnight, and a folder of orders."""

import os
import signal
import sys
from datetime import timedelta, timezone
from pathlib import Path

import django.utils.timezone
from django.core.management import execute_from_command_line
from django.db.models.signals import post_save

os.environ["DJANGO_SETTINGS_MODULE"] = "examples.league.settings"
offset = timedelta(seconds=float(os.environ["OFFSET"]))
django.utils.timezone.get_default_timezone = lambda: timezone(offset)
orders, real_now = Path(os.environ["ORDERS"]), django.utils.timezone.now


def now():
    return real_now() + timedelta(hours=1 if (orders / "skip an hour").exists() else 0)


def die_if_told(sender, **details):
    """That is after the leaderboard's row is written, and before the move is stored."""
    if sender.__name__ == "Result" and (note := orders / "die").exists():
        note.unlink()
        os.kill(os.getpid(), signal.SIGKILL)


django.utils.timezone.now = now
post_save.connect(die_if_told)
execute_from_command_line(["league", "runserver", sys.argv[1], "--noreload"])
