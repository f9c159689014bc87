"""The rules written naively, with real piles that really move. It shares no library code."""

import copy
import hashlib

PACK = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]


def number(label, seed):
    digest = hashlib.sha512(f"clock-solitaire/1/{label}/{seed}".encode()).hexdigest()
    return int(digest, 16)


def shuffle(seed, round, attempt=0):
    return mixed(PACK, f"deck/{round}/{attempt}", seed)


def hour(card):
    """0 for a king."""
    return "KA23456789TJQ".index(card[0])


def mixed(cards, label, seed):
    cards, n, result = list(cards), number(label, seed), []
    while cards:
        n, i = divmod(n, len(cards))
        result.append(cards.pop(i))
    return result


def drill(seed, round, ranks, count):
    pack = mixed(PACK, f"drill/{round}/cards", seed)
    wanted = [card for card in pack if (hour(card) or 13) in ranks]
    pack = wanted + [card for card in pack if card not in wanted]
    played, spare = pack[:count], pack[count:]
    kings = [card for card in played if card[0] == "K"]
    last = [kings[3]] if len(kings) == 4 else []
    order = mixed([card for card in played if card not in last], f"drill/{round}/order", seed)
    deck, places, at = [None] * 52, dealt(range(52)), 0
    for card in order + last:
        deck[places[at].pop(0)], at = card, hour(card)
    return [card or spare.pop(0) for card in deck]


def dealt(deck):
    """Piles by hour, top card first."""
    piles = {place: [] for place in range(13)}
    for i, card in enumerate(deck):
        piles[(i + 1) % 13].insert(0, card)
    return piles


def wins(deck):
    piles, at = dealt(deck), 0
    while piles[at]:
        at = hour(piles[at].pop(0))
    return not any(piles.values())


def moved(position, steps):
    return position and (position + steps - 1) % 12 + 1


class Model:
    def __init__(self, seed, plan, rounds, variant, winnable, lives, time_limit, slip_turns, ranks):
        """*plan* has a level, whether it is practice, a card's seconds and the cards to place.

        It has those for some rounds. *ranks* are those of a drill.
        """
        self.ranks, self.placed_in_all = ranks, 0
        self.seed, self.plan, self.rounds = seed, plan, rounds
        self.variant, self.winnable = variant, winnable
        self.lives, self.time_limit, self.slip_turns = lives, time_limit, slip_turns
        self.round, self.score, self.level = 0, 0, None
        self.mistakes, self.seconds, self.loss = 0, 0, None
        self.next_round()

    @property
    def over(self):
        return self.phase == "LOST" or (self.phase == "WON" and self.round == self.rounds)

    def next_round(self, deck=None):
        self.round += 1
        level, practice, self.card_time, self.cards = self.plan[min(self.round, len(self.plan)) - 1]
        self.marks = [3, 6, 9, 12] if practice else [12]
        level_starts, self.level = level != self.level, level
        if level_starts:
            self.twelve = 12
        attempt = 0
        if self.ranks:
            deck = deck or drill(self.seed, self.round, self.ranks, self.cards)
        while self.winnable and not wins(shuffle(self.seed, self.round, attempt)):
            attempt += 1
        piles = dealt(deck or shuffle(self.seed, self.round, attempt))
        self.down = {moved(place, self.twelve): pile for place, pile in piles.items()}
        self.up = {place: [] for place in range(13)}
        self.phase, self.card, self.active, self.placed = "REVEAL", None, 0, 0
        self.second_chance = self.variant
        self.maybe_turn(level_starts)

    def maybe_turn(self, level_starts=False):
        first, second = (number(f"turn/{self.round}/{self.placed}/{i}", self.seed) for i in (0, 1))
        if self.level > 1 and level_starts:
            self.rotate(1 + first % 11)
        elif self.level == 3 and first % 6 == 0:
            self.rotate(1 + second % 11)

    def rotate(self, steps):
        self.down = {moved(place, steps): pile for place, pile in self.down.items()}
        self.up = {moved(place, steps): pile for place, pile in self.up.items()}
        self.twelve, self.active = moved(self.twelve, steps), moved(self.active, steps)

    def reveal(self):
        self.card, self.phase = self.down[self.active].pop(0), "PLACE"
        self.taken_at = self.seconds
        fourth_king = self.card[0] == "K" and len(self.up[0]) == 3
        if fourth_king and self.second_chance == "watch" and self.placed < self.cards - 1:
            self.phase = "CHOOSE"

    def home(self):
        return moved(hour(self.card), self.twelve)

    def place(self, position):
        if position != self.home():
            self.score -= 5
            self.mistakes += 1
            if self.mistakes == self.lives:
                self.lose("OUT_OF_LIVES")
            elif self.slip_turns and number(f"mistake/{self.mistakes}/0", self.seed) % 2 == 0:
                self.rotate(1 + number(f"mistake/{self.mistakes}/1", self.seed) % 11)
            return
        self.up[position].append(self.card)
        self.card, self.active = None, position
        self.score += 1
        self.placed += 1
        self.placed_in_all += 1
        if self.placed == self.cards:
            self.phase = "WON"
        elif self.down[position]:
            self.phase = "REVEAL"
        elif self.second_chance == "relaxed":
            self.phase = "CHOOSE"
        else:
            self.lose("BLOCKED")
        if self.phase not in ("WON", "LOST"):
            self.maybe_turn()

    def choose(self, position, depth):
        pile = self.down[position]
        if self.variant == "watch":
            self.card, pile[depth] = pile[depth], self.card
        else:
            self.card = pile.pop(0)
        self.phase, self.active, self.second_chance = "PLACE", position, None
        self.taken_at = self.seconds

    def adjust(self, points):
        self.score += points

    def resign(self):
        self.lose("RESIGNED")

    def tick(self, seconds):
        for _ in range(seconds):
            if self.phase not in ("WON", "LOST"):
                self.seconds += 1
                is_slow = self.phase == "PLACE" and self.seconds - self.taken_at == self.card_time
                if is_slow or self.seconds == self.time_limit:
                    self.lose("OUT_OF_TIME")

    def seconds_left(self):
        """Found by waiting."""
        later = copy.copy(self)
        later.tick(99)
        if later.loss == "OUT_OF_TIME":
            return later.seconds - self.seconds
        return self.time_limit and self.time_limit - self.seconds

    def lose(self, why):
        self.phase, self.loss = "LOST", why

    def options(self):
        """The player's moves, each as a name and its arguments."""
        if self.over:
            return []
        if self.phase == "CHOOSE":
            most = 4 if self.variant == "watch" else 1
            counts = [min(len(self.down[at]), most) for at in range(13)]
            return [("choose", at, depth) for at in range(13) for depth in range(counts[at])]
        if self.phase == "PLACE":
            return [("place", at) for at in range(13)]
        return {"REVEAL": [("reveal",)], "WON": [("next_round",)]}[self.phase]

    def allows(self, move, *arguments):
        if move in ("adjust", "tick"):
            return True
        if self.over:
            return False
        if move in ("rotate", "resign"):
            return self.phase not in ("WON", "LOST")
        if move == "choose" and self.phase == "CHOOSE":
            count, depth = len(self.down[arguments[0]]), arguments[1]
            return -count <= depth < count and (depth == 0 or self.variant == "watch")
        return self.phase == {"reveal": "REVEAL", "place": "PLACE", "next_round": "WON"}.get(move)
