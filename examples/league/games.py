from datetime import timedelta
from pathlib import Path

from django.utils import timezone

import clock_solitaire as cs
from clock_solitaire import web

from .models import Score, Store

CUP = cs.Rules.level(3, name="Cup", lives=3, time_limit=timedelta(minutes=5))
LADDER = cs.read_level(Path(__file__).parents[1] / "ladder.toml")


def add_to_leaderboard(ending: web.Ending) -> None:
    """This runs in the store's transaction, so the score and the move are kept together."""
    if ending.daily and ending.game.rules.name == CUP.name:
        game = ending.game
        Score.objects.create(
            player=ending.player, day=ending.daily, points=game.score, time=game.elapsed
        )


games = web.Games(
    levels=[CUP, LADDER],
    store=Store(),
    ranked="daily",
    on_end=add_to_leaderboard,
    timezone=timezone.get_default_timezone(),
)
