"""The Django example, with three real workers on one database."""

import contextlib
import itertools
import re
import subprocess
import sys
import time

import pytest

from ..helpers import ROOT, midnight_in
from ..postgres import free_port
from ..servers import serve
from ..web.client import Tab, reason

httpx = pytest.importorskip("httpx2")
pytest.importorskip("django")


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path, monkeypatch):
    place = (
        tmp_path / "db" if request.param == "sqlite" else request.getfixturevalue("postgres_url")
    )
    monkeypatch.setenv("LEAGUE_DATABASE", str(place))
    manage("migrate", "--run-syncdb")


def manage(*arguments):
    subprocess.run([sys.executable, "-m", "examples.league", *arguments], cwd=ROOT, check=True)


@contextlib.contextmanager
def workers(count, zone, die_if):
    ports, offset = [free_port() for _ in range(count)], zone.utcoffset(None).total_seconds()
    with contextlib.ExitStack() as stack:
        for port in ports:
            process = serve(
                port, "tests.examples.league_worker", port, OFFSET=offset, DIE_IF=die_if
            )
            stack.callback(process.wait)
            stack.callback(process.kill)
        yield [f"http://127.0.0.1:{port}" for port in ports]


class Member:
    """Joins and logs in. Its requests go to each worker in turn, and past one that is dead."""

    def __init__(self, name, urls):
        self.client, self.urls = httpx.Client(timeout=60, trust_env=False), itertools.cycle(urls)
        password = "long enough to pass"
        self.request("GET", "/join")
        self.request(
            "POST", "/join", data={"username": name, "password1": password, "password2": password}
        )
        self.request("POST", "/login", data={"username": name, "password": password})

    def request(self, method, path, **options):
        headers = {"X-CSRFToken": self.client.cookies.get("csrftoken", "")}
        for url in itertools.islice(self.urls, 3):
            with contextlib.suppress(httpx.TransportError):
                return self.client.request(method, url + path, headers=headers, **options)
        raise AssertionError("no worker answered")

    def handle(self, message):
        return self.request("POST", "/play", json=message).json()

    def leaderboard(self):
        return re.findall(
            r"<li>(\w+): (\d+) points in ([\d.]+) s", self.request("GET", "/leaderboard").text
        )


def test_with_a_worker_killed_the_clock_is_right_and_each_ending_counts_once(database, tmp_path):
    with workers(3, midnight_in(3600), die_if := tmp_path / "die") as urls:
        members = [Member(name, urls) for name in ("ann", "bob")]
        ann, bob = map(Tab, members)
        assert ann.send("open")["rules"] == "Cup"
        ann.send("deal", daily=True)
        bob.send("deal", daily=True)
        start = time.monotonic()
        ann.play(20)
        assert (
            reason(bob.send("give_up", game=ann.state["game"], seen=ann.state["seen"]))
            == "unknown_game"
        )
        bob.play(3)
        die_if.touch()
        bob.send("give_up")
        time.sleep(1.5)
        ann.play(away=True)
        played = time.monotonic() - start
        for tab in (ann, bob):
            assert tab.send("deal", daily=True)["view"]["phase"] in ("won", "lost")
        first, second = members[0].leaderboard()
        assert (first[:2], second[:2], die_if.exists()) == (("ann", "52"), ("bob", "3"), False)
        assert float(first[2]) == pytest.approx(played, abs=1)
        members[0].client.cookies.delete("sessionid")
        assert members[0].request("POST", "/play", json={"type": "open"}).status_code == 401


def test_a_new_day_brings_a_new_deal_and_an_empty_leaderboard(database, tmp_path):
    with workers(1, midnight_in(3600), tmp_path / "never") as urls:
        member = Member("ann", urls)
    midnight = time.monotonic() + 30
    with workers(3, midnight_in(30), tmp_path / "never") as urls:
        member.urls, tab = itertools.cycle(urls), Tab(member)
        first = tab.send("deal", daily=True)
        tab.send("give_up")
        assert len(member.leaderboard()) == 1
        time.sleep(midnight + 0.1 - time.monotonic())
        assert member.leaderboard() == []
        games = {tab.send("deal", daily=True)["game"] for _ in urls}
        assert (len(games - {first["game"]}), tab.state["daily"] > first["daily"]) == (1, True)


def test_its_store_passes_the_check(database):
    code = "from examples.league.models import Store; from clock_solitaire import testing"
    manage("shell", "-c", f"{code}; testing.check_store(Store())")
