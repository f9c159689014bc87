"""Sequences of play that once spoiled a player's record. Most go through each kind of keeper."""

import json
import logging
import time
from datetime import UTC, datetime

import pytest

import clock_solitaire as cs
from clock_solitaire import stores, web
from clock_solitaire.profile import Profile
from clock_solitaire.session import Session

from ..helpers import NOON, SECOND, Clock, Flaky, refused
from ..profile.helpers import play
from .client import Tab, reason

DAY = 86400
WINNABLE = cs.Rules(winnable=True)


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(time, "time", clock := Clock(NOON))  # A profile's dates go by this.
    return clock


@pytest.fixture(params=["no store", "a store"])
def site(request, clock):
    def site(*arguments, **options):
        store = stores.Memory() if request.param == "a store" else None
        return web.Games(*arguments, store=store, clock=clock, **options)

    return site


def two_tabs(games):
    return Tab(games, player="ann"), Tab(games, player="ann")


# Looking changes nothing.


@pytest.mark.parametrize("sets_a_note", [False, True])
@pytest.mark.parametrize("is_put_aside", [False, True])
def test_a_host_that_reads_a_timed_game_an_hour_later_finds_and_leaves_it_as_it_was(
    site, clock, is_put_aside, sets_a_note
):
    (tab := Tab(games := site(cs.Rules(time_limit=60 * SECOND)))).send("deal")
    game_id = tab.play(1)["game"]
    clock.now += 9
    tab.send("deal" if is_put_aside else "look", away=False)
    clock.now += 3600
    with games.open(game_id) as session:
        assert (session.game.phase, session.game.elapsed) == (cs.Phase.PLACE, 9 * SECOND)
        if sets_a_note:
            session.notes["seen"] = True
    view = tab.send("look", game=game_id, away=not is_put_aside)["view"]
    assert (view["loss"], view["elapsed_us"]) == (None, 9_000_000)


def test_a_host_that_plays_for_a_player_has_their_time_counted_but_not_its_own_moves(site, clock):
    game_id = (games := site()).add(Session(cs.deal(61), clock=clock))
    for move, counted in [(cs.Adjust(1), 0), (cs.Place(cs.Position(11)), 10), (cs.Rotate(1), 10)]:
        clock.now += 5
        with games.open(game_id) as session:
            session.apply(move)
            assert session.game.elapsed == counted * SECOND


def test_a_dialog_in_an_old_tab_leaves_the_game_in_progress_alone(site, clock):
    old, new = two_tabs(site())
    old.send("deal")
    old.play(1)
    new.send("deal")
    for kind in ("pause", "record"):
        old.send(kind)
    assert not old.send("resume", stay=True)["running"]
    assert old.send("open", latest=True)["game"] == new.state["game"]


def test_time_between_two_windows_is_not_counted_when_the_player_resumes(site, clock):
    first, second = two_tabs(site())
    first.send("deal")
    first.play(1)
    first.send("pause")
    second.send("resume")
    second.play(1)
    clock.now += 60
    assert first.send("resume")["view"]["elapsed_us"] == 0


# A ranked game is given up only on purpose.


@pytest.mark.parametrize("kind", ["pick", "resume", "deal", "hint", "undo", "restart", "give_up"])
def test_another_tab_cannot_end_a_ranked_game_and_is_taken_to_it(site, kind):
    endings = []
    practice, ranked = two_tabs(site(ranked="daily", on_end=endings.append))
    practice.send("deal")
    practice.play(1)
    ranked.send("deal", daily=True)
    ranked.play(3)
    assert reason(practice.send("look")) is reason(practice.send("pause")) is None
    reply = practice.send(kind, position=1)
    assert (reason(reply), reply["game"]) == ("ranked_in_play", ranked.state["game"])
    assert (ranked.play(1)["view"]["score"], endings) == (4, [])


def test_a_ranked_game_between_two_rounds_is_still_in_play(site):
    old, ranked = two_tabs(site(WINNABLE, ranked=True))
    old.send("deal")
    ranked.send("open")
    ranked.send("give_up")
    ranked.send("deal")
    ranked.play()
    assert reason(old.send("deal")) == "ranked_in_play"
    assert ranked.send("next_round")["view"]["round"] == 2


