"""A pick that a player plainly aimed is neither lost nor charged, and no ranked guess is free."""

import math
import time

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

from .homes import Hosted  # noqa: E402
from .player import Fingers  # noqa: E402

PAGE = """<body style="height: 300vh">
    <clock-solitaire src="SRC" style="height: 800px"></clock-solitaire>"""
ranked_or_not = pytest.mark.parametrize("site", ["plain", "ranked"])


@pytest.fixture
def kind():
    return Hosted


@pytest.fixture
def motion():
    return True


@pytest.fixture
def site():
    return "plain"


@pytest.fixture
def player(home, context, site):
    player = home.show(context.new_page(), PAGE, site).ready()
    player.end_animations()
    player.hold_clock()
    return player


@pytest.fixture
def fingers(player):
    return Fingers(player.page)


def right_pile(player):
    """From the view, since a mark may be on its way."""
    return player.read("probe.rightPile(board.view)")


def wrong_pile(player):
    return (right_pile(player) + 5) % 12 + 1


def ends_with(player, placed, mistakes):
    """Giving up is answered after any pick that was sent before it."""
    player.until(f"board.view.placed >= {placed} && board.view.mistakes >= {mistakes}")
    player.act("give_up")
    player.until("board.view.over")
    assert player.read("[board.view.placed, board.view.mistakes]") == [placed, mistakes]


def play_into_a_turn(player, fingers):
    """Hold a turn 0.3 s in, with a card in hand that is not a king. Give how many were placed."""
    player.hold_animations(at=300)
    for placed in range(1, 52):
        fingers.tap(player.places()[last := right_pile(player)])
        player.until(f"board.view.placed === {placed}")
        if right_pile(player) not in (0, last) and player["#turned"].is_visible():
            return placed
        player.skip()  # Any sooner, a tap on the same pile would be a double tap.
    raise AssertionError("the dial never turned")


@ranked_or_not
def test_a_tap_that_slides_inside_its_pile_counts(player, fingers):
    for placed, (across, down) in enumerate([(16, 0), (0, -16), (0, -30)], 1):
        x, y = player.places()[right_pile(player)]
        fingers.down((x - across / 2, y - down / 2))
        fingers.slide((x + across / 2, y + down / 2))
        fingers.up()
        player.sees(score=placed)
        player.skip()
    ends_with(player, 3, 0)


def test_a_swipe_from_a_pile_scrolls_the_page_and_is_no_pick(player, fingers):
    x, y = player.places()[6]
    fingers.down((x, y))
    fingers.slide((x, y - 300), steps=15)
    fingers.up()
    player.until("scrollY > 0")
    ends_with(player, 0, 0)


@ranked_or_not
@pytest.mark.parametrize("by", ["tap", "drag"])
def test_a_resting_finger_neither_stops_a_pick_nor_makes_one(player, fingers, by):
    board, (x, y) = player["#board"].bounding_box(), player.middle("#hand")
    for placed, rests_on in enumerate(["table", "pile", "hand"], 1):
        spots = {
            "table": (board["x"] + 10, board["y"] + board["height"] - 10),
            "pile": player.places()[wrong_pile(player)],
            "hand": (x, y + 20),
        }
        target = player.places()[right_pile(player)]
        fingers.down(spots[rests_on], finger=1)
        fingers.down(target if by == "tap" else (x, y))
        fingers.slide((target[0] + 8, target[1] + 8))
        fingers.up()
        player.sees(score=placed)
        fingers.up(finger=1)
        player.take_a_moment()
        assert player.read("[board.view.placed, board.view.mistakes]") == [placed, 0], rests_on


@pytest.mark.parametrize("site", ["turning", "turning-ranked"])
@pytest.mark.parametrize("by", ["click", "tap", "drag"])
@pytest.mark.parametrize("where", ["position", "pile"], ids=["as drawn", "at rest"])
def test_during_a_turn_a_pile_counts_as_it_is_drawn_and_as_it_will_rest(player, fingers, by, where):
    placed = play_into_a_turn(player, fingers)
    spot = player.middle(f'[data-{where}="{right_pile(player)}"]')
    if by == "click":
        player.page.mouse.click(*spot)
    else:
        fingers.down(spot if by == "tap" else player.middle("#hand"))
        fingers.slide(spot)
        fingers.up()
    ends_with(player, placed + 1, 0)


