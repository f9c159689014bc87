"""One game in a store.

It is a small head, and the text of its deal and moves in pages. A move rewrites the head and
the last page. A process that holds an earlier version reads and replays only what is new. So
neither costs more late in a game than early.
"""

import contextlib
import hashlib
import json
import zlib
from collections.abc import Callable, Iterator
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

import attrs

import clock_solitaire as cs

from .._base.codecs import BOOL, DURATION, INT, TEXT, Codec, Record, at_least, member, plain
from .._engine.history import cards_placed, follows, mistakes_made
from .._formats.moves import FORMAT_2, moves_to_data, replay_move, wait_until
from .._formats.rules import rules_to_data
from .._formats.saves import deal_to_data
from .._formats.sessions import Extras, extras_from_data, extras_to_data
from ..stats._results import DATE, deck_of
from ._daily import day_of
from ._entries import Entries, compact, parsed

_PAGE = 2000  # Characters.


@attrs.frozen(kw_only=True)
class Head:
    """All that can be known of a game without replaying it."""

    id: str
    play: str  # Names the deal. Copies of the game, such as a second window's, have the same.
    deck: str  # A digest of the first round's deck.
    rules: dict[str, Any]
    size: int  # The length of the text.
    check: int  # The text's CRC.
    phase: cs.Phase
    round: int
    score: int
    placed: int  # Over all rounds.
    mistakes: int
    elapsed: timedelta
    extras: Extras
    at: datetime  # When it was last played.
    counted: bool = False  # Whether the statistics have it as it stands.
    untold: bool = False  # Whether a round has ended that no host has heard of. See `_endings`.

    @property
    def session_data(self) -> str:
        """What the session adds to the game, other than its clock."""
        return compact(extras_to_data(self.extras._replace(clock=None)))

    @property
    def progress(self) -> str:
        """Changes with anything but the clock."""
        return compact([self.size, self.check, self.phase.value, self.session_data])

    @property
    def tries(self) -> tuple[int, int]:
        """Changes with each card that is tried on a pile."""
        return self.placed, self.mistakes

    @property
    def begun(self) -> bool:
        return any(self.tries)

    @property
    def rounds_ended(self) -> int:
        return self.round if self.phase.ended else self.round - 1

    @property
    def rounds_won(self) -> int:
        return self.placed // 52

    @property
    def is_at_a_win(self) -> bool:
        """Whether the last card placed won a round, and the game has not been lost since."""
        return self.placed > 0 and self.placed % 52 == 0 and self.phase is not cs.Phase.LOST

    @property
    def daily(self) -> date | None:
        return day_of(self.extras.notes)

    def has_rules(self, rules: cs.Rules) -> bool:
        return self.rules == rules_to_data(rules)

    def has_same_moves(self, other: "Head") -> bool:
        """To run out of time is no move, but it changes the phase, and counts as one here."""
        return (self.size, self.check, self.phase) == (other.size, other.check, other.phase)

    def is_stored_as(self, other: "Head") -> bool:
        """Whether to store this in place of *other* would change nothing that matters."""
        if (self.progress, self.at, self.counted) != (other.progress, other.at, other.counted):
            return False
        ours, theirs = self.extras.clock, other.extras.clock
        if not ours or not theirs or ours._replace(at=theirs.at) != theirs:
            return False
        if ours.paused or ours.waiting or self.phase.ended:
            return self.elapsed == other.elapsed
        # A ranked clock never stops, so the stored one already gives the time since.
        drift = (ours.at - theirs.at) - (self.elapsed - other.elapsed)
        is_same_moment = self.elapsed == other.elapsed and ours.at == theirs.at
        return is_same_moment or (self.extras.ranked and abs(drift) < timedelta(milliseconds=1))

    def is_over(self, *, is_aside: bool) -> bool:
        """Whether it cannot be played on. A ranked game cannot be once it is put aside."""
        if self.extras.ranked and is_aside:
            return True
        last_round = self.rules.get("rounds")
        if last_round is None and self.extras.ranked and self.daily:
            last_round = 1
        return self.phase is cs.Phase.LOST or (self.phase.ended and self.round == last_round)


_HEAD = Record(
    Head,
    id=TEXT,
    play=TEXT,
    deck=TEXT,
    rules=plain(dict),
    size=at_least(1),
    check=INT,
    phase=member(*cs.Phase),
    round=at_least(1),
    score=INT,
    placed=at_least(0),
    mistakes=at_least(0),
    elapsed=DURATION,
    extras=Codec(extras_to_data, lambda data, where: extras_from_data(data, with_clock=True)),
    at=DATE,
    counted=BOOL,
    untold=BOOL,
)


