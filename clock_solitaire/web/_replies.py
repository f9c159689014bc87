"""What the element is told. It is all made from views and events."""

import re
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any, Literal, TypeAlias, cast

import attrs

import clock_solitaire as cs

from .. import ui
from .._base.checks import check_type
from .._base.strict_json import MICROSECOND
from .._engine.history import is_begun
from .._engine.state import events_after
from .._play.play import Play, all_mistakes, counted_to, is_running, rules_in_force
from ..analysis._review import RECENT_ROUNDS, recent_review
from ..stats._results import Outcome
from ..ui._drawings.board import boxes
from ..ui._words.describe import for_banner, for_pile, for_view
from ..ui._words.lesson import guidance, is_for_newcomers
from ..ui._words.record import for_outcome
from ..ui._words.review import for_drill, wording_for
from ..ui._words.speaker import Forgiving, Speaker
from ._messages import ONLOOKERS, Message, allowed, digest_of, hides_cards, token

Reply: TypeAlias = dict[str, Any]

# The entries of the wording that the element fills in for itself.
_PREFIXES = ("button.", "option.", "web.", "label.board", "label.paused", "help.level.")
_WORDS = [key for key in ui.ENGLISH if key.startswith(_PREFIXES)]
_WORDS += ["stats.title", "stats.high_scores", "stats.none", "stats.others", "stats.reset"]
_WORDS += ["put_aside"]
_WORDS += [
    f"label.{key}" for key in ("score", "time", "mistakes", "date", "outcome", "helped", "ranked")
]
_WORDS += [f"help.{variant.value}" for variant in cs.Variant]
_COLOURS = [each.name for each in attrs.fields(ui.Theme) if each.name not in ("loops", "art")]
_SUIT_COLOURS = {
    suit.name.lower(): "var(--red)" if suit.is_red else "var(--black)" for suit in cs.Suit
}
_VARIABLES: dict[str, Any] = {name: f"var(--{name})" for name in _COLOURS}


def _forgiving(wording: ui.Wording | None) -> Forgiving | None:
    """A move must not fail for a fault in the words that tell of it."""
    if wording is None or isinstance(wording, Forgiving):
        return wording
    return Forgiving(cast(dict[str, Any], wording))  # It is only read.


