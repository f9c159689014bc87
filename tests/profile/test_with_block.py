"""A profile in a `with` block, which holds its player as one message to a server does."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

import clock_solitaire as cs
from clock_solitaire import stores, web
from clock_solitaire.profile import Profile
from clock_solitaire.session import Session

from ..helpers import NOON, SECOND, Clock, Flaky, refused, wrong_pile
from ..web.client import Tab
from .helpers import play, seeds

RULES, TODAY = cs.Rules(), date(2026, 12, 29)


@pytest.fixture
def clock():
    return Clock(NOON)


@pytest.fixture
def store():
    return Flaky()


@pytest.fixture(params=["a new profile each time", "the same profile"])
def message(request, store, clock):
    """Gives the profile for a bot's next message."""
    if request.param == "the same profile":
        profile = Profile.of(store, "ann", clock=clock)
        return lambda: profile
    return lambda: Profile.of(store, "ann", clock=clock)


def entries_of(store):
    with store.open("ann") as entries:
        return dict(entries)


def test_the_time_between_messages_counts(message, clock):
    with message() as profile:
        profile.new_game(RULES, 61)
    for _ in range(52):
        clock.now += 0.125
        with message() as profile:
            play(profile.resume(profile.session), 1)
    assert [each.elapsed for each in profile.stats.high_scores(RULES)] == [6.5 * SECOND]


def test_a_cards_time_runs_out_between_messages(message, clock):
    with message() as profile:
        profile.new_game(cs.Rules(card_time=5 * SECOND), 61)
    clock.now += 6
    with message() as profile:
        assert [each.loss for each in profile.session.pick(cs.Position(11))] == [
            cs.Loss.OUT_OF_TIME
        ]
    with message() as profile:
        assert (profile.session, profile.stats.played) == (None, 0)


def test_a_pause_lasts_from_one_message_to_the_next(message, clock):
    with message() as profile:
        profile.new_game(RULES, 61)
    for seconds, step in [(2, Session.pause), (60, Session.resume), (3, lambda s: play(s, 1))]:
        clock.now += seconds
        with message() as profile:
            assert profile.session.paused == (step is Session.resume)
            step(profile.session)
    assert profile.session.game.elapsed == 5 * SECOND


@pytest.mark.parametrize("ranked", [False, True])
def test_to_read_changes_nothing(message, store, clock, ranked):
    with message() as profile:
        play(profile.new_game(cs.Rules(time_limit=60 * SECOND), 61, ranked=ranked), 1)
    before = entries_of(store)
    clock.now += 3600
    with message() as profile:
        game = profile.resume(profile.session).game
        assert (game.phase, game.elapsed) == (cs.Phase.PLACE, 0 * SECOND)
        assert (profile.earlier, profile.finished, profile.stats.played) == ((), (), 0)
    assert entries_of(store) == before


def test_a_game_that_is_left_counts_no_time_until_the_player_is_back(message, clock):
    with message() as profile:
        play(profile.new_game(RULES, 61), 1)
    clock.now += 100
    with message() as profile:
        profile.new_game(RULES, 0)
    clock.now += 5000
    with message() as profile:
        assert profile.resume(profile.earlier[0]).game.elapsed == 0 * SECOND
    clock.now += 7
    with message() as profile:
        assert play(profile.session, 1).game.elapsed == 7 * SECOND


def test_a_profile_that_is_used_again_forgets_a_loss_that_never_happened(store, clock):
    with Profile.of(store, "ann", clock=clock) as kept:
        play(kept.new_game(cs.Rules(card_time=5 * SECOND), 61), 1)
    clock.now += 3
    with Profile.of(store, "ann", clock=clock) as other:
        play(other.session, 1)
    clock.now += 3
    assert kept.session.game.phase is cs.Phase.LOST
    with kept:
        assert play(kept.session, 1).game.score == 3


def test_a_setting_that_cannot_be_saved_does_not_undo_an_earlier_save(store):
    profile = Profile.of(store, "ann")
    with refused(TypeError, "settings"), profile:
        profile.settings["a"] = {profile.new_game(RULES, 61)}
    assert Profile.of(store, "ann").session.game.seed == "61"


def test_a_game_that_was_damaged_before_the_block_is_reported_and_not_shown(store):
    with Profile.of(store, "ann") as profile:
        profile.new_game(RULES, 61)
    with store.open("ann") as entries:
        entries.update({key: "junk" for key in entries if key.startswith("page/")})
    with profile:
        assert (profile.session, len(profile.problems)) == (None, 1)


@pytest.mark.parametrize("kind", ["memory", "file"])
def test_messages_that_overlap_are_played_in_one_game(tmp_path, kind):
    store = stores.Memory() if kind == "memory" else stores.SQLite(tmp_path / "file")
    with Profile.of(store, "ann") as profile:
        profile.new_game(RULES, 61)
    profiles = [Profile.of(store, "ann") for _ in range(8)]

    def slip(profile):
        with profile:
            profile.session.pick(wrong_pile(profile.session.game))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(slip, profiles))
    later = Profile.of(store, "ann")
    assert (later.session.game.score, later.earlier) == (-40, ())


def test_a_bot_and_the_board_take_turns_in_one_game(message, store, clock):
    (tab := Tab(web.Games(store=store, clock=clock), player="ann")).send("deal", seed=61)
    for _ in range(3):
        tab.play(1)
        clock.now += 1
        with message() as profile:
            play(profile.session, 1)
        tab.send("look")
    assert (tab.state["view"]["score"], tab.state["view"]["elapsed_us"]) == (6, 3_000_000)


