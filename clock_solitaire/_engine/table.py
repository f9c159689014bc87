"""Where the cards lie. A pile is named by the rank that belongs on it."""

from datetime import timedelta
from typing import NamedTuple, TypeAlias

from .._cards.cards import Card, Deck, Rank
from .._cards.dial import Dial

# The index of the pile last played to, the card, and the stack before, which earlier tables share.
_Stack: TypeAlias = "tuple[int, Card, _Stack] | None"


class Table(NamedTuple):
    """The cards at one moment. Each way to move a card gives a new table."""

    dial: Dial
    piles: tuple[Deck, ...]  # The face-down cards, aces' pile first and top card first.
    face_up: _Stack
    active: Rank  # The pile last played to or taken from.
    hand: Card | None = None
    held_since: timedelta = timedelta(0)  # When that card came to hand.

    @classmethod
    def dealt(cls, deck: Deck, dial: Dial) -> "Table":
        """Deal round the hours and then the centre, so that later cards lie on top."""
        return cls(dial, tuple(deck[first::13][::-1] for first in range(13)), None, Rank.KING)

    def face_down(self, pile: Rank) -> Deck:
        """A pile's face-down cards, top first."""
        return self.piles[pile - 1]

    def placed_cards(self) -> list[Deck]:
        """The face-up cards, aces' pile first and each in the order that they were placed."""
        placed: list[Deck] = [()] * 13
        stack = self.face_up
        while stack is not None:
            pile, card, stack = stack
            placed[pile] = (card,) + placed[pile]
        return placed

    def take(self, pile: Rank, depth: int, now: timedelta) -> "Table":
        """Take a face-down card into the hand. A card already in hand takes its place."""
        piles = list(self.piles)
        cards, swapped = piles[pile - 1], (self.hand,) if self.hand else ()
        piles[pile - 1] = cards[:depth] + swapped + cards[depth + 1 :]
        return Table(self.dial, tuple(piles), self.face_up, pile, cards[depth], now)

    def turn_up(self, now: timedelta) -> "Table":
        """Take the active pile's top card into an empty hand."""
        dial, piles, face_up, active, _, _ = self
        cards, new = piles[active - 1], list(piles)
        new[active - 1] = cards[1:]
        return Table(dial, tuple(new), face_up, active, cards[0], now)

    def put_down(self, card: Card) -> "Table":
        """Put *card*, which is in hand, face up on its own pile."""
        return Table(self.dial, self.piles, (card.rank - 1, card, self.face_up), card.rank)

    def turned(self, steps: int) -> "Table":
        """Turn the dial. That moves no card from its pile."""
        return Table(self.dial.turned(steps), *self[1:])
