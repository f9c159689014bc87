"""The six things that a player can count on, proved on the pure `Player` with no store."""

import itertools
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import clock_solitaire as cs
from clock_solitaire._play import actions
from clock_solitaire._play.act import act_in_turn
from clock_solitaire._play.play import Play, is_played_on_from, is_running, with_help
from clock_solitaire._player.apply import apply
from clock_solitaire._player.commands import Act, Deal, Ended, Merge, Merged, Put, TurnTo
from clock_solitaire._player.player import MOST_FINISHED, Now, Player, sort_games

from ..helpers import NOON, SECOND, wrong_pile

RULES = cs.Rules(winnable=True, time_limit=600 * SECOND)
GAMES = st.sampled_from([0, 0, 0, 1, 1, 2, 5, 11])  # A place in the order.
TIMING = st.sampled_from([actions.Do.COUNT_TIME, actions.Do.SKIP_TIME])
PRESSES = st.sampled_from(
    [
        cs.Resign(),
        cs.NextRound(),
        actions.Do.HINT,
        actions.Do.UNDO,
        actions.Do.REDO,
        actions.Do.PEEK,
    ]
)


def right_picks(game, cards):
    ending = cs.finish(game).events[len(game.events) :]
    return [actions.Pick(each.position) for each in ending if isinstance(each, cs.Placed)][:cards]


def results_of(player):
    return {row.result._deal: row.result for row in player.rows()}


def sources_of(player):
    """For each deck, the id and the moves of the game that its result is from."""
    return {row.result._deal: (row.game, row.result._play) for row in player.rows()}


def lists_of(player):
    earlier, finished = sort_games(player.ordered_summaries(), player.in_progress)
    return {summary.id for summary in earlier}, {summary.id for summary in finished}


def is_at_a_win(game):
    is_new_round = game.round > 1 and not game.phase.ended and not cs.view(game).placed
    return game.phase is cs.Phase.WON or is_new_round


