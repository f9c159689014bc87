"""Rules, the built-in policies, and users' own."""

import functools
from datetime import timedelta

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import Phase, Position, analysis, testing

from ..helpers import ROOT, SECOND, misplace, of_kind, refused, steps
from ..project.documents import names_on_page

near_miss = names_on_page(ROOT / "docs" / "policies.rst")["near_miss"]

FIRST_ATTEMPT = cs.Attempt(
    card=cs.as_card("JD"),
    correct=True,
    streak=0,
    round=1,
    think_time=SECOND,
    wins_round=False,
    position=Position.ELEVEN,
    target=Position.ELEVEN,
    score=0,
    placed=0,
    mistakes=0,
    elapsed=SECOND,
)
FIRST_TURN = cs.Turn(
    round=1,
    placed=0,
    elapsed=0 * SECOND,
    score=0,
    streak=0,
    mistakes=0,
    twelve=Position.TWELVE,
    fresh_dial=True,
)


def attempt(card="JD", **changes):
    return attrs.evolve(FIRST_ATTEMPT, card=cs.as_card(card), **changes)


class Recorder:
    def __init__(self):
        self.calls = []

    def __call__(self, first, *_):
        self.calls.append(first)
        return 0


def test_the_levels_differ_only_in_rotation():
    assert cs.Rules.level(1) == cs.Rules()
    assert cs.Rules.level(2) == cs.Rules(rotation=cs.RandomStart())
    assert cs.Rules.level(3) == cs.Rules(rotation=cs.Wandering(one_in=6))
    assert cs.Rules.level(3, rotation=cs.Wandering(2)).rotation == cs.Wandering(2)


def test_practice_adds_marks_that_turn_with_the_dial():
    seen = cs.view(cs.rotate(cs.deal("a", cs.Rules.level(1, practice=True)), 1))
    marks = {pile.position.value: pile.label for pile in seen.piles if pile.label}
    assert marks == {1: 12, 4: 3, 7: 6, 10: 9}
    assert cs.Rules.level(1, practice=True, labels=[1]).labels == {1, 3, 6, 9}


def test_level_2_starts_any_way_but_upright_and_turns_once():
    starts = {cs.view(cs.deal(seed, cs.Rules.level(2))).twelve.value for seed in range(100)}
    assert starts == set(range(1, 12))
    game = cs.finish(cs.next_round(cs.finish(cs.deal(61, cs.Rules.level(2)))))
    assert len(of_kind(cs.Rotated, game)) == 1


def test_scoring_is_told_about_each_placement():
    scoring = Recorder()
    game = cs.reveal(cs.tick(cs.deal(61, cs.Rules(scoring=scoring)), 9 * SECOND))
    game = cs.step(cs.tick(misplace(cs.tick(game, SECOND)), SECOND))
    assert [attrs.evolve(each, events=()) for each in scoring.calls] == [
        attempt(correct=False, position=Position.TWELVE, elapsed=10 * SECOND),
        attempt(think_time=2 * SECOND, mistakes=1, elapsed=11 * SECOND),
    ]
    game = cs.step(misplace(steps(game, 101)))
    assert [(each.streak, each.wins_round) for each in scoring.calls[-3:]] == [
        (50, False),
        (51, False),
        (0, True),
    ]
    steps(cs.next_round(game), 2)
    assert (scoring.calls[-1].round, scoring.calls[-1].streak) == (2, 1)


def test_think_time_starts_again_with_the_chosen_card():
    scoring = Recorder()
    game = testing.game_in(Phase.CHOOSE, cs.Rules(scoring=scoring, variant="watch"))
    cs.step(cs.tick(cs.step(cs.tick(game, 9 * SECOND)), SECOND))
    assert scoring.calls[-1].think_time == SECOND


def test_rotation_is_asked_at_each_deal_and_each_right_placement_but_the_last():
    rotation = Recorder()
    game = cs.reveal(cs.tick(cs.deal(61, cs.Rules(rotation=rotation)), SECOND))
    cs.next_round(cs.finish(misplace(game)))
    later = attrs.evolve(FIRST_TURN, elapsed=SECOND, mistakes=1, fresh_dial=False)
    assert [attrs.evolve(each, card=None, events=()) for each in rotation.calls] == [
        FIRST_TURN,
        *(attrs.evolve(later, placed=n, score=n - 5, streak=n) for n in range(1, 52)),
        attrs.evolve(later, round=2, score=47, streak=52),
    ]


