"""Views, events and moves as JSON-ready data, to pass between a server and a client."""

from typing import Any

import attrs

from .._base.checks import wrong_type
from .._base.codecs import (
    BOOL,
    DURATION,
    INT,
    Codec,
    JsonFields,
    among,
    at_least,
    member,
    or_null,
    tuple_of,
)
from .._base.errors import LoadError
from .._base.strict_json import expect
from .._cards.cards import PACK, Card, Deck, deck_fault
from .._cards.dial import Position
from .._engine.moves import Adjust, Choose, Move, NextRound, Place, Resign, Reveal, Rotate, Tick
from .._engine.state import Game, Phase
from .._engine.views import Pile, View
from .._rules.events import (
    Adjusted,
    Chosen,
    Dealt,
    Event,
    Loss,
    Lost,
    Misplaced,
    Placed,
    Revealed,
    Rotated,
    Won,
)
from .._rules.levels import SECOND_CHANCES, Variant

_CARDS = {str(card): card for card in PACK}


def _read_card(data: object, where: str) -> Card:
    if (text := expect(data, str, where)) not in _CARDS:
        raise LoadError(f"{where} must be a card's two characters, such as 'TH'")
    return _CARDS[text]


def _read_deck(data: object, where: str) -> Deck:
    deck: Deck = tuple_of(CARD, 52).read(data, where)
    if fault := deck_fault(deck):
        raise LoadError(f"{where} is not valid: {fault}")
    return deck


CARD = Codec(str, _read_card)
DECK = Codec(lambda deck: list(map(str, deck)), _read_deck)
POSITION = member(*Position)
STEPS = among(*range(-11, 0), *range(1, 12))
DEPTH = among(0, 1, 2, 3)

_HOUR_POSITION = member(*(each for each in Position if each is not Position.CENTER))
_UP_TO_FOUR = among(*range(5))
_ROUND = at_least(1)
_PILE = JsonFields(
    Pile,
    position=POSITION,
    label=or_null(among(*range(1, 13))),
    face_down=_UP_TO_FOUR,
    face_up=tuple_of(CARD, 4),
)

# What `unless` marks may be missing, since an earlier release did not send it or it has a default.
_TYPES = {
    "view": JsonFields(
        View,
        phase=member(*Phase),
        card=or_null(CARD),
        twelve=_HOUR_POSITION,
        score=INT,
        round=_ROUND,
        elapsed=DURATION,
        piles=tuple_of(Codec(_PILE.write, _PILE.read), 13),
        active=POSITION,
        kings=_UP_TO_FOUR,
        variant=member(*Variant),
        event_count=at_least(1),
        mistakes=at_least(0).unless(0),
        lives=or_null(at_least(0)).unless(None),
        time_left=or_null(DURATION).unless(None),
        second_chance=BOOL.unless(False),
        loss=or_null(member(*Loss)).unless(None),
        over=BOOL.unless(attrs.NOTHING),  # The view then works these two out.
        placed=among(*range(53)).unless(attrs.NOTHING),
        cards=among(*range(1, 53)).unless(52),
    ),
    "dealt": JsonFields(Dealt, round=_ROUND, twelve=_HOUR_POSITION, elapsed=DURATION),
    "revealed": JsonFields(Revealed, card=CARD, position=POSITION, elapsed=DURATION),
    "placed": JsonFields(Placed, card=CARD, position=POSITION, points=INT, elapsed=DURATION),
    "misplaced": JsonFields(Misplaced, card=CARD, position=POSITION, points=INT, elapsed=DURATION),
    "rotated": JsonFields(
        Rotated,
        steps=STEPS,
        twelve=_HOUR_POSITION,
        elapsed=DURATION,
        marked=BOOL.unless(True),
    ),
    "chosen": JsonFields(
        Chosen,
        card=CARD,
        position=_HOUR_POSITION,
        depth=DEPTH,
        swapped=BOOL,
        elapsed=DURATION,
    ),
    "adjusted": JsonFields(Adjusted, points=INT, elapsed=DURATION),
    "won": JsonFields(Won, round=_ROUND, score=INT, elapsed=DURATION),
    "lost": JsonFields(
        Lost,
        round=_ROUND,
        score=INT,
        face_down=among(*range(53)),
        elapsed=DURATION,
        loss=member(*Loss).unless(Loss.BLOCKED),
    ),
    "reveal": JsonFields(Reveal),
    "place": JsonFields(Place, position=POSITION),
    "choose": JsonFields(Choose, position=POSITION, depth=INT.unless(0)),
    "next_round": JsonFields(NextRound, deck=or_null(DECK).unless(None)),
    "rotate": JsonFields(Rotate, steps=INT),
    "adjust": JsonFields(Adjust, points=INT),
    "resign": JsonFields(Resign, out_of_time=BOOL.unless(False)),
    "tick": JsonFields(Tick, duration=DURATION),
}


def to_data(item: View | Event | Move) -> dict[str, Any]:
    """Give a view, an event or a move as plain data for :func:`json.dumps`.

    A :class:`NextRound` is written with its deck, so do not send a host's to a player.

    >>> cs.to_data(cs.deal("demo").events[0])
    {'type': 'dealt', 'round': 1, 'twelve': 12, 'elapsed_us': 0, 'points': 0}
    >>> cs.to_data(cs.Place(cs.Position(4)))
    {'type': 'place', 'position': 4}

    :raises TypeError: For a :class:`Game`, which must not be sent to a player.
    """
    if isinstance(item, Game):
        raise TypeError("a Game holds the face-down cards: send to_data(view(game)) instead")
    for name, spec in _TYPES.items():
        if isinstance(item, spec.kind):
            points = {"points": item.points} if isinstance(item, Event) else {}
            return {"type": name, **spec.write(item), **points}
    raise wrong_type("the item", "a View, an event or a move", item)


def from_data(data: object) -> View | Event | Move:
    """Give back the view, event or move that :func:`to_data` wrote.

    It ignores fields that it does not know, and is safe on a client's input.

    >>> cs.from_data({"type": "place", "position": 4})
    Place(position=<Position.FOUR: 4>)

    :raises LoadError: For any fault in the data.
    """
    name = expect(expect(data, dict, "the data").get("type"), str, "its type")
    if name not in _TYPES:
        raise LoadError(f"its type must be one of {list(_TYPES)}, not {name[:40]!r}")
    item: View | Event | Move = _TYPES[name].read(data, name)
    if isinstance(item, View):
        _check_view(item)
    return item


def _check_view(view: View) -> None:
    """Refuse a view that the library's own functions could not use."""
    if [pile.position for pile in view.piles] != list(Position):
        raise LoadError("view.piles must be the piles at positions 0 to 12, in that order")
    if view.phase is Phase.PLACE and view.card is None:
        raise LoadError("view.card must be a card in phase 'place'")
    if view.phase is Phase.CHOOSE and view.variant not in SECOND_CHANCES:
        raise LoadError(f"view.phase cannot be 'choose' in the {view.variant.value} game")
