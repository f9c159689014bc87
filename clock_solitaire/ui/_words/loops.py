"""Why a deal was lost, from a view and the cards that are still face down."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

import clock_solitaire as cs

from ..._base.checks import check_type, wrong_type
from ..._cards import classic
from ...analysis import Solution
from .speaker import Speaker, Wording

Peek: TypeAlias = Mapping[cs.Position, Sequence[cs.Card]]
Loop: TypeAlias = tuple[cs.Position, ...]


def loops(view: cs.View, peek: Peek) -> tuple[Loop, ...]:
    """Give the loops of piles that block this round, at their positions on the view's dial.

    The bottom card of each pile belongs on the next, and the last pile's on the first. A
    loop that the second chance has broken is left out. There are none if the game was
    lost in some other way, such as by giving up, or if the round needs too few cards to be blocked.

    >>> game = cs.finish(cs.deal(0))
    >>> [[pile.value for pile in loop] for loop in ui.loops(cs.view(game), cs.peek(game))]
    [[1, 3, 4, 5, 10], [9]]

    :param peek: What :func:`~clock_solitaire.peek` gives for the same game.
    """
    check_peek(view, peek)
    if view.loss not in (None, cs.Loss.BLOCKED):
        return ()
    piles = {rank: list(peek[view.position_of(rank)]) for rank in cs.Rank}
    # In a round that is not over, only the cards that play never reaches can block it.
    active = next(rank for rank in cs.Rank if view.position_of(rank) is view.active)
    pile = view.card.rank if view.card else active
    placed = view.placed + (view.card is not None)
    while piles[pile]:
        pile = piles[pile].pop(0).rank
        placed += 1
    if placed >= view.cards:
        return ()
    found = classic.loops({rank: cards[-1].rank for rank, cards in piles.items() if cards})
    return tuple(tuple(view.position_of(cs.Rank(rank)) for rank in loop) for loop in found)


def explain(
    view: cs.View, peek: Peek, *, wording: Wording | None = None, numbers: bool = True
) -> str:
    """Say what the face-down cards show, and which :func:`loops` block the round.

    It is for a game whose loss is ``BLOCKED``. For any loss, :func:`prompt` gives the reason.
    With ``numbers=False``, the words go with the picture that :func:`svg` draws.

    >>> game = cs.finish(cs.deal(0))
    >>> print(ui.explain(cs.view(game), cs.peek(game)))
    A pile's bottom card comes up only once all four of its hour are on it.
    The three of diamonds is at the bottom of pile 1, and belongs on pile 3.
    ...
    """
    found, speaker = loops(view, peek), Speaker(wording, numbers)
    if not found:
        return speaker.sentence("why.no_loop")
    if not numbers:
        return f"{speaker.sentence('why.arrows')} {speaker.sentence('why.waiting')}"
    said = [speaker.sentence("why.rule")]
    for loop in found:
        for pile, home in zip(loop, (*loop[1:], loop[0]), strict=True):
            names = speaker.name(peek[pile][-1]), speaker.name(pile), speaker.name(home)
            said.append(speaker.sentence("why.step", card=names[0], pile=names[1], home=names[2]))
        said.append(_for_loop(speaker, loop))
    return "\n".join(said)


def for_solution(speaker: Speaker, solution: Solution) -> str:
    """The result of the classic game, and the reason for a loss."""
    if solution.won:
        return speaker.sentence("solution.won")
    said = [speaker.sentence("solution.lost", exposed=solution.exposed)]
    if not speaker.numbers:
        return " ".join([*said, speaker.sentence("why.waiting")])
    return " ".join(said + [_for_loop(speaker, loop) for loop in solution.loops])


def check_peek(view: cs.View, peek: Peek) -> None:
    """Refuse face-down cards that cannot be those of the view."""
    check_type("view", view, cs.View)
    if not isinstance(peek, Mapping):
        raise wrong_type("peek", "what peek(game) gives", peek)
    if any(len(peek.get(pile.position, "?" * 5)) != pile.face_down for pile in view.piles):
        raise ValueError("peek does not fit the view: take both from the same game")


def _for_loop(speaker: Speaker, loop: Loop) -> str:
    if len(loop) == 1:
        return speaker.sentence("why.itself", pile=speaker.name(loop[0]))
    return speaker.sentence("why.loop", piles=speaker.listed([*map(speaker.name, loop)]))
