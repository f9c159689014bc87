"""The board's three homes, each started as its guide says, and a player to use them."""

import json
import os
import re
import socket
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

import clock_solitaire as cs

from ..helpers import ROOT, of_kind, pile_for


class Home:
    """A program that listens on a port of this machine."""

    path = ""

    def __init__(self, folder):
        self.folder = folder
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/"

    def start(self):
        command = [sys.executable, "-m", *map(str, self.arguments())]
        places = ("CONFIG_DIR", "DATA_DIR", "RUNTIME_DIR")
        env = os.environ | {f"JUPYTER_{name}": str(self.folder / name) for name in places}
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(command, cwd=ROOT, env=env, **quiet)
        for _ in range(600):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.1)
        pytest.fail(f"{command} did not start")

    def stop(self):
        self.process.terminate()
        self.process.wait(60)

    def visit(self, page):
        page.goto(self.url + self.path)
        return Player(page).ready()


class Server(Home):
    def arguments(self):
        return ["examples.web", "--port", self.port, "--database", self.folder / "games.sqlite3"]

    def stop(self):
        self.process.kill()
        self.process.wait(60)


class Smallest(Home):
    def arguments(self):
        return ["uvicorn", "examples.web.smallest:app", "--port", self.port]


class Static(Home):
    path = "site/"  # A host may put it in any folder.

    def arguments(self):
        build = [sys.executable, "-m", "examples.static", self.folder / "site"]
        subprocess.run(build, cwd=ROOT, check=True, timeout=600)
        return ["http.server", self.port, "--bind", "127.0.0.1", "--directory", self.folder]


class Notebook(Home):
    path = "doc/tree/play.ipynb?token=test"
    CELLS = (
        "import clock_solitaire as cs\nfrom clock_solitaire.notebook import Board\n"
        "board = Board(cs.deal(61))\nboard",
        "print('seen', board.game)",
        "board.game = cs.finish(cs.deal(0))",
    )

    def arguments(self):
        cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
        kernel = {"name": "python3", "display_name": "Python 3"}
        cells = [cell | {"source": source} for source in self.CELLS]
        book = {
            "cells": cells,
            "metadata": {"kernelspec": kernel},
            "nbformat": 4,
            "nbformat_minor": 4,
        }
        (self.folder / "play.ipynb").write_text(json.dumps(book))
        return [
            *(
                "jupyterlab",
                "--no-browser",
                "--allow-root",
                f"--port={self.port}",
                "--ip=127.0.0.1",
            ),
            f"--ServerApp.root_dir={self.folder}",
            "--IdentityProvider.token=test",
            "--LabApp.expose_app_in_browser=True",
            f"--LabApp.workspaces_dir={self.folder / 'workspaces'}",
            "--LabApp.extension_manager=readonly",
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ]

    def visit(self, page):
        page.goto(self.url + self.path)
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        page.wait_for_function(f"{kernel}?.status === 'idle'", timeout=120_000)
        page.add_style_tag(content=".Toastify { display: none }")
        self.run_cell(page, 0)
        return Player(page).ready()

    def run_cell(self, page, number):
        page.evaluate(
            """async (number) => {
                jupyterapp.shell.currentWidget.content.activeCellIndex = number;
                await jupyterapp.commands.execute("notebook:run-cell");
            }""",
            number,
        )


def right_piles(seed, rules):
    return [event.position.value for event in of_kind(cs.Placed, cs.finish(cs.deal(seed, rules)))]


class Player:
    """Uses one board, knowing only what it shows."""

    def __init__(self, page, number=0):
        self.page, self.board = page, page.locator("clock-solitaire").nth(number)

    def __getitem__(self, selector):
        return self.board.locator(selector)

    def ready(self):
        expect(self["#main"]).not_to_be_empty(timeout=90_000)
        return self

    def button(self, name):
        return self.board.get_by_role("button", name=name, exact=True).first

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def deal(self, seed, level=1, variant="classic", winnable=False, button="Deal"):
        self["#new"].click()
        self["[name=level]"].select_option(str(level))
        self["[name=variant]"].select_option(variant)
        self["[name=winnable]"].set_checked(winnable)
        self["[name=seed]"].fill(str(seed))
        self["#drawing"].evaluate("drawing => drawing.replaceChildren()")
        self.press(button)
        self.sees(score=0)

    def middle(self, selector):
        box = self[selector].bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, *piles, gap=0):
        """Click without waiting for anything but the gap."""
        spots = {pile: self.middle(f'[data-pile="{pile}"]') for pile in set(piles)}
        for pile in piles:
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
                const send = (board.quickly ??= board.send);
                const wait = (value) => new Promise((wake) => setTimeout(wake, delay, value));
                board.send = (message) => wait(message).then(send).then(wait);
            }""",
            milliseconds,
        )

    def violations(self):
        self.page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
        # JupyterLab's own page is not ours to answer for.
        found = self.board.evaluate("board => axe.run(window.jupyterapp ? board : document)")
        return [(each["id"], each["nodes"][0]["html"]) for each in found["violations"]]