@pytest.mark.parametrize("site", ["turning"])
@pytest.mark.parametrize(("seconds", "counts"), [(0.3, True), (2, False)])
def test_a_quick_drag_counts_where_its_pile_was_when_it_began(player, fingers, seconds, counts):
    placed = play_into_a_turn(player, fingers)
    spot = player.middle(f'[data-position="{right_pile(player)}"]')
    assert math.dist(spot, player.places()[right_pile(player)]) > 100
    fingers.down(player.middle("#hand"))
    player.end_animations()
    player.skip(seconds)
    fingers.slide(spot)
    fingers.up()
    ends_with(player, placed + counts, int(not counts))


@pytest.mark.parametrize("site", ["turning"])
def test_during_a_turn_a_wrong_tap_is_booked_where_the_pile_will_rest(player, fingers):
    placed = play_into_a_turn(player, fingers)
    player.skip()
    player.run("board.addEventListener('clock-change', (e) => window.tried ??= e.detail.events[0])")
    right, places = right_pile(player), player.places()
    drawn = player.middle(f'[data-position="{right}"]')
    aimed = max(set(range(1, 13)) - {right}, key=lambda at: math.dist(places[at], drawn))
    fingers.tap(places[aimed])
    ends_with(player, placed, 1)
    assert player.read("window.tried.position") == aimed


@pytest.mark.parametrize("site", ["turning-ranked"])
def test_in_a_ranked_turn_a_wrong_pile_is_charged(player, fingers):
    placed = play_into_a_turn(player, fingers)
    player.skip()  # It may be the pile that was tapped last.
    fingers.tap(player.places()[wrong_pile(player)])
    ends_with(player, placed, 1)


def test_a_double_tap_counts_once_on_a_device_too_busy_to_hear_its_second_half(player, fingers):
    player.run("probe.reset()")  # These taps bring their own times.
    spot = player.places()[right_pile(player)]
    fingers.tap(spot, timestamp=(began := time.time()))
    player.sees(score=1)
    time.sleep(0.6)
    fingers.tap(spot, timestamp=began + 0.2)
    ends_with(player, 1, 0)


@ranked_or_not
def test_on_a_slow_line_a_card_that_is_grabbed_before_it_shows_can_be_dropped(player, fingers):
    hand, places = player.middle("#hand"), player.places()
    for placed in range(8):
        fingers.down(hand)
        player.release_replies()
        player.until(f"board.view.placed === {placed}")
        player.hold_replies()
        fingers.slide(places[right_pile(player)], steps=1)
        fingers.up()
    player.release_replies()
    ends_with(player, 8, 0)


@ranked_or_not
def test_a_card_that_comes_during_a_drag_is_under_the_finger(player, fingers):
    player.hold_replies()
    spot = player.places()[6]
    fingers.tap(player.places()[right_pile(player)])
    fingers.down(player.middle("#hand"))
    fingers.slide(spot)
    player.release_replies()
    player.sees(score=1)
    assert player.middle("[data-hand]") == pytest.approx(spot, abs=4)
    fingers.slide(player.places()[right_pile(player)])
    fingers.up()
    ends_with(player, 2, 0)


@ranked_or_not
def test_a_mistake_can_be_put_right_before_it_is_answered(player, fingers):
    player.hold_replies()
    for pile in (wrong_pile(player), right_pile(player)):
        fingers.tap(player.places()[pile])
    player.release_replies()
    ends_with(player, 1, 1)


@pytest.mark.parametrize("site", ["ranked"])
def test_a_second_ranked_guess_before_the_answer_is_charged_too(player, fingers):
    player.hold_replies()
    for pile in (wrong_pile(player), wrong_pile(player) % 12 + 1):
        fingers.tap(player.places()[pile])
    player.release_replies()
    ends_with(player, 0, 2)


@pytest.mark.parametrize("site", ["ranked"])
def test_a_ranked_pick_made_again_for_want_of_an_answer_is_not_charged(player, fingers):
    player.hold_replies()
    spot = player.places()[right_pile(player)]
    fingers.tap(spot)
    fingers.down(player.middle("#hand"))
    fingers.slide(spot)
    fingers.up()
    player.release_replies()
    ends_with(player, 1, 0)
