"""Which games are kept, and what they count for."""

import contextlib
import gc
import weakref
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import stores, testing, ui
from clock_solitaire.profile import Profile
from clock_solitaire.session import Session
from clock_solitaire.stats import Stats

from ..helpers import SECOND, Clock, refused, wrong_pile
from .helpers import play, seeds

RULES = cs.Rules()


def scores(sessions):
    return [each.game.score for each in sessions]


def test_players_on_one_store_have_their_own_profiles():
    store = stores.Memory()
    for player, seed in [("ann", 61), ("Ann", 0)]:
        with Profile.of(store, player) as profile:
            play(profile.new_game(RULES, seed))
    assert [Profile.of(store, each).stats.won for each in ("ann", "Ann", "bob")] == [1, 0, 0]


def test_the_store_and_the_player_are_checked(tmp_path):
    for store in (tmp_path, "a path", stores.Memory):
        with refused(TypeError, "store"):
            Profile.of(store, "ann")
    for player in ("", "x" * 256, "\0", "\ud800"):
        with refused(ValueError, "player"):
            Profile.of(stores.Memory(), player)
    with refused(TypeError, "clock"):
        Profile(None, clock=5)


def test_a_result_has_the_time_that_it_was_recorded():
    before = datetime.now(UTC)
    with Profile(None) as profile:
        play(profile.new_game(RULES, 61))
    (result,) = profile.stats.results
    assert before <= result.at <= datetime.now(UTC)
    assert ui.describe(result) == f"52 in 0:00, Won, {result.at.astimezone().date()}"


def test_the_last_twenty_finished_games_are_kept_newest_first():
    profile = Profile.of(store := stores.Memory(), "ann")
    for seed in range(23):
        play(profile.new_game(RULES, seed), 1).resign()
    assert profile.finished[0] is profile.session
    profile.new_game(RULES)
    assert seeds(Profile.of(store, "ann").finished) == [str(seed) for seed in range(22, 2, -1)]
    assert (profile.earlier, profile.stats.played) == ((), 23)


def test_a_long_game_and_the_three_newest_outlast_short_ones():
    profile = Profile(None)
    for seed, cards in [
        ("long", 30),
        *((seed, 3) for seed in range(9)),
        *((seed, 1) for seed in "abcd"),
    ]:
        play(profile.new_game(cs.Rules(winnable=True), seed), cards)
    profile.new_game(RULES)
    assert seeds(profile.earlier) == ["d", "c", "b", "8", "7", "6", "5", "4", "3", "long"]


def test_a_reset_forgets_the_results_and_nothing_else(tmp_path):
    profile, other = Profile(tmp_path), Profile(tmp_path)
    play(profile.new_game(RULES, 0))
    play(profile.new_game(RULES, 1), 1)
    play(profile.new_game(RULES, 61))
    profile.settings["sound"] = True
    assert other.stats.played == 2
    profile.reset_stats()
    for seed in range(100, 112):
        profile.new_game(RULES, seed)
    later = Profile(tmp_path)
    assert (profile.stats.played, other.stats.played, later.settings) == (0, 0, {"sound": True})
    assert (seeds(later.finished), seeds(later.earlier)[-1]) == (["61", "0"], "1")


@pytest.mark.parametrize("rules", [RULES, cs.Rules.level(2)])
def test_a_deck_seen_in_one_game_is_help_in_every_other(rules):
    with Profile(None) as profile:
        second = profile.new_game(rules, 61)
        play(profile.new_game(RULES, 61), 51)
        play(profile.resume(second))
    assert (second.assisted, profile.stats.under(rules).won) == (True, 1)
    assert profile.stats.high_scores(rules) == ()


def test_dealing_again_does_not_wipe_out_a_mistake():
    with Profile(None) as profile:
        profile.new_game(RULES, 61).pick(cs.Position(1))
        play(profile.new_game(RULES, 61))
    assert profile.stats.high_scores(RULES) == ()


def test_a_look_at_a_finished_games_cards_is_remembered():
    with Profile(None) as profile:
        profile.new_game(RULES, 61).resign()
        session = profile.new_game(RULES, 61)
        profile.finished[0].peek()
        play(session)
    assert (profile.stats.won, profile.stats.high_scores(RULES)) == (1, ())


def test_a_window_lets_go_of_games_that_another_has_dropped(tmp_path):
    first, second, seen = Profile(tmp_path), Profile(tmp_path), weakref.WeakSet()
    for seed in range(60):
        play(second.new_game(RULES, seed), 1)
        seen.update(first.earlier)
    gc.collect()
    assert len(seen) <= 11


