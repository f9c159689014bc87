"""The web example's workers on a real PostgreSQL, while they and the database are killed."""

import contextlib
import http.client
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from ..postgres import PG_CTL, free_port, postgres_and_its_crash
from ..servers import serve
from ..web.client import Tab, reason

pytest.importorskip("fastapi")
pytest.importorskip("sqlalchemy")


class Worker:
    def __init__(self, url):
        self.url, self.port = url, free_port()
        self.start()

    def start(self):
        arguments = "uvicorn", "--factory", "examples.web.app:create_app", "--port", self.port
        self.process = serve(self.port, *arguments, CLOCK_DATABASE=self.url)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def handle(self, message):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, 60)) as wire:
            wire.request("POST", "/api/board", json.dumps(message))
            response = wire.getresponse()
            if response.status != 200:
                raise OSError(response.status)
            return json.load(response)


class Visitor:
    """Plays on each worker in turn, and sends a message again until it is answered."""

    def __init__(self, workers):
        self.tab, self.moves = Tab(*workers), 0
        self.scores = {}  # The last score that was answered, by game.

    def send(self, kind, **fields):
        deadline = time.monotonic() + 90
        while True:
            try:
                return self.tab.send(kind, **fields)
            except (OSError, http.client.HTTPException):
                assert time.monotonic() < deadline
                time.sleep(0.05)

    def play_until(self, stop):
        while not stop.is_set():
            if "pick" not in self.tab.state.get("actions", ()):
                self.send("deal", seed=61)
            before = self.tab.state["view"]["score"]
            reply = self.send("pick", position=self.tab.right_pile())
            # It is stale if it was stored, and only its answer was lost.
            assert reason(reply) in (None, "stale")
            assert reply["view"]["score"] == before + 1
            self.scores[reply["game"]] = before + 1
            self.moves += 1
            time.sleep(0.02)


@pytest.mark.skipif(not PG_CTL, reason="this needs PostgreSQL's server")
@pytest.mark.timeout(300)
def test_two_workers_lose_no_answered_move_through_kills_and_a_crash_of_the_database():
    with contextlib.ExitStack() as stack:
        url, crash = stack.enter_context(postgres_and_its_crash())
        workers = []
        for _ in range(2):
            workers.append(Worker(url))
            stack.callback(workers[-1].kill)
        visitors, stop = [Visitor(workers) for _ in range(3)], threading.Event()
        pool = stack.enter_context(ThreadPoolExecutor(len(visitors)))
        stack.callback(stop.set)
        playing = [pool.submit(each.play_until, stop) for each in visitors]

        def let_everyone_move():
            goals = [each.moves + 4 for each in visitors]
            for visitor, future, goal in zip(visitors, playing, goals, strict=True):
                while visitor.moves < goal:
                    assert not future.done(), future.result()
                    time.sleep(0.02)

        for worker in workers:
            let_everyone_move()
            worker.kill()
            let_everyone_move()
            worker.start()
        crash()
        let_everyone_move()
        stop.set()
        for visitor, future in zip(visitors, playing, strict=True):
            future.result()
            game = visitor.tab.state["game"]
            for worker in workers:
                reply = worker.handle({"type": "look", "game": game})
                assert reply["view"]["score"] == visitor.scores[game]
