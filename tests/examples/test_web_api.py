import datetime
import hmac
import json
import mimetypes
import random
import re
import shutil
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import clock_solitaire as cs
from clock_solitaire import stores, ui, web
from clock_solitaire.session import Session

from ..helpers import DATA
from ..web.client import reason

pytest.importorskip("fastapi")

from fastapi import FastAPI
from fastapi.testclient import TestClient

from examples.web import smallest
from examples.web.app import create_app


@pytest.fixture
def database(tmp_path):
    return tmp_path / "games.sqlite3"


@pytest.fixture
def client(database):
    with TestClient(create_app(database)) as client:
        yield client


def server_on(database):
    return web.Games(store=stores.SQLite(database))


def stored(database, reply):
    """The game as a server that had just started would find it."""
    with server_on(database).open(reply["id"]) as session:
        return session.game


def query(database, statement, *values):
    with closing(sqlite3.connect(database)) as db, db:
        return db.execute(statement, values).fetchall()


def send(client, reply, kind, **fields):
    message = {"type": kind, "game": reply["game"], "seen": reply.get("seen"), **fields}
    return client.post("/api/board", json=message).json()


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
    recent = [server_on(database).daily_seed(today - datetime.timedelta(n)) for n in (0, 1)]
    assert (recent.count(first.seed), first.rules.winnable) == (1, True)
    assert server_on(tmp_path / "elsewhere").daily_seed(today) not in recent


def test_a_pause_stops_the_time_shows_no_card_and_takes_no_move(client):
    start = time.time()
    reply = client.post("/api/games", json={}).json()
    url = f"/api/games/{reply['id']}"
    time.sleep(0.2)
    paused = {"id": reply["id"], "paused": True}
    assert client.post(f"{url}/pause").json() == client.get(url).json() == paused
    assert pick(client, reply, 1).json() == {"detail": "the game is paused: resume it first"}
    time.sleep(1)
    played = client.post(f"{url}/resume").json()["view"]["elapsed_us"] / 10**6
    assert 0.2 <= played < time.time() - start - 1