def test_a_waiting_game_is_still_waiting_next_time():
    store, clock = stores.Memory(), Clock()
    assert Profile.of(store, "ann", clock=clock).new_game(RULES, 61, wait=True).waiting
    later = Profile.of(store, "ann", clock=clock)
    assert (later.session.paused, later.resume(later.session).waiting) == (True, True)


def test_a_ranked_games_clock_runs_while_the_program_does_not():
    store, clock = stores.Memory(), Clock()
    Profile.of(store, "ann", clock=clock).new_game(RULES, 61, ranked=True)
    clock.now += 30
    session = Profile.of(store, "ann", clock=clock).session
    assert (session.ranked, session.paused, session.game.elapsed) == (True, False, 30 * SECOND)


@pytest.mark.parametrize("in_another_window", [False, True])
def test_to_put_a_ranked_game_aside_is_to_give_it_up(in_another_window):
    store = stores.Memory()
    profile, other = Profile.of(store, "ann"), Profile.of(store, "ann")
    play(profile.new_game(RULES, 61, ranked=True), 2)
    profile.save()
    dealer = other if in_another_window else profile
    dealer.new_game(RULES, 0)
    (given_up,) = dealer.finished
    assert (cs.view(given_up.game).loss, dealer.earlier) == (cs.Loss.RESIGNED, ())
    assert [result.score for result in dealer.stats.high_scores(RULES)] == [2]
    with refused(cs.IllegalMoveError, "ranked"):
        dealer.resume(given_up)


def test_a_second_window_is_no_second_try_at_a_ranked_game():
    first = Profile.of(store := stores.Memory(), "ann")
    first.new_game(RULES, 61, ranked=True)
    with Profile.of(store, "ann") as second:
        second.session.pick(cs.Position(1))
    play(first.session)
    first.save()
    assert (first.session.assisted, first.stats.high_scores(RULES)) == (True, ())


def test_to_give_up_an_older_copy_of_a_ranked_game_gives_up_the_game_as_it_stands():
    first = Profile.of(store := stores.Memory(), "ann")
    first.new_game(RULES, 61, ranked=True)
    with Profile.of(store, "ann") as second:
        play(second.session, 3)
    first.session.resign()
    first.save()
    later = Profile.of(store, "ann")
    assert [cs.view(each.game).loss for each in later.finished] == [cs.Loss.RESIGNED]
    assert [result.score for result in later.stats.high_scores(RULES)] == [3]


def test_a_save_and_a_result_touch_no_more_late_than_early():
    class Counting(dict):
        def __setitem__(self, key, value):
            written.append(len(value))
            super().__setitem__(key, value)

        def __iter__(self):
            raise AssertionError("every entry was read")

        def open(self, player):
            return contextlib.nullcontext(self)

    written = []
    profile = Profile.of(store := Counting(), "ann")
    session = profile.new_game(cs.Rules(winnable=True), 1)
    store.items = store.values = store.__iter__
    for _ in range(8):
        for _ in range(52):
            written.clear()
            play(session, 1)
            profile.save()
            assert sum(written) < 4000
        session.next_round()
    profile.save()
    assert Profile.of(store, "ann").session.game.events == session.game.events


STEPS = ["pick"] * 6 + ["wrong", "undo", "redo", "restart", "resign", "next_round", "save", "save"]


@given(testing.games(), st.lists(st.sampled_from(STEPS), max_size=40))
def test_whatever_is_done_between_saves_the_stored_game_is_the_one_played(game, steps):
    store, clock = stores.Memory(), Clock()
    with Profile.of(store, "ann", clock=clock) as profile:
        session = profile.resume(Session(game, clock=clock))
        for step in steps:
            clock.now += 0.25
            with contextlib.suppress(cs.IllegalMoveError):
                if step in ("pick", "wrong"):
                    session.pick((cs.hint if step == "pick" else wrong_pile)(session.game))
                else:
                    getattr(profile if step == "save" else session, step)()
    later = Profile.of(store, "ann")
    kept = [each.dumps() for each in (later.session, *later.finished) if each]
    is_dropped = session.game.over and game.rules.drill  # A drill is never listed.
    assert (kept[:1], later.problems) == ([] if is_dropped else [session.dumps()], [])


@pytest.mark.parametrize("ranked", [True, False])
def test_a_window_where_only_time_runs_out_leaves_the_other_windows_game_alone(ranked):
    store, clock, rules = stores.Memory(), Clock(), cs.Rules(time_limit=60 * SECOND)
    with Profile.of(store, "ann", clock=clock) as busy:
        play(busy.new_game(rules, 61, ranked=ranked), 1)
    idle = Profile.of(store, "ann", clock=clock)
    idle.session.resume()
    clock.now += 50
    play(busy.session, 52 * ranked)
    play(busy.new_game(rules, 81, ranked=True), 1)
    busy.save()
    clock.now += 11
    idle.save()
    game = Profile.of(store, "ann", clock=clock).session.game
    assert (game.seed, game.phase) == ("81", cs.Phase.PLACE)


