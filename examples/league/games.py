from datetime import timedelta
from pathlib import Path

from django.utils import timezone

import clock_solitaire as cs
from clock_solitaire import ui, web

from .models import Result
from .store import Store, as_os_error

CUP = cs.Rules.level(3, name="Cup", lives=3, time_limit=timedelta(minutes=5))
LADDER = cs.read_level(Path(__file__).with_name("ladder.toml"))
LEVELS = [CUP, LADDER]
PLAYER_PREFIX = "user:"  # A player's id is this and a primary key, which a rename cannot change.


def add_to_leaderboard(ending: web.Ending) -> None:
    """This runs in the store's transaction, so the result and the move are kept together.

    A ranked game has no undo or restart, so its latest ending is the one in the player's record.
    """
    if not (ending.ranked and ending.daily):
        return
    game, user = ending.game, ending.player.removeprefix(PLAYER_PREFIX)
    result = {
        "level": game.rules.name,
        "round": game.round,
        "outcome": outcome_of(game),
        "points": game.score,
        "time": game.elapsed,
    }
    with as_os_error():
        Result.objects.update_or_create(user_id=user, day=ending.daily, defaults=result)


def outcome_of(game: cs.Game) -> str:
    """How a game stands at the end of a round, in the library's words."""
    rounds, is_lost = game.rules.rounds or 1, game.phase is cs.Phase.LOST
    if rounds == 1:
        return ui.ENGLISH["stats.outcome.lost" if is_lost else "stats.outcome.won"]
    if is_lost:
        return ui.ENGLISH["stats.outcome.lost.round"].format(round=game.round)
    if game.over:
        return ui.ENGLISH["stats.outcome.rounds"].format(rounds=rounds)
    return ui.ENGLISH["stats.outcome.some_rounds"].format(won=game.round, rounds=rounds)


games = web.Games(
    levels=LEVELS,
    store=Store(),
    ranked="daily",
    on_end=add_to_leaderboard,
    timezone=timezone.get_default_timezone(),
    clock=lambda: timezone.now().timestamp(),
)
