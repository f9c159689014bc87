"""The one place that decides which types of message a game allows. A reply lists them."""

import clock_solitaire as cs

from ..session import Session, _seam

ONLOOKERS = frozenset({"look", "open"})
# These neither play in a game nor change which one is in progress.
HARMLESS = ONLOOKERS | {"pause", "why", "review", "seed", "record", "reset"}


def hides_cards(session: Session) -> bool:
    """Whether the player has paused a round that is not over."""
    return session.paused and not session.game.phase.ended


def session_actions(session: Session) -> frozenset[str]:
    """What `web.handle` would obey now."""
    phase, state = session.game.phase, _seam.state_of(session)
    methods = state.actions if hides_cards(session) else state.resume().actions
    names = {"give_up" if name == "resign" else name for name in methods}
    if "pick" in methods:
        names.add(phase.value)  # The same move as data: "place" or "choose".
    if phase.ended:
        names.add("review")
    if phase is cs.Phase.LOST:
        names.add("why")
    return ONLOOKERS | names


def games_actions(session: Session, *, is_over: bool, has_secret_seed: bool) -> frozenset[str]:
    """What `Games` would obey now."""
    names = session_actions(session) | {"deal", "record", "reset"}
    if is_over:
        names -= {"next_round"}
    # The seed gives away every card, so it is told only when they no longer matter.
    if session.game.phase is cs.Phase.LOST and not has_secret_seed:
        names |= {"seed"}
    return names
