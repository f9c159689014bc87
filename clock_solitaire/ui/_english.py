"""Every word that a player sees or hears. A key, once released, stays for good."""

from collections.abc import Mapping
from types import MappingProxyType

import clock_solitaire as cs

ENGLISH: Mapping[str, str] = MappingProxyType(
    {
        **{each.name.lower(): each.name.lower() for each in (*cs.Rank, *cs.Suit)},
        **{f"symbol.{rank.name.lower()}": rank.symbol for rank in cs.Rank},
        # Phrases.
        "card": "{rank} of {suit}",
        "position": "pile {number}",
        "position.center": "the centre pile",
        "pile": "{pile}: {face_down} face down, {face_up} placed",
        "pile.marked": "{pile}, marked {hour} o'clock: {face_down} face down, {face_up} placed",
        "list": "{first}, {rest}",
        # Events. The unnumbered ones go beside a board that draws no pile numbers.
        "dealt": "Round {round} is dealt.",
        "revealed": "You turn up the {card} from {pile}.",
        "revealed.unnumbered": "You turn up the {card}.",
        "placed": "Right: the {card} goes on {pile} ({points:+}).",
        "placed.unnumbered": "Right: the {card} goes there ({points:+}).",
        "misplaced": "Wrong: the {card} does not go on {pile} ({points:+}).",
        "misplaced.unnumbered": "Wrong: the {card} does not go there ({points:+}).",
        "rotated": "The dial turns! Twelve o'clock is now at {pile}.",
        "rotated.unmarked": "The dial turns! Steps clockwise: {steps}.",
        "rotated.unnumbered": "The dial turns!",
        "chosen": "You take the {card} from {pile}.",
        "chosen.unnumbered": "You take the {card}.",
        "swapped": "You swap the king for the {card} from {pile}.",
        "swapped.unnumbered": "You swap the king for the {card}.",
        "adjusted": "Your score changes by {points:+}.",
        "won": "You win round {round}! Score {score}.",
        "lost": "You lose round {round}, with {face_down} still face down: the fourth king "
        "came too soon. Most deals cannot be won. Score {score}.",
        "lost.resigned": "You give up in round {round}. Score {score}.",
        "lost.out_of_lives": "You lose round {round}: that was your last life. Score {score}.",
        "lost.out_of_time": "You lose round {round}: time has run out. Score {score}.",
        # Moves.
        "move.reveal": "Turn up the next card.",
        "move.place": "Put the card on {pile}.",
        "move.choose": "Take the top card of {pile}.",
        "move.choose.deeper": "Take card {number} from the top of {pile}.",
        "move.choose.from_bottom": "Take card {number} from the bottom of {pile}.",
        "move.next_round": "Deal the next round.",
        "move.rotate": "Turn the dial. Steps clockwise: {steps}.",
        "move.adjust": "Change the score by {points:+}.",
        "move.resign": "Give up.",
        "move.tick": "Wait for {time}.",
        # How the game stands, and what to do.
        "status": "Round {round}, score {score}, kings {kings} of 4.",
        "status.lives": "Lives left: {lives}.",
        "status.time_left": "Time left: {time}.",
        "mark": "{hour} o'clock is at {pile}.",
        "choice": "{pile} has {face_down} face down.",
        "prompt.reveal": "Turn up the top card of {pile}.",
        "prompt.reveal.unnumbered": "Turn up the next card.",
        "prompt.place": "Where does the {card} go?",
        "prompt.watch": "The fourth king came too soon, so you get a second chance: "
        "pick a pile, and swap the king for a face-down card.",
        "prompt.relaxed": "The fourth king came too soon, so you get a second chance: "
        "pick a pile, and take its top card.",
        "prompt.won": "Every card is placed.",
        "prompt.lost": "The game is over: the fourth king came too soon. Most deals cannot be won.",
        "prompt.lost.blocked_again": "The game is over: after the second chance, another pile "
        "ran out too soon. Most deals cannot be won.",
        "prompt.lost.resigned": "The game is over: you gave up.",
        "prompt.lost.out_of_lives": "The game is over: you have no lives left.",
        "prompt.lost.out_of_time": "The game is over: time has run out.",
        "start": "Click the pile at the card's hour: ace 1, jack 11, queen 12, king in the centre.",
        "hint": "Hint: {pile}.",
        "hint.unnumbered": "Hint: try the framed pile.",
        "undone": "Undone.",
        "restarted": "The same cards are dealt again.",
        "put_aside": "Your last game is kept under Earlier games.",
        # Why a deal was lost.
        "why.rule": "A pile's bottom card comes up only once all four of its hour are on it.",
        "why.step": "The {card} is at the bottom of {pile}, and belongs on {home}.",
        "why.loop": "These piles wait on each other: {piles}.",
        "why.itself": "{pile} waits on itself.",
        "why.arrows": "Each arrow shows where a pile's bottom card belongs.",
        "why.waiting": "Piles in a loop wait on each other, so those cards never come up.",
        "why.no_loop": "These cards are still face down.",
        "why.pile": "{pile}, top card first: {cards}",
        "solution.won": "The classic game turns up all 52 cards.",
        "solution.lost": "The classic game stops after {exposed} cards.",
        # Refusals.
        "refusal.not_now": "You cannot do that now.",
        "refusal.paused": "The game is paused.",
        "refusal.empty_pile": "That pile has no face-down card: choose one that has.",
        "refusal.no_undo": "There is nothing to undo.",
        "refusal.no_redo": "There is nothing to redo.",
        "refusal.out_of_time": "Time has run out, and undo cannot give it back.",
        "refusal.bad_seed": "A seed must have 1 to 256 characters.",
        "refusal.stale": "That came too late: the game had moved on. It cost nothing.",
        "refusal.malformed": "The game did not understand that message.",
        "refusal.host_only": "A player cannot make that move.",
        "refusal.unknown_game": "Your game is no longer kept here. You can start a new one.",
        "refusal.damaged_game": "Your saved game is damaged. You can start a new one.",
        "storage.cannot_save": "The game cannot be saved, but you can play on.",
        "storage.cannot_read": "Some saved data is damaged or from a later release. "
        "It is left as it is.",
        # The name of a set of rules, in parts.
        "rules.level": "Level {level}",
        "rules.custom": "Own level",
        "rules.classic": "Classic",
        "rules.watch": "Watch",
        "rules.relaxed": "Relaxed",
        "rules.practice": "practice",
        "rules.labels": "own marks",
        "rules.winnable": "winnable",
        "rules.scoring": "own scoring",
        "rules.mistake_rotation": "turns after mistakes",
        "rules.life": "one life",
        "rules.lives": "{lives} lives",
        "rules.time_limit": "time limit {time}",
        "game": "{rules}: round {round}, score {score}",
        # How to play.
        "help.goal": "Put each card on its hour: ace at 1 o'clock, jack at 11, queen at 12, and "
        "king in the centre. The next card comes from that pile.",
        "help.points": "A right pile scores {right:+}, and a wrong one {wrong:+}.",
        "help.rounds": "Place all 52 to win the round. Another follows, and the score goes on.",
        "help.level.1": "Twelve o'clock stays at the top.",
        "help.level.2": "The dial turns once, at the start.",
        "help.level.3": "The dial turns again and again.",
        "help.turning": "The dial may turn.",
        "help.count": "Count clockwise from a marked hour.",
        "help.ticks": "Placed cards would give the hours away, so they show only as ticks.",
        "help.classic": "If the fourth king comes too soon, you lose.",
        "help.watch": "Once a round, you swap an early fourth king for a face-down card.",
        "help.relaxed": "Once a round, after an early fourth king, you play on from any pile.",
        "help.twelve": "Only twelve o'clock is marked.",
        "help.practice": "Three, six and nine are marked too.",
        "help.random": "Most deals cannot be won, however well you play.",
        "help.winnable": "Every round can be won.",
        "help.mistake_rotation": "A wrong pile may turn the dial.",
        "help.lives": "A wrong pile costs a life. Lives for the whole game: {lives}.",
        "help.time_limit": "You have {time} for the whole game.",
        "help.assisted": "A game with a hint, an undo or a restart gets no high score.",
        "help.controls": "Click a pile, or drag the card to it. On the keyboard, left and right "
        "go round the dial, up goes to the top and down to the centre, and Enter plays.",
        "help.keys": "Or press a pile's key. Clockwise from the top they are =, 1 to 9, 0 and -, "
        "and C is the centre. H is hint, U undo, R redo and P pause.",
        # Labels and buttons.
        "label.board": "Clock Solitaire",
        "label.hand": "In hand",
        "label.score": "Score",
        "label.round": "Round",
        "label.time": "Time",
        "label.time_left": "Time left",
        "label.lives": "Lives",
        "label.kings": "Kings",
        "label.choose": "Second chance",
        "label.won": "Round won",
        "label.lost": "Game over",
        "label.paused": "Paused",
        "label.seed": "Seed: {seed}",
        "label.daily": "Deal of {date}",
        "button.pause": "Pause",
        "button.resume": "Play on",
        "button.hint": "Hint",
        "button.undo": "Undo",
        "button.redo": "Redo",
        "button.restart": "Restart",
        "button.resign": "Give up",
        "button.next_round": "Next round",
        "button.new_game": "New game",
        "button.again": "Play again",
        "button.deal": "Deal",
        "button.daily": "Deal of the day",
        "button.why": "Why?",
        "button.seed": "Show seed",
        "button.earlier": "Earlier games",
        "button.help": "How to play",
        "button.menu": "Menu",
        "button.back": "Back",
        # The choices before a game.
        "option.level": "Level",
        "option.variant": "Variant",
        "option.marks": "Marks",
        "option.twelve": "Twelve",
        "option.practice": "Practice",
        "option.deals": "Deals",
        "option.random": "Random",
        "option.winnable": "Winnable",
        "option.figures": "Clock and score",
        "option.shown": "Shown",
        "option.hidden": "Hidden",
        "option.seed": "Seed",
        "option.any_seed": "Optional: any text",
        # Statistics.
        "stats.title": "Your record",
        "stats.won": "Won: {won} of {played}",
        "stats.streak": "Streak: {streak} (best {best})",
        "stats.accuracy": "Accuracy: {accuracy:.0%}",
        "stats.best_round": "Quickest round: {time}",
        "stats.high_scores": "High scores",
        "stats.none": "None yet.",
        # The browser board.
        "web.turned": "Turned!",
        "web.practice": "Practice: also mark three, six and nine",
        "web.winnable": "Only deals that can be won",
        "web.put_aside": "Your last game is kept under New game.",
        "web.waiting": "Waiting for an answer…",
        "web.unreachable": "The game cannot be reached. Trying again…",
        "web.error": "The server failed, with error {status}.",
        "web.no_storage": "This browser blocks storage, so a reload will lose your game.",
        # The terminal game.
        "terminal.start": "Type the pile for each card's hour: jack is 11, queen 12, and king "
        "the centre.",
        "terminal.numbers": "Type a pile's number, or c for the centre, and press Enter. The "
        "numbers are places on the screen, and never move. So if twelve o'clock is at pile 5, "
        "a two goes on pile 7.",
        "terminal.drawing": "Roman numerals mark hours. A block is a face-down card, and a dot "
        "is a tick. Your card came from the pile in the bold frame.",
        "terminal.commands": "h  hint    u  undo    r  redo    p  pause    l  list the piles\n"
        "restart    resign     new        back (to an earlier game)\n"
        "seed (to see it)      seed TEXT (to deal it)      scores      q  quit",
        "terminal.keys": "1-12 or c: pile   h: hint   u: undo   p: pause   ?: more   q: quit",
        "terminal.keys.won": "Enter: next round   u: undo   ?: more   q: quit",
        "terminal.keys.lost": "n: new game   w: why   u: undo   ?: more   q: quit",
        "terminal.wait": "Press Enter to play on.",
        "terminal.not_a_pile": "That is not a pile. Type 1 to 12, c for the centre, or ? for help.",
        "terminal.pick_earlier": "Type a game's number, or press Enter to play on.",
        "terminal.put_aside": "To get your last game again, type back.",
        "terminal.resumed": "Resumed your saved game.",
        "terminal.resumed.own_rules": "Resumed your saved game, with its own rules and seed.",
        "terminal.small": "The board needs a window of 80 by 24. Enlarge this one and press "
        "Enter, or play on in words.",
        "terminal.score": "Score {score}.",
        "terminal.saved": "Saved in {path}.",
    }
)

# A wording that has the sentence on the right, but not the one on the left, uses its
# own sentence for both. So each pair must be given the same values.
STANDS_IN = {
    key: older
    for older in (
        *("revealed", "placed", "misplaced", "rotated", "chosen", "swapped", "lost", "hint"),
        *("prompt.reveal", "prompt.lost"),
    )
    for key in ENGLISH
    if key.startswith(f"{older}.")
}
