import json
from datetime import UTC, date, datetime

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import testing
from clock_solitaire.session import Session
from clock_solitaire.stats import Stats

from ..helpers import DATA, SECOND, misplace, refused, steps
from ..profile.go_on import as_in_format_1

RULES = cs.Rules()


def played(seed, seconds=10, rules=RULES):
    return cs.finish(cs.tick(cs.deal(seed, rules), seconds * SECOND))


def recorded(*games):
    stats = Stats()
    for game in games:
        stats = stats.record(game)
    return stats


def test_empty_statistics_claim_nothing():
    stats = Stats()
    assert (stats.played, stats.won, stats.streak, stats.best_streak) == (0, 0, 0, 0)
    assert (stats.accuracy, stats.best_round, stats.high_scores(RULES)) == (None, None, ())


def test_wins_and_streaks_are_counted():
    stats = recorded(*map(played, [0, 61, 81, 1, 84]))
    assert (stats.played, stats.won, stats.streak, stats.best_streak) == (5, 3, 1, 2)
    assert stats.record(played(2)).streak == 0


def test_recording_the_same_game_twice_counts_once():
    stats = recorded(played(61))
    assert stats.record(played(61)) == stats.record(cs.loads(cs.dumps(played(61)))) == stats
    assert stats.record(played(61), assisted=True) == stats


def test_a_replayed_deal_does_not_count_again():
    stats = recorded(misplace(cs.reveal(cs.deal(61))))
    assert stats.record(played(61, 0)) == stats
    assert stats.record(cs.finish(cs.deal("other", deck=cs.shuffled(61)))) == stats
    assert stats.record(played(61, rules=cs.Rules.level(2))).played == 2


def test_a_game_of_several_rounds_is_one_win_however_often_it_is_recorded():
    first = played(61, 30)
    last = cs.finish(cs.tick(cs.next_round(first), SECOND))
    stats = recorded(first, last, first)
    assert stats == recorded(last)
    assert (stats.played, stats.won, stats.best_round) == (1, 1, 30 * SECOND)
    assert (stats.results[0].score, stats.results[0].elapsed) == (last.score, 31 * SECOND)


def test_an_abandoned_game_is_lost_unless_it_was_not_begun():
    assert recorded(cs.reveal(cs.deal(61))) == Stats()
    stats = recorded(misplace(steps(cs.deal(61), 7)))
    assert (stats.played, stats.won, stats.accuracy) == (1, 0, 0.75)


def test_the_best_round_is_timed_alone_and_is_never_zero():
    second = cs.next_round(played(0, 30, cs.Rules(winnable=True)))
    assert recorded(cs.finish(cs.tick(second, 20 * SECOND))).best_round == 20 * SECOND
    assert recorded(played(61, 0), played(0, 1)).best_round is None


def test_high_scores_go_by_score_and_then_time():
    stats = recorded(played(0, 1), played(61, 20), played(81, 10), played(84, 30))
    top = [(each.score, each.elapsed.seconds) for each in stats.high_scores(RULES)]
    assert top == [(52, 10), (52, 20), (52, 30), (42, 1)]
    assert len(stats.high_scores(RULES, 2)) == 2
    assert len(recorded(*map(played, range(11))).high_scores(RULES)) == 10


def test_an_assisted_game_sets_no_record():
    first = played(61)
    stats = Stats().record(first, assisted=True).record(cs.next_round(first))
    assert (stats.won, stats.best_round, stats.high_scores(RULES)) == (1, None, ())


def test_help_after_a_recorded_win_leaves_that_result_standing():
    stats = recorded(played(61))
    later = stats.record(cs.finish(misplace(cs.reveal(cs.next_round(played(61))))), assisted=True)
    assert later.results == (attrs.evolve(stats.results[0], right=83, wrong=1),)
    begun = steps(cs.deal(61), 2)
    assert recorded(begun).record(cs.finish(begun), assisted=True).won == 1