@pytest.mark.parametrize("names_a_game", [False, True])
def test_a_ranked_deal_that_is_sent_twice_makes_one_game(site, names_a_game):
    endings, deal = [], {"type": "deal"}
    games = site(ranked=True, on_end=endings.append)
    if names_a_game:
        deal["game"] = games.handle({"type": "open"}, player="ann")["game"]
    first, second = (games.handle(deal, player="ann") for _ in range(2))
    assert first["game"] == second["game"] not in [each.game_id for each in endings]


def test_a_deal_that_names_no_game_gives_up_a_ranked_one_that_was_begun(site):
    endings = []
    (tab := Tab(games := site(ranked=True, on_end=endings.append), player="ann")).send("deal")
    tab.play(1)
    assert games.handle({"type": "deal"}, player="ann")["game"] != endings[0].game_id


def test_a_board_can_learn_whether_a_deal_would_give_up_a_ranked_game(site):
    (tab := Tab(site(ranked="daily"))).send("deal", daily=True)
    ranked = tab.play(1)["game"]
    assert reason(tab.send("deal", daily=True, ask=True)) is None
    assert (reason(tab.send("deal", ask=True)), tab.state["game"]) == ("ranked_in_play", ranked)
    assert tab.send("deal")["game"] != ranked


def test_a_damaged_ranked_game_does_not_keep_the_player_from_other_games(clock):
    old, ranked = two_tabs(web.Games(store=(store := stores.Memory()), ranked="daily"))
    old.send("deal")
    with store.open("ann") as entries:
        whole = set(entries)
    ranked.send("deal", daily=True)
    with store.open("ann") as entries:
        entries.update({key: "junk" for key in set(entries) - whole if key.startswith("page/")})
    assert old.play(1)["view"]["score"] == 1


def test_play_in_an_old_window_does_not_give_up_a_ranked_game_in_another(clock):
    store = stores.Memory()
    (old := Profile.of(store, "ann")).new_game(WINNABLE, 1)
    Profile.of(store, "ann").new_game(WINNABLE, 2, ranked=True)
    play(old.session, 2)
    old.save()
    later = Profile.of(store, "ann")
    assert (later.session.ranked, later.earlier[0].game.score, old.earlier) == (True, 2, ())


def test_an_old_windows_clock_runs_on_while_another_has_a_ranked_game(clock):
    old = Profile.of(store := stores.Memory(), "ann", clock=clock)
    old.new_game(WINNABLE, 1)
    Profile.of(store, "ann", clock=clock).new_game(WINNABLE, 2, ranked=True)
    for _ in range(3):
        clock.now += 5
        play(old.session, 1)
        old.save()
    assert old.session.game.elapsed == 15 * SECOND


@pytest.mark.parametrize("stage", ["keeping", "answering"])
def test_a_deal_that_is_saved_late_does_not_give_up_a_ranked_game_dealt_since(stage):
    profile = Profile.of(store := Flaky(), "ann")
    store.fails = stage
    with refused(OSError):
        profile.new_game(WINNABLE)
    store.fails = None
    (tab := Tab(web.Games(store=store, ranked=True), player="ann")).send("deal")
    profile.save()
    assert tab.play(3)["view"]["score"] == 3


@pytest.mark.parametrize("is_already_lost", [False, True])
def test_to_give_up_in_a_window_that_is_behind_gives_up_the_real_game(is_already_lost):
    ahead = Profile.of(store := stores.Memory(), "ann")
    ahead.new_game(WINNABLE, ranked=True)
    behind = Profile.of(store, "ann")
    assert behind.session.game.score == 0
    if play(ahead.session, 5) and is_already_lost:
        ahead.session.resign()
    ahead.save()
    behind.session.resign()
    behind.save()
    (lost,) = Profile.of(store, "ann").finished
    assert (lost.game.score, lost.assisted) == (5, False)


def test_a_ranked_game_that_another_window_put_aside_is_helped_if_it_is_played_on():
    first = Profile.of(store := stores.Memory(), "ann")
    play(first.new_game(WINNABLE, ranked=True))
    first.save()
    Profile.of(store, "ann").new_game(WINNABLE)
    first.session.next_round()
    first.save()
    play(first.session, 3)
    first.save()
    assert (first.session.assisted, first.stats.results[0].score) == (True, 52)


