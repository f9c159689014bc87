"""One worker of the Django example: PORT. It can be given a midnight, and a place to die."""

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


def die_if_told(sender, **details):
    """That is after the leaderboard's row is written, and before the move is stored."""
    if sender.__name__ == "Result" and (note := Path(os.environ["DIE_IF"])).exists():
        note.unlink()
        os.kill(os.getpid(), signal.SIGKILL)


post_save.connect(die_if_told)
execute_from_command_line(["league", "runserver", sys.argv[1], "--noreload"])
