"""Which of a player's games are listed as earlier or as finished, and which can be dropped."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from .player import GameSummary, Player

MOST_EARLIER, NEWEST_KEPT, MOST_FINISHED = 10, 3, 20
_DAILIES_KEPT = 2  # Today's, and one from a server whose clock is wrong.


class Lists(NamedTuple):
    """Each is newest first. A game that was put aside at a won round may be in both."""

    earlier: list[GameSummary]  # Those that were put aside, and can be played on.
    finished: list[GameSummary]


def sort_games(games: Iterable[GameSummary], in_progress: str | None) -> Lists:
    """Sort games that are given newest first. The one in progress is listed only if it is over.

    A drill is never listed, so it is dropped when it is put aside.
    """
    earlier, finished = [], []
    for game in _playable(games):
        if game.is_drill:
            continue
        if game.id == in_progress:
            if game.over:
                finished.append(game)
        elif game.can_go_back_to:
            earlier.append(game)
            if game.is_at_a_win:
                finished.append(game)
        else:
            finished.append(game)
    newest = [game.id for game in earlier if game.begun and not game.is_at_a_win][:NEWEST_KEPT]

    def worth(game: GameSummary) -> tuple[int, ...]:
        """A blank deal makes room first, then a won game, then the one with fewest cards placed."""
        return game.begun, not game.is_at_a_win, game.id in newest, game.placed

    return Lists(
        _best(earlier, MOST_EARLIER, worth),
        _best(finished, MOST_FINISHED, lambda game: (game.begun,)),
    )


def games_to_drop(player: Player) -> list[str]:
    games = _playable(player.ordered_summaries())
    earlier, finished = sort_games(games, player.in_progress)
    # These stay to show that the player has had their one try at those days' deals.
    dailies = [game for game in games if game.ranked and game.daily][:_DAILIES_KEPT]
    kept = {player.in_progress, *(game.id for game in [*earlier, *finished, *dailies])}
    return [game.id for game in games if game.id not in kept]


def _playable(games: Iterable[GameSummary]) -> list[GameSummary]:
    """Leaves out games whose policies this program was not given."""
    return [game for game in games if game.rules is not None]


def _best(
    games: list[GameSummary], count: int, worth: Callable[[GameSummary], tuple[int, ...]]
) -> list[GameSummary]:
    """So many of the games, in their order. Of two that are worth the same, the newer stays."""
    best = {game.id for game in sorted(games, key=worth, reverse=True)[:count]}
    return [game for game in games if game.id in best]
