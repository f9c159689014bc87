"""A game's summary in a store. It holds everything of the game but its moves."""

import hashlib
from datetime import timedelta
from types import SimpleNamespace
from typing import Any

import attrs

import clock_solitaire as cs

from .._base.codecs import (
    AS_IS,
    BOOL,
    DURATION,
    INT,
    MOMENT,
    TEXT,
    JsonFields,
    at_least,
    member,
    plain,
)
from .._play.extras import Clock, Extras
from .._play.play import is_over
from .._play.saves import session_from_data, session_to_data
from .._player.player import GameSummary
from .entries import compact, parsed

_FIELDS = JsonFields(
    dict,
    id=TEXT,
    origin=TEXT.unless(None)._replace(key="play"),  # Left out if it is the id.
    deck=TEXT,
    rules=plain(dict),
    size=at_least(1),
    check=INT,
    phase=member(*cs.Phase),
    round=at_least(1),
    score=INT,
    placed=at_least(0),
    placed_in_round=at_least(0).unless(None)._replace(key="in_round"),  # Profile format 4.
    mistakes=at_least(0),
    elapsed=DURATION,
    extras=AS_IS,
    at=MOMENT,
    counted=BOOL,
    has_pending_ending=BOOL.unless(False)._replace(key="untold"),
)


@attrs.frozen(kw_only=True)
class StoredSummary:
    summary: GameSummary
    rules: dict[str, Any]  # As in a save.
    extras: Extras
    clock: Clock
    size: int  # The length of the text of its moves.
    check: int  # That text's CRC.
    has_pending_ending: bool = False  # Whether a round has ended that no host has heard of.
    is_old: bool = attrs.field(default=False, eq=False)  # Whether its profile format is below 4.

    def dumps(self) -> str:
        fields = attrs.asdict(self.summary, recurse=False) | attrs.asdict(self, recurse=False)
        fields["extras"] = session_to_data(self.extras, self.clock)
        if self.summary.origin == self.summary.id:
            fields["origin"] = None
        return compact(_FIELDS.write_briefly(SimpleNamespace(**fields)))

    @classmethod
    def loads(cls, text: str) -> "StoredSummary":
        """Its `summary.rules` is None, since that needs a rulebook. Raises LoadError."""
        fields = _FIELDS.read_strictly(parsed(text), "game")
        own = {name: fields.pop(name) for name in ("rules", "size", "check", "has_pending_ending")}
        session_data = fields.pop("extras")
        extras, clock = session_from_data(session_data)
        if clock is None:
            raise cs.LoadError("it has no clock")
        if is_old := fields["placed_in_round"] is None:
            fields["placed_in_round"] = fields["placed"] - 52 * (fields["round"] - 1)
            if not (fields["elapsed"] or fields["placed"] or fields["mistakes"]):
                by_player = session_data["notes"].get("paused_by_player") is True
                clock = _waiting_if_paused(clock, stays_paused=by_player)
        summary = GameSummary(
            **fields | {"origin": fields["origin"] or fields["id"]},
            rules=None,
            ranked=extras.ranked,
            daily=extras.daily.day if extras.daily else None,
            is_made_winnable=extras.daily is not None and not extras.daily.chose_winnable,
            assisted=extras.assisted,
            over=is_over(
                fields["phase"],
                fields["round"],
                own["rules"].get("rounds"),
                extras.daily,
                clock,
            ),
        )
        return cls(summary=summary, extras=extras, clock=clock, is_old=is_old, **own)

    def only_ranked_time_has_run_since(self, old: "StoredSummary") -> bool:
        """If so, nothing need be written: the old clock is still running, and gives this time."""
        time = self.summary.elapsed - old.summary.elapsed
        if not self.summary.ranked or time <= timedelta(0):
            return False
        summary = attrs.evolve(old.summary, elapsed=self.summary.elapsed)
        return self == attrs.evolve(
            old, summary=summary, clock=old.clock.read_at(old.clock.at + time)
        )


def _waiting_if_paused(clock: Clock, *, stays_paused: bool) -> Clock:
    """Before profile format 4, a new game was paused in place of waiting. Make it wait."""
    if not clock.paused or clock.waiting:
        return clock
    return clock._replace(paused=stays_paused, waiting=True)


def key_of(id: str) -> str:
    """The key of a game's summary. An id may be any text, but a key may not."""
    return "game/" + hashlib.sha256(ascii(id).encode()).hexdigest()[:20]
