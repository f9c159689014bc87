"""Uses a board, knowing only what it shows."""

import math
import re
import time

from playwright.sync_api import expect

import clock_solitaire as cs

from ..helpers import ROOT, of_kind, pile_for


def right_piles(seed, rules):
    return [event.position.value for event in of_kind(cs.Placed, cs.finish(cs.deal(seed, rules)))]


class Player:
    """Uses one board, knowing only what it shows."""

    def __init__(self, page, number=0):
        self.page, self.board = page, page.locator("clock-solitaire").nth(number)
        self.pressed = (-99, -99), 0

    def __getitem__(self, selector):
        return self.board.locator(selector)

    def ready(self):
        self.board.wait_for(state="attached", timeout=90_000)
        expect(self["#board"]).to_have_attribute("aria-label", re.compile("."), timeout=90_000)
        return self

    def button(self, action):
        """The one in the open dialog, or else beside the board."""
        place = ":is(#dialog[open], #game:not([inert]))"
        return self[f'{place} [data-action="{action}"]'].filter(visible=True).first

    def press(self, *actions):
        for action in actions:
            button = self.button(action)
            button.scroll_into_view_if_needed()
            box = button.bounding_box()
            self.pace((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
            button.click()

    def pace(self, spot):
        """A second press on the same spot, too soon, would rightly be taken for a double tap."""
        last, when = self.pressed
        if math.dist(spot, last) < 30:
            time.sleep(max(when + 0.7 - time.monotonic(), 0))
        self.pressed = spot, time.monotonic()

    def deal(self, seed, level=1, variant="classic", winnable=False, button="deal"):
        self.press("menu", "new_game")
        time.sleep(0.5)
        self[f'[name=level][value="{level}"]'].check()
        self[f'[name=variant][value="{variant}"]'].check()
        self["[name=winnable]"].set_checked(winnable)
        self["[name=seed]"].fill(str(seed))
        self.board.evaluate("""board => {
            window.dealt = false;
            const isDeal = ({detail}) => detail.events[0]?.type === "dealt";
            board.addEventListener("clock-change", (event) => (window.dealt ||= isDeal(event)));
        }""")
        self.press(button)
        self.until("window.dealt")
        self.sees(score=0)

    def until(self, condition):
        deadline = time.monotonic() + 15
        while not self.board.evaluate(f"board => Boolean({condition})"):
            assert time.monotonic() < deadline, condition
            time.sleep(0.02)

    def wait_until_still(self):
        self.until("!board.shadowRoot.getAnimations().length")

    def act(self, action):
        self.board.evaluate("(board, action) => board.act(action)", action)

    def reload(self):
        self.page.reload()
        return self.ready()

    def drag(self, start, end, button="left"):
        """Leave the button down."""
        self.page.mouse.move(*start)
        self.page.mouse.down(button=button)
        self.page.mouse.move(*end, steps=3)

    def type(self, piles):
        for pile in piles:
            self.page.keyboard.press("c1234567890-="[pile])

    def middle(self, selector):
        box = self[selector].bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, *piles, gap=0):
        """Click without waiting for anything but the gap."""
        spots = {pile: self.middle(f'[data-pile="{pile}"]') for pile in set(piles)}
        for pile in piles:
            self.pace(spots[pile])
            self.pressed = (-99, -99), 0
            self.page.mouse.click(*spots[pile])
            time.sleep(gap)

    def right_pile(self):
        twelve = self["[data-label]"].filter(has_text="12").get_attribute("data-label")
        rank = re.match(r"In hand: (\w+)", self["[data-hand]"].get_attribute("aria-label"))[1]
        return pile_for(rank, int(twelve))

    def sees(self, text=None, **figures):
        if text:
            expect(self["#words"]).to_contain_text(text, use_inner_text=True, timeout=15_000)
        for name, value in figures.items():
            expect(self[f'[data-figure="{name}"]']).to_have_text(str(value), timeout=15_000)

    def slow_down(self, milliseconds):
        """Delay each message and each reply."""
        self.board.evaluate(
            """(board, delay) => {
                const post = async (message) => {
                    const options = { method: "POST", body: JSON.stringify(message) };
                    return (await fetch(board.getAttribute("src"), options)).json();
                };
                const send = (board.quickly ??= board.send ?? post);
                const wait = (value) => new Promise((wake) => setTimeout(wake, delay, value));
                board.send = (...sent) => wait().then(() => send(...sent)).then(wait);
            }""",
            milliseconds,
        )

    def violations(self):
        self.page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
        # JupyterLab's own page is not ours to answer for.
        found = self.board.evaluate("board => axe.run(window.jupyterapp ? board : document)")
        return [(each["id"], each["nodes"][0]["html"]) for each in found["violations"]]


class Fingers:
    """Real touches, in Chromium. Each finger has a number, and stays down until it is lifted."""

    def __init__(self, page):
        self.screen, self.spots = page.context.new_cdp_session(page), {}

    def down(self, spot, finger=0, **more):
        self.spots[finger] = spot
        self.send("touchStart", self.spots, **more)

    def slide(self, spot, finger=0, steps=4, **more):
        (x, y), (to_x, to_y) = self.spots[finger], spot
        for step in range(1, steps + 1):
            self.spots[finger] = x + (to_x - x) * step / steps, y + (to_y - y) * step / steps
            self.send("touchMove", self.spots, **more)

    def up(self, finger=0, **more):
        self.send("touchEnd", {finger: self.spots.pop(finger)}, **more)

    def tap(self, spot, finger=0):
        self.down(spot, finger)
        self.up(finger)

    def send(self, kind, spots, **more):
        points = [{"id": finger, "x": x, "y": y} for finger, (x, y) in spots.items()]
        self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, **more})