@pytest.mark.parametrize(
    ("path", "body", "status", "fact"),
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
def test_a_bad_request_gets_a_reason(client, path, body, status, fact):
    game_id = client.post("/api/games", json={}).json()["id"]
    response = client.post(
        "/api/games" + path.replace("ID", game_id),
        content=body,
        headers={"content-type": "application/json"},
    )
    assert response.status_code == status
    assert fact in response.json()["detail"]


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_answered_is_already_stored(client, database, seed):
    chance, store = random.Random(seed), server_on(database)
    deal = {"type": "deal", "seed": "0", "options": {"level": 3, "variant": "watch"}}
    reply = client.post("/api/board", json=deal).json()
    others = ["undo", "redo", "hint", "pause", "resume", "resume", "next_round", "look"]
    for number in range(110):
        with store.open(reply["game"]) as session:
            game = session.game
        kind = "restart" if number == 20 else chance.choice(["pick"] * 20 + others)
        right = cs.hint(game).value if not game.phase.ended else 0
        reply = send(client, reply, kind, position=chance.choice([right] * 9 + [5]))
        restarted = server_on(database).handle({"type": "look", "game": reply["game"]})
        for field in ("seen", "paused", "actions"):
            assert restarted[field] == reply[field]


def test_a_move_after_time_away_is_stored_no_earlier_than_the_save(client, database):
    reply = client.post("/api/board", json={"type": "deal", "seed": "61"}).json()
    reply = send(client, send(client, reply, "pick", position=11), "pick", position=4, away=True)
    assert stored(database, {"id": reply["game"]}).score == 2


def test_a_move_that_cannot_be_stored_is_not_kept(client, database):
    reply = client.post("/api/board", json={"type": "deal", "seed": "61"}).json()
    query(
        database,
        "CREATE TRIGGER a BEFORE UPDATE ON clock_solitaire BEGIN SELECT RAISE(FAIL, 'full'); END",
    )
    with pytest.raises(OSError, match="full"):
        send(client, reply, "pick", position=11)
    assert send(client, reply, "look")["view"]["score"] == 0


@pytest.mark.parametrize("key", ["game/%", "page/%"])
def test_a_damaged_row_gets_a_clear_error(client, database, key):
    reply = client.post("/api/board", json={"type": "open"}).json()
    query(database, "UPDATE clock_solitaire SET value = '{' WHERE key LIKE ?", key)
    assert send(client, reply, "look")["refusal"]["reason"] == "damaged_game"
    assert "is damaged" in client.get(f"/api/games/{reply['game']}").json()["detail"]


def test_a_player_is_cleared_ninety_days_after_their_last_change(client, database):
    replies = []
    for days in (2, 89):
        replies.append(client.post("/api/board", json={"type": "open"}).json())
        query(database, "UPDATE clock_solitaire SET changed = changed - ?", days * 86400)
    create_app(database)
    assert [reason(send(client, each, "look")) for each in replies] == ["unknown_game", None]


def test_the_days_seed_is_not_told_for_a_game_from_the_other_routes(client):
    reply = {"game": client.post("/api/games", json={"daily": True}).json()["id"]}
    lost = send(client, send(client, reply, "look"), "give_up")
    assert (lost["view"]["loss"], reason(send(client, lost, "seed"))) == ("resigned", "not_now")


@pytest.fixture
def returning(database):
    """A database and a browser's storage that release 1.1 wrote. Never edit them."""
    shutil.copy(DATA / "web-1.1.sqlite3", database)
    query(database, "UPDATE changes SET latest = ?", time.time())
    storage = json.loads((DATA / "web-1.1-storage.json").read_text())
    return [each["id"] for each in json.loads(storage["game:earlier"])]


def test_a_visitor_from_release_1_1_finds_their_games(database, returning):
    with TestClient(create_app(database)) as client:
        opened = send(client, {"game": returning[0]}, "open", earlier=returning, latest=True)
        assert (opened["view"]["score"], opened["view"]["elapsed_us"] < 10**6) == (3, True)
        rows = send(client, opened, "record")["record"]["earlier"]
        assert [(row["title"], ui.ENGLISH["label.helped"] in row["details"]) for row in rows] == [
            ("Level 2, Classic: round 1, score 1", True),
            ("Level 1, Classic: round 1, score 7", False),
        ]
        again = send(client, {"game": returning[0]}, "open", earlier=returning, latest=True)
        assert send(client, again, "record")["record"]["earlier"] == rows
        assert client.get(f"/api/games/{returning[2]}").json()["paused"]
        assert client.post(f"/api/games/{returning[2]}/resume").json()["view"]["score"] == 7
    assert query(database, "SELECT * FROM games") == []


@pytest.mark.parametrize("imported_by", ["release 1.3", "this release"])
def test_earlier_games_join_a_game_that_was_imported_without_them(database, returning, imported_by):
    if imported_by == "release 1.3":  # It was sent one "look" at the game. Never edit the file.
        shutil.copy(DATA / "release-1.3" / "web-from-1.1.sqlite3", database)
        query(database, "UPDATE changes SET latest = ?", time.time())
        query(database, "UPDATE clock_solitaire SET changed = ?", int(time.time()))
    with TestClient(create_app(database)) as client:
        send(client, {"game": returning[0]}, "look")
        for _ in range(2):
            opened = send(client, {"game": returning[0]}, "open", earlier=returning, latest=True)
            rows = send(client, opened, "record")["record"]["earlier"]
            assert opened["view"]["score"] == 3
            assert [row["title"] for row in rows] == [
                "Level 2, Classic: round 1, score 1",
                "Level 1, Classic: round 1, score 7",
            ]


def test_old_games_keep_their_daily_key_are_cleared_when_idle_and_are_left_if_damaged(
    database, returning
):
    query(database, "UPDATE changes SET latest = 0 WHERE game = ?", returning[0])
    query(database, "UPDATE games SET save = '{' WHERE id = ?", returning[1])
    ((key,),) = query(database, "SELECT value FROM keys")
    with TestClient(create_app(database)) as client:
        reasons = [reason(send(client, {"game": each}, "look")) for each in returning]
        assert "is damaged" in client.get(f"/api/games/{returning[1]}").json()["detail"]
        daily = stored(database, client.post("/api/games", json={"daily": True}).json())
    assert reasons == ["unknown_game", "damaged_game", None]
    assert query(database, "SELECT save FROM games") == [("{",)]
    today = datetime.datetime.now(datetime.UTC).date().isoformat()
    assert daily.seed == hmac.new(key, today.encode(), "sha256").hexdigest()


def test_it_runs_on_postgresql(postgres_url):
    with TestClient(create_app(postgres_url)) as one, TestClient(create_app(postgres_url)) as two:
        reply = one.post("/api/board", json={"type": "deal", "seed": "61"}).json()
        assert (
            send(one, send(two, reply, "pick", position=11), "pick", position=4)["view"]["score"]
            == 2
        )


@pytest.mark.parametrize(
    ("body", "why"), [(b" " * 20_000_000, "too_large"), (b"[NaN]", "malformed")], ids=range(2)
)
def test_the_smallest_site_refuses_junk(body, why):
    assert reason(TestClient(smallest.app).post("/play", content=body).json()) == why


def test_a_database_from_release_1_0_opens_with_its_games(database):
    """Never edit this file: users hold ones like it."""
    shutil.copy(DATA / "web-1.0.sqlite3", database)
    games = query(database, "SELECT id, running_since IS NULL FROM games")
    with TestClient(create_app(database)) as client:
        for game_id, paused in games:
            assert client.get(f"/api/games/{game_id}").json()["paused"] == paused
            reply = send(client, {"game": game_id}, "resume")
            assert reply["view"]["elapsed_us"] < 60 * 10**6
            assert send(client, reply, "pick", position=3)["view"]["score"] == 2
    assert len(games) == 2


def test_scripts_have_their_type_whatever_the_system_says(database, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_: ("text/plain", None))
    with TestClient(create_app(database)) as client:
        assert client.get("/board.js").headers["content-type"].startswith("text/javascript")


@pytest.mark.parametrize(
    "body", [b"{", b"[" * 4000, b"\xff", b'{"type": "look", "game": "\\ud800"}'], ids=range(4)
)
def test_a_bad_message_gets_a_reason(client, body):
    assert client.post("/api/board", content=body).json()["refusal"]["reason"] == "malformed"


def test_more_requests_than_threads_can_open_one_game_inside_their_endpoint(database):
    games, app = server_on(database), FastAPI()

    @app.post("/{game_id}")
    def slip(game_id: str):
        with games.open(game_id) as session:
            session.pick(cs.Position(1))

    game_id = games.add(Session(cs.deal(61)))
    with TestClient(app) as client, ThreadPoolExecutor(51) as pool:
        assert set(pool.map(lambda _: client.post(f"/{game_id}").status_code, range(51))) == {200}
    assert stored(database, {"id": game_id}).score == -5 * 51


def test_a_reply_takes_a_few_kilobytes_on_the_wire(client, monkeypatch):
    monkeypatch.setattr(smallest, "games", web.Games())
    for site, path in [(client, "/api/board"), (TestClient(smallest.app), "/play")]:
        response = site.post(path, json={"type": "deal", "seed": 61})
        assert response.num_bytes_downloaded < 4000 < len(response.content)