def test_a_note_on_a_ranked_game_that_another_window_put_aside_is_kept_and_is_no_help():
    with Profile.of(store := stores.Memory(), "ann") as first:
        play(first.new_game(WINNABLE, ranked=True))
    Profile.of(store, "ann").new_game(WINNABLE, "other")
    first.session.notes["seen"] = True
    first.save()
    later = Profile.of(store, "ann")
    (won,) = later.finished
    assert (won.notes, won.assisted, later.session.game.seed) == ({"seen": True}, False, "other")


def test_a_ranked_click_is_never_a_free_guess():
    session = Session(cs.deal(61), ranked=True, clock=Clock())
    for _ in range(2):
        session.click(cs.Position(11))
    assert session.game.score == -4


@pytest.mark.parametrize("note", [False, 20261229, "20261229", "today", "2026-12-29"])
def test_a_hosts_own_note_does_not_make_a_deal_of_the_day(site, clock, note):
    session = Session(cs.finish(cs.deal(61)), ranked=True, clock=clock)
    session.notes["daily"] = note
    tab = Tab(games := site(ranked="daily"), player="ann")
    own = games.add(session, player="ann")
    assert (tab.send("look")["daily"], "next_round" in tab.state["actions"]) == (None, True)
    assert tab.send("deal", daily=True)["game"] != own


def test_a_clock_that_is_set_back_costs_a_ranked_game_one_interval(site, clock):
    (tab := Tab(site(ranked=True))).send("deal")
    tab.play(1)
    clock.now += 5
    tab.play(1)
    for step, counted in [(-3600, 5), (2, 7), (3, 10)]:
        clock.now += step
        assert tab.send("look")["view"]["elapsed_us"] == counted * 1_000_000


def test_a_clock_that_is_a_year_ahead_for_one_deal_costs_only_that_days_deal(site, clock):
    tab, dealt = Tab(site(ranked="daily"), player="ann"), []
    for days in (365, 0, 1, 365):
        clock.now = NOON + days * DAY
        dealt.append(tab.send("deal", daily=True)["game"])
    assert (len(set(dealt)), dealt[3]) == (3, dealt[0])


# A win is never made worse, and the record is in order.


class ThroughProfile:
    def __init__(self, clock):
        self.store, self.sessions = stores.Memory(), {}
        self.profile = Profile.of(self.store, "ann", clock=clock)

    def deal(self, seed):
        self.sessions[seed] = self.profile.new_game(WINNABLE, seed, wait=True)

    def resume(self, seed):
        self.profile.resume(self.sessions[seed])

    def play(self, cards=52):
        play(self.profile.session, cards)
        self.profile.save()

    def do(self, action):
        session = self.profile.session
        if action == "slip":
            session.pick(cs.Position((cs.hint(session.game).value + 6) % 13))
        else:
            getattr(session, action)()
        self.profile.save()


class ThroughGames:
    def __init__(self, clock):
        self.store, self.ids, self.clock = stores.Memory(), {}, clock
        self.tab = Tab(web.Games(WINNABLE, store=self.store, clock=clock), player="ann")
        self.play = self.tab.play

    def deal(self, seed):
        self.ids[seed] = self.tab.send("deal", seed=seed)["game"]

    def resume(self, seed):
        self.tab.send("resume", game=self.ids[seed])

    def do(self, action):
        if action == "slip":
            self.tab.send("place", position=(self.tab.right_pile() + 6) % 13)
        else:
            self.tab.send("give_up" if action == "resign" else action)


@pytest.fixture(params=[ThroughProfile, ThroughGames])
def player(request, clock):
    return request.param(clock)


def record(player):
    return Profile.of(player.store, "ann")


@pytest.mark.parametrize(("slips", "cards"), [(0, 0), (2, 1)])
def test_a_next_round_that_is_left_does_not_spoil_the_win(player, clock, slips, cards):
    player.deal(1)
    player.play(1)
    clock.now += 7
    player.play()
    player.do("next_round")
    clock.now += 21
    for _ in range(slips):
        player.do("slip")
    player.play(cards)
    player.deal(2)
    (result,) = record(player).stats.high_scores(WINNABLE)
    assert (result.score, result.elapsed, result.at.timestamp()) == (52, 7 * SECOND, NOON + 7)
    assert (result.right, result.wrong) == (52 + cards, slips)


