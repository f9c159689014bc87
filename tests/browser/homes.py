"""The board's homes, each started as its guide says."""

import contextlib
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from http.client import HTTPConnection
from urllib.parse import urlencode

from ..helpers import DATA, ROOT
from ..postgres import free_port
from ..servers import serve
from .player import Player

# For `Hosted`: a page that the board fills, and in which axe finds no fault.
WHOLE_PAGE = """<html lang="en-GB"><title>Clock</title>
    <meta name="viewport" content="width=device-width"><body style="margin: 0">
    <main><h1 style="position: absolute; opacity: 0">Clock</h1>
    <clock-solitaire src="SRC" style="height: 100dvh"></clock-solitaire></main>"""


class Home:
    """A program that listens on a port of this machine."""

    path = ""

    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/"

    def start(self):
        places = ("CONFIG_DIR", "DATA_DIR", "RUNTIME_DIR")
        env = {f"JUPYTER_{name}": self.folder / name for name in places}
        self.process = serve(
            self.port, *self.arguments(), **env, LEAGUE_DATABASE=self.folder / "db"
        )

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


class Upgraded(Server):
    """A server whose database release 1.1 wrote."""

    def arguments(self):
        path = shutil.copy(DATA / "web-1.1.sqlite3", self.folder / "games.sqlite3")
        with contextlib.closing(sqlite3.connect(path)) as db, db:
            db.execute("UPDATE changes SET latest = ?", [time.time()])
        return super().arguments()


class Hosted(Home):
    def arguments(self):
        return ["uvicorn", "tests.browser.site:app", "--port", self.port]

    def address_of(self, markup, site="plain", headers=None):
        """That of a host's page with this markup. Its board is at SRC."""
        script = '<script type="module" src="/board.js"></script>'
        body = f"<!doctype html>{markup.replace('SRC', f'/play/{site}')}{script}"
        query = urlencode({"body": body, "headers": json.dumps(headers or {})})
        return f"{self.url}page?{query}"

    def show(self, page, *what):
        page.goto(self.address_of(*what))
        return Player(page)

    def let_pass(self, seconds):
        """Move the clock of the sites "timed", "daily" and "ladder"."""
        with contextlib.closing(HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request("POST", f"/pass/{seconds}")
            assert connection.getresponse().status == 200


class CardApp(Home):
    def arguments(self):
        return ["examples.card_app", "--port", self.port]


class League(Home):
    def arguments(self):
        env = os.environ | {"LEAGUE_DATABASE": str(self.folder / "db")}
        command = [sys.executable, "-m", "examples.league", "migrate", "--run-syncdb"]
        subprocess.run(command, cwd=ROOT, env=env, check=True)
        return ["examples.league", "runserver", self.port, "--noreload"]


class Smallest(Home):
    def start(self):
        """It keeps its players in the folder that it is started in."""
        arguments = "uvicorn", "examples.web.smallest:app", "--port", self.port, "--app-dir", ROOT
        self.process = serve(self.port, *arguments, cwd=self.folder)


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
        page.wait_for_function(f"{kernel}?.status === 'idle'", polling=100, timeout=300_000)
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
