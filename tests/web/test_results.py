"""The record says what happened, in every place that shows it."""

from dataclasses import dataclass, field
from datetime import date, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import analysis, stores, ui, web
from clock_solitaire.profile import Profile
from clock_solitaire.session import Session
from clock_solitaire.stats import Stats

from ..helpers import LADDER, NOON, Clock, in_round, misplace, refused, wrong_pile
from ..profile.helpers import play
from .client import Tab, reason

DAY = 86400
PLAIN = cs.Rules(winnable=True, name="Plain")
SHORT = cs.Rules(winnable=True, rounds=2, name="Short")


@pytest.fixture
def clock():
    return Clock(NOON)


def slip(tab, times=1):
    for _ in range(times):
        assert reason(tab.send("place", position=(tab.right_pile() + 1) % 13)) is None


def rows(record):
    return [(row["score"], row["mistakes"], row["outcome"]) for row in record["scores"]]


def listed(record, kind):
    return [(row["title"].partition(": ")[2], *row["details"][1:]) for row in record[kind]]


def test_a_ladder_is_won_only_at_its_last_round(clock):
    tab = Tab(web.Games(levels=[LADDER], clock=clock))
    for rounds_won in (3, 1, 4):
        tab.send("deal")
        for _ in range(rounds_won):
            assert tab.record()["stats"][0].startswith("Won: 0")
            tab.play()
            tab.send("next_round")
        tab.send("give_up")
    assert tab.record()["stats"][:2] == ["Won: 1 of 3", "Streak: 1 (best 1)"]


def test_a_ladder_in_play_does_not_break_the_streak_and_its_result_is_how_it_ended(clock):
    tab = Tab(web.Games(SHORT, clock=clock))
    tab.send("deal")
    tab.play()
    tab.send("next_round")
    tab.play()
    tab.send("deal")
    assert tab.play()["counts_as_loss"]
    assert (tab.record()["stats"][1], tab.record()["place"]) == ("Streak: 1 (best 1)", "")
    tab.send("next_round")
    slip(tab, 5)
    tab.send("give_up")
    assert rows(tab.record())[1] == (27, 5, "Lost in round 2")
    assert tab.record()["place"] == "Place 2 of 2 among your results."


def test_a_win_has_its_own_mistakes_and_the_lists_agree(clock):
    (tab := Tab(web.Games(clock=clock))).send("deal", seed=99)
    tab.play()
    tab.send("next_round")
    slip(tab, 7)
    assert tab.play()["view"]["phase"] == "lost"
    record = tab.record()
    assert rows(record) == [(52, 0, "Won")]
    assert listed(record, "finished") == [("round 1, score 52", "Time 0:00, mistakes 0", "Won")]


def test_a_deal_of_the_day_has_one_round(clock):
    (tab := Tab(web.Games(clock=clock))).send("deal", daily=True)
    won = tab.play()
    assert ("next_round" in won["actions"], reason(tab.send("next_round"))) == (False, "not_now")
    assert "Another follows" not in str(won["help"])


def test_a_game_that_is_left_is_no_high_score_anywhere():
    profile = Profile(None)
    left = play(profile.new_game(PLAIN), 1)
    profile.new_game(PLAIN)
    for stats in (profile.stats, Stats().record(left), Stats.loads(profile.stats.dumps())):
        assert (stats.high_scores(PLAIN), stats.played, stats.won) == ((), 1, 0)
        assert "Unfinished" in ui.describe(stats.results[0])


def test_accuracy_is_100_percent_only_with_no_mistake():
    game = cs.finish(misplace(cs.reveal(in_round(4, PLAIN))))
    assert "Accuracy: 99%" in ui.describe(Stats().record(game))


def test_a_mistake_that_is_undone_still_counts_once():
    session = Profile.of(store := stores.Memory(), "ann").new_game(PLAIN, 61)
    while not session.game.phase.ended:
        if cs.view(session.game).card.rank == 7:
            session.pick(wrong_pile(session.game))
            for step in (session.undo, session.redo, session.undo):
                step()
            session = Session.loads(session.dumps(running=True))
        play(session, 1)
    review, (result,) = analysis.review(session), Stats().record(session).results
    assert (review.missed, review.by_rank[cs.Rank.SEVEN].wrong) == ((cs.Rank.SEVEN,), 4)
    assert (result.wrong, result.mistakes, result.score, result.assisted) == (4, 4, 52, True)
    (profile := Profile.of(store, "bob")).resume(session)
    assert profile.stats.results == (result,)