TABLES = {
    "level 1, classic": RULES,
    "level 2, classic": cs.Rules.level(2),
    "level 3, watch": cs.Rules.level(3, variant="watch"),
    "level 1, classic, practice": cs.Rules.level(1, practice=True),
    "level 1, classic, labels []": cs.Rules(labels=[]),
    "level 1, classic, winnable": cs.Rules(winnable=True),
    "level 1, classic, scoring 4f598faf": cs.Rules(scoring=cs.Points(2)),
    "level 1, classic, scoring 111c0a6e": cs.Rules(scoring=lambda _: 9),
    "rotation 36d9efe0, classic": cs.Rules(rotation=cs.Wandering(2)),
    "level 1, classic, mistake rotation 36d9efe0": cs.Rules(mistake_rotation=cs.Wandering(2)),
    "level 1, classic, lives 3": cs.Rules(lives=3),
    "level 1, classic, time limit 0:01:00": cs.Rules(time_limit=60 * SECOND),
    "level 1, classic, named Mine": cs.Rules(name="Mine"),
}


def test_different_rules_have_different_tables_whose_names_never_change():
    stats = recorded(*(played(61, rules=rules) for rules in TABLES.values()))
    for name, rules in TABLES.items():
        assert [result.table for result in stats.high_scores(rules)] == [name]
        assert stats.under(rules).played == 1


@given(st.lists(testing.games(), max_size=4))
def test_statistics_round_trip_and_wins_never_exceed_games(games):
    stats = recorded(*games, *games)
    assert stats == recorded(*games) == Stats.loads(stats.dumps())
    assert hash(stats) == hash(Stats.loads(stats.dumps()))
    assert stats.streak <= stats.best_streak <= stats.won <= stats.played <= len(games)


def test_format_1_statistics_load_for_good():
    """Never edit this file: users hold ones like it."""
    stats = Stats.loads((DATA / "stats-format-1.json").read_bytes())
    assert stats == recorded(played(0), played(61)).record(played(81), assisted=True)
    assert stats.record(cs.finish(cs.next_round(played(61)))).high_scores(RULES)[0].score > 52


def test_format_3_statistics_keep_the_day_of_a_deal():
    """Never edit this file: users hold ones like it."""
    text = (DATA / "stats-format-3.json").read_text().strip()
    stats = Stats().record(played(0)).record(played(61), daily=date(2027, 1, 3))
    assert Stats.loads(text) == stats
    assert [each.daily for each in Stats.loads(text).results] == [None, date(2027, 1, 3)]
    with refused(TypeError, "daily", "datetime"):
        stats.record(played(81), daily=datetime.now(UTC))


@pytest.mark.parametrize(
    ("change", "facts"),
    [
        ({"daily": "3/1/27"}, "results[0].daily|2027-01-03"),
        ({"score": "1"}, "results[0].score|text"),
        ({"wrong": -1}, "results[0].wrong|negative"),
        ({"rounds_won": 2}, "results[0]|52"),
        ({"elapsed_us": 10**30}, "results[0].elapsed_us"),
        ({"best_round_us": 10**30}, "results[0].best_round_us"),
        ({"more": 1}, "results[0]|'more'"),
        ({}, "twice"),
    ],
)
def test_damaged_statistics_are_refused(change, facts):
    (row,) = json.loads(recorded(played(61)).dumps())["results"]
    row = as_in_format_1(row)
    with refused(cs.LoadError, *facts.split("|")):
        Stats.loads(json.dumps({"format": 1, "results": [row | change, row]}))


def test_other_files_are_not_statistics():
    with refused(cs.LoadError, "statistics", "format 5"):
        Stats.loads('{"format": 5}')
    with refused(cs.LoadError, "another kind of file"):
        Stats.loads(cs.dumps(cs.deal(0)))
    with refused(cs.LoadError, "results", "object"):
        Stats.loads('{"format": 1, "results": {}}')
    with refused(cs.LoadError, "max_size", "5 bytes"):
        Stats.loads(Stats().dumps(), max_size=5)


def test_arguments_are_checked():
    with refused(TypeError, "game", "View"):
        Stats().record(cs.view(played(0)))
    with refused(TypeError, "assisted", "int"):
        Stats().record(played(0), assisted=1)
    with refused(TypeError, "rules", "int"):
        Stats().under(1)
    with refused(ValueError, "count", "-1"):
        Stats().high_scores(RULES, -1)