def test_cards_that_were_undone_before_any_save_have_still_been_seen():
    profile = Profile(None)
    session = profile.new_game(RULES, 61)
    session.assisted = True
    play(session, 5)
    while session.can_undo:
        session.undo()
    assert profile.new_game(cs.Rules.level(2), 61).assisted


def test_a_ranked_session_with_another_clock_goes_on_by_the_profiles():
    store, rules = stores.Memory(), cs.Rules(time_limit=600 * SECOND)
    Profile.of(store, "ann").resume(Session(cs.deal(61, rules), clock=Clock(), ranked=True))
    assert Profile.of(store, "ann").session.game.phase is cs.Phase.PLACE


def test_time_that_ran_out_in_an_idle_window_does_not_spoil_the_game_that_is_listed():
    store, clock = stores.Memory(), Clock()
    idle = Profile.of(store, "ann", clock=clock)
    play(idle.new_game(cs.Rules(card_time=5 * SECOND), 61), 1)
    idle.save()
    Profile.of(store, "ann", clock=clock).new_game(RULES, 0)
    clock.now += 9
    idle.new_game(RULES, 1)
    assert [each.game.phase for each in idle.earlier] == [cs.Phase.PLACE] * 2


def test_a_mistake_that_stays_undone_still_counts_when_a_right_card_is_redone():
    clock = Clock()
    session = Session(cs.deal(61), clock=clock)
    session.pick(wrong_pile(session.game))
    session.undo()
    clock.now += 5
    session.pick(cs.hint(session.game))
    session.undo()
    session.redo()
    (result,) = Stats().record(session).results
    assert (result.right, result.wrong) == (1, 1)


def slip_and_place(session, cards):
    for _ in range(cards):
        session.pick(wrong_pile(session.game))
        play(session, 1)
    return session


@pytest.mark.parametrize("saves_each_step", [False, True])
@pytest.mark.parametrize("again", ["restart", "deal"])
@pytest.mark.parametrize(("slips", "cards"), [(0, 21), (2, 21), (2, 50), (1, 0)])
def test_no_mistake_is_erased_by_playing_the_cards_again(again, slips, cards, saves_each_step):
    profile = Profile(None)
    session = slip_and_place(profile.new_game(cs.Rules(), 61), 6)
    if again == "restart":
        session.restart()
    else:
        session = profile.new_game(cs.Rules(), 61)
    for _ in range(slips):
        if saves_each_step:
            profile.save()
        slip_and_place(session, 1)
    play(session, cards)
    profile.new_game(cs.Rules(), 0)
    (result,) = profile.stats.results
    assert (result.right, result.wrong) == (max(6, slips + cards), 6 + slips)


def test_a_session_tells_statistics_of_the_mistakes_from_before_its_restart():
    session = slip_and_place(Session(cs.deal(61)), 6)
    session.restart()
    assert Stats().record(play(session)).accuracy == 52 / 58


def test_blank_deals_that_were_given_up_do_not_push_a_won_game_out_of_the_finished_ones():
    profile = Profile(None)
    won = play(profile.new_game(cs.Rules(rounds=1), 61))
    for seed in range(25):
        profile.new_game(cs.Rules(), seed).resign()
    assert (len(profile.finished), profile.finished[-1]) == (20, won)


def test_a_games_result_is_found_among_the_high_scores():
    profile = Profile(None)
    best, second = play(profile.new_game(cs.Rules(), 61)), profile.new_game(cs.Rules(), 81)
    assert profile.result_of(second) is None
    play(slip_and_place(second, 1))
    replay = play(profile.new_game(cs.Rules(), 61))
    profile.save()
    scores = profile.stats.high_scores(cs.Rules())
    assert [scores.index(profile.result_of(each)) for each in (best, second)] == [0, 1]
    assert profile.result_of(replay) is profile.result_of(Session(cs.deal(61))) is None


@pytest.mark.parametrize("bad", ["settings", "notes"])
def test_everything_that_fits_in_json_is_stored_before_the_error(tmp_path, bad):
    def win():
        with Profile(tmp_path) as profile:
            session = profile.new_game(cs.Rules(), 61)
            data = profile.settings if bad == "settings" else session.notes
            data["rules"] = "old"
            profile.save()
            data |= {"rules": cs.Rules(), "sound": False}
            play(session)

    with refused(TypeError, bad):
        win()
    profile = Profile(tmp_path)
    assert (profile.stats.won, profile.session.game.score) == (1, 52)
    data = profile.settings if bad == "settings" else profile.session.notes
    assert data == {"rules": "old", "sound": False}
