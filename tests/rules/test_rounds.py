"""Rules that describe a whole game: later rounds, a last round, and a time for each card."""

import json
import tomllib

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import analysis, stores, testing, ui, web
from clock_solitaire.profile import Profile
from clock_solitaire.session import Session
from clock_solitaire.stats import Stats

from ..helpers import DATA, LADDER, ROOT, SECOND, Clock, in_round, misplace, refused, wrong_pile
from ..profile.helpers import play
from ..web.client import Tab, reason

TIMED = cs.Rules(card_time=4 * SECOND)


def test_the_ladder_file_is_the_ladder_in_python():
    rules = cs.Rules(name="Ladder", winnable=True, lives=5, rounds=4)
    rules = rules.then(level=2, practice=True).then(practice=False)
    assert rules.then(level=3, card_time=4 * SECOND) == LADDER
    assert LADDER.to_data() == tomllib.loads((ROOT / "examples/ladder.toml").read_text())


def test_the_last_round_that_is_described_goes_on_to_the_end():
    whole_game = {"name": "Ladder", "winnable": True, "lives": 5, "rounds": 4}
    assert LADDER.for_round(1) == cs.Rules(**whole_game)
    assert LADDER.for_round(2) == cs.Rules.level(2, practice=True, **whole_game)
    assert LADDER.for_round(99) == cs.Rules.level(3, card_time=4 * SECOND, **whole_game)
    assert in_round(3).rules is LADDER


def test_rules_that_play_alike_are_equal_and_a_copy_keeps_the_later_rounds():
    assert cs.Rules().then(level=1, labels=[12]) == cs.Rules().then() != cs.Rules()
    copy = attrs.evolve(LADDER, lives=9, scoring=cs.Points(2))
    assert copy.for_round(4) == attrs.evolve(LADDER.for_round(4), lives=9, scoring=cs.Points(2))
    assert hash(copy) != hash(LADDER)


@pytest.mark.parametrize(
    ("changes", "kind", "facts"),
    [
        *(({key: 1}, TypeError, f"{key}|whole game") for key in ("lives", "rounds", "variant")),
        ({"levle": 2}, TypeError, "'levle'|card_time"),
        ({"level": 4}, ValueError, "level|1 to 3"),
        ({"level": 2, "rotation": cs.Upright()}, ValueError, "level|rotation"),
        ({"card_time": 4}, TypeError, "card_time|timedelta"),
        ({"card_time": 0 * SECOND}, ValueError, "card_time|above zero"),
        ({"labels": [13]}, ValueError, "labels"),
        ({"practice": "yes"}, TypeError, "practice"),
        ({"scoring": cs.Points}, TypeError, "scoring|Points()"),
    ],
)
def test_a_bad_change_is_refused_with_its_round_and_its_key(changes, kind, facts):
    with refused(kind, "round 3:", *facts.split("|")):
        cs.Rules().then().then(**changes)


def test_a_round_that_would_never_be_played_is_refused():
    with refused(ValueError, "round 5", "never be played", "rounds = 4"):
        LADDER.then(level=1)