def test_a_better_score_in_the_next_round_replaces_the_wins_but_not_its_place(player, clock):
    player.deal(1)
    player.play()
    player.deal(2)
    player.play(1)
    clock.now += 60
    player.resume(1)
    player.do("next_round")
    player.play(3)
    player.do("resign")
    results = record(player).stats.results
    assert [(each.score, each.at.timestamp()) for each in results] == [(55, NOON + 60), (1, NOON)]


def test_a_game_that_is_finished_late_takes_its_place_in_the_streak_then(player):
    for seed, cards in [("A", 1), ("B", 52), ("C", 1)]:
        player.deal(seed)
        player.play(cards)
    player.do("resign")
    player.resume("A")
    player.play()
    assert (record(player).stats.streak, record(player).stats.best_streak) == (1, 1)


def test_a_game_that_is_left_is_dated_by_its_play(player, clock):
    player.deal(1)
    player.play(3)
    clock.now += 5 * DAY
    player.deal(2)
    assert record(player).stats.results[0].at == datetime.fromtimestamp(NOON, UTC)


def test_wins_do_not_push_out_a_good_game_and_can_be_played_on(player):
    player.deal("good")
    player.play(40)
    for seed in range(11):
        player.deal(seed)
        player.play()
    player.deal("last")
    kept = record(player)
    assert (len(kept.earlier), kept.earlier[-1].game.score) == (10, 40)
    assert [each.game.seed for each in kept.finished] == [str(seed) for seed in range(10, -1, -1)]
    player.resume(0)
    player.do("next_round")
    assert (record(player).session.game.seed, record(player).session.game.round) == ("0", 2)


def test_nor_do_wins_whose_next_round_was_only_dealt(player):
    player.deal("good")
    player.play(40)
    for seed in range(11):
        player.deal(seed)
        player.play()
        player.do("next_round")
    player.deal("last")
    kept = record(player)
    assert (kept.earlier[-1].game.score, len(kept.finished)) == (40, 11)


def test_to_deal_a_seed_again_leaves_the_first_games_result_clean(player):
    player.deal(61)
    player.play(2)
    player.deal(61)
    assert [each.assisted for each in record(player).stats.results] == [False]
    assert record(player).session.assisted


def test_a_game_counts_as_left_when_another_window_deals(player):
    other = record(player)
    player.deal(1)
    player.play(2)
    other.new_game(WINNABLE, 2)
    assert [each.score for each in other.stats.results] == [2]


def test_an_older_copy_that_escapes_another_windows_mistakes_is_helped(player):
    player.deal(1)
    older = record(player)
    assert older.session.game.score == 0
    for _ in range(51):
        player.do("slip")
    play(older.resume(older.session))
    older.save()
    assert [(each.score, each.assisted) for each in older.stats.results] == [(52, True)]


def test_the_days_deal_at_another_level_gives_back_the_one_that_is_begun(site):
    (tab := Tab(site())).send("deal", daily=True)
    first = tab.play(40)["game"]
    again = tab.send("deal", daily=True, options={"level": 2})
    assert (again["game"], again["assisted"], "begun" in again["news"]) == (first, False, True)


def test_to_deal_the_cards_of_an_unfinished_game_warns_of_the_cost_to_that_one(site):
    (tab := Tab(site())).send("deal", seed=61)
    tab.play(2)
    assert "earlier game" in tab.send("deal", seed=61, options={"level": 2})["news"]


def test_a_ranked_game_is_marked_in_the_list_of_games(site):
    (tab := Tab(site(ranked=True))).send("deal")
    tab.send("give_up")
    assert "Ranked" in tab.record()["finished"][0]["details"]


def test_a_lost_deal_of_the_day_is_not_given_back_but_a_won_one_is_at_its_own_level(site):
    (tab := Tab(site())).send("deal", daily=True)
    won = tab.play()["game"]
    assert tab.send("deal", daily=True, options={"level": 2})["game"] != won
    tab.send("give_up")
    assert tab.send("deal", daily=True, options={"level": 1})["game"] == won


