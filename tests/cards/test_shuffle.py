import enum
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import clock_solitaire as cs

from .. import model
from ..helpers import refused

seeds = st.text(min_size=1, max_size=256) | st.integers()


@given(seeds, st.integers(1, 1000))
def test_the_shuffle_is_the_documented_one(seed, round):
    assert list(map(str, cs.shuffled(seed, round))) == model.shuffle(seed, round)


@given(seeds)
def test_a_winnable_deck_is_the_first_attempt_that_wins(seed):
    first = next(deck for n in range(999) if model.wins(deck := model.shuffle(seed, 2, n)))
    assert list(map(str, cs.shuffled(seed, 2, winnable=True))) == first


@given(seeds, st.lists(st.integers(1, 2**80), max_size=4))
def test_the_dice_are_the_documented_ones(seed, sides):
    dice = cs.Dice(seed, 3, 7)
    expected = [model.number(f"turn/3/7/{draw}", seed) % k for draw, k in enumerate(sides)]
    assert [dice.below(k) for k in sides] == expected


def test_dice_need_a_whole_number_of_sides():
    with refused(ValueError, "k ", "0"):
        cs.Dice("a", 1, 0).below(0)
    with refused(TypeError, "k ", "bool"):
        cs.Dice("a", 1, 0).below(True)


def test_dice_refuse_arguments_that_would_silently_throw_differently():
    with refused(TypeError, "seed", "NoneType"):
        cs.Dice(None, 1, 0)
    with refused(TypeError, "round", "float"):
        cs.Dice("a", 1.0, 0)
    with refused(TypeError, "placed", "bool"):
        cs.Dice("a", 1, False)


def test_the_first_winning_seeds():
    assert [n for n in range(85) if cs.finish(cs.deal(n)).phase is cs.Phase.WON] == [61, 81, 84]


def test_a_seed_stands_for_its_text():
    class Named(str, enum.Enum):  # noqa: UP042
        SEED = "-61"

    class Index:
        def __index__(self):
            return -61

    assert cs.deal(-61) == cs.deal("-61") == cs.deal(Named.SEED) == cs.deal(Index())
    assert type(cs.deal(Named.SEED).seed) is str
    assert cs.deal(10**256 - 1).seed == "9" * 256
    assert cs.deal("\ud7ff\ue000").seed == "\ud7ff\ue000"


@pytest.mark.parametrize(
    ("seed", "kind", "facts"),
    [
        ("", ValueError, "seed|256"),
        ("x" * 257, ValueError, "seed|257"),
        (10**256, ValueError, "seed|257"),
        pytest.param(2**1024 - 1, ValueError, "309", id="long"),
        pytest.param(2**1024, ValueError, "256 digits", id="longer"),
        pytest.param(1 << 10**6, ValueError, "256 digits", id="huge"),
        ("\ud800", ValueError, "seed|surrogate"),
        ("a\udfff", ValueError, "seed|surrogate"),
        (True, TypeError, "seed|bool"),
        (1.0, TypeError, "seed|float"),
        (None, TypeError, "seed|NoneType"),
    ],
)
def test_a_bad_seed_is_refused(seed, kind, facts):
    for function in (cs.deal, cs.shuffled):
        with refused(kind, *facts.split("|")):
            function(seed)


def test_shuffled_checks_its_other_arguments():
    with refused(ValueError, "round", "0"):
        cs.shuffled("a", 0)
    with refused(TypeError, "winnable", "int"):
        cs.shuffled("a", winnable=1)


def test_new_seeds_have_128_bits_and_ignore_the_global_generator():
    random.seed(0)
    first = cs.new_seed()
    random.seed(0)
    assert cs.new_seed() != first
    assert len(bytes.fromhex(first)) == 16


def test_play_leaves_the_global_generator_alone():
    before = random.getstate()
    cs.finish(cs.deal("a", cs.Rules.level(3)))
    assert random.getstate() == before
