"""Uses a board. It waits for conditions, and moves the page's clock where a player takes time."""

import contextlib
import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import clock_solitaire as cs
from clock_solitaire import ui

from ..helpers import ROOT, pile_for, tries_to_win

PROBE = Path(__file__).with_name("probe.js")
PATIENCE = 180_000  # Milliseconds. Only a test that fails waits so long.
MOMENT = 0.6  # Seconds, after which a press is no double press, and a change has been noticed.
KEYS = "c1234567890-="

expect.set_options(timeout=PATIENCE)
with_motion = pytest.mark.parametrize("motion", [True], ids=["motion"])


def right_piles(seed, rules):
    return tries_to_win(cs.deal(seed, rules))


def violations(page):
    """What axe finds. JupyterLab's own page is not ours to answer for."""
    if not page.evaluate("Boolean(window.axe)"):
        page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    return page.evaluate("""async () => {
        const ours = window.jupyterapp ? probe.board(0) : document;
        const { violations } = await axe.run(ours, { resultTypes: ["violations"] });
        return violations.map(({ id, nodes }) => [id, nodes[0].html]);
    }""")


def check_a_stale_window_catches_up(player, other):
    """*player* has placed the first card, and *other* still shows it in hand."""
    other['[data-pile="11"]'].press("Enter")
    other.sees(ui.ENGLISH["refusal.stale"], score=1)
    player.press("pause")
    expect(player["#paused"]).to_be_visible()
    other.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(other["#drawing svg"]).to_have_count(0)