def test_a_win_that_stands_is_named_when_the_game_ends_lower(site):
    (tab := Tab(site())).send("deal", seed=61)
    tab.play()
    tab.send("next_round")
    tab.send("place", position=(tab.right_pile() + 1) % 13)
    tab.send("give_up")
    assert tab.record()["place"].startswith("Your earlier 52")


# The host hears of every ending, once.


@pytest.mark.parametrize("held_a_copy", [False, True])
def test_the_host_hears_once_of_a_ranked_game_that_a_profile_gave_up(clock, held_a_copy):
    store, endings = stores.Memory(), []
    tab = Tab(
        web.Games(store=store, ranked="daily", on_end=endings.append, clock=clock), player="ann"
    )
    ranked = tab.send("deal", daily=True)["game"]
    profile = Profile.of(store, "ann", clock=clock)
    tab.play(2)
    (profile if held_a_copy else Profile.of(store, "ann", clock=clock)).new_game(WINNABLE)
    for _ in range(2):
        tab.send("open", latest=True)
    (ending,) = endings
    assert (ending.game_id, ending.game.score, ending.assisted) == (ranked, 2, False)
    assert (ending.ranked, ending.daily) == (True, datetime.fromtimestamp(NOON, UTC).date())


def test_the_host_hears_of_endings_that_were_taken_back_or_dropped_before_the_next_message():
    store, endings = stores.Memory(), []
    (tab := Tab(web.Games(store=store, on_end=endings.append), player="ann")).send("open")
    with Profile.of(store, "ann") as profile:
        play(profile.new_game(WINNABLE, "undone")).undo()
        play(profile.session).restart()
        for seed in range(22):
            profile.new_game(WINNABLE, seed).resign()
    tab.send("look")
    told = [(each.game.seed, each.assisted) for each in endings]
    assert told == [("undone", False), ("undone", True), *((str(n), False) for n in range(22))]


def test_a_host_that_meets_a_player_hears_how_the_games_that_they_still_have_last_ended():
    store, endings = stores.Memory(), []
    with Profile.of(store, "ann") as profile:
        play(profile.new_game(WINNABLE, 1)).next_round()
        profile.new_game(WINNABLE, 2).resign()
    with store.open("ann") as entries:
        assert not [key for key in entries if key.startswith("untold")]
    for _ in range(2):
        web.Games(store=store, on_end=endings.append).handle({"type": "look"}, player="ann")
    assert [(each.game.seed, each.game.score) for each in endings] == [("1", 52), ("2", 0)]


@pytest.mark.parametrize("stage", ["keeping", "answering"])
def test_the_host_hears_once_of_an_ending_that_a_failing_store_may_have_kept(stage):
    store, endings = Flaky(), []
    (tab := Tab(web.Games(store=store, on_end=endings.append), player="ann")).send("open")
    play((profile := Profile.of(store, "ann")).new_game(WINNABLE)).undo()
    store.fails = stage
    with refused(OSError):
        profile.save()
    store.fails = None
    profile.save()
    tab.send("look")
    assert [each.assisted for each in endings] == [False]


def test_an_ending_that_cannot_be_read_is_logged_and_the_rest_are_told(caplog):
    store, endings = stores.Memory(), []
    (tab := Tab(web.Games(store=store, on_end=endings.append), player="ann")).send("open")
    with Profile.of(store, "ann") as profile:
        for rules in (cs.Rules(scoring=lambda attempt: 7), WINNABLE):
            profile.new_game(rules).resign()
    tab.send("look")
    assert ([each.game.rules for each in endings], "ending" in caplog.text) == ([WINNABLE], True)


def test_a_ranked_game_that_ran_out_of_time_is_told_at_a_message_for_any_game(site, clock):
    endings = []
    rules = cs.Rules(time_limit=60 * SECOND)
    old, ranked = two_tabs(site(rules, ranked="daily", on_end=endings.append))
    old.send("deal")
    ranked.send("deal", daily=True)
    ranked.play(1)
    clock.now += 61
    assert old.play(1)["view"]["score"] == 1
    assert [cs.view(each.game).loss for each in endings] == [cs.Loss.OUT_OF_TIME]