def test_the_dial_is_fresh_at_the_first_deal_and_when_a_rotation_policy_changes():
    rotation, after_mistake = Recorder(), Recorder()
    rules = cs.Rules(winnable=True, rotation=rotation, mistake_rotation=after_mistake)
    game = cs.deal(61, rules.then(practice=True).then(mistake_rotation=cs.Upright()))
    for _ in range(3):
        game = cs.next_round(cs.finish(misplace(cs.reveal(cs.rotate(game, 1)))))
    fresh = [(turn.round, turn.placed, turn.twelve) for turn in rotation.calls if turn.fresh_dial]
    assert fresh == [(1, 0, Position.TWELVE), (3, 0, Position.TWELVE)]
    assert [turn.fresh_dial for turn in after_mistake.calls] == [False, False]


@given(st.integers(0, 999))
def test_a_users_policy_can_turn_the_dial_just_as_level_3_does(seed):
    def wandering(turn, dice):
        return 1 + dice.below(11) if turn.fresh_dial or dice.below(6) == 0 else 0

    def events(rotation):
        game = cs.deal(seed, cs.Rules.level(2, winnable=True).then(rotation=rotation))
        return cs.next_round(cs.finish(cs.next_round(cs.finish(game)))).events

    assert events(wandering) == events(cs.Wandering())


def test_a_cached_policy_gives_each_attempt_its_own_points():
    game = cs.reveal(cs.deal(61, cs.Rules(scoring=functools.cache(near_miss))))
    assert [cs.place(game, Position(pile)).score for pile in (10, 4)] == [-1, -5]


@pytest.mark.parametrize(
    "value",
    [
        FIRST_ATTEMPT,
        FIRST_TURN,
        cs.Rotated(1, Position.ONE, SECOND, marked=True),
        analysis.Tries(4, 1, SECOND, cards=4, missed=1),
    ],
    ids=lambda value: type(value).__name__,
)
def test_every_field_counts_in_equality_and_in_the_hash(value):
    for field in (each for each in attrs.fields(type(value)) if each.name[0] != "_"):
        other = attrs.evolve(value, **{field.name: object()})
        assert other != value
        assert hash(other) != hash(value)


def test_points_can_treat_kings_apart():
    points = cs.Points(2, -3, king=0)
    assert [points(attempt(card)) for card in ("QC", "KC")] == [2, 0]
    assert points(attempt("KC", correct=False)) == -3
    assert cs.Points(2)(attempt("KC")) == 2


def test_a_streak_bonus_is_paid_at_each_multiple():
    bonus = cs.StreakBonus(cs.Points(2), every=3, bonus=10)
    assert [bonus(attempt(streak=n)) for n in range(6)] == [2, 2, 12, 2, 2, 12]
    assert bonus(attempt(streak=2, correct=False)) == -5


def test_a_speed_bonus_is_paid_up_to_its_limit():
    bonus = cs.SpeedBonus(cs.Points(2), within=SECOND, bonus=10)
    assert bonus(attempt(think_time=SECOND)) == 12
    assert bonus(attempt(think_time=SECOND + timedelta.resolution)) == 2
    assert bonus(attempt(correct=False)) == -5


@pytest.mark.parametrize("answer", [True, 1.0, None, "1"])
def test_a_policy_must_return_an_int(answer):
    def policy(*_):
        return answer

    with refused(cs.PolicyError, "rotation", f"{type(answer).__name__}"):
        cs.deal("a", cs.Rules(rotation=policy))
    for scoring in (policy, cs.StreakBonus(policy), cs.SpeedBonus(policy)):
        with refused(cs.PolicyError, "scoring", f"{type(answer).__name__}"):
            steps(cs.deal("a", cs.Rules(scoring=scoring)), 2)


def test_a_rank_will_do_for_an_int():
    game = steps(cs.deal(61, cs.Rules(scoring=lambda attempt: attempt.card.rank)), 2)
    assert repr(game.events[-1].points) == "11"


