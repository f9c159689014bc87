"""A board whose clock is not running uses no processor time."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

from .homes import Hosted  # noqa: E402

BOARD = '<div id="box"><clock-solitaire src="SRC" storage-key="k"></clock-solitaire></div>'
# `pending` has every timer and frame that is yet to fire, and an interval until it is cleared.
COUNTS_TIMERS = """<script>
    const pending = new Set();
    for (const [set, clear] of [
        ["setTimeout", "clearTimeout"],
        ["setInterval", "clearInterval"],
        ["requestAnimationFrame", "cancelAnimationFrame"],
    ]) {
        const [start, stop] = [window[set], window[clear]];
        window[set] = (call, ...more) => {
            const id = start((...given) => {
                if (set !== "setInterval") pending.delete(set + id);
                call(...given);
            }, ...more);
            pending.add(set + id);
            return id;
        };
        window[clear] = (id) => (pending.delete(set + id), stop(id));
    }
    window.timers = () => pending.size;
</script>"""


@pytest.fixture
def kind():
    return Hosted


@pytest.fixture
def motion():
    return True


@pytest.fixture
def show(home, context):
    return lambda markup=BOARD: home.show(context.new_page(), COUNTS_TIMERS + markup).ready()


def goes_idle(player):
    player.until("!timers() && !board.shadowRoot.getAnimations().length")


def test_only_a_running_clock_has_a_timer(show):
    player = show()
    goes_idle(player)
    player.type([11])
    player.until("board.view.placed === 1 && timers()")
    player.act("pause")
    player.until("!board.view")
    goes_idle(player)
    player.act("resume")
    player.until("board.view && timers()")
    clock = player['[data-figure="time"]']
    expect(clock).not_to_have_text(clock.text_content())
    player.act("give_up")
    player.until("board.view.over")
    goes_idle(player)


def test_a_board_that_is_taken_out_of_the_page_has_no_timer(show):
    player = show()
    player.type([11])
    player.sees(score=1)
    player.board.evaluate("board => board.remove()")
    player.until("!timers()")


def test_an_idle_board_catches_up_when_the_page_shows_it_again(show):
    idle = show()
    goes_idle(idle)
    idle.page.evaluate("""new Promise((seen) => {
        box.style.display = "none";
        new IntersectionObserver(seen).observe(box);
    }).then(() => {})""")
    other = show()
    other.type([11])
    other.sees(score=1)
    idle.page.evaluate("box.style.display = ''")
    idle.sees(score=1)


def test_an_onlooker_sees_an_idle_game_begin(show):
    player, onlooker = show(), show(BOARD.replace(" src", " readonly src"))
    for score, pile in enumerate([11, 4], 1):
        player.type([pile])
        onlooker.sees(score=score)