def test_an_illegal_move_in_on_end_is_the_hosts_error_and_no_refusal(site):
    (tab := Tab(site(on_end=lambda ending: cs.reveal(ending.game)))).send("deal")
    with refused(cs.IllegalMoveError, "cannot reveal"):
        tab.send("give_up")
    assert tab.send("look")["view"]["loss"] is None


def test_the_reply_and_the_ending_agree_that_an_adjusted_score_is_help(site):
    endings = []
    (tab := Tab(games := site(on_end=endings.append))).send("deal")
    with games.open(tab.state["game"]) as session:
        session.apply(cs.Adjust(5))
    assert tab.send("look")["assisted"] is tab.send("give_up")["assisted"] is endings[0].assisted
    assert endings[0].assisted


# Damage.


@pytest.mark.parametrize("field", ["size", "check", "id", "round", "deck", "placed"])
def test_a_changed_figure_in_a_finished_games_entry_stops_no_deal(field, caplog):
    (tab := Tab(web.Games(store=(store := stores.Memory())), player="ann")).send("deal", seed=0)
    tab.play()
    with store.open("ann") as entries:
        head = json.loads(entries[key := next(k for k in entries if k.startswith("game/"))])
        entries[key] = json.dumps(head | {field: head[field] * 3})
    with caplog.at_level(logging.WARNING):
        for _ in range(22):
            assert reason(tab.send("deal", options={})) is None
            tab.send("give_up")
    assert ("cannot be read" in caplog.text) == (field in ("size", "check", "id", "placed"))


def test_the_seed_is_told_by_the_message_that_finds_that_time_has_run_out(site, clock):
    (tab := Tab(site(cs.Rules(time_limit=SECOND)))).send("deal", seed=61)
    tab.play(1)
    clock.now += 2
    assert tab.send("seed", away=False)["news"] == "Seed: 61"


def test_a_damaged_deal_of_the_day_is_refused_with_that_reason():
    (tab := Tab(web.Games(store=(store := stores.Memory())), player="ann")).send("deal", daily=True)
    with store.open("ann") as entries:
        entries.update({key: "junk" for key in entries if key.startswith("page/")})
    assert reason(tab.send("deal", daily=True, options={})) == "damaged_game"


def test_the_ending_of_a_game_that_is_damaged_before_the_host_meets_it_is_left_untold(caplog):
    store, endings = stores.Memory(), []
    with Profile.of(store, "ann") as profile:
        profile.new_game(WINNABLE).resign()
    with store.open("ann") as entries:
        entries.update({key: "junk" for key in entries if key.startswith("page/")})
    web.Games(store=store, on_end=endings.append).handle({"type": "look"}, player="ann")
    assert (endings, "damaged" in caplog.text) == ([], True)


def test_other_players_do_not_wait_while_a_record_is_worked_out(tmp_path, monkeypatch):
    store = stores.SQLite(tmp_path / "site")
    ann, bob = (Tab(web.Games(store=store), player=name) for name in ("ann", "bob"))
    for seed in range(3):
        ann.send("deal", seed=seed)
        ann.play(1)
    expected = ann.record()
    bob.send("deal", seed=61)
    with store.open("ann") as entries:
        entries["deck/damaged"] = "{"
    # The damage is logged while the results are parsed, and Bob moves at that moment.
    monkeypatch.setattr(logging.getLogger("clock_solitaire"), "warning", lambda _: bob.play(1))
    assert ann.record()["stats"] == expected["stats"]
    assert bob.state["view"]["score"] == 1


def test_two_wins_with_the_same_cards_are_each_listed_once(site):
    tab = Tab(site())
    wins = [(tab.send("deal", seed=61), tab.play())[1]["game"] for _ in range(2)]
    record = tab.record()
    assert [row["game"] for row in record["earlier"] + record["finished"]] == wins


def test_progress_is_charted_for_the_other_rules_too(site):
    tab = Tab(site())
    for seed in (61, 81):
        tab.send("deal", seed=seed)
        tab.play()
    tab.send("deal", daily=True)
    record = tab.record()
    assert record["progress"] is None
    assert record["others"][0]["progress"]["svg"].count("<circle") == 4