def test_a_policys_own_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        cs.deal("a", cs.Rules(rotation=lambda turn, dice: 1 // turn.placed))


def test_parameters_may_reach_their_limits():
    assert cs.Points(10**6, -(10**6))(attempt()) == 10**6
    assert cs.SpeedBonus(within=timedelta(0))(attempt(think_time=timedelta(0))) == 2
    policy = cs.Points()
    for _ in range(8):
        policy = cs.StreakBonus(cs.SpeedBonus(policy), every=1)
    assert policy(attempt()) == 17
    with refused(ValueError, "16 bonuses"):
        cs.SpeedBonus(policy)


@pytest.mark.parametrize(
    ("build", "facts"),
    [
        (lambda: cs.Rules.level(0), "level|1 to 3|0"),
        (lambda: cs.Rules.level(4), "level|1 to 3|4"),
        (lambda: cs.Rules(labels=[0]), "labels|1 to 12|0"),
        (lambda: cs.Rules(labels=[13]), "labels|1 to 12|13"),
        (lambda: cs.Rules(variant="x"), "'classic'|'watch'|'relaxed'|'x'"),
        (lambda: cs.Points(right=10**6 + 1), "right|1,000,001"),
        (lambda: cs.Points(wrong=-(10**6) - 1), "wrong|-1,000,001"),
        (lambda: cs.Points(king=2**64 - 1), "king|18,446,744,073,709,551,615"),
        (lambda: cs.Points(king=2**64), "king|huge"),
        (lambda: cs.Points(king=10**5000), "king|huge"),
        (lambda: cs.StreakBonus(bonus=10**7), "bonus|10,000,000"),
        (lambda: cs.StreakBonus(every=0), "every|from 1"),
        (lambda: cs.SpeedBonus(within=-SECOND), "within|negative"),
        (lambda: cs.Wandering(0), "one_in|from 1"),
    ],
)
def test_a_value_out_of_range_is_refused(build, facts):
    with refused(ValueError, *facts.split("|")):
        build()


@pytest.mark.parametrize(
    ("build", "facts"),
    [
        (lambda: cs.Rules.level(True), "level|bool"),
        (lambda: cs.Rules.level(1, practice="no"), "practice|str"),
        (lambda: cs.Rules(winnable="no"), "winnable|str"),
        (lambda: cs.Rules(labels=12), "labels|int"),
        (lambda: cs.Rules(labels="12"), "labels|str"),
        (lambda: cs.Rules(variant=1), "variant|int"),
        (lambda: cs.Rules(scoring=1), "scoring|int"),
        (
            lambda: cs.Rules(rotation=cs.Wandering),
            "rotation|Wandering()",
        ),
        (lambda: cs.StreakBonus(5), "base|int"),
        (lambda: cs.SpeedBonus(within=2), "within|int"),
    ],
)
def test_a_value_of_the_wrong_type_is_refused(build, facts):
    with refused(TypeError, *facts.split("|")):
        build()


def test_a_bad_answer_after_a_mistake_names_that_policy():
    with refused(cs.PolicyError, "mistake_rotation", "NoneType"):
        misplace(cs.reveal(cs.deal(61, cs.Rules(mistake_rotation=lambda turn, dice: None))))


@pytest.mark.parametrize(
    ("make", "remedy"),
    [
        (lambda: cs.Rules(level=2), "Rules.level(2)"),
        (lambda: cs.Rules(2), "Rules.level(2)"),
        (lambda: attrs.evolve(cs.Rules(), level=2), "Rules.level(2)"),
        (lambda: cs.Rules(practice=True), "Rules.level(1, practice=True)"),
        (lambda: cs.Rules.level(2, then=[{}]), "Rules.then"),
    ],
)
def test_an_argument_that_a_method_takes_names_that_method(make, remedy):
    with refused(TypeError, remedy):
        make()


def takes_three(first, second, third):
    return 0


@attrs.define  # So it cannot be hashed.
class TakesOne:
    def __call__(self, turn):
        return 0


@pytest.mark.parametrize(
    ("make", "facts"),
    [
        (lambda: cs.Rules(scoring=takes_three), "scoring|(attempt)|takes_three|'second'"),
        (lambda: cs.Rules(scoring=functools.cache(takes_three)), "scoring|takes_three"),
        (lambda: cs.Rules(scoring=functools.partial(takes_three, 1)), "scoring|'third'"),
        (lambda: cs.Rules(scoring=lambda attempt, *, extra: 0), "scoring|'extra'"),
        (lambda: cs.Rules(scoring=cs.Wandering()), "scoring|Wandering"),
        (lambda: cs.Rules(rotation=near_miss), "rotation|(turn, dice)|near_miss"),
        (lambda: cs.Rules(mistake_rotation=TakesOne()), "mistake_rotation|TakesOne"),
        (lambda: cs.Rules().then(rotation=cs.Points()), "round 2|rotation|Points"),
        (lambda: cs.StreakBonus(takes_three), "base|takes_three"),
    ],
)
def test_a_policy_that_takes_the_wrong_arguments_is_named_when_the_rules_are_made(make, facts):
    with refused(TypeError, *facts.split("|")):
        make()


@pytest.mark.parametrize(
    "policy",
    [
        lambda *arguments: 0,
        lambda attempt, extra=0: extra,
        functools.partial(takes_three, 1, 2),
        functools.wraps(takes_three)(lambda attempt: takes_three(attempt, 2, 3)),
        TakesOne(),
        TakesOne().__call__,
    ],
    ids=range(6),
)
def test_any_callable_that_takes_the_arguments_is_a_policy(policy):
    assert cs.finish(cs.deal(61, cs.Rules(scoring=policy))).score == 0


def test_a_compiled_function_that_does_not_say_what_it_takes_is_accepted():
    assert cs.Rules(rotation=max).rotation is max