class Player:
    """Uses one board of a page or a frame. In each script that it is given, that is `board`."""

    def __init__(self, page, number=0):
        self.page, self.number = page, number
        self.board = page.locator("clock-solitaire").nth(number)

    def __getitem__(self, selector):
        return self.board.locator(selector)

    # Waiting and looking.

    def run(self, script):
        self.page.evaluate(f"() => {{ const board = probe.board({self.number}); {script} }}")

    def until(self, condition):
        """A condition that throws is not yet met. A paused board has no view, for example."""
        self.page.evaluate(f"probe.poll({self.number}, (board) => Boolean({condition}), Boolean)")

    def read(self, expression):
        """Give its value, as soon as it has one."""
        poll = f"probe.poll({self.number}, (board) => ({expression}), (value) => value != null)"
        return self.page.evaluate(poll)

    def ready(self):
        self.until("board.shadowRoot.getElementById('board').ariaLabel")
        self.run("probe.watchSend(board)")
        return self

    def wait_for_answers(self):
        self.until("!probe.unanswered")

    def sees(self, text=None, **figures):
        self.until(f"probe.shows(board, {json.dumps(text)}, {json.dumps(figures)})")

    def seconds(self):
        """The time played, as the server last told it."""
        return self.read("board.view.elapsed_us") / 1e6

    def middle(self, selector):
        box = self[selector].bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def places(self):
        """The middle of each pile, when the dial is at rest."""
        return self.read("""board.view && [...board.shadowRoot.querySelectorAll(".pile")]
            .map((pile) => pile.getBoundingClientRect())
            .map(({ x, y, width, height }) => [x + width / 2, y + height / 2])""")

    def right_pile(self):
        """From what the board shows, as a player finds it."""
        hand, twelve = self.read("""[
            board.shadowRoot.querySelector("[data-hand]").getAttribute("aria-label"),
            [...board.shadowRoot.querySelectorAll("[data-label]")]
                .find((mark) => mark.textContent.includes("12")).dataset.label,
        ]""")
        return pile_for(re.match(r"In hand: (\w+)", hand)[1], int(twelve))

    def violations(self):
        self.wait_for_answers()
        self.end_animations()
        return violations(self.page)

    # Time, motion and the connection.

    def skip(self, seconds=MOMENT):
        """Move the page's clock on, in no real time."""
        self.run(f"probe.skip({1000 * seconds})")

    def hold_clock(self):
        """From now on only `skip` moves it, and a board sends no message just to count time."""
        self.run("probe.holdClock()")

    def end_animations(self):
        self.run("for (const each of board.shadowRoot.getAnimations()) each.finish()")

    def hold_animations(self, at=0):
        """Stop those of each later change, at so many milliseconds in."""
        self.run(f"probe.holdAnimationsAt = {at}")

    def slow_down(self, milliseconds):
        """Delay each message and each reply."""
        self.run(f"probe.delay = {milliseconds}")

    def hold_replies(self):
        self.until("!probe.unanswered && (probe.gate = Promise.withResolvers())")

    def release_replies(self):
        self.run("probe.gate?.resolve(); probe.gate = null")

    @contextlib.contextmanager
    def telling_the_server(self):
        """The block makes the board send a message. Wait until that is answered."""
        self.wait_for_answers()
        count = self.read("probe.sent.length")
        yield
        self.until(f"probe.sent.length > {count} && !probe.unanswered")

    # Short cuts to the state that a test starts from.

    def deal(self, seed, level=1, variant="classic", winnable=False):
        """Have the board ask for what the form would, and leave the focus on it."""
        options = {"level": level, "variant": variant, "practice": False, "winnable": winnable}
        fields = json.dumps({"seed": str(seed), "options": options, "standard": True})
        self.until("!probe.unanswered && board.actions.includes('deal')")
        self.run(f"""probe.nextDeal = {fields};
            board.shadowRoot.getElementById("root").focus({{ preventScroll: true }});
            board.act("deal");""")
        self.until("!probe.nextDeal && !probe.unanswered && probe.shows(board, '', { score: 0 })")

    def fast_forward(self, piles):
        """Pick these piles, or so many right ones, without drawing each move."""
        piles = [None] * piles if isinstance(piles, int) else [int(pile) for pile in piles]
        self.until("!probe.unanswered && board.view")
        pick = f"(piles) => probe.pickUnseen(probe.board({self.number}), piles)"
        view = self.page.evaluate(pick, piles)
        self.run("board.refresh()")
        self.until(f"!probe.unanswered && board.view.event_count === {view['event_count']}")

    def finish_round(self):
        """Place the cards that are left of a round that can be won. Only the last is by a key."""
        self.fast_forward(self.read("board.view.cards - board.view.placed") - 1)
        self.type([self.read("probe.rightPile(board.view)")])
        self.until("board.view.phase === 'won'")

    # Playing.

    def button(self, action):
        """The one in the open dialog, or else beside the board."""
        place = ":is(#dialog[open], #game:not([inert]))"
        return self[f'{place} [data-action="{action}"]'].filter(visible=True).first

    def take_a_moment(self):
        """So that the board is up to date, and the next press is not taken for a double one."""
        self.until(f"!probe.unanswered && (probe.skip({1000 * MOMENT}), true)")

    def press(self, *actions):
        for action in actions:
            self.take_a_moment()
            self.button(action).click()

    def deal_by_form(self, seed, level=1, variant="classic", button="deal", score=0):
        self.press("menu", "new_game")
        self.take_a_moment()
        self[f'[name=level][value="{level}"]'].check()
        self[f'[name=variant][value="{variant}"]'].check()
        self["[name=winnable]"].uncheck()
        self["[name=seed]"].fill(str(seed))
        with self.telling_the_server():
            self.press(button)
        self.sees(score=score)

    def act(self, action):
        self.run(f"board.act('{action}')")

    def reload(self):
        self.wait_for_answers()
        self.page.reload()
        return self.ready()

    def drag(self, start, end, button="left"):
        """Leave the button down."""
        self.skip()
        self.page.mouse.move(*start)
        self.page.mouse.down(button=button)
        self.page.mouse.move(*end, steps=3)

    def type(self, piles):
        """After a moment, press their keys without waiting for anything."""
        self.skip()
        for pile in piles:
            self.page.keyboard.press(KEYS[pile])

    def click(self, *piles):
        """After a moment, click them without waiting for anything."""
        spots = self.places()
        self.skip()
        for pile in piles:
            self.page.mouse.click(*spots[pile])

    def play(self, *scores):
        """Place a card by its key for each score that should follow."""
        for score in scores:
            self.wait_for_answers()
            self.type([self.right_pile()])
            self.sees(score=score)


class Fingers:
    """Real touches, in Chromium. Each finger has a number, and stays down until it is lifted."""

    def __init__(self, page):
        self.screen, self.spots = page.context.new_cdp_session(page), {}

    def down(self, spot, finger=0, **more):
        self.spots[finger] = spot
        self.send("touchStart", self.spots, **more)

    def slide(self, spot, finger=0, steps=4):
        (x, y), (to_x, to_y) = self.spots[finger], spot
        for step in range(1, steps + 1):
            self.spots[finger] = x + (to_x - x) * step / steps, y + (to_y - y) * step / steps
            self.send("touchMove", self.spots)

    def up(self, finger=0, **more):
        self.send("touchEnd", {finger: self.spots.pop(finger)}, **more)

    def tap(self, spot, **more):
        self.down(spot, **more)
        self.up(**more)

    def send(self, kind, spots, **more):
        points = [{"id": finger, "x": x, "y": y} for finger, (x, y) in spots.items()]
        self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, **more})
