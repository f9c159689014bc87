"""How much of a player's record must be loaded for some commands."""

from collections.abc import Sequence
from typing import NamedTuple

import clock_solitaire as cs

from .._play.actions import Restart, Restarted
from ..stats._results import deck_of
from .commands import Act, Command, Deal, Merge, Put, Reset
from .merge import is_behind
from .player import Player


class Needs(NamedTuple):
    """What to load. The game in progress always comes, and each game brings its deck's history."""

    games: Sequence[str] = ()
    decks: Sequence[str] = ()  # More histories, for games that are not yet in the record.
    recent_summaries: bool = False
    every_summary: bool = False
    every_result: bool = False


def needs_of(commands: Sequence[Command], player: Player) -> Needs:
    """A move in the game in progress needs only that game. Anything more may have to make room."""
    games = [each.id for each in commands if not isinstance(each, Reset)]
    new_games = [game for each in commands if (game := _new_game(each, player))]
    is_reset = Reset() in commands
    may_reorder = any(id != player.in_progress for id in games) or any(map(_restarts, commands))
    return Needs(
        games=games,
        decks=[deck_of(game) for game in new_games],
        every_summary=may_reorder or bool(new_games) or is_reset,
        every_result=is_reset,
    )


def _new_game(command: Command, player: Player) -> cs.Game | None:
    """The game that a command may add to the record."""
    if isinstance(command, Deal | Put | Merge) and command.id not in player.plays:
        return command.play.game
    if isinstance(command, Merge) and is_behind(player, command.id, command.base):
        return command.play.game
    return None


def _restarts(command: Command) -> bool:
    if isinstance(command, Act):
        return any(isinstance(action, Restart) for action in command.actions)
    if isinstance(command, Put | Merge):
        return any(isinstance(fact, Restarted) for fact in command.facts)
    return False
