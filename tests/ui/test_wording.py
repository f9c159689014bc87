"""Every word comes from the wording, which may replace any of the entries."""

import re
import string

import attrs
import pytest
from hypothesis import given

import clock_solitaire as cs
from clock_solitaire import Loss, Phase, Position, testing, ui, web
from clock_solitaire.session import Session
from clock_solitaire.stats import Stats
from clock_solitaire.testing._wording import values_given
from examples.german import GERMAN

from ..helpers import SECOND, english_in, misplace, refused, steps
from ..web.client import Tab

JACK = cs.reveal(cs.deal(61))
LOSSES = {
    Loss.BLOCKED: (cs.finish(cs.deal(0)), "fourth king came too soon"),
    Loss.RESIGNED: (cs.resign(JACK), "ve up"),
    Loss.OUT_OF_LIVES: (misplace(cs.reveal(cs.deal(61, cs.Rules(lives=1)))), " li"),
    Loss.OUT_OF_TIME: (
        cs.tick(cs.deal(61, cs.Rules(time_limit=SECOND)), SECOND),
        "time has run out",
    ),
}


def all_words(game, wording, numbers=True):
    view, options = cs.view(game), {"wording": wording, "numbers": numbers}
    said = [ui.describe(item, **options) for item in (view, *game.events[-6:])]
    return [*said, ui.prompt(view, **options)]


@pytest.mark.parametrize("loss", Loss)
def test_a_loss_says_why(loss):
    game, reason = LOSSES[loss]
    for words in (ui.describe(game.events[-1]), ui.prompt(cs.view(game))):
        assert reason in words
        assert ("Most deals cannot be won" in words) == (loss is Loss.BLOCKED)


@pytest.mark.parametrize("variant", ["watch", "relaxed"])
def test_a_second_chance_says_why_it_has_come_and_a_loss_after_it_says_so(variant):
    rules = cs.Rules(variant=variant)
    assert "fourth king" in ui.prompt(cs.view(testing.game_in(Phase.CHOOSE, rules)))
    assert "after the second chance" in ui.prompt(cs.view(testing.game_in(Phase.LOST, rules)))


@pytest.mark.parametrize("labels", [[], [6]])
def test_an_unmarked_twelve_is_never_given_away(labels):
    game = cs.rotate(cs.rotate(cs.reveal(cs.deal(61, cs.Rules(labels=labels))), 2), 3)
    for words in (*all_words(game, None), ui.describe(cs.from_data(cs.to_data(game.events[-1])))):
        assert not re.search(r"pile 5|[Tt]welve|12", words)


@given(testing.games())
def test_text_beside_a_board_names_no_pile_by_number(game):
    assert not re.search(r"[Pp]ile \d", " ".join(all_words(game, None, numbers=False)))


@pytest.mark.parametrize(
    ("rules", "name"),
    [
        (cs.Rules(), "Level 1, Classic"),
        (cs.Rules.level(3, variant="relaxed", practice=True), "Level 3, Relaxed, practice"),
        (cs.Rules(rotation=cs.Wandering(2), labels=[]), "Own level, Classic, own marks"),
        (cs.Rules(lives=1, winnable=True), "Level 1, Classic, winnable, one life"),
        (cs.Rules(lives=3, time_limit=90 * SECOND), "Level 1, Classic, 3 lives, time limit 1:30"),
        (cs.Rules(lives=3, name="Mine {x}"), "Mine {x}"),
    ],
)
def test_rules_have_a_name(rules, name):
    assert ui.describe(rules) == name


def test_the_instructions_cover_the_rules_being_played_and_no_others():
    plain = " ".join(ui.instructions(cs.Rules()))
    rules = cs.Rules.level(
        3,
        variant="watch",
        lives=3,
        time_limit=90 * SECOND,
        mistake_rotation=cs.Wandering(),
        scoring=cs.Points(2, -9),
    )
    for fact in ("again and again", "ticks", "swap", "life", "1:30", "may turn the dial", "-9"):
        assert fact in " ".join(ui.instructions(rules))
        assert fact not in plain