def test_a_card_that_was_missed_and_never_tried_again_is_in_the_review():
    (session := Session(cs.deal(61))).pick(cs.Position(1))
    session.undo()
    assert analysis.review(session).by_rank[cs.Rank.JACK].missed == 1
    assert Stats().record(session).accuracy == 0
    with refused(TypeError, "Game, a Play or a Session"):
        analysis.review(cs.view(session.game))


def test_points_that_the_host_takes_away_cost_no_high_score():
    with Profile(None) as profile:
        (session := profile.new_game(PLAIN)).apply(cs.Adjust(-2))
        play(session)
    assert ([each.score for each in profile.stats.high_scores(PLAIN)], session.assisted) == (
        [50],
        False,
    )


def test_to_deal_a_won_games_cards_again_does_not_threaten_its_high_score(clock):
    (tab := Tab(web.Games(clock=clock))).send("deal", seed=61)
    tab.play()
    assert tab.send("deal", seed=61)["news"] == ui.say("seen_before")


def test_a_day_that_is_half_played_counts_in_the_days_in_a_row(clock):
    tab = Tab(web.Games(store=(store := stores.Memory()), clock=clock), player="ann")
    for cards in (52, 52, 26):
        tab.send("deal", daily=True)
        tab.play(cards)
        clock.now += DAY
    assert tab.record()["daily"]["stats"][0] == "Days in a row: 3"
    assert Profile.of(store, "ann").stats.days_in_a_row(date(2027, 1, 1)) == 3


def test_a_board_can_ask_whether_a_deal_would_count_as_a_loss(clock):
    (tab := Tab(web.Games(clock=clock))).send("deal", seed=0)
    finished = tab.play()["game"]
    assert reason(tab.send("deal", daily=True, ask=True)) is None
    daily = tab.play(30)["game"]
    assert tab.send("look", game=finished)["counts_as_loss"]
    assert (reason(tab.send("deal", ask=True)), tab.state["game"]) == ("counts_as_loss", finished)
    again = tab.send("deal", daily=True, ask=True)
    assert (reason(again), again["game"], again["daily_in_progress"]) == (None, daily, True)


def test_each_deal_of_the_day_has_its_own_day_and_its_level(clock):
    clock.now += 4 * 3600  # It is the next day in Tokyo.
    tab = Tab(web.Games(clock=clock, timezone=timezone(timedelta(hours=9))))
    for level in (1, 2):
        tab.send("deal", daily=True, options={"level": level})
        tab.play()
    record = tab.record()
    assert [(row["day"], row["level"]) for row in record["daily"]["scores"]] == [
        ("2026-12-30", "Level 1, Classic"),
        ("2026-12-30", "Level 2, Classic"),
    ]
    assert [row["day"] for row in record["others"][0]["scores"]] == ["2026-12-30"]
    assert [row["at"] for row in record["finished"]] == [None, None]


# Random play, against a plain count.


