"""A server that fails, hangs or forgets. Nothing is dropped in silence."""

import time

import pytest

import clock_solitaire as cs
from clock_solitaire import ui

expect = pytest.importorskip("playwright.sync_api").expect

from .homes import Hosted  # noqa: E402
from .player import Fingers, right_piles  # noqa: E402

BOARD = """<script>
    addEventListener("clock-change", ({ detail }) => (window.problem = detail.problem))
    </script><clock-solitaire src="SRC"></clock-solitaire>"""
BARE = BOARD.replace(" src", ' controls="none" src')


@pytest.fixture
def kind():
    return Hosted


@pytest.fixture
def show(home, context):
    return lambda markup=BOARD, site="plain": home.show(context.new_page(), markup, site).ready()


def fail_with(player, status, times=None):
    player.wait_for_answers()
    player.page.route("**/play/*", lambda route: route.fulfill(status=status), times=times)


@pytest.mark.parametrize(("status", "site"), [(503, "ranked"), (500, "plain")])
def test_a_pick_waits_through_five_seconds_of_errors(show, status, site):
    player = show(BOARD, site)
    fail_with(player, status, times=5)  # The fifth try comes five seconds after the first.
    Fingers(player.page).tap(player.middle(f'[data-pile="{player.right_pile()}"]'))
    player.sees(f"error {status}")
    player.sees(score=1)
    expect(player["#trouble"]).to_be_empty()


def test_a_request_that_is_never_answered_is_hung_up_after_ten_seconds_and_its_pick_is_kept(
    show, home
):
    def hung_up():
        return player.page.request.get(f"{home.url}hanging").json()

    player = show()
    player.board.evaluate("board => { board.src = '/hang' }")
    player.type([11])
    player.sees("Waiting")
    player.board.evaluate("board => { board.src = '/play/plain' }")
    deadline = time.monotonic() + 30  # With keepalive, Chromium would hold on for 40.
    while not (hung_up() and all(hung_up())):
        assert time.monotonic() < deadline, hung_up()
        time.sleep(0.5)
    player.sees(score=1)


@pytest.mark.parametrize("is_known", [False, True])
def test_a_deal_while_the_server_is_away_says_why_it_was_not_made(show, is_known):
    player = show()
    player.act("give_up")
    player.sees(ui.ENGLISH["prompt.lost.resigned"])
    fail_with(player, 503)
    if is_known:
        player.board.evaluate("board => board.refresh()")
        player.sees("error 503")
    player.press("deal")
    player.sees(ui.ENGLISH["web.undelivered"])
    player.until("window.problem.includes('did not get through')")
    player.page.unroute_all()
    expect(player["#trouble"]).to_be_empty(timeout=15_000)
    player.sees(ui.ENGLISH["web.undelivered"])
    player.press("deal")
    player.until("!board.view.over")


def test_a_key_that_can_do_nothing_says_why(show):
    player = show()
    for key, words in [("r", "nothing to redo"), ("u", "nothing to undo")]:
        player.page.keyboard.press(key)
        player.sees(words)
    ranked = show(BOARD, "ranked")
    ranked.page.keyboard.press("h")
    ranked.sees(ui.ENGLISH["refusal.ranked"])


@pytest.mark.parametrize("name", ["deal", "daily"])
@pytest.mark.parametrize("is_known", [False, True])
def test_a_host_can_start_another_game_when_the_server_has_lost_one(show, home, name, is_known):
    player = show(BARE, "forgetful")
    player.type([11])
    player.until("board.view.placed === 1")
    player.page.request.post(f"{home.url}forget/forgetful")
    if is_known:
        player.act("hint")
        player.until("window.problem?.includes('no longer kept')")
    player.act(name)
    player.until("board.view?.placed === 0 && !window.problem")
    player.type([player.right_pile()])
    player.until("board.view.placed === 1")


def test_without_controls_every_name_in_the_manual_works(show):
    def act(name, outcome):
        player.act(name)
        player.until(outcome)

    player, piles = show(BARE), right_piles(61, cs.Rules())
    spoken = "board.shadowRoot.getElementById('spoken').textContent"
    player.type(piles[:1])
    player.until("board.view.placed === 1")
    act("hint", f"{spoken}.includes('Hint')")
    act("undo", "board.view.placed === 0")
    act("redo", "board.view.placed === 1")
    act("pause", "!board.view")
    act("resume", "board.view")
    act("restart", "board.view.placed === 0")
    player.finish_round()
    act("next_round", "board.view.round === 2")
    act("give_up", "board.view.over")
    for name in ("why", "review"):
        player.act(name)
        expect(player["#drawing [data-position='1'][aria-label*='4 face down']"]).to_have_count(0)
        player.act("look")
        expect(player["#drawing [data-position='1'][aria-label*='4 face down']"]).to_have_count(1)
    act("deal", "board.view.round === 1")
    for_a_drill = []
    for pile in piles[:20]:
        if pile:  # One short, which is a habit for a drill to work on.
            for_a_drill.append(pile - 1 or 12)
        for_a_drill.append(pile)
    player.fast_forward(for_a_drill)
    act("give_up", "board.actions.includes('drill')")
    act("drill", "board.view.cards < 52")
    act("daily", "board.view.cards === 52")