@given(testing.moves())
def test_every_move_has_a_sentence_that_keeps_its_deck_secret(move):
    assert re.fullmatch(r"[A-Z][\w :+.-]{3,50}\.", ui.describe(move))


def test_a_refusal_is_put_into_the_players_words():
    session, watch = Session(JACK), testing.game_in(Phase.CHOOSE, cs.Rules(variant="watch"))
    for ask, words in [
        (session.undo, "nothing to undo"),
        (session.redo, "nothing to redo"),
        (session.next_round, "cannot do that now"),
        (Session(JACK, paused=True).hint, "paused"),
        (lambda: cs.choose(watch, Position.CENTER), "no face-down card"),
    ]:
        with refused(cs.IllegalMoveError) as caught:
            ask()
        assert words in ui.describe(caught.value)


def test_lives_and_time_left_are_shown_and_said():
    view = cs.view(cs.deal(61, cs.Rules(lives=3, time_limit=90 * SECOND)))
    assert list(ui.figures(view)) == ["score", "round", "kings", "lives", "time_left"]
    for words in (ui.describe(view), ui.text(view), ui.svg(view)):
        assert re.search(r"Lives.*3.*Time left.*1:30", words, re.S)


def test_an_unknown_entry_is_named():
    with refused(ValueError, "'button.cheat'"):
        ui.say("button.cheat")


@pytest.mark.parametrize("base", [{}, ui.ENGLISH], ids=["alone", "over English"])
@pytest.mark.parametrize("numbers", [True, False])
def test_a_wordings_general_sentences_stand_in_for_the_particular_ones_that_it_lacks(base, numbers):
    particular = re.compile(r"lost\.|\.unnumbered|\.unmarked")
    wording = {**base, **{key: "字" for key in ui.ENGLISH if not particular.search(key)}}
    unmarked = cs.step(misplace(cs.reveal(cs.deal(0, cs.Rules.level(2, labels=[])))))
    watch = cs.finish(cs.deal(0, cs.Rules(variant="watch")))
    for game in (unmarked, watch, cs.resign(JACK), LOSSES[Loss.BLOCKED][0]):
        assert set("".join(all_words(game, wording, numbers))) <= {"字", " "}


@pytest.mark.parametrize("loss", Loss)
def test_a_function_that_stands_in_is_given_only_its_own_values(loss):
    wording = {
        "lost": lambda round, score, face_down, elapsed: "verloren",
        "rotated": lambda steps, elapsed, pile: "gedreht",
        "prompt.lost": lambda card, pile: "aus",
    }
    game = LOSSES[loss][0]
    turn = cs.rotate(cs.deal(0, cs.Rules(labels=[])), 1).events[-1]
    assert ui.describe(game.events[-1], wording=wording) == "Verloren"
    assert ui.prompt(cs.view(game), wording=wording) == "Aus"
    assert ui.describe(turn, wording=wording) == "Gedreht"


def test_a_suit_can_have_its_own_colour():
    theme = ui.Theme(diamonds="blue", red="crimson")
    assert [theme.ink(suit) for suit in cs.Suit] == [theme.black, "blue", "crimson", theme.black]
    assert 'fill="blue"' in ui.svg(cs.view(JACK), theme=theme)


def test_every_placed_card_shows_once_the_round_ends():
    view = cs.view(cs.resign(steps(cs.deal(61, cs.Rules.level(3)), 60)))
    assert ui.shows_faces(view)
    for suit in cs.Suit:
        placed = [card for pile in view.piles for card in pile.face_up if card.suit is suit]
        assert ui.svg(view).count(ui.suit_path(suit)) == len(placed)
        assert ui.text(view).count(suit.symbol) >= len(placed)


def test_a_wording_that_is_changed_after_use_is_read_afresh():
    wording = {"undone": "Weg."}
    assert ui.say("undone", wording=wording) == "Weg."
    wording["undone"] = "Fort."
    assert ui.say("undone", wording=wording) == "Fort."


