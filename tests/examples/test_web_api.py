import datetime
import re
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import clock_solitaire as cs
from clock_solitaire import ui

pytest.importorskip("fastapi")

from fastapi.testclient import TestClient

from examples.web.app import create_app
from examples.web.store import Store


@pytest.fixture
def database(tmp_path):
    return tmp_path / "games.sqlite3"


@pytest.fixture
def client(database):
    with TestClient(create_app(database)) as client:
        yield client


def stored(database, reply):
    with closing(sqlite3.connect(database)) as db:
        (save,) = db.execute("SELECT save FROM games WHERE id = ?", [reply["id"]]).fetchone()
    return cs.loads(save)


def pick(client, reply, position):
    body = {"position": position, "event_count": reply["view"]["event_count"]}
    return client.post(f"/api/games/{reply['id']}/pick", json=body)


@pytest.mark.parametrize("variant", ["classic", "watch", "relaxed"])
def test_no_response_holds_the_seed_or_a_face_down_card(client, database, variant, monkeypatch):
    monkeypatch.setattr(cs, "new_seed", lambda: "swordfish")
    response = client.post("/api/games", json={"level": 3, "variant": variant})
    for _ in range(54):
        reply = response.json()
        game, url = stored(database, reply), f"/api/games/{reply['id']}"
        others = client.get(url), client.post(f"{url}/next-round", json={"event_count": 0})
        sent = "".join(each.text + str(each.headers) for each in (response, *others))
        assert "swordfish" not in sent
        for card in (card for pile in cs.peek(game).values() for card in pile):
            assert not re.search(rf"\b{card}\b|{ui.describe(card)}", sent)
        if game.phase.ended:
            break
        assert ui.describe(cs.view(game).card or cs.Position.CENTER) in sent
        response = pick(client, reply, cs.hint(game).value)
    assert game.phase.ended


def test_of_many_equal_clicks_only_one_counts(client, database):
    reply = client.post("/api/games", json={}).json()
    wrong = (cs.hint(stored(database, reply)).value + 1) % 13
    with ThreadPoolExecutor(6) as pool:
        statuses = pool.map(lambda _: pick(client, reply, wrong).status_code, range(6))
    assert sorted(statuses) == [200, 409, 409, 409, 409, 409]
    assert stored(database, reply).score == -5


def test_the_deal_of_the_day_is_shared_secret_and_survives_a_restart(client, database, tmp_path):
    first = stored(database, client.post("/api/games", json={"daily": True}).json())
    today = datetime.datetime.now(datetime.UTC).date()
    recent = [Store(database).daily_seed(today - datetime.timedelta(n)) for n in (0, 1)]
    assert recent.count(first.seed) == 1
    assert Store(tmp_path / "elsewhere").daily_seed(today) not in recent


def test_a_pause_stops_the_time_shows_no_card_and_takes_no_move(client, monkeypatch):
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    reply = client.post("/api/games", json={}).json()
    url = f"/api/games/{reply['id']}"
    now[0] += 5
    paused = {"id": reply["id"], "paused": True}
    assert client.post(f"{url}/pause").json() == client.get(url).json() == paused
    assert pick(client, reply, 1).json() == {"detail": "the game is paused: resume it first"}
    now[0] += 100
    assert client.post(f"{url}/resume").json()["view"]["elapsed_us"] // 10**6 == 5


@pytest.mark.parametrize(
    ("path", "body", "status", "reason"),
    [
        ("", '{"level": 4}', 422, "level"),
        ("", '{"level": true}', 422, "level"),
        ("", '{"level": NaN}', 422, "level"),
        ("", '{"seed": "61"}', 422, "seed"),
        ("", '{"\\ud800": 1}', 422, "string"),
        ("", "{", 422, "JSON"),
        ("", " " * 2000, 413, "at most 1024 bytes"),
        ("", iter([b"{}"]), 411, "length"),
        ("/ID/pick", '{"position": 13, "event_count": 2}', 422, "position"),
        ("/ID/pick", '{"position": 1}', 422, "event_count"),
        ("/ID/pick", '{"position": 1, "event_count": 1}', 409, "too late"),
        ("/ID/next-round", '{"event_count": 2}', 409, "a card is in hand"),
        ("/x' OR '1'='1/pause", "", 404, "no such game"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else None,
)
def test_a_bad_request_gets_a_reason(client, path, body, status, reason):
    game_id = client.post("/api/games", json={}).json()["id"]
    response = client.post(
        "/api/games" + path.replace("ID", game_id),
        content=body,
        headers={"content-type": "application/json"},
    )
    assert response.status_code == status
    assert reason in response.json()["detail"]
