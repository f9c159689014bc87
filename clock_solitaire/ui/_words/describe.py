"""The game in short sentences: which entry of the wording goes with each view, event and move."""

from collections.abc import Iterable
from datetime import timedelta
from typing import TypeAlias

import attrs

import clock_solitaire as cs

from ..._base.checks import check_type, wrong_type
from ...analysis import Review, Solution
from ...session import Play, Session
from ...stats import Result, Stats
from .english import ENGLISH
from .loops import for_solution
from .record import for_result, for_stats
from .review import for_review
from .rules import name_of
from .speaker import Speaker, Wording, clock_time, countdown

_Describable: TypeAlias = (
    cs.View
    | cs.Event
    | cs.Move
    | cs.Rules
    | cs.Pile
    | cs.Card
    | cs.Position
    | timedelta
    | cs.IllegalMoveError
    | Solution
    | Review
    | Play
    | Session
    | Result
    | Stats
)

_PLAIN_TO_SEE = cs.Revealed | cs.Dealt | cs.Placed | cs.Lost


def describe(item: _Describable, *, wording: Wording | None = None, numbers: bool = True) -> str:
    """Put *item* into words for the player.

    A view, an event, a move, a :class:`~clock_solitaire.analysis.Solution` or an
    :class:`~clock_solitaire.IllegalMoveError` gives sentences.
    Rules, a pile, a card, a position or a timedelta gives a phrase. A play, a session or a
    result gives a line for a list of games or of high scores, and
    statistics or a review give a line for each figure. Piles are named by position, and placed
    cards are not listed, so no hour is given away.

    >>> game = cs.reveal(cs.deal(61))
    >>> ui.describe(game.events[-1])
    'You turn up the jack of diamonds from the centre pile.'
    >>> ui.describe(cs.Rules.level(3, variant="relaxed", practice=True))
    'Level 3, Relaxed, practice'
    >>> ui.describe(cs.Position(4)), ui.describe(timedelta(seconds=75))
    ('pile 4', '1:15')

    :param wording: Replacements for any entries of :data:`ENGLISH`.
    :param numbers: False for text beside a board that draws no pile numbers, such as
        :func:`svg`. Then views and events name no pile.
    """
    check_type("numbers", numbers, bool)
    return str(_describe(Speaker(wording, numbers), item))


def news(
    events: Iterable[cs.Event], *, wording: Wording | None = None, numbers: bool = True
) -> str:
    """Give the words worth showing for what just happened. There may be none.

    A card that is turned up is left to :func:`prompt`. With ``numbers=False`` the words go
    beside a drawn board, so deals, right placements and losses are left to that too.

    >>> events = cs.place(cs.reveal(cs.deal(61)), cs.Position(11)).events
    >>> ui.news(events), ui.news(events, numbers=False)
    ('Round 1 is dealt. Right: the jack of diamonds goes on pile 11 (+1).', '')
    """
    check_type("numbers", numbers, bool)
    speaker, plain = Speaker(wording, numbers), cs.Revealed if numbers else _PLAIN_TO_SEE
    return " ".join(_describe(speaker, event) for event in events if not isinstance(event, plain))


def prompt(view: cs.View, *, wording: Wording | None = None, numbers: bool = True) -> str:
    """Say what the player is to do now, or why the game is over.

    >>> ui.prompt(cs.view(cs.reveal(cs.deal(61))))
    'Where does the jack of diamonds go?'
    """
    check_type("view", view, cs.View)
    check_type("numbers", numbers, bool)
    return for_prompt(Speaker(wording, numbers), view)


def say(
    key: str, /, *, wording: Wording | None = None, numbers: bool = True, **values: object
) -> str:
    """Give any entry of the wording, such as a button's label, with *values* filled in.

    A card, position, timedelta or set of rules among the values is put into words first.

    >>> ui.say("button.undo"), ui.say("hint", pile=cs.Position(4))
    ('Undo', 'Hint: pile 4.')
    """
    if key not in ENGLISH:
        raise ValueError(f"ENGLISH has no entry {key!r:.60}")
    speaker = Speaker(wording, numbers)
    for name, value in values.items():
        if isinstance(value, cs.Card | cs.Position | timedelta | cs.Rules):
            values[name] = _describe(speaker, value)
    return speaker.say(key, **values)


def figures(view: cs.View, *, wording: Wording | None = None) -> dict[str, tuple[str, str]]:
    """Give the name and value of each figure to show beside the board.

    The keys are ``score``, ``round``, ``kings`` and ``time``. Rules with lives add
    ``lives``, and a time limit puts ``time_left`` in place of ``time``.

    >>> ui.figures(cs.view(cs.deal("demo")))["kings"]
    ('Kings', '0/4')
    """
    check_type("view", view, cs.View)
    return for_figures(Speaker(wording), view)