def test_settings_are_read_as_the_block_begins_and_none_is_lost(store):
    first = Profile.of(store, "ann")
    first.settings["mine"] = 1
    with Profile.of(store, "ann") as second:
        second.settings |= {"count": 1, "passing": 1}
        second.save()
        del second.settings["passing"]
    with first, first:
        first.settings["count"] += 1
    assert Profile.of(store, "ann").settings == {"count": 2, "mine": 1}


def test_moves_that_were_made_before_the_block_are_not_lost_to_it(store):
    play((profile := Profile.of(store, "ann")).new_game(RULES, 61), 2)
    with profile:
        play(profile.session, 1)
    assert Profile.of(store, "ann").session.game.score == 3


def test_a_move_is_kept_even_if_the_bot_then_fails(message):
    with refused(ZeroDivisionError), message() as profile:
        assert play(profile.new_game(RULES, 61), 1).game.score / 0
    assert message().session.game.score == 1


@pytest.mark.parametrize("stage", ["keeping", "answering"])
def test_if_the_store_fails_as_the_block_ends_a_later_save_stores_it_all_once(store, stage):
    endings = []
    (tab := Tab(web.Games(store=store, on_end=endings.append), player="ann")).send("open")
    profile, store.fails = Profile.of(store, "ann"), stage
    with refused(OSError, stage), profile:
        play(play(profile.new_game(RULES, 0)) and profile.new_game(RULES, 61, ranked=True), 2)
    store.fails = None
    profile.save()
    tab.send("look")
    later = Profile.of(store, "ann")
    assert (later.session.game.score, seeds(later.finished), len(endings)) == (2, ["0"], 1)


def test_a_store_that_cannot_be_read_is_not_taken_for_a_new_player(store):
    store.fails = "opening"
    with refused(OSError, "opening"), Profile.of(store, "ann"):
        pytest.fail("the block ran")


def test_a_second_block_on_one_file_is_refused_at_once(tmp_path):
    first, second = (stores.SQLite(tmp_path / "file") for _ in range(2))
    with Profile.of(first, "ann"), refused(RuntimeError, "wait for itself", "enclosing block"):
        Profile.of(second, "bob").__enter__()


def test_a_task_that_would_stop_its_own_event_loop_is_refused_at_once():
    store = stores.Memory()

    async def answer():
        with Profile.of(store, "ann"):
            await asyncio.sleep(0)

    async def two_messages():
        return await asyncio.gather(answer(), answer(), return_exceptions=True)

    first, second = asyncio.run(two_messages())
    assert (first, "do not await" in str(second)) == (None, True)


# The deal of the day, and a deck of your own.


def test_a_game_can_be_dealt_from_a_deck(message):
    with message() as profile:
        profile.new_game(RULES, deck=cs.shuffled(61))
    with message() as profile:
        assert play(profile.session).game.score == 52


def test_the_days_deal_is_the_boards_and_comes_back_until_it_is_over(message, store, clock):
    games = web.Games(store=store, clock=clock)

    def ask(profile, rules=RULES):
        return profile.new_game(rules, games_seed, daily=TODAY)

    games_seed = games.daily_seed(TODAY)
    with message() as profile:
        play(ask(profile), 3)
        profile.new_game(RULES)
    with message() as profile:
        assert ask(profile, cs.Rules.level(2)) is profile.session
        assert (profile.session.game.score, profile.session.notes) == (3, {})
    assert Tab(games, player="ann").send("deal", daily=True)["view"]["score"] == 3
    with message() as profile:
        ask(profile).resign()
        assert ask(profile).game.score == 0
    assert [each.daily for each in profile.stats.results] == [TODAY]
    assert profile.stats.days_in_a_row(TODAY) == 1


def test_a_ranked_deal_of_the_day_has_one_try_and_one_round(store):
    def ask(profile):
        return profile.new_game(RULES, "today", ranked=True, daily=TODAY)

    other = Profile.of(store, "ann")
    with Profile.of(store, "ann") as profile:
        assert play(ask(profile), 2) is ask(profile)
    assert ask(other) is other.session
    won = play(other.session)
    assert (won.game.score, won.actions) == (52, frozenset())
    with refused(cs.IllegalMoveError, "only one"):
        won.next_round()
    practice = other.new_game(RULES)
    assert (ask(other), other.session) == (won, practice)


def test_the_arguments_of_a_days_deal_are_checked():
    with refused(ValueError, "seed"):
        Profile(None).new_game(RULES, daily=TODAY)
    with refused(TypeError, "daily", "date"):
        Profile(None).new_game(RULES, 1, daily="2026-12-29")


def test_a_days_deal_under_your_own_policy_opens_with_the_rules_that_you_chose(store):
    mine = cs.Rules(scoring=lambda attempt: 7)
    with Profile.of(store, "ann") as profile:
        play(profile.new_game(mine, 0, daily=TODAY), 2)
    assert Profile.of(store, "ann", rules=mine).session.game.score == 14


def test_notes_that_cannot_be_saved_do_not_undo_what_the_block_saved_before(clock):
    store = stores.Memory()
    with pytest.raises((TypeError, ValueError)), Profile.of(store, "ann", clock=clock) as profile:
        profile.new_game(RULES, 61).notes["bad"] = object()
    assert Profile.of(store, "ann").session.game.seed == "61"
