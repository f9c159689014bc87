"""PokerKit owns the deck, and gets its own card objects back.

Run with ``python -m examples.embedding``.
"""

import contextlib
import random
from collections.abc import Iterator, Sequence

import pokerkit

import clock_solitaire as cs
from clock_solitaire import ui
from clock_solitaire.session import Session


def play(deck: Sequence[pokerkit.Card]) -> Iterator[pokerkit.Card]:
    """Play a round with the host's deck, top first, and hand back each card as it is placed."""
    theirs = {cs.as_card(card): card for card in deck}
    session = Session(cs.deal(cs.new_seed(), deck=deck))
    while card := cs.view(session.game).card:
        try:
            pile = cs.Position(int(input(f"{theirs[card]}: which pile (0 for the centre)? ")))
        except ValueError:
            print("Type a number from 0 to 12.")
            continue
        for event in session.pick(pile):
            if isinstance(event, cs.Placed):
                yield theirs[event.card]
            elif not isinstance(event, cs.Revealed):
                print(ui.describe(event))


def main() -> None:
    deck = list(pokerkit.Deck.STANDARD)
    random.shuffle(deck)
    placed = list(play(deck))
    if len(placed) >= 5:
        hand = pokerkit.StandardHighHand.from_game(placed[-7:])
        print("The best poker hand in the last seven cards placed:", hand)


if __name__ == "__main__":
    with contextlib.suppress(EOFError, KeyboardInterrupt):
        main()