class Version(NamedTuple):
    """A game at one moment, both as it is played and as it is stored."""

    head: Head
    text: str  # A line for the deal, and a line for each move.
    game: cs.Game


def version_of(
    id: str, game: cs.Game, extras: Extras, before: Version | None, now: datetime
) -> Version:
    """How a game would be stored, given the last version of it that is known."""
    if before and follows(game, before.game):
        text, rows = before.text, moves_to_data(game, len(before.game.events))
        deck, rules = before.head.deck, before.head.rules
    else:
        deal, deck = deal_to_data(game), deck_of(game)
        rules = deal.pop("rules")
        text, rows = compact([*deal.values()]), moves_to_data(game)
    text += "".join(f"\n{compact(row)}" for row in rows)
    head = Head(
        id=id,
        play=before.head.play if before else key_of(id),
        deck=deck,
        rules=rules,
        size=len(text),
        check=_crc(text),
        phase=game.phase,
        round=game.round,
        score=game.score,
        placed=cards_placed(game),
        mistakes=mistakes_made(game),
        elapsed=game.elapsed,
        extras=extras,
        at=now,
    )
    return Version(head, text, game)


def key_of(id: str) -> str:
    """The key of a game's head. An id may be any text, but a key may not."""
    return "game/" + hashlib.sha256(ascii(id).encode()).hexdigest()[:20]


def read_head(text: str) -> Head:
    """Raises LoadError."""
    head: Head = _HEAD.read_strictly(parsed(text), "game")
    return head


def write_head(entries: Entries, head: Head) -> None:
    entries.put(key_of(head.id), compact(_HEAD.write(head)))


def write(entries: Entries, new: Version, stored: Head | None, known: Version | None) -> None:
    """Replace the *stored* game, writing only the pages that differ if it is the *known* one."""
    same = known and stored and (known.head.size, known.head.check) == (stored.size, stored.check)
    old = known.text if known and same else ""
    start = len(old) if new.text.startswith(old) else 0
    for key, at in _pages(new.head.id, start, max(new.head.size, stored.size if stored else 0)):
        if not (page := new.text[at : at + _PAGE]):
            entries.raw.pop(key, None)
        elif page != old[at : at + _PAGE]:
            entries.put(key, page)
    write_head(entries, new.head)


def delete(entries: Entries, head: Head) -> None:
    """Raises LoadError if the game is damaged, and leaves it."""
    read_text(entries, head)
    for key in [key_of(head.id), *dict(_pages(head.id, 0, head.size))]:
        del entries.raw[key]


def read_text(entries: Entries, head: Head, known: str = "") -> str:
    """The game's text, if it starts with what is *known*. Raises LoadError."""
    text = known[: len(known) - len(known) % _PAGE]
    for key, _ in _pages(head.id, len(text), head.size):
        if key not in entries.raw:
            break
        text += entries.raw[key]
    is_as_written = text.isascii() and (len(text), _crc(text)) == (head.size, head.check)
    if not (is_as_written and text.startswith(known)):
        raise cs.LoadError("its moves are damaged")
    return text


def read(
    entries: Entries, head: Head, rules: Callable[[], cs.Rules], known: Version | None
) -> Version:
    """Replay a game, from a *known* version if it follows from that. Raises LoadError."""
    if known and known.head.rules == head.rules:
        with contextlib.suppress(cs.LoadError):
            text = read_text(entries, head, known.text)
            game = _replay(head, lambda: known.game, text[len(known.text) :].split("\n")[1:])
            return Version(head, text, game)
    text, its_rules = read_text(entries, head), rules()
    deal, *lines = text.split("\n")

    def dealt() -> cs.Game:
        seed, deck = json.loads(deal)
        return cs.deal(seed, its_rules, deck=deck)

    return Version(head, text, _replay(head, dealt, lines))


def _replay(head: Head, start: Callable[[], cs.Game], lines: list[str]) -> cs.Game:
    try:
        game = start()
        for line in lines:
            game = replay_move(game, json.loads(line), FORMAT_2)
        game = wait_until(game, head.elapsed)
    except Exception as error:  # A user's policy may raise anything.
        raise cs.LoadError(f"it cannot be replayed: {error}") from error
    if (game.phase, game.score, cards_placed(game)) != (head.phase, head.score, head.placed):
        raise cs.LoadError(
            "its moves lead to another result: it was altered, or a policy has changed"
        )
    return game


def _pages(id: str, start: int, end: int) -> Iterator[tuple[str, int]]:
    """The key of each page that holds part of that span, and where it starts."""
    key = key_of(id)
    return (
        (f"page/{key[5:]}/{at // _PAGE}", at) for at in range(start - start % _PAGE, end, _PAGE)
    )


def _crc(text: str) -> int:
    return zlib.crc32(text.encode())
