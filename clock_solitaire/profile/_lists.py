"""Which of a player's games are listed as earlier or as finished. The rest can be deleted."""

from typing import NamedTuple

from ._games import Head

MOST_EARLIER, NEWEST_KEPT, MOST_FINISHED = 10, 3, 20


class Lists(NamedTuple):
    """Each is newest first. A game that was put aside at a won round may be in both."""

    earlier: list[Head]  # Those that were put aside, and can be played on.
    finished: list[Head]


def sort_games(games: list[Head], in_progress: Head | None) -> Lists:
    """Sort games that are given newest first. The one in progress is listed only if it is over."""
    earlier, finished = [], []
    for game in games:
        is_aside = game is not in_progress
        if game.is_over(is_aside=is_aside):
            finished.append(game)
        elif is_aside:
            earlier.append(game)
            if game.is_at_a_win:
                finished.append(game)
    return Lists(_worth_keeping(earlier), finished[:MOST_FINISHED])


def _worth_keeping(games: list[Head]) -> list[Head]:
    """A won game makes room first. Then the one with the fewest cards placed, unless it is new."""
    newest = [game for game in games if game.begun and not game.is_at_a_win][:NEWEST_KEPT]

    def worth(game: Head) -> tuple[bool, bool, int, bool]:
        return not game.is_at_a_win, game in newest, game.placed, game.begun

    best = sorted(games, key=worth, reverse=True)[:MOST_EARLIER]
    return [game for game in games if game in best]