@dataclass
class Count:
    """What one game's player did, counted by hand, and what the record should then say."""

    rules: cs.Rules
    is_daily: bool
    round: int = 1
    placed: int = 0  # In this round.
    tries: list = field(default_factory=list)  # This round's decisions that still stand.
    score: int = 0
    seconds: int = 0
    wrong: int = 0  # With those that were undone.
    state: str = "in play"
    helped: bool = False
    is_running: bool = False
    wins: list = field(default_factory=list)  # The moment of each.
    result: dict | None = None
    is_settled: bool = False  # Whether its result can change no more, but for accuracy.

    @property
    def moment(self):
        return {
            "round": self.round,
            "score": self.score,
            "time": self.seconds,
            "mistakes": self.wrong,
        }

    @property
    def right(self):
        return 52 * (self.round - 1) + self.placed

    @property
    def mistakes_shown(self):
        return self.tries.count("wrong")

    @property
    def is_won(self):
        return len(self.wins) >= (self.rules.rounds or 1)

    @property
    def is_over(self):
        is_last = self.round == self.rules.rounds if self.rules.rounds else self.is_daily
        return self.state == "lost" or (self.state == "won" and is_last)

    @property
    def words(self):
        if self.is_won:
            return "Won" if len(self.wins) == 1 else f"Won {len(self.wins)} rounds"
        if self.state == "lost":
            return f"Lost in round {self.round}" if self.rules.rounds else "Lost"
        return "Won 1 of 2 rounds" if self.state == "won" else "Unfinished"

    def record(self):
        """Give True if that makes it the latest result."""
        old = self.result
        if not (self.right or self.wrong) and not old:
            return False
        if old and (self.is_settled or (old["won"] and self.helped and not old["helped"])):
            old |= {"right": max(old["right"], self.right), "wrong": max(old["wrong"], self.wrong)}
            return False
        moments = [self.moment] if self.rules.rounds else [*self.wins, self.moment]
        if old and old["won"] and not self.rules.rounds:
            moments.insert(0, {name: old[name] for name in self.moment})
        best = max(moments, key=lambda each: (each["score"], -each["time"]))
        self.result = best | {
            "right": self.right,
            "wrong": self.wrong,
            "words": self.words,
            "won": self.is_won,
            "finished": self.is_won or self.state != "in play",
            "helped": self.helped,
        }
        return not (old and old["won"])


