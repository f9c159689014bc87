"""Which entry of the wording goes with each view, event and move."""

import attrs

import clock_solitaire as cs

from .english import ENGLISH
from .speaker import Speaker, clock_time, countdown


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
