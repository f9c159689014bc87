"""How a drill is tied to the game that it follows."""

import clock_solitaire as cs

from .._formats.sessions import Baseline
from .._play.play import Play
from ..analysis._drill import drill, drilled, measures_turns
from ..analysis._review import review_of
from ..stats._outcome import Outcome
from .player import Head, Player


def drill_after(play: Play) -> cs.Rules | None:
    """The drill for a game's review, under the marks and the dial of the round that it reached."""
    return drill(review_of([play]), play.game.rules.for_round(play.game.round))


def baseline_for(rules: cs.Rules, id: str, play: Play) -> Baseline:
    """For a drill under these rules that is dealt after that game, which may be a drill too."""
    review = review_of([play])
    turns = measures_turns(review, rules)
    before = drilled(review, rules, turns=turns)
    own_game = play.baseline.game if play.baseline else id
    return Baseline(own_game, turns, before.cards, before.missed, before.think_time)


def own_game(player: Player, play: Play) -> Head | None:
    """The game that a drill took the player away from, if they still have it."""
    head = player.heads.get(play.baseline.game) if play.baseline else None
    return head if head and head.rules else None


def goes_on_after_a_drill(own: Head | cs.Game, *, ranked: bool) -> bool:
    """Whether the way back is to that very game. Otherwise it is a new deal under its rules."""
    rounds = own.rules.rounds if own.rules else None
    return not (own.over or ranked or Outcome.of(rounds, own.round, own.phase).won)
