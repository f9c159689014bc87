"""Moves a second through the example server, beside a route that does nothing."""

import http.client
import json
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from examples.web.app import create_app

from ..postgres import free_port, postgres
from ..servers import serve
from ..web.client import Tab

PLAYERS, MOVES, WORKERS, REPEATS = 50, 40, 2, 7


def app():
    made = create_app()
    made.post("/nothing")(lambda: {})
    return made


class Connection:
    def __init__(self, port):
        self.http = http.client.HTTPConnection("127.0.0.1", port, timeout=120)

    def handle(self, message, path="/api/board"):
        self.http.request("POST", path, json.dumps(message).encode())
        return json.loads(self.http.getresponse().read())


def per_second(work, tabs):
    for tab in tabs:
        tab.servers[0].http.close()  # The server drops a connection that has been idle.
    start = time.perf_counter()
    with ThreadPoolExecutor(PLAYERS) as pool:
        list(pool.map(work, tabs))
    return PLAYERS * MOVES / (time.perf_counter() - start)


def measure(database):
    """Pairs of rates, taken in turn: of moves, and of empty requests."""
    port = free_port()
    options = ["--factory", "--port", port, "--workers", WORKERS, "--log-level", "error"]
    server = serve(port, "uvicorn", f"{__name__}:app", *options, CLOCK_DATABASE=database)
    try:
        return [_both_rates(port) for _ in range(REPEATS)]
    finally:
        server.terminate()
        server.wait()


def _both_rates(port):
    tabs = [Tab(Connection(port)) for _ in range(PLAYERS)]
    for tab in tabs:
        tab.send("deal", options={"level": 3, "winnable": True})
    return per_second(lambda tab: tab.play(MOVES), tabs), per_second(
        lambda tab: [tab.servers[0].handle({}, "/nothing") for _ in range(MOVES)], tabs
    )


def on_sqlite():
    with tempfile.TemporaryDirectory() as folder:
        return measure(Path(folder, "games"))


def on_postgresql():
    with postgres() as url:
        return measure(url)