class OnePlayer(RuleBasedStateMachine):
    """Every deal has its own seed. The tabs are `Act` and `TurnTo`, and a window is `Merge`."""

    def __init__(self):
        super().__init__()
        self.player, self.time = Player(), timedelta(seconds=NOON)
        self.ids = map(str, itertools.count())
        self.window = None  # A game's id and origin, and its play as the window last saw it.
        self.told, self.ended = Counter(), Counter()  # By seed and round.
        self.times_played = defaultdict(set)  # By deck.

    @property
    def now(self):
        return Now(self.time, datetime.fromtimestamp(0, UTC) + self.time)

    def game_at(self, place):
        return self.player.order[min(place, len(self.player.order) - 1)]

    @initialize()
    def first_deal(self):
        self.deal(ranked=False, cards=0)

    # The player, in any tab.

    @rule(ranked=st.booleans(), cards=st.sampled_from([0, 2, 52]))
    def deal(self, ranked, cards):
        id = next(self.ids)
        play = Play.start(cs.deal(id, RULES), self.time.total_seconds(), wait=True, ranked=ranked)
        self.step(Deal(id, play), gives_up=True)
        self.play_well(0, cards, actions.Do.COUNT_TIME)

    @precondition(lambda self: len(self.ended) < 8)
    @rule()
    def win_many_games(self):
        for _ in range(6):
            self.deal(ranked=False, cards=52)

    @rule(place=GAMES, cards=st.sampled_from([1, 52]), timing=TIMING)
    def play_well(self, place, cards, timing):
        picks = right_picks(self.player.plays[self.game_at(place)].game, cards)
        self.do(place, timing, *picks)

    @rule(place=GAMES, timing=TIMING)
    def slip(self, place, timing):
        if not (game := self.player.plays[self.game_at(place)].game).phase.ended:
            self.do(place, timing, actions.Pick(wrong_pile(game)))

    @rule(place=GAMES, action=PRESSES)
    def press(self, place, action):
        self.do(place, actions.Do.COUNT_TIME, action)

    @rule(place=GAMES, cards=st.sampled_from([0, 3, 9]))
    def play_on_badly(self, place, cards):
        self.play_well(place, 52, actions.Do.SKIP_TIME)
        self.move_the_clock(1)
        self.press(0, cs.NextRound())
        self.slip(0, actions.Do.COUNT_TIME)
        self.play_well(0, cards, actions.Do.COUNT_TIME)
        self.press(0, cs.Resign())

    @rule(place=GAMES)
    def restart(self, place):
        self.do(place, actions.Do.COUNT_TIME, actions.Restart(next(self.ids)))

    def do(self, place, *done):
        id = self.game_at(place)
        if id == self.player.in_progress or not self.player.plays[id].ranked:
            self.note_endings(self.player.plays[id], done)
            self.step(Act(id, done), gives_up=place == 0 and cs.Resign() in done)

    @rule(place=GAMES)
    def go_back(self, place):
        id = self.game_at(place)
        if (play := self.player.plays[id]).ranked:
            self.note_endings(play, [actions.Do.COUNT_TIME])  # Its time may have run out.
        self.step(TurnTo(id), gives_up=place > 0)

    # Those who only look.

    @rule(place=GAMES)
    def open_and_close_a_dialog(self, place):
        before, id = self.player, self.game_at(place)
        if not before.plays[id].ranked:
            self.step(Act(id, (actions.Do.SKIP_TIME, actions.Do.PAUSE, actions.Do.RESUME)))
            self.check_that_nothing_changed(before)

    @rule(place=GAMES)
    def lend_to_the_host(self, place):
        before, id = self.player, self.game_at(place)
        self.step(Put(id, before.plays[id], ()))
        self.check_that_nothing_changed(before)

    # A window, which saves its own copy late.

    @rule(then_deal_ranked=st.booleans())
    def open_a_window(self, then_deal_ranked):
        id = self.player.in_progress
        self.window = id, self.player.summaries[id].origin, self.player.plays[id]
        if then_deal_ranked:
            self.deal(ranked=True, cards=2)

    @precondition(lambda self: self.window)
    @rule(cards=st.sampled_from([0, 1, 52]))
    def play_in_the_window_and_save(self, cards):
        id, origin, base = self.window
        done = [actions.Do.SKIP_TIME, *right_picks(base.game, cards)]
        play, facts, _ = act_in_turn(base, done, self.time, is_stored=False)
        has_played = is_played_on_from(play, base)
        if has_played:
            self.note_endings(base, done)
        command = Merge(
            id=id,
            play=play,
            facts=facts,
            base=base,
            origin=origin,
            spare_id=next(self.ids),
            turn_to=has_played,
            may_give_up=False,
        )
        kept = [each for each in self.step(command) if isinstance(each, Merged)]
        assert kept or not has_played  # No move is lost.
        if kept:
            self.window = kept[0].id, origin, with_help(play) if kept[0].play.assisted else play
            if not has_played:
                self.note_endings(base, done)

    @rule(seconds=st.sampled_from([1, 30, 3600, 5 * 86400, -3600]))
    def move_the_clock(self, seconds):
        self.time += seconds * SECOND

    # The promises.

    def note_endings(self, play, done):
        """Count the rounds that these actions end, by watching the phase."""
        for action in done:
            after, _, refusal = act_in_turn(play, [action], self.time, is_stored=True)
            if refusal:
                return
            if after.game.phase.ended and not play.game.phase.ended:
                self.ended[after.game.seed, after.game.round] += 1
            play = after

    def step(self, command, *, gives_up=False):
        before, (after, happened) = self.player, apply(self.player, command, self.now)
        self.player = after
        for id in {command.id, after.in_progress} & after.summaries.keys():
            self.times_played[after.summaries[id].deck].add(self.now.date)
        if isinstance(command, Merge) and (id := happened and happened[-1].id) in after.summaries:
            self.times_played[after.summaries[id].deck].add(self.now.date)
        self.check_that_other_games_stand_still(before, after, command)
        self.check_that_a_ranked_game_is_given_up_only_on_purpose(before, after, command, gives_up)
        self.check_that_no_win_is_made_worse(before, after)
        self.check_the_order_and_the_dates(before, after)
        self.check_that_no_good_game_is_dropped_for_a_won_one(before, after)
        self.told.update((e.game.seed, e.game.round) for e in happened if isinstance(e, Ended))
        return happened

    def check_that_nothing_changed(self, before):
        after = self.player
        assert (after.order, after.rows()) == (before.order, before.rows())
        assert all(after.plays[id].game == before.plays[id].game for id in after.order)

    def check_that_other_games_stand_still(self, before, after, command):
        for id in before.plays.keys() & after.plays.keys():
            old, new = before.plays[id], after.plays[id]
            if id not in (command.id, before.ranked_in_play):
                assert new.game == old.game
            if id != before.in_progress and isinstance(command, Act | TurnTo) and not old.ranked:
                assert new.game.elapsed <= old.game.elapsed
        for id in after.order[1:]:
            assert after.plays[id].ranked or not is_running(after.plays[id])

    def check_that_a_ranked_game_is_given_up_only_on_purpose(
        self, before, after, command, gives_up
    ):
        if (id := before.ranked_in_play) is None:
            return
        if not gives_up:
            assert after.in_progress == id
            assert cs.view(after.plays[id].game).loss is not cs.Loss.RESIGNED
        elif after.in_progress != id and not before.plays[id].game.phase.ended:
            game = after.plays[id].game
            assert game.phase is cs.Phase.LOST
            self.ended[game.seed, game.round] += 1

    def check_that_no_win_is_made_worse(self, before, after):
        results = results_of(after)
        for deck, old in results_of(before).items():
            if old.rounds_won:
                new = results[deck]
                is_better = (new.score, -new.elapsed) > (old.score, -old.elapsed)
                is_same = (new.score, new.elapsed, new.at) == (old.score, old.elapsed, old.at)
                assert (is_better or is_same, new.assisted) == (True, old.assisted)
                assert new.rounds_won >= old.rounds_won

    def check_the_order_and_the_dates(self, before, after):
        old, new = results_of(before), results_of(after)
        old_sources, new_sources = sources_of(before), sources_of(after)
        changed = [deck for deck in new if new_sources[deck] != old_sources.get(deck)]
        moved = [deck for deck in changed if deck not in old or not old[deck].rounds_won]
        assert list(new) == [deck for deck in old if deck not in moved] + moved
        for deck in changed:
            assert new[deck].at in self.times_played[deck]

    def check_that_no_good_game_is_dropped_for_a_won_one(self, before, after):
        earlier, finished = lists_of(after)
        won = {id for id in earlier if is_at_a_win(after.plays[id].game)}
        assert won <= finished or len(finished) == MOST_FINISHED
        # After a restart, the old game is kept under a new id.
        added = [after.plays[id].game for id in after.order if id not in before.order]
        gone = lists_of(before)[0] - set(after.order)
        dropped = [id for id in gone if before.plays[id].game not in added]
        begun = [id for id in dropped if before.summaries[id].begun]
        assert not won or all(is_at_a_win(before.plays[id].game) for id in begun)
        assert not begun or all(after.summaries[id].begun for id in earlier)

    @invariant()
    def the_host_hears_of_each_ending_once(self):
        assert self.told == self.ended


TestOnePlayer = OnePlayer.TestCase
TestOnePlayer.settings = settings(max_examples=settings().max_examples * 2, stateful_step_count=25)