def _describe(speaker: Speaker, item: object) -> str:
    match item:
        case cs.Card() | cs.Position():
            return speaker.name(item)
        case timedelta():
            return clock_time(item)
        case cs.Pile():
            return for_pile(speaker, item)
        case cs.View():
            return for_view(speaker, item)
        case cs.Rules():
            return name_of(speaker, item)
        case cs.IllegalMoveError():
            return speaker.sentence(f"refusal.{item.reason}")
        case Solution():
            return for_solution(speaker, item)
        case Review():
            return for_review(speaker, item)
        case Play(game=game) | Session(game=game):
            rules = name_of(speaker, game.rules)
            return speaker.say("game", rules=rules, round=game.round, score=game.score)
        case Result():
            return for_result(speaker, item)
        case Stats():
            return for_stats(speaker, item)
    if isinstance(item, cs.Event):
        return for_event(speaker, item)
    if isinstance(item, cs.Move):
        return for_move(speaker, item)
    raise wrong_type("the item", "a view, event, move or other thing that a player sees", item)


def for_event(speaker: Speaker, event: cs.Event) -> str:
    """What happened."""
    key, values = type(event).__name__.lower(), attrs.asdict(event, recurse=False)
    # The fields `loss` and `marked` choose the entry, and are not among its values.
    if (loss := values.pop("loss", cs.Loss.BLOCKED)) is not cs.Loss.BLOCKED:
        key = f"lost.{loss.value}"
    if not values.pop("marked", True) and speaker.numbers:
        key = "rotated.unmarked"
    if values.get("swapped"):
        key = "swapped"
    if "card" in values:
        values["card"] = speaker.name(values["card"])
    if position := values.pop("position", None) or values.pop("twelve", None):
        values["pile"] = speaker.name(position)
    return speaker.sentence(key, **values)


def for_move(speaker: Speaker, move: cs.Move) -> str:
    """A move, as an instruction."""
    match move:
        case cs.Place(position):
            return speaker.sentence("move.place", pile=speaker.name(position))
        case cs.Choose(position, 0):
            return speaker.sentence("move.choose", pile=speaker.name(position))
        case cs.Choose(position, depth):
            key = "move.choose.deeper" if depth > 0 else "move.choose.from_bottom"
            number = depth + 1 if depth > 0 else -depth
            return speaker.sentence(key, pile=speaker.name(position), number=number)
        case cs.Tick(duration):
            return speaker.sentence("move.tick", time=clock_time(duration))
        case cs.NextRound():
            return speaker.sentence("move.next_round")
    return speaker.sentence(f"move.{type(move).__name__.lower()}", **attrs.asdict(move))


def for_pile(speaker: Speaker, pile: cs.Pile) -> str:
    """A pile's mark, and how many cards it has."""
    return speaker.say(
        "pile.marked" if pile.label else "pile",
        pile=speaker.name(pile.position),
        hour=pile.label,
        face_down=pile.face_down,
        face_up=len(pile.face_up),
    )


def for_view(speaker: Speaker, view: cs.View) -> str:
    """All that is needed to play without seeing the board."""
    said = [speaker.sentence("status", round=view.round, score=view.score, kings=view.kings)]
    if view.cards < 52:
        said.append(speaker.sentence("status.cards", placed=view.placed, count=view.cards))
    if view.lives is not None:
        said.append(speaker.sentence("status.lives", lives=view.lives))
    if view.time_left is not None:
        said.append(speaker.sentence("status.time_left", time=clock_time(view.time_left)))
    if speaker.numbers and view.phase is cs.Phase.CHOOSE:
        said += [
            speaker.sentence("choice", pile=speaker.name(pile.position), face_down=pile.face_down)
            for pile in view.piles
            if pile.face_down
        ]
    elif speaker.numbers and not view.phase.ended:
        said += [
            speaker.sentence("mark", pile=speaker.name(pile.position), hour=pile.label)
            for pile in view.piles
            if pile.label
        ]
    return " ".join([*said, for_prompt(speaker, view)])


def for_prompt(speaker: Speaker, view: cs.View) -> str:
    """What the player is to do, or why the game is over."""
    key = view.variant.value if view.phase is cs.Phase.CHOOSE else view.phase.value
    if view.loss and view.loss is not cs.Loss.BLOCKED:
        key = f"lost.{view.loss.value}"
    elif view.loss and view.variant is not cs.Variant.CLASSIC:
        key = "lost.blocked_again"
    elif view.over and not view.loss:
        key = "won.game"
    if view.cards < 52 and f"prompt.{key}.short" in ENGLISH:
        key = f"{key}.short"
    card = view.card and speaker.name(view.card)
    return speaker.sentence(f"prompt.{key}", card=card, pile=speaker.name(view.active))


def for_figures(speaker: Speaker, view: cs.View) -> dict[str, tuple[str, str]]:
    """The name and value of each figure that a board shows."""
    values = {"score": str(view.score), "round": str(view.round), "kings": f"{view.kings}/4"}
    if view.lives is not None:
        values["lives"] = str(view.lives)
    if view.time_left is None:
        values["time"] = clock_time(view.elapsed)
    else:
        values["time_left"] = countdown(view.time_left)
    return {key: (speaker.say(f"label.{key}"), value) for key, value in values.items()}


def for_banner(speaker: Speaker, view: cs.View) -> str:
    """A few words for a phase that is out of the ordinary, else nothing."""
    key = "label.won.game" if view.over and not view.loss else f"label.{view.phase.value}"
    return speaker.say(key) if key in ENGLISH else ""
