"""A game's deal and moves in a store: a text with a line for each, cut into pages.

A move rewrites only the last page. A process that has read the game before reads and replays only
what is new. So neither costs more late in a game than early.
"""

import json
import zlib
from collections.abc import Iterator
from typing import NamedTuple

import clock_solitaire as cs

from .._engine.history import as_last_moved, cards_placed, follows
from .._formats.saves import deal_to_data, moves_to_data, replay_move, wait_until
from .._player.player import GameSummary
from .entries import Entries, compact
from .rulebook import NEEDS_RULES, is_built_in
from .summaries import StoredSummary, key_of

_PAGE = 2000  # Characters.
_MOST_UNDONE = 20  # After more moves are taken back at once, a cached game is not used.


class Moves(NamedTuple):
    """The text, and the game as its last line leaves it. A process caches this between messages."""

    text: str
    game: cs.Game

    @classmethod
    def of(cls, game: cs.Game, earlier: "Moves | None") -> "Moves":
        recent = earlier.recent() if earlier else ()
        if known := next((each for each in recent if follows(game, each.game)), None):
            text, rows = known.text, moves_to_data(game, len(known.game.events))
        else:
            deal = deal_to_data(game)
            text, rows = compact([deal["seed"], deal["deck"]]), moves_to_data(game)
        return cls(text + "".join(f"\n{compact(row)}" for row in rows), as_last_moved(game))

    def recent(self) -> Iterator["Moves"]:
        """These moves, then those without the last one, and so on. An undo goes back to one."""
        text, game = self
        yield self
        for _ in range(min(text.count("\n"), _MOST_UNDONE)):
            text, game = text.rpartition("\n")[0], as_last_moved(cs.undo(game))
            yield Moves(text, game)


def crc(text: str) -> int:
    return zlib.crc32(text.encode())


def write(entries: Entries, id: str, text: str, old: str) -> None:
    """Replace the *old* text, and touch only the pages that differ."""
    start = len(old) if text.startswith(old) else 0
    for key, at in _pages(id, start, max(len(text), len(old))):
        if not (page := text[at : at + _PAGE]):
            entries.raw.pop(key, None)  # A cached page may have gone from the store.
        elif page != old[at : at + _PAGE]:
            entries.put(key, page)


def delete(entries: Entries, stored: StoredSummary) -> None:
    """Raises LoadError if the text is damaged, and leaves it."""
    read_text(entries, stored)
    for key, _ in _pages(stored.summary.id, 0, stored.size):
        del entries.raw[key]


def read_text(entries: Entries, stored: StoredSummary, cached: str = "") -> str:
    """The text. The *cached* text saves fetching its whole pages. Raises LoadError."""
    text = known = cached[: len(cached) - len(cached) % _PAGE]
    for key, _ in _pages(stored.summary.id, len(text), stored.size):
        if key not in entries.raw:
            break
        text += entries.raw[key]
    if text.isascii() and (len(text), crc(text)) == (stored.size, stored.check):
        return text
    if known:  # Those pages may have changed.
        return read_text(entries, stored)
    raise cs.LoadError("its moves are damaged")


def read(
    entries: Entries, stored: StoredSummary, rules: cs.Rules, cached: Moves | None
) -> tuple[str, cs.Game]:
    """The text and the game. It goes on from the *cached* moves if it can. Raises LoadError."""
    text = read_text(entries, stored, cached.text if cached else "")
    recent = cached.recent() if cached and cached.game.rules == rules else ()
    known = next((each for each in recent if text.startswith(each.text)), None)
    summary = stored.summary
    try:
        if known is None:
            deal = text.partition("\n")[0]
            seed, deck = json.loads(deal)
            known = Moves(deal, cs.deal(seed, rules, deck=deck))
        game = known.game
        for line in text[len(known.text) :].split("\n")[1:]:
            game = replay_move(game, json.loads(line))
        game = wait_until(game, summary.elapsed)
    except Exception as error:  # A user's policy may raise anything.
        raise _unplayable(summary, f"it cannot be replayed: {error}") from error
    if (game.phase, game.score, cards_placed(game)) != (
        summary.phase,
        summary.score,
        summary.placed,
    ):
        raise _unplayable(summary, "its moves lead to another result")
    return text, game


def _unplayable(summary: GameSummary, fault: str) -> cs.LoadError:
    """The text passed its CRC. So if the rules have a user's policy, that has probably changed."""
    if summary.rules and not is_built_in(summary.rules):
        return cs.LoadError(f"{NEEDS_RULES}, but a policy has changed: {fault}")
    return cs.LoadError(f"it was altered: {fault}")


def _pages(id: str, start: int, end: int) -> Iterator[tuple[str, int]]:
    """The key of each page that holds part of that span, and where it starts."""
    name = key_of(id).removeprefix("game/")
    return ((f"page/{name}/{at // _PAGE}", at) for at in range(start - start % _PAGE, end, _PAGE))