def test_rules_that_describe_more_rounds_than_they_play_still_load_with_their_table():
    save = (DATA / "unplayed-round-1.3.json").read_text()
    rules = cs.loads(save).rules
    assert rules == attrs.evolve(cs.Rules().then(level=2).then(level=3), rounds=2)
    assert json.loads(cs.dumps(cs.loads(save, rules=rules))) == json.loads(save) | {"format": 5}
    (result,) = Stats().record(cs.finish(cs.deal(0, rules))).results
    assert result.table == "level 1, classic, rounds 2, then 0d80dc95"
    assert cs.Rules.from_data(rules.to_data()) == cs.Rules(rounds=2).then(level=2)
    testing.check_rules(rules, games=2)


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("[[then]]\n[[then]]\nlives = 3", "round 3|lives|above the first [[then]]"),
        ("[[then]]\nlevle = 3", "round 2|'levle'|level"),
        ('[[then]]\ncard_time = "4 s"', "round 2|card_time|seconds"),
        ("[[then]]\ncard_time = 0", "round 2|card_time|above zero"),
        ('[[then]]\npractice = "yes"', "round 2|practice must be true or false"),
        ('[[then]]\n[then.scoring]\nname = "points"\nright = 1.5', "round 2|scoring.right"),
        ("[then]\nlevel = 2", "[[then]]"),
        ("[[rounds]]\nlevel = 2", "rounds|[[then]]"),
        ("[[then]]\n" * 100, "round 101|at most 100"),
        ("rounds = 2\n[[then]]\n[[then]]", "round 3|never be played|rounds = 2"),
        ("lives =\xa03", "line 1|space (U+00A0)"),
        ("```toml\nlives = 3\n```", "line 1|delete|```"),
        ("rounds = 0", "rounds|from 1"),
        ("time_limit = 90s", "line 1|time_limit|seconds"),
        ("[[then]]\ncard_time = 1,5", "line 2|card_time|seconds"),
        ("time_limit = 1:30", "time_limit|seconds"),
        ("time_limit = 90\nname = Mine", "line 2|quotes"),
        ("a." * 32_000 + "a=1", "line 1|dots"),
        ("[" + '"a".' * 16_000 + "a]", "line 1|dots"),
    ],
    ids=range(19),
)
def test_a_fault_in_a_level_file_is_named(tmp_path, text, facts):
    (path := tmp_path / "level.toml").write_text(text, "utf-8")
    with refused(cs.LoadError, "level.toml", *facts.split("|")):
        cs.read_level(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_a_comment_in_a_level_file_may_have_foreign_bytes(tmp_path, encoding):
    (path := tmp_path / "level.toml").write_text('# Größe\nname = "No. #1"  # "é"', encoding)
    assert cs.read_level(path) == cs.Rules(name="No. #1")


@pytest.mark.parametrize(
    "line", ['name = "Größe"', "name = '#1 é'", r'name = "\"#é"', "livés = 3", "lives\xa0= 3"]
)
def test_a_foreign_byte_elsewhere_in_a_level_file_is_refused_with_the_remedy(tmp_path, line):
    (path := tmp_path / "level.toml").write_text(f"# é\n{line}", "cp1252")
    with refused(cs.LoadError, "line 2", "save the file as UTF-8"):
        cs.read_level(path)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32"])
def test_a_level_file_in_utf_16_is_refused_with_the_remedy(tmp_path, encoding):
    (path := tmp_path / "level.toml").write_text("level = 2", encoding)
    with refused(cs.LoadError, "UTF-16", "save it", "UTF-8"):
        cs.read_level(path)


def test_a_level_file_can_take_a_cards_time_away_again_and_name_your_policy(tmp_path):
    (path := tmp_path / "a").write_text(
        'card_time = 4\n[[then]]\ncard_time = false\nscoring = "own"'
    )
    rules = cs.read_level(str(path), policies={"own": len})
    assert rules == TIMED.then(card_time=None, scoring=len)
    assert rules.to_data(policies={"own": len}) == tomllib.loads(path.read_text())


@given(st.integers(), st.integers(1, 3), st.integers(1, 3))
def test_a_round_that_changes_level_starts_as_that_level_does(seed, first, second):
    won = cs.finish(cs.deal(seed, cs.Rules.level(first, winnable=True).then(level=second)))
    twelve = cs.view(cs.next_round(won)).twelve
    if first != second:
        assert (twelve is cs.Position.TWELVE) == (second == 1)
    else:
        assert (
            twelve
            is cs.view(cs.next_round(cs.finish(cs.deal(seed, won.rules.for_round(1))))).twelve
        )


def test_a_dial_that_mistakes_turned_is_upright_again_once_they_no_longer_turn_it():
    rules = cs.Rules(mistake_rotation=cs.Wandering(1)).then(mistake_rotation=cs.Upright())
    won = cs.finish(cs.place(cs.reveal(cs.deal(61, rules)), cs.Position(4)))
    assert cs.view(won).twelve is not cs.Position.TWELVE
    assert cs.view(cs.next_round(won)).twelve is cs.Position.TWELVE


@given(testing.rules(), st.integers(1, 3), st.integers(), st.randoms())
def test_a_game_with_rounds_always_ends(rules, rounds, seed, chance):
    game, moves = cs.deal(seed, attrs.evolve(rules, rounds=rounds)), 0
    while legal := cs.legal_moves(game):
        assert not game.over
        if game.phase is cs.Phase.PLACE and chance.random() < 0.02:
            game = misplace(game)
        else:
            is_free = game.phase is not cs.Phase.PLACE
            game, moves = (
                cs.apply(game, chance.choice(legal) if is_free else cs.best_move(game)),
                moves + 1,
            )
    assert (game.over, cs.view(game).over, moves <= 106 * rounds) == (True, True, True)


def test_the_last_round_has_no_next():
    game = cs.finish(in_round(4))
    assert (game.phase, game.over, cs.legal_moves(cs.view(game))) == (cs.Phase.WON, True, ())
    assert not cs.undo(game).over
    assert "next_round" not in Session(game).actions
    for move in (cs.next_round, cs.reveal):
        with refused(cs.IllegalMoveError, "last round"):
            move(game)


def test_a_card_has_its_own_time_which_a_mistake_does_not_renew():
    game = cs.tick(cs.deal(61, TIMED), 60 * SECOND)
    assert cs.view(game).time_left is None
    game = misplace(cs.tick(cs.reveal(game), 3 * SECOND))
    assert (cs.view(game).time_left, cs.view(cs.reveal(cs.step(game))).time_left) == (
        SECOND,
        4 * SECOND,
    )
    lost = cs.view(cs.tick(game, SECOND))
    assert (lost.loss, lost.elapsed, lost.time_left) == (
        cs.Loss.OUT_OF_TIME,
        64 * SECOND,
        0 * SECOND,
    )


@pytest.mark.parametrize("decision", ["right", "wrong", "resign"])
def test_undo_keeps_the_time_played_and_gives_the_card_its_whole_time(decision):
    session = Session(cs.deal(61, TIMED), clock=(clock := Clock()))
    clock.now += 1
    session.pick(wrong_pile(session.game))
    clock.now += 2.5
    if decision == "resign":
        session.resign()
    else:
        session.pick((cs.hint if decision == "right" else wrong_pile)(session.game))
    after = cs.view(session.game)
    clock.now += 3 if decision == "right" else 0
    elapsed = session.game.elapsed
    session.undo()
    view = cs.view(Session.loads(session.dumps()).game)
    assert (view.score, view.elapsed, view.time_left) == (-5, elapsed, 4 * SECOND)
    session.redo()
    assert (session.game.score, session.game.phase) == (after.score, after.phase)


@pytest.mark.parametrize(("rules", "waits"), [(LADDER, True), (cs.Rules(winnable=True), False)])
def test_a_waiting_clock_waits_again_when_the_rules_change(rules, waits):
    session = play(Session(cs.deal(61, rules), wait=True))
    session.next_round()
    assert (session.waiting, play(session, 1).waiting) == (waits, False)


NEW_RULES = [cs.Rules(rounds=1), TIMED, cs.Rules().then()]


@pytest.mark.parametrize("rules", NEW_RULES)
def test_rules_with_rounds_are_saved_and_fit_the_schema(rules):
    schema = json.loads((ROOT / "clock_solitaire/schemas/save.json").read_text())
    validator = pytest.importorskip("jsonschema").Draft202012Validator(schema)
    session = play(Session(cs.deal(61, rules)), 2)
    session.undo()
    for text in (cs.dumps(session.game), session.dumps(), session.dumps(running=True)):
        data = json.loads(text)
        assert (data["format"], Session.loads(text).game.rules) == (5, rules)
        assert (validator.is_valid(data), validator.is_valid(data | {"format": 3})) == (True, False)


def test_the_names_of_the_new_tables_never_change():
    tables = [
        Stats().record(cs.finish(cs.deal(61, each))).results[0].table
        for each in (*NEW_RULES, LADDER)
    ]
    assert tables == [
        "level 1, classic, rounds 1",
        "level 1, classic, card time 0:00:04",
        "level 1, classic, then e10808d4",
        "level 1, classic, winnable, lives 5, rounds 4, then 9060f1b8, named Ladder",
    ]


def test_a_later_rounds_own_policy_must_be_passed_to_loads_and_is_checked():
    rules = cs.Rules().then().then().then(scoring=lambda attempt: 7)
    text = cs.dumps(cs.deal(61, rules))
    assert cs.loads(text, rules=rules).rules is rules
    with refused(cs.LoadError, "rules.then[2].scoring", "rules="):
        cs.loads(text)
    with refused(cs.LoadError, "rules.then[0]", "'lives'"):
        cs.loads(text.replace('"then":[{}', '"then":[{"lives":1}'))
    testing.check_rules(rules.then(level=3, card_time=SECOND), games=5)
    count = iter(range(10**6))
    with refused(cs.PolicyError, "keeps state", "round=5"):
        testing.check_rules(rules.then(scoring=lambda attempt: next(count)), games=1)


def test_the_ladder_is_one_game_with_one_result_and_one_review():
    with Profile.of(store := stores.Memory(), "ann") as profile:
        session = play(profile.new_game(LADDER, 61))
        while not session.game.over:
            profile.save()
            session.next_round()
            play(session)
    later = Profile.of(store, "ann")
    (result,) = later.stats.high_scores(LADDER)
    assert (result.score, result.rounds_won, later.stats.played) == (208, 4, 1)
    assert (later.session, later.earlier, len(later.finished)) == (None, (), 1)
    assert analysis.review(session.game).by_rank[cs.Rank.ACE].right == 16


def test_to_turn_the_dial_is_help_if_any_round_turns_it():
    assert Stats().record(cs.finish(cs.rotate(in_round(2), 1))).results[0].assisted


def test_a_ranked_deal_of_the_day_has_the_rounds_that_its_level_sets():
    endings = []
    tab = Tab(web.Games(levels=[LADDER], ranked="daily", on_end=endings.append, clock=Clock()))
    said = [tab.send("deal", daily=True)["whats_new"]]
    while "next_round" in tab.play()["actions"]:
        assert tab.state["ending"]["cheer"] == ui.ENGLISH["label.won"]
        said.append(tab.send("next_round")["whats_new"])
    assert said == [ui.whats_new(LADDER, number) for number in (1, 2, 3, 4)]
    assert (tab.state["ending"]["title"], reason(tab.send("next_round"))) == (
        ui.ENGLISH["label.won.game"],
        "not_now",
    )
    assert [each.game.over for each in endings] == [False, False, False, True]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (cs.Rules(), ""),
        (cs.Rules(rounds=3), "Round 2 of 3."),
        (cs.Rules(rounds=2).then(level=3), "Last round! The dial turns again and again."),
        (cs.Rules.level(2).then(level=1), "Twelve o'clock stays at the top."),
        (cs.Rules().then(practice=True), "Three, six and nine are marked too."),
        (cs.Rules(labels=[]).then(labels=[12]), "Only twelve o'clock is marked."),
        (cs.Rules().then(labels=[6, 1]), "These hours are marked: 1, 6."),
        (cs.Rules().then(labels=[]), "No hour is marked."),
        (cs.Rules().then(scoring=cs.Points(2)), "A right pile scores +2, and a wrong one -5."),
        (cs.Rules().then(scoring=len), "The scoring changes."),
        (cs.Rules().then(mistake_rotation=cs.Wandering(1)), "Every wrong pile turns the dial."),
        (
            cs.Rules(mistake_rotation=lambda turn, dice: 1).then(mistake_rotation=cs.Upright()),
            "A wrong pile no longer turns the dial.",
        ),
        (TIMED.then(card_time=1.5 * SECOND), "You have 1.5 s for each card."),
        (TIMED.then(card_time=None), "A card no longer has a time limit."),
    ],
)
def test_a_player_is_told_what_is_new_in_a_round(rules, words):
    assert ui.whats_new(rules, 2) == words


