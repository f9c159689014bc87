"""The game in short sentences, for a screen reader or a log."""

from collections.abc import Callable, Mapping
from datetime import timedelta
from types import MappingProxyType
from typing import TypeAlias

import attrs

import clock_solitaire as cs

from .._checks import check_type, wrong_type

Wording: TypeAlias = Mapping[str, str | Callable[..., str]]

ENGLISH: Mapping[str, str] = MappingProxyType(
    {
        **{each.name.lower(): each.name.lower() for each in (*cs.Rank, *cs.Suit)},
        "card": "{rank} of {suit}",
        "position": "pile {number}",
        "position.center": "the centre pile",
        "pile": "{pile}: {face_down} face down, {face_up} placed",
        "pile.marked": "{pile}, marked {hour} o'clock: {face_down} face down, {face_up} placed",
        "dealt": "Round {round} is dealt.",
        "revealed": "You turn up the {card} from {pile}.",
        "placed": "Right: the {card} goes on {pile} ({points:+}).",
        "misplaced": "Wrong: the {card} does not go on {pile} ({points:+}).",
        "rotated": "The dial turns! Twelve o'clock is now at {pile}.",
        "chosen": "You take the {card} from {pile}.",
        "swapped": "You swap the king for the {card} from {pile}.",
        "adjusted": "Your score changes by {points:+}.",
        "won": "You win round {round}! Score {score}.",
        "lost": "You lose round {round}, with {face_down} still face down. Score {score}.",
        "status": "Round {round}, score {score}, kings {kings} of 4.",
        "mark": "{hour} o'clock is at {pile}.",
        "choice": "{pile} has {face_down} face down.",
        "prompt.reveal": "Turn up the top card of {pile}.",
        "prompt.place": "Where does the {card} go?",
        "prompt.watch": "Second chance: pick a pile, and swap the king for a face-down card.",
        "prompt.relaxed": "Second chance: pick a pile, and take its top card.",
        "prompt.won": "Every card is placed.",
        "prompt.lost": "The game is over.",
        "label.board": "Clock Solitaire",
        "label.hand": "In hand",
        "label.score": "Score",
        "label.round": "Round",
        "label.time": "Time",
        "label.kings": "Kings",
        "label.choose": "Second chance",
        "label.won": "Round won",
        "label.lost": "Game over",
    }
)


def describe(
    item: cs.View | cs.Event | cs.Pile | cs.Card | cs.Position | timedelta,
    *,
    wording: Wording | None = None,
) -> str:
    """Say what *item* shows.

    A view or an event gives sentences; anything else gives a phrase. Piles are
    named by position, and placed cards are not listed, so no hour is given away.

    >>> game = cs.reveal(cs.deal(61))
    >>> ui.describe(game.events[-1])
    'You turn up the jack of diamonds from the centre pile.'
    >>> ui.describe(cs.Position(4)), ui.describe(timedelta(seconds=75))
    ('pile 4', '1:15')

    :param wording: Replacements for any entries of :data:`ENGLISH`.
    """
    return Speaker(wording).describe(item)


def prompt(view: cs.View, *, wording: Wording | None = None) -> str:
    """Say in one sentence what the player is to do now.

    >>> ui.prompt(cs.view(cs.reveal(cs.deal(61))))
    'Where does the jack of diamonds go?'
    """
    check_type("view", view, cs.View)
    return Speaker(wording).prompt(view)


class Speaker:
    """Fills in a wording."""

    def __init__(self, wording: Wording | None) -> None:
        if wording is not None and not isinstance(wording, Mapping):
            raise wrong_type("wording", "a mapping like ENGLISH", wording)
        self._wording: Wording = {**ENGLISH, **(wording or {})}
        if unknown := self._wording.keys() - ENGLISH.keys():
            raise ValueError(f"wording has keys that ENGLISH lacks: {sorted(map(str, unknown))}")

    def say(self, key: str, **values: object) -> str:
        template = self._wording[key]
        if callable(template):
            return template(**values)
        if not isinstance(template, str):
            raise wrong_type(f"wording[{key!r}]", "text or a function", template)
        try:
            return template.format(**values)
        except (LookupError, ValueError) as error:
            raise ValueError(f"wording[{key!r}] may use only {sorted(values)}: {error}") from None

    def sentence(self, key: str, **values: object) -> str:
        text = self.say(key, **values)
        return text[:1].upper() + text[1:]

    def describe(self, item: object) -> str:
        match item:
            case cs.Card(rank, suit):
                return self.say(
                    "card", rank=self.say(rank.name.lower()), suit=self.say(suit.name.lower())
                )
            case cs.Position():
                return self.say("position" if item.value else "position.center", number=item.value)
            case cs.Pile(position, label, face_down, face_up):
                key, pile = "pile.marked" if label else "pile", self.describe(position)
                return self.say(
                    key, pile=pile, hour=label, face_down=face_down, face_up=len(face_up)
                )
            case timedelta():
                minutes, seconds = divmod(item // timedelta(seconds=1), 60)
                hours, minutes = divmod(minutes, 60)
                return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
            case cs.View():
                return self._view(item)
        if isinstance(item, cs.Event):
            return self._event(item)
        raise wrong_type("the item", "a view, event, pile, card, position or timedelta", item)

    def prompt(self, view: cs.View) -> str:
        key = view.variant.value if view.phase is cs.Phase.CHOOSE else view.phase.value
        card = view.card and self.describe(view.card)
        return self.sentence(f"prompt.{key}", card=card, pile=self.describe(view.active))

    def figures(self, view: cs.View) -> dict[str, tuple[str, str]]:
        """The name and value of each figure that a board shows."""
        values = {
            "score": str(view.score),
            "round": str(view.round),
            "kings": f"{view.kings}/4",
            "time": self.describe(view.elapsed),
        }
        return {key: (self.say(f"label.{key}"), value) for key, value in values.items()}

    def banner(self, view: cs.View) -> str:
        """A few words for a phase that is out of the ordinary, else nothing."""
        key = f"label.{view.phase.value}"
        return self.say(key) if key in ENGLISH else ""

    def _event(self, event: cs.Event) -> str:
        values = attrs.asdict(event, recurse=False)
        values.pop("loss", None)  # A wording function from release 1.0 does not expect it.
        key = "swapped" if values.get("swapped") else type(event).__name__.lower()
        if "card" in values:
            values["card"] = self.describe(values["card"])
        if position := values.pop("position", None) or values.pop("twelve", None):
            values["pile"] = self.describe(position)
        return self.sentence(key, **values)

    def _view(self, view: cs.View) -> str:
        said = [self.sentence("status", round=view.round, score=view.score, kings=view.kings)]
        for pile in view.piles:
            name = self.describe(pile.position)
            if view.phase is cs.Phase.CHOOSE and pile.face_down:
                said.append(self.sentence("choice", pile=name, face_down=pile.face_down))
            elif view.phase in (cs.Phase.REVEAL, cs.Phase.PLACE) and pile.label:
                said.append(self.sentence("mark", pile=name, hour=pile.label))
        return " ".join([*said, self.prompt(view)])