def test_an_unknown_key_is_ignored_in_play_and_named_by_the_check():
    wording = {"prompt.place": "Wohin?", "prompt.plaice": "Scholle?", 7: None}
    assert ui.prompt(cs.view(JACK), wording=wording) == "Wohin?"
    assert Tab(web.Games(wording=wording)).send("deal", seed=61)["prompt"] == "Wohin?"
    with refused(AssertionError, "'prompt.plaice' is not a key", "7 is not a key"):
        testing.check_wording(wording)


def test_the_instructions_tell_of_bonuses():
    rules = cs.Rules(scoring=cs.SpeedBonus(cs.StreakBonus(cs.Points(10), 4, 3), 1.5 * SECOND))
    said = (
        "scores +10, and a wrong one -5. Every 4 right in a row add +3. A card placed within 1.5 s"
    )
    assert said in ui.instructions(rules)[0]


def test_german_is_complete_and_uses_only_the_values_that_english_does():
    assert GERMAN.keys() == ui.ENGLISH.keys()

    def fields(template):
        return {field for _, field, _, _ in string.Formatter().parse(template) if field}

    for key, words in GERMAN.items():
        assert callable(words) or fields(words) == fields(ui.ENGLISH[key]), key


def test_german_has_its_own_letters_and_grammar():
    assert ui.prompt(cs.view(JACK), wording=GERMAN) == "Wohin gehört der Karo-Bube?"
    assert (
        ui.describe(JACK.events[-1], wording=GERMAN)
        == "Du deckst den Karo-Buben aus der Mitte auf."
    )
    placed = cs.Placed(cs.as_card("AS"), Position(1), 1, SECOND)
    assert ui.describe(placed, wording=GERMAN) == "Richtig, das Pik-Ass gehört auf Stapel 1 (+1)."
    assert ">B<" in ui.svg(cs.view(JACK), wording=GERMAN)
    assert "│B " in ui.text(cs.view(JACK), wording=GERMAN)


@given(testing.games(), testing.moves())
def test_a_game_in_german_has_no_english(game, move):
    view, rules = cs.view(game), attrs.evolve(game.rules, name=None)
    items = (rules, move, *view.piles, Stats().record(game))
    said = [ui.describe(item, wording=GERMAN) for item in items]
    said += [*all_words(game, GERMAN), *all_words(game, GERMAN, numbers=False)]
    said += [*ui.instructions(rules, wording=GERMAN), ui.text(view, wording=GERMAN)]
    said += re.findall(r'(?:aria-label="|>)([^<>"]+)', ui.svg(view, wording=GERMAN))
    assert not english_in(said)


def test_english_and_german_pass_the_check():
    for wording in (ui.ENGLISH, GERMAN, {"won": "{round} in {elapsed}"}):
        testing.check_wording(wording)


def test_the_check_names_every_faulty_entry():
    faulty = {
        "wun": "Won",
        "won": "Runde {runde}",
        "hint": " ",
        "undone": None,
        "redone": lambda: 5,
        "placed": lambda card: card,
        "label.seed": "{seed:d}",
        "dealt": "{",
    }
    with refused(AssertionError, *map(repr, faulty), "runde") as caught:
        testing.check_wording(faulty | {"start": "Los!"})
    assert "start" not in str(caught.value)
    with refused(TypeError, "mapping"):
        testing.check_wording("de")


@given(testing.games(), testing.moves())
def test_the_check_gives_each_entry_the_values_that_the_library_does(game, move):
    given_to = {}

    def spy(key):
        return lambda **values: given_to.update({key: set(values)}) or "x"

    wording = {key: spy(key) for key in ui.ENGLISH}
    for numbers in (True, False):
        for item in (cs.view(game), *game.events, move, game.rules):
            ui.describe(item, wording=wording, numbers=numbers)
    tab = Tab(games := web.Games(wording=wording))
    tab.send("open", game=games.add(Session(game)))
    for kind in ("hint", "undo", "give_up", "why", "review", "seed", "record", "deal", "record"):
        tab.send(kind)
    assert given_to == {key: values_given(key) for key in given_to}