def test_time_alone_is_not_further_play():
    game = steps(cs.deal(61), 2)
    assert recorded(game, cs.tick(game, SECOND)) == recorded(game)


@pytest.mark.parametrize(
    ("rules", "move", "assisted"),
    [
        (RULES, cs.Adjust(1), True),
        (RULES, cs.Adjust(0), False),
        (RULES, cs.Adjust(-2), False),
        (RULES, cs.Rotate(1), False),
        (cs.Rules.level(2), cs.Rotate(1), True),
        (cs.Rules(mistake_rotation=cs.Wandering()), cs.Rotate(1), True),
        (cs.Rules.level(3), cs.Tick(SECOND), False),
    ],
)
def test_a_hosts_move_is_help_if_it_could_raise_the_score(rules, move, assisted):
    game = cs.finish(cs.apply(cs.deal(61, rules), move))
    (session := Session(cs.deal(61, rules))).apply(move)
    assert recorded(game).results[0].assisted is session.assisted is assisted
    assert Session(game).assisted is Session.loads(cs.dumps(game)).assisted is assisted


@pytest.mark.parametrize("through", [lambda stats: stats, lambda stats: Stats.loads(stats.dumps())])
def test_help_once_recorded_is_never_forgotten(through):
    rules = cs.Rules(winnable=True)
    first = played(0, rules=rules)
    second = cs.finish(cs.next_round(first))
    for helped in (first, second):
        stats = through(recorded(first).record(helped, assisted=True)).record(second)
        assert [result.score for result in stats.high_scores(rules)] == [52]
    begun = steps(cs.deal(61), 2)
    stats = through(recorded(begun).record(begun, assisted=True)).record(cs.finish(begun))
    assert (stats.won, stats.high_scores(RULES)) == (1, ())


def test_recording_a_game_twice_is_not_help():
    begun = steps(cs.deal(61), 2)
    stats = recorded(begun, begun, cs.finish(begun))
    assert (len(stats.high_scores(RULES)), stats.high_scores(RULES, 0)) == (1, ())


def test_a_date_is_kept_and_statistics_are_written_in_the_latest_format():
    at, game = datetime.fromisoformat("2030-01-02T09:00+11:00"), cs.finish(cs.deal(61))
    text = Stats().record(game, at=at).record(cs.finish(cs.deal(0))).dumps()
    assert [result.at for result in Stats.loads(text).results] == [at, None]
    assert [json.loads(each)["format"] for each in (text, Stats().record(game).dumps())] == [4, 4]
    with refused(ValueError, "time zone"):
        Stats().record(game, at=at.replace(tzinfo=None))
    for old, new in [("+11:00", ""), ("2030", "soon")]:
        with refused(cs.LoadError, "date"):
            Stats.loads(text.replace(old, new))


@pytest.mark.parametrize(("today", "count"), [(3, 3), (4, 3), (5, 0), (2, 2), (9, 1)])
def test_days_in_a_row_run_up_to_today_or_else_yesterday(today, count):
    stats = Stats()
    for day in (1, 2, 3, 9):
        stats = stats.record(cs.finish(cs.deal(day)), daily=date(2027, 1, day))
    assert stats.days_in_a_row(date(2027, 1, today)) == count
    with refused(TypeError, "today"):
        stats.days_in_a_row("today")


def test_an_old_row_takes_its_mistakes_from_the_win_that_its_score_fits():
    game = cs.finish(cs.deal(61, cs.Rules(winnable=True)))
    game = cs.reveal(cs.next_round(cs.finish(cs.next_round(game))))
    stats = recorded(cs.resign(cs.place(game, cs.Position((cs.hint(game).value + 1) % 13))))
    (row,) = json.loads(stats.dumps())["results"]
    for score, mistakes in [(104, 0), (99 - 52, 1)]:
        old = as_in_format_1(row) | {"score": score}
        (result,) = Stats.loads(json.dumps({"format": 1, "results": [old]})).results
        assert (result.score, result.mistakes) == (score, mistakes)