class Counter:
    """Plays through a server, and keeps a count for each game."""

    def __init__(self):
        self.clock, self.store = Clock(NOON), stores.Memory()
        games = web.Games(levels=[PLAIN, SHORT], store=self.store, clock=self.clock)
        self.tab, self.counts, self.results = Tab(games, player="ann"), {}, []
        self.has_moved = False

    @property
    def game(self):
        return self.counts[self.tab.state["game"]]

    def send(self, kind, **fields):
        assert reason(self.tab.send(kind, svg=False, **fields)) is None

    def record(self, game):
        if game.record():
            self.results = [*(each for each in self.results if each is not game), game]
        self.has_moved = False

    def leave(self):
        if self.counts and self.has_moved:
            self.record(self.game)
        if self.counts and not (self.game.seconds or self.game.right or self.game.mistakes_shown):
            self.game.is_running = False  # With nothing played, it waits for a first move again.

    def deal(self, level, is_daily):
        self.leave()
        self.clock.now += DAY  # So that each deal of the day is new.
        self.send("deal", choice=level, daily=is_daily, away=True)
        self.counts[self.tab.state["game"]] = Count([PLAIN, SHORT][level], is_daily)

    def go_back(self, place):
        ids = [id for id, each in self.counts.items() if not each.is_over and each is not self.game]
        if ids:
            self.leave()
            self.send("resume", game=ids[place % len(ids)])

    def decide(self, what, cards=1):
        game = self.game
        for _ in range(cards):
            if game.state != "in play":
                return
            self.clock.now += 1
            game.seconds += game.is_running
            game.is_running = self.has_moved = True
            game.tries.append(what)
            if what == "give_up":
                self.send("give_up")
                game.state = "lost"
            elif what == "wrong":
                self.send("place", position=(self.tab.right_pile() + 1) % 13)
                game.score, game.wrong = game.score - 5, game.wrong + 1
            else:
                self.send("place", position=self.tab.right_pile())
                game.score, game.placed = game.score + 1, game.placed + 1
                if game.placed == 52:
                    game.state = "won"
                    game.wins.append(game.moment)
            if game.is_over or (game.state == "won" and not game.rules.rounds):
                self.record(game)

    def undo(self):
        game = self.game
        if not game.tries:
            return
        self.send("undo")
        what, game.helped, self.has_moved = game.tries.pop(), True, True
        is_decided = game.result and (game.result["won"] or game.state == "lost")
        if is_decided and game.state != "in play":
            game.is_settled = True
        if game.state == "won":
            game.wins.pop()
        game.state = "in play"
        game.score += {"wrong": 5, "right": -1, "give_up": 0}[what]
        game.placed -= what == "right"

    def next_round(self):
        if (game := self.game).state == "won" and not game.is_over:
            self.send("next_round")
            game.round, game.placed, game.tries, game.state = game.round + 1, 0, [], "in play"
            self.has_moved = True

    def check(self):
        record, stats = self.tab.record(), Profile.of(self.store, "ann").stats
        expected = [each.result for each in self.results]
        assert [
            (
                each.score,
                each.elapsed.seconds,
                each.mistakes,
                each.right,
                each.wrong,
                each.won,
                each.finished,
                each.assisted,
                ui.describe(each).split(", ")[1],
            )
            for each in stats.results
        ] == [
            tuple(each[name] for name in ["score", "time", "mistakes", "right", "wrong"])
            + tuple(each[name] for name in ["won", "finished", "helped", "words"])
            for each in expected
        ]
        self.check_table(
            record, [each.result for each in self.results if each.rules is self.game.rules]
        )
        for kind in ("earlier", "finished"):
            for row in record[kind]:
                self.check_row(row, self.counts[row["game"]], is_finished=kind == "finished")
        over = {id for id, each in self.counts.items() if each.is_over}
        assert over <= {row["game"] for row in record["finished"]}
        if share := self.tab.state.get("ending", {}).get("share"):
            shown = self.shown(self.game)
            assert share.split("\n")[2] == (
                f"{shown['words']}: {shown['score']} in {minutes(shown['time'])}"
                f" · Mistakes: {shown['mistakes']}"
            )

    def check_table(self, record, results):
        runs = [len(run) for run in "".join("w" if e["won"] else " " for e in results).split(" ")]
        assert record["stats"][:2] == [
            f"Won: {sum(runs)} of {len(results)}",
            f"Streak: {runs[-1]} (best {max(runs)})",
        ]
        if wrong := sum(each["wrong"] for each in results):
            right = sum(each["right"] for each in results)
            assert record["stats"][2] == f"Accuracy: {min(right / (right + wrong), 0.99):.0%}"
        clean = [each for each in results if each["finished"] and not each["helped"]]
        clean.sort(key=lambda each: (-each["score"], each["time"]))
        assert [
            (*row, each["time"]) for row, each in zip(rows(record), record["scores"], strict=True)
        ] == [
            (each["score"], each["mistakes"], each["words"], minutes(each["time"]))
            for each in clean[:10]
        ]

    def check_row(self, row, game, *, is_finished):
        shown = self.shown(game)
        figures = shown if is_finished else game.moment
        assert row["title"].endswith(f"round {figures['round']}, score {figures['score']}")
        assert row["details"][1:3] == [
            f"Time {minutes(figures['time'])}, mistakes {figures['mistakes']}",
            shown["words"],
        ]

    def shown(self, game):
        is_decided = game.result and (game.result["won"] or game.result["words"].startswith("Lost"))
        if is_decided or (game.result and not (game is self.game and self.has_moved)):
            return game.result
        return game.moment | {"words": game.words}


def minutes(seconds):
    return f"{seconds // 60}:{seconds % 60:02}"


DEALS = st.tuples(st.just("deal"), st.integers(0, 1), st.booleans())
STEPS = st.one_of(
    DEALS,
    st.tuples(st.just("decide"), st.just("right"), st.sampled_from([1, 8, 52])),
    st.tuples(st.just("decide"), st.just("right"), st.just(52)),
    st.tuples(st.just("decide"), st.just("wrong"), st.sampled_from([1, 12])),
    st.just(("decide", "give_up")),
    st.just(("undo",)),
    st.just(("next_round",)),
    st.tuples(st.just("go_back"), st.integers(0, 3)),
)


@given(DEALS, st.lists(STEPS, min_size=8, max_size=20))
def test_every_row_list_shared_text_and_total_is_a_plain_count_of_what_was_played(first, steps):
    counter = Counter()
    for name, *arguments in [first, *steps]:
        if name != "deal" or len(counter.counts) < 10:  # So that none has to make room.
            getattr(counter, name)(*arguments)
            counter.check()
