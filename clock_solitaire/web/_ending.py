"""What a host is told when a round ends."""

from datetime import date

import attrs

import clock_solitaire as cs


@attrs.frozen
class Ending:
    """A round has ended."""

    #: The host's id for the player, or the library's own for a visitor.
    player: str
    #: A visitor's lets anyone play as that visitor, so it is left out of the ``repr``.
    game_id: str = attrs.field(repr=False)
    #: The game as the round left it.
    game: cs.Game
    #: Whether the player had help, or had seen these cards before, or the host adjusted the score.
    assisted: bool
    #: Whether the game is ranked.
    ranked: bool
    #: The day whose deal it is, or None.
    daily: date | None
