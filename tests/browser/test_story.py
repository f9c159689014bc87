"""One story is played in the terminal, on the desktop and in a browser."""

import io
import sys

import pytest

import clock_solitaire as cs
from clock_solitaire import analysis, ui
from clock_solitaire._cli import main
from clock_solitaire.profile import Profile

from ..helpers import tries_missing_sevens, tries_to_win
from .story import SEEDS, summary

pytest.importorskip("playwright.sync_api")

from ..examples.test_desktop import User
from .homes import WHOLE_PAGE, Hosted


class Terminal:
    """Each step starts the program anew."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.monkeypatch, self.typed = folder, monkeypatch, []

    def run(self, *options):
        self.monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{x}\n" for x in self.typed)))
        self.typed = []
        assert main(["--data", str(self.folder), *options]) == 0

    def start(self):
        self.run()

    come_back = start

    def choose_level_2(self):
        self.run("--level", "2")

    def play(self, *rounds):
        for piles in rounds:
            self.typed += [*piles, ""]
        self.typed.pop()
        self.run()

    def take_the_drill(self):
        self.typed = ["v", "d"]
        self.run()

    def summary(self):
        return summary(Profile(self.folder))


class Desktop:
    def __init__(self, folder):
        self.folder, self.user = folder, User(folder)

    def start(self):
        self.user.press("New game")

    def choose_level_2(self):
        self.user.press("Menu", "2", "New game")

    def play(self, *rounds):
        for number, piles in enumerate(rounds):
            if number:
                self.user.press("Next round")
            for pile in piles:
                self.user.pick(cs.Position(pile))

    def take_the_drill(self):
        self.user.press("Review", "Practise this")

    def come_back(self):
        self.user.quit()
        self.user = User(self.folder)
        self.user.press("New game")

    def summary(self):
        return summary(Profile(self.folder))


class Browser:
    def __init__(self, home, page):
        self.home, self.page = home, page

    def start(self):
        self.player = self.home.show(self.page, WHOLE_PAGE, "story").ready()

    def choose_level_2(self):
        self.player.deal_by_form("", level=2)

    def play(self, *rounds):
        for number, piles in enumerate(rounds):
            if number:
                self.player.press("next_round")
                self.player.until("board.view.phase === 'place'")
            self.player.fast_forward(piles)

    def take_the_drill(self):
        self.player.press("review", "drill")
        self.player.sees(score=0)

    def come_back(self):
        self.player.reload().press("way_back")
        self.player.sees(score=0)

    def summary(self):
        self.player.wait_for_answers()
        return self.page.request.get(f"{self.home.url}story").json()


def rounds_of(game):
    while True:
        yield tries_to_win(game)
        if (game := cs.finish(game)).over:
            return
        game = cs.next_round(game)


@pytest.mark.parametrize("kind", [Hosted])
def test_every_front_end_has_the_same_rules_and_record_at_each_step(
    home, context, tmp_path, monkeypatch
):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    terminal = Terminal(tmp_path / "terminal", monkeypatch)
    others = [Desktop(tmp_path / "desktop"), Browser(home, context.new_page())]

    def step(name, *arguments, seed=""):
        monkeypatch.setattr(cs, "new_seed", lambda: SEEDS.get(seed, ""))
        for each in (terminal, *others):
            getattr(each, name)(*arguments)
        assert [each.summary() for each in others] == [terminal.summary()] * 2
        session = Profile(terminal.folder).session
        return session and session.game

    first = step("start", seed="open")
    assert (first.rules, analysis.solve(cs.deal(first.seed)).won) == (cs.Rules(), True)
    step("play", tries_to_win(first)[:3])
    second = step("choose_level_2", seed="level")
    step("play", tries_missing_sevens(second))
    drill = step("take_the_drill", seed="drill")
    assert ui.describe(drill.rules) == "Drill: 7 o'clock"
    assert step("play", *rounds_of(drill)) is None
    last = step("come_back", seed="deal")
    assert (last.rules, last.seed) == (cs.Rules.level(2), SEEDS["deal"])
    assert [row[1:3] for row in terminal.summary()["results"]] == [[3, False], [32, True]]
