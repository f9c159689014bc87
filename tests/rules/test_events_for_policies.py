"""What a policy sees of the round so far."""

import functools
import re

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import testing

from ..helpers import PACK, ROOT, SECOND, in_round, misplace, of_kind, refused, steps
from ..project.documents import names_on_page

MANUAL = names_on_page(ROOT / "docs" / "policies.rst")
DESIGNS = [
    cs.Rules(scoring=MANUAL["suit_run"], rotation=MANUAL["after_kings"]),
    cs.Rules(
        scoring=MANUAL["growing_penalty"],
        rotation=MANUAL["after_a_lull"],
        mistake_rotation=MANUAL["after_kings"],
        variant="watch",
    ),
]


def this_round(game):
    events = tuple(game.events)
    return events[events.index(of_kind(cs.Dealt, game)[-1]) :]


@pytest.mark.parametrize("round", [1, 3])
def test_an_attempts_events_end_before_it_and_a_turns_end_with_what_led_to_it(round):
    shown = []

    def spy(argument, dice=None):
        shown.append(argument)
        return 0

    rules = cs.Rules(winnable=True, scoring=spy, rotation=spy, mistake_rotation=spy)
    dealt = in_round(round, rules)
    assert (shown[-1].card, shown[-1].events) == (None, (dealt.events[-1],))
    before = cs.adjust(steps(dealt, 5), 1)
    for move in (misplace, cs.step):
        after = move(before)
        attempt, turn = shown[-2:]
        assert (attempt.events, turn.events) == (this_round(before), this_round(after))
        assert turn.card == attempt.card == before.card == cs.view(before).card
        assert tuple(reversed(turn.events)) == turn.events[::-1]
        assert (turn.events[0].round, len(turn.events)) == (round, 8)
        assert cs.attempts(after)[-1] == attempt
    assert dealt.card is None
    with pytest.raises(IndexError):
        turn.events[-9]


def test_events_count_in_equality_and_not_in_the_repr():
    attempt = cs.attempts(steps(cs.deal(61), 4))[-1]
    by_position = cs.Attempt(*attrs.astuple(attempt, recurse=False)[:12])
    assert (by_position.events, repr(by_position)) == ((), repr(attempt))
    assert by_position != attempt == attrs.evolve(attempt, events=tuple(attempt.events))
    turn = cs.Turn(1, 0, SECOND, 0, 0, 0, cs.Position.TWELVE, True)
    assert (turn.card, turn.events) == (None, ())


def test_a_cached_policy_is_asked_again_if_only_the_events_differ():
    game = cs.reveal(cs.deal(61, cs.Rules(scoring=functools.cache(lambda a: len(a.events)))))
    assert [cs.step(each).score for each in (game, cs.adjust(game, 0), game)] == [2, 3, 2]


@settings(max_examples=2 * settings().max_examples)
@given(st.sampled_from(DESIGNS).flatmap(testing.games))
def test_the_invariants_hold_under_policies_that_read_the_events(game):
    view = cs.view(game)
    cards = [card for pile in view.piles for card in pile.face_up]
    cards += [card for pile in cs.peek(game).values() for card in pile]
    assert sorted([*cards, *filter(None, [game.card])], key=PACK.index) == list(PACK)
    if game.rules.variant is cs.Variant.CLASSIC and view.loss in (None, cs.Loss.BLOCKED):
        assert game.phase.ended == (view.kings == 4)
    assert cs.loads(cs.dumps(game), rules=game.rules) == game


@pytest.mark.parametrize("rules", DESIGNS)
def test_the_manuals_designs_pass_the_check(rules):
    testing.check_rules(rules, games=4)


@pytest.mark.parametrize("name", ["near_miss", "suit_run", "growing_penalty"])
def test_no_scoring_policy_in_the_manual_pays_for_a_mistake(name):
    game = cs.reveal(cs.deal(61, cs.Rules(scoring=MANUAL[name])))
    assert all(cs.place(game, at).score < 0 for at in cs.Position if at is not cs.hint(game))


def test_the_check_finds_a_policy_that_takes_the_last_event_to_be_a_card():
    rules = cs.Rules(scoring=lambda attempt: attempt.events[-1].card.rank)
    assert cs.finish(cs.deal(61, rules)).score == 364
    with pytest.raises(AttributeError) as caught:
        testing.check_rules(rules)
    assert re.search(r"(Adjusted|Rotated)\(", caught.value.__notes__[0])


def test_the_check_finds_a_policy_that_remembers_events_from_call_to_call():
    seen = []

    def scoring(attempt):
        seen.extend(attempt.events[-1:])
        return len(seen)

    with refused(cs.PolicyError, "keeps state"):
        testing.check_rules(cs.Rules(scoring=scoring))