@attrs.frozen
class Replies:
    """Builds replies in one wording and theme."""

    wording: Forgiving | None = attrs.field(converter=_forgiving)
    theme: ui.Theme
    styled: bool = False  # Whether drawings take their colours from the element's CSS.
    draws: bool = True
    touch: bool = False  # Whether the player taps, and does not click.
    teaches: bool = True  # Whether the player is new to the level.

    def __attrs_post_init__(self) -> None:
        check_type("theme", self.theme, ui.Theme)

    def to(self, message: Message) -> "Replies":
        """For that message. Only the element sends ``setup``."""
        draws, touch = message.get("svg") is not False, message.get("touch") is True
        return Replies(
            self.wording, self.theme, styled="setup" in message, draws=draws, touch=touch
        )

    def drawing(self, draw: Callable[..., str], item: object, **options: object) -> Reply:
        """The ``svg`` field, unless the client paints for itself."""
        if not self.draws:
            return {}
        theme = self.theme
        if self.styled:
            loops = tuple(f"var(--loop-{at})" for at, _ in enumerate(theme.loops, 1))
            theme = ui.Theme(**_VARIABLES, loops=loops, art=theme.art)
        return {"svg": str(draw(item, **{"theme": theme, "wording": self.wording} | options))}

    def say(self, key: str, **values: Any) -> str:
        """An entry of the wording, as visible text."""
        return ui.say(key, wording=self.wording, numbers=False, **values)

    def describe(self, item: Any) -> str:
        """Anything, as visible text."""
        return ui.describe(item, wording=self.wording, numbers=False)

    def outcome(self, outcome: Outcome) -> str:
        return for_outcome(Speaker(self.wording), outcome)

    def refusal(self, reason: str) -> Reply:
        """Why a message was not obeyed."""
        return {"refusal": {"reason": reason, "text": self.say(f"refusal.{reason}")}}

    def no_game(self, reason: str) -> Reply:
        """A refusal from `Games` that has no game to show. The player can still deal one."""
        return self.refusal(reason) | {"actions": ["deal"]}

    def setup(
        self, message: Message, offer: str = "", form: Callable[["Replies"], Reply] | None = None
    ) -> Reply:
        """What does not change from move to move, unless the element says that it has it.

        :param offer: A name for what the host offers, which *form* describes.
        """
        if message.get("type") != "open" and "setup" not in message:
            return {}
        speaker, own = Speaker(self.wording), self.wording.maps[0] if self.wording else {}
        colours = _colours(self.theme)
        # The name changes with any of the host's words, even if only with a card's name.
        texts = "\0".join([each for each in own.values() if isinstance(each, str)])
        made = [_word(speaker, key) for key in _WORDS if callable(own.get(key))] if own else []
        name = digest_of([cs.__version__, colours, offer, list(own), texts, made])
        if message.get("type") != "open" and message["setup"] == name:
            return {}
        words = {key: _word(speaker, key) for key in _WORDS}
        variants = {each.value: speaker.say(f"rules.{each.value}") for each in cs.Variant}
        setup = {"theme": colours, "offer": form and form(self)}
        return {"setup": setup | boxes() | {"words": words, "variants": variants, "name": name}}

    def after(self, kind: str, before: Play, play: Play, refusal: str | None) -> Reply:
        """The reply to a message of that type, which led from *before* to *play*."""
        if refusal:
            return self.state(play) | self.refusal(refusal)
        reply = self._report(kind, before.game, play)
        if kind in ("hint", "undo", "restart") and not before.assisted:
            old = before.game
            has_won = Outcome.of(old.rules.rounds, old.round, old.phase).won
            cost = self.say("helped.after_win" if has_won else "helped")
            reply |= {key: f"{reply[key]} {cost}" for key in ("news", "spoken")}
        return reply

    def to_onlooker(self, kind: str, play: Play, now: timedelta) -> Reply:
        """Unless the game is ranked, it is shown with its time as last counted."""
        reply = self.state(counted_to(play, now) if play.ranked else play) | {
            "actions": sorted(ONLOOKERS)
        }
        return reply if kind in ONLOOKERS else reply | self.refusal("not_now")

    def _report(self, kind: str, before: cs.Game, play: Play) -> Reply:
        match kind:
            case "hint":
                return self._hint(play)
            case "undo":
                return self._gone_back(play, before, "undone")
            case "restart":
                return self._gone_back(play, before, "restarted", play.game.events)
            case "review":
                return self._review(play)
            case "why":
                return self._why(play)
        reply = self.state(play, events_after(play.game, before))
        if kind == "redo":
            reply["news"] = f"{self.say('redone')} {reply['news']}".strip()
        return reply

    def state(self, play: Play, events: Sequence[cs.Event] = ()) -> Reply:
        """How the game stands, and what has just happened. While paused, it shows no card."""
        game, wording, paused = play.game, wording_for(play, self.wording), hides_cards(play)
        view, in_force = cs.view(game), rules_in_force(play)
        controls = "controls.touch" if self.touch else "controls"
        help = [controls, *(["pile_keys", "ranked"] if play.ranked else ["keys", "assisted"])]
        reply: Reply = {
            "refusal": None,
            "seen": token(view),
            "paused": paused,
            "actions": sorted(allowed(play)),
            "ranked": play.ranked,
            "running": is_running(play),
            "assisted": play.assisted,
            "drill": bool(game.rules.drill),
            "rules": self.describe(game.rules),
            "help": [
                *ui.instructions(in_force, wording=wording),
                *(self.say(f"help.{key}") for key in help),
            ],
        }
        if paused:
            return reply
        speaker, news = Speaker(wording), ui.news(events, wording=wording, numbers=False)
        if not self.styled and not is_begun(game) and not view.loss:
            news = self.say("start")  # A host's own client may not show `lesson`.
        by: Literal["click", "tap"] = "tap" if self.touch else "click"
        teaches = self.teaches or not is_for_newcomers(game)
        lesson = ui.lesson(game, by=by, wording=wording) if teaches else ""
        may_guide = self.teaches and self.styled and not play.ranked
        if may_guide and (guide := guidance(speaker, game, view, by)):
            pile, lesson = guide
            reply["guide"] = None if pile is None else pile.value
        whats_new = ""
        if view.phase.ended:
            reply["ending"] = self._ending(speaker, view, play)
        elif view.placed == 0:
            whats_new = ui.whats_new(game.rules, game.round, wording=wording)
        if in_force.card_time:
            reply["card_time_us"] = in_force.card_time // MICROSECOND
        spoken = [ui.news(events, wording=wording), whats_new, lesson]
        spoken.append(for_view(speaker, view))
        spoken += reply.get("ending", {}).get("gain", [])
        return reply | {
            "view": cs.to_data(view),
            "events": [cs.to_data(event) for event in events],
            **self.drawing(ui.svg, view, wording=wording),
            "piles": [for_pile(speaker, pile) for pile in view.piles],
            "prompt": ui.prompt(view, wording=wording, numbers=False),
            "news": news,
            "whats_new": whats_new,
            "lesson": lesson,
            "turned": sum(event.steps for event in events if isinstance(event, cs.Rotated)),
            "spoken": " ".join(filter(None, spoken)),
        }

    def _ending(self, speaker: Speaker, view: cs.View, play: Play) -> Reply:
        time = self.describe(view.elapsed)
        ending: Reply = {
            "title": for_banner(speaker, view),
            "figures": {"score": view.score, "time": time, "mistakes": all_mistakes(play)},
        }
        if lines := for_drill(speaker, play):
            ending["gain"] = lines
        if view.phase is cs.Phase.WON and not (view.over and play.game.rules.drill):
            is_on_the_way = play.game.rules.rounds is not None and not view.over
            key = "web.won.game" if view.over else "label.won" if is_on_the_way else "web.won"
            ending["cheer"] = self.say(key)
        return ending

    def _hint(self, play: Play) -> Reply:
        """The state, with a pile pointed out."""
        pile = cs.hint(play.game)
        spoken = ui.say("hint", wording=self.wording, pile=pile)
        return self.state(play) | {
            "hint": pile.value,
            "news": self.say("hint", pile=pile),
            "spoken": spoken,
        }

    def _gone_back(
        self, play: Play, before: cs.Game, remark: str, events: Sequence[cs.Event] = ()
    ) -> Reply:
        """The state after an undo or a restart, which may have turned the dial back."""
        reply, view = self.state(play, events), cs.view(play.game)
        steps = (view.twelve.value - cs.view(before).twelve.value + 6) % 12 - 6
        is_marked = view.pile(view.twelve).label is not None
        turn = cs.Rotated(steps, view.twelve, view.elapsed, marked=is_marked)
        news = [self.say(remark), self.describe(turn)] if steps else [self.say(remark)]
        spoken = [*news, ui.describe(view, wording=self.wording)]
        return reply | {"turned": steps, "news": " ".join(news), "spoken": " ".join(spoken)}

    def _review(self, play: Play) -> Reply:
        """The state of a game whose round has ended, with its review."""
        review = recent_review(play)
        lines = self.describe(review).split("\n")
        if play.game.round > RECENT_ROUNDS:
            lines[0] = f"{self.say('review.recent', rounds=RECENT_ROUNDS)} {lines[0]}"
        return self.state(play) | {"review": self.drawing(ui.review_svg, review) | {"lines": lines}}

    def _why(self, play: Play) -> Reply:
        """The state of a lost game, with its face-down cards drawn and explained."""
        view, peek, wording = cs.view(play.game), cs.peek(play.game), self.wording
        loops = ui.loops(view, peek)
        lines = ["why.arrows", "why.waiting"] if loops else ["why.no_loop"]
        return self.state(play) | {
            "lines": [self.say(key) for key in lines],
            **self.drawing(ui.svg, view, peek=peek),
            "news": "" if loops else self.say("why.no_loop"),
            "spoken": ui.explain(view, peek, wording=wording),
        }


def _colours(theme: ui.Theme) -> dict[str, str]:
    """The values of the element's CSS variables."""
    colours = {name: getattr(theme, name) or _SUIT_COLOURS.get(name, "") for name in _COLOURS}
    return colours | {f"loop-{at}": colour for at, colour in enumerate(theme.loops, 1)}


def _word(speaker: Speaker, key: str) -> str:
    """An entry for the element, which fills in its values for itself."""
    values = {name: f"{{{name}}}" for name in re.findall(r"{(\w+)}", ui.ENGLISH[key])}
    return speaker.say(key, **values)