def test_the_instructions_say_how_the_game_ends_and_when_the_dial_always_turns():
    assert (
        ui.ENGLISH["help.turning.always"] in ui.instructions(cs.Rules(rotation=cs.Wandering(1)))[1]
    )
    assert "4 rounds to win" in ui.instructions(LADDER)[2]
    assert "4 s for each card" in ui.instructions(LADDER.for_round(4))[2]
    assert "Another follows" not in ui.instructions(cs.Rules(rounds=1))[2]
    unnamed = attrs.evolve(LADDER, name=None)
    assert ui.describe(unnamed).endswith("5 lives, 4 rounds, rules that change")


def test_a_view_from_an_earlier_release_works_out_what_it_lacks():
    view = cs.view(cs.finish(cs.deal(0)))
    data = {key: value for key, value in cs.to_data(view).items() if key not in ("over", "placed")}
    assert (cs.from_data(data), view.over, view.placed) == (view, True, 42)


def test_a_deck_whose_ranks_count_from_1_is_refused_with_the_card_and_the_remedy():
    deck = [{"rank": rank, "suit": suit} for suit in "CDHS" for rank in range(1, 14)]
    with refused(cs.DeckError, "card 1:", "rank 1 and suit 'C'", '"A23456789TJQK"[rank - 1]'):
        cs.as_deck(deck)


def test_a_move_after_a_loss_is_told_why_the_game_is_over():
    start = cs.reveal(cs.deal(0, cs.Rules(lives=1, card_time=SECOND)))
    for lost, why in [
        (cs.finish(start), "no card left"),
        (cs.resign(start), "resigning"),
        (cs.place(start, cs.Position(1)), "no life left"),
        (cs.tick(start, SECOND), "on time"),
    ]:
        with refused(cs.IllegalMoveError, "the game is lost", why, "deal()"):
            cs.reveal(lost)
