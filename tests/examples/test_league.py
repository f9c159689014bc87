"""The Django example: in this process, and with three real workers on one database."""

import contextlib
import importlib
import itertools
import json
import os
import re
import runpy
import shutil
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from types import SimpleNamespace
from unittest import mock

import pytest

from clock_solitaire import testing

from ..helpers import DATA, ROOT, midnight_in
from ..postgres import PG_CTL, free_port, postgres
from ..servers import serve
from ..web.client import Tab, reason

httpx = pytest.importorskip("httpx2")
django = pytest.importorskip("django")
psycopg = pytest.importorskip("psycopg")
pytest.importorskip("dj_database_url")

from django import db  # noqa: E402
from django.contrib.auth import get_user_model  # noqa: E402
from django.core.exceptions import ImproperlyConfigured  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.test import Client, override_settings  # noqa: E402
from django.test.utils import CaptureQueriesContext  # noqa: E402

from ..benchmarks.league import bytes_for_a_move  # noqa: E402

PASSWORD = "long enough to pass"
NOON = datetime(2027, 7, 1, 11, tzinfo=UTC)  # In London, where it is summer.
CUP, LADDER = 0, 1
on_sqlite = pytest.mark.parametrize("place", ["sqlite"], indirect=True)
on_postgresql = pytest.mark.parametrize("place", ["postgresql"], indirect=True)


@pytest.fixture(scope="module")
def server():
    if not PG_CTL:
        pytest.skip("this needs PostgreSQL's server")
    with postgres() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
def place(request, tmp_path, monkeypatch):
    """An empty database, which LEAGUE_DATABASE names."""
    place = str(tmp_path / "db")
    if request.param == "postgresql":
        place = request.getfixturevalue("server")
        run_sql(place, "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    monkeypatch.setenv("LEAGUE_DATABASE", place)
    return place


@pytest.fixture
def database(place):
    manage("migrate", "--run-syncdb")


@pytest.fixture(scope="module")
def set_up_django():
    with mock.patch.dict(os.environ, DJANGO_SETTINGS_MODULE="examples.league.settings"):
        django.setup()
    time.tzset()  # Django has set this process's time zone, which other tests share.


@pytest.fixture
def unmigrated(set_up_django, place, monkeypatch):
    """The site in this process, on that database. Set its `now` to change the time."""
    from examples.league import games, models, store, views

    settings = db.connections.configure_settings(read_settings())
    monkeypatch.setitem(db.connections.settings, "default", settings["default"])
    db.connections["default"] = db.connections.create_connection("default")
    monkeypatch.setattr(views, "games", importlib.reload(games).games)  # With empty caches.
    site = SimpleNamespace(now=NOON, games=views.games, store=store.Store())
    site.entries, site.results = models.Entry.objects, models.Result.objects
    site.users = get_user_model().objects
    monkeypatch.setattr("django.utils.timezone.now", lambda: site.now)
    yield site
    db.connections.close_all()


@pytest.fixture
def site(unmigrated):
    call_command("migrate", verbosity=0)
    return unmigrated


def read_settings():
    return runpy.run_path(str(ROOT / "examples" / "league" / "settings.py"))["DATABASES"]


def run_sql(url, statements):
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(statements)


def rows_in(html):
    """The text of each cell of each row of the tables."""
    rows = [re.findall(r"<td.*?>(.*?)</td>", row) for row in html.split("<tr")]
    return [[re.sub("<.*?>", "", cell) for cell in row] for row in rows if row]


def at_once(*jobs):
    """Run each job in a thread of its own, and give the results."""
    start = threading.Barrier(len(jobs))

    def run(job):
        start.wait()
        try:
            return job()
        finally:
            db.connections.close_all()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


class Browser:
    """Uses the site in this process. With a name, it is logged in as that user."""

    def __init__(self, name=None):
        self.client, self.tab = Client(SERVER_NAME="localhost", enforce_csrf_checks=True), Tab(self)
        if name:
            self.user, _ = get_user_model().objects.get_or_create(username=name)
            self.client.force_login(self.user)
        self.page("/join")

    def page(self, path):
        response = self.client.get(path)
        assert response.status_code == 200
        return response.content.decode()

    def text(self, path):
        return " ".join(re.sub("<.*?>", "", self.page(path)).split())

    def post(self, path, *content):
        headers = {"X-CSRFToken": self.client.cookies["csrftoken"].value}
        return self.client.post(path, *content, headers=headers)

    def handle(self, message):
        response = self.post("/play", message, "application/json")
        assert response.status_code == 200
        return response.json()

    def join(self, name, password=PASSWORD):
        return self.post("/join", {"username": name, "password1": password, "password2": password})

    def logged_in_as(self):
        found = re.search(r'href="/results">(.*?)<', self.page("/"))
        return found and found[1]

    def play_daily(self, cards, level=CUP):
        game = self.tab.send("deal", daily=True, choice=level)["game"]
        self.tab.play(cards)
        self.tab.send("give_up")
        return game

    def leaderboard(self, level="cup", query=""):
        page = self.page(f"/leaderboard{query}")
        return rows_in(page.split(f'id="{level}"')[1].split("</section>")[0])


# Real workers.


def manage(*arguments):
    subprocess.run([sys.executable, "-m", "examples.league", *arguments], cwd=ROOT, check=True)


@contextlib.contextmanager
def workers(count, orders):
    """Their day ends in an hour. A file in the folder *orders* tells them what to do."""
    ports = [free_port() for _ in range(count)]
    offset = midnight_in(3600).utcoffset(None).total_seconds()
    with contextlib.ExitStack() as stack:
        for port in ports:
            process = serve(
                port, "tests.examples.league_worker", port, OFFSET=offset, ORDERS=orders
            )
            stack.callback(process.wait)
            stack.callback(process.kill)
        yield [f"http://127.0.0.1:{port}" for port in ports]


class Member:
    """Joins. Its requests go to each worker in turn, and past one that is dead."""

    def __init__(self, name, urls):
        self.client, self.urls = httpx.Client(timeout=60, trust_env=False), itertools.cycle(urls)
        self.request("GET", "/join")
        self.request(
            "POST", "/join", data={"username": name, "password1": PASSWORD, "password2": PASSWORD}
        )

    def request(self, method, path, **options):
        headers = {"X-CSRFToken": self.client.cookies.get("csrftoken", "")}
        for url in itertools.islice(self.urls, 3):
            with contextlib.suppress(httpx.TransportError):
                return self.client.request(method, url + path, headers=headers, **options)
        raise AssertionError("no worker answered")

    def handle(self, message):
        return self.request("POST", "/play", json=message).json()

    def leaderboard(self):
        rows = rows_in(self.request("GET", "/leaderboard").text)
        return [(name.split()[0], points, time.split()[0]) for _, name, points, time in rows]


def test_with_a_worker_killed_the_clock_is_right_and_each_ending_counts_once(database, tmp_path):
    die_if = tmp_path / "die"
    with workers(3, tmp_path) as urls:
        members = [Member(name, urls) for name in ("ann", "bob")]
        ann, bob = map(Tab, members)
        assert ann.send("open")["rules"] == "Cup"
        bob.send("deal", daily=True)
        before_the_deal = time.monotonic()
        ann.send("deal", daily=True)
        ann.play(1)
        after_the_first_card = time.monotonic()
        ann.play(19)
        assert (
            reason(bob.send("give_up", game=ann.state["game"], seen=ann.state["seen"]))
            == "unknown_game"
        )
        bob.play(3)
        die_if.touch()
        bob.send("give_up")
        time.sleep(1.5)
        ann.play(31, away=True)
        least = time.monotonic() - after_the_first_card
        ann.play(1, away=True)
        most = time.monotonic() - before_the_deal
        for tab in (ann, bob):
            assert tab.send("deal", daily=True)["view"]["phase"] in ("won", "lost")
        first, second = members[0].leaderboard()
        assert (first[:2], second[:2], die_if.exists()) == (("ann", "52"), ("bob", "3"), False)
        assert least - 0.1 <= float(first[2]) <= most + 0.1  # It is shown in tenths.
        members[0].client.cookies.delete("sessionid")
        assert members[0].request("POST", "/play", json={"type": "open"}).status_code == 401


def test_a_new_day_brings_a_new_deal_and_an_empty_leaderboard(database, tmp_path):
    with workers(3, tmp_path) as urls:
        tab = Tab(member := Member("ann", urls))
        first = tab.send("deal", daily=True)
        tab.send("give_up")
        assert len(member.leaderboard()) == 1
        (tmp_path / "skip an hour").touch()
        assert member.leaderboard() == []
        games = {tab.send("deal", daily=True)["game"] for _ in urls}
        assert (len(games - {first["game"]}), tab.state["daily"] > first["daily"]) == (1, True)


# The store.


@contextlib.contextmanager
def writes():
    """Gives a list, which afterwards holds each statement that could change the database."""
    found = []
    with CaptureQueriesContext(db.connection) as queries:
        yield found
    reads = "SELECT", "BEGIN", "COMMIT"
    found += [each["sql"] for each in queries if not each["sql"].startswith(reads)]


def test_its_store_passes_the_check(site):
    testing.check_store(site.store)
    assert site.entries.count() == 0


def test_a_reply_takes_a_few_kilobytes_on_the_wire(site):
    client = Browser("ann").client
    headers = {"Accept-Encoding": "gzip", "X-CSRFToken": client.cookies["csrftoken"].value}
    response = client.post("/play", {"type": "deal"}, "application/json", headers=headers)
    assert (response.status_code, response["Content-Encoding"]) == (200, "gzip")
    assert len(response.content) < 4000


def test_a_move_writes_no_more_after_a_thousand_games_than_after_ten():
    few, many = bytes_for_a_move(10), bytes_for_a_move(1000)
    assert 0 < few < 2000
    assert many == pytest.approx(few, abs=8)


def test_only_the_entries_that_are_asked_for_are_read_and_only_changes_are_written(site):
    with site.store.open("ann") as entries:
        entries.update(a="1", b="2", c="3")
    with writes() as written, site.store.open("ann") as entries:
        with CaptureQueriesContext(db.connection) as reads:
            assert (entries["a"], entries["a"]) == ("1", "1")
        assert ["'a'" in each["sql"] for each in reads] == [True]
        entries.update(b="2", c="4", passing="5")
        del entries["passing"]
    assert [re.findall("'(.*?)'", each) for each in written] == [["ann", "c", "4"]]


def test_looks_and_unknown_games_write_nothing(site):
    ann, newcomer = Browser("ann"), Browser("bob")
    ann.tab.send("open")
    ann.tab.play(3)
    ann.tab.send("pause")
    site.now += timedelta(seconds=5)
    with writes() as written:
        assert reason(ann.tab.send("look")) is None
        assert reason(newcomer.tab.send("look")) == "unknown_game"
        for number in range(50):
            assert reason(ann.tab.send("look", game=f"{number:032}.{number:016}")) == "unknown_game"
    assert written == []


@pytest.mark.parametrize("error", [db.IntegrityError(), OSError(), KeyError(), KeyboardInterrupt()])
@on_sqlite
def test_an_error_in_the_callers_block_passes_through_unchanged(site, error):
    def fail():
        with site.store.open("ann") as entries:
            entries["a"] = "1"
            raise error

    with pytest.raises(type(error)) as caught:
        fail()
    assert (caught.value, error.__context__, site.entries.count()) == (error, None, 0)


@pytest.mark.parametrize("use", [list, lambda each: each.get("a"), lambda each: each.update(a="1")])
def test_a_failure_to_read_or_write_is_an_os_error(unmigrated, use):
    with pytest.raises(OSError, match="league_entry"), unmigrated.store.open("ann") as entries:
        use(entries)


@on_postgresql
@pytest.mark.parametrize("error", [None, db.IntegrityError("the caller's")])
def test_a_database_that_goes_away_is_an_os_error_unless_the_caller_raised(site, place, error):
    def lose_the_database():
        with site.store.open("ann"):
            backend = db.connection.connection.info.backend_pid
            run_sql(place, f"SELECT pg_terminate_backend({backend}, 10000)")
            db.connection.settings_dict["NAME"] = "gone"
            if error:
                raise error

    with pytest.raises(type(error) if error else OSError):
        lose_the_database()
    with pytest.raises(OSError, match="gone"):
        site.games.handle({"type": "open"}, player="user:1")


@on_postgresql
def test_a_held_player_is_an_os_error_after_ten_seconds_and_holds_up_no_one_else(site):
    def visit(player):
        with site.store.open(player) as entries:
            entries["a"] = "1"

    with site.store.open("ann"):
        at_once(lambda: visit("bob"))
        start = time.monotonic()
        with pytest.raises(OSError, match="lock timeout"):
            at_once(lambda: visit("ann"))
        assert 10 <= time.monotonic() - start < 40
    visit("ann")
    assert db.connection.cursor().execute("SHOW lock_timeout").fetchone() == ("0",)


@on_sqlite
def test_on_sqlite_a_held_player_is_an_os_error_after_the_databases_timeout(site):
    options = db.connections.settings["default"]["OPTIONS"]
    assert options["timeout"] == 30
    options["timeout"] = 0.1
    with site.store.open("ann"), pytest.raises(OSError, match="locked"):
        at_once(lambda: site.games.handle({"type": "open"}, player="ann"))


@on_postgresql
def test_a_server_that_never_answers_a_connection_is_an_os_error_after_ten_seconds(unmigrated):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        db.connection.settings_dict["PORT"] = silent.getsockname()[1]
        start = time.monotonic()
        with pytest.raises(OSError, match="timeout"), unmigrated.store.open("ann"):
            pass
        assert 9 < time.monotonic() - start < 40


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has TCP_USER_TIMEOUT")
@on_postgresql
def test_the_system_is_told_to_drop_a_connection_that_is_silent_for_ten_seconds(unmigrated):
    db.connection.ensure_connection()
    with socket.socket(fileno=os.dup(db.connection.connection.fileno())) as line:
        assert line.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
        names = "TCP_USER_TIMEOUT", "TCP_KEEPIDLE", "TCP_KEEPINTVL", "TCP_KEEPCNT"
        found = [line.getsockopt(socket.IPPROTO_TCP, getattr(socket, name)) for name in names]
    assert found == [10_000, 5, 1, 5]


def test_if_the_result_cannot_be_written_that_is_an_os_error_and_the_move_is_not_kept(site):
    ann = Browser("ann")
    ann.tab.send("deal", daily=True)
    db.connection.cursor().execute("DROP TABLE league_result")
    with pytest.raises(OSError, match="league_result"):
        ann.tab.send("give_up")
    assert ann.tab.send("look")["view"]["phase"] == "place"


@on_sqlite
def test_the_store_refuses_settings_under_which_it_could_not_lock(site):
    with pytest.raises(RuntimeError, match="nested"), db.transaction.atomic():
        site.games.handle({"type": "open"}, player="user:1")
    db.connection.close()
    del db.connection.settings_dict["OPTIONS"]["transaction_mode"]
    with pytest.raises(ImproperlyConfigured, match="IMMEDIATE"):
        site.games.handle({"type": "open"}, player="user:1")


def test_with_atomic_requests_a_daily_deal_can_race_a_look_at_a_lost_game(site):
    db.connections.settings["default"]["ATOMIC_REQUESTS"] = True
    first, second = Browser("ann"), Browser("ann")
    lost = first.play_daily(1)
    for game, refusal in [(lost, None), ("no-longer-kept", "unknown_game")] * 6:
        site.now += timedelta(days=1)
        dealt, looked = at_once(
            lambda: first.handle({"type": "deal", "daily": True}),
            lambda game=game: second.handle({"type": "look", "game": game}),
        )
        assert (dealt["ranked"], reason(looked)) == (True, refusal)


@pytest.fixture
def second_database(site, place):
    """Adds a database of the same kind, named "second", whose tables are empty."""
    settings = dict(db.connections.settings["default"])
    if db.connection.vendor == "postgresql":
        run_sql(place, "DROP DATABASE IF EXISTS second WITH (FORCE)")
        run_sql(place, "CREATE DATABASE second")
        settings["NAME"] = "second"
    else:
        settings["NAME"] = f"{place}-second"
    with mock.patch.dict(db.connections.settings, second=settings):
        call_command("migrate", database="second", verbosity=0)
        yield
        db.connections["second"].close()
        del db.connections["second"]


def routed(reads, writes):
    """Send the league's models to these databases. Nothing is copied from one to the other."""

    def to(alias):
        return lambda model, **hints: alias if model._meta.app_label == "league" else None

    router = SimpleNamespace(db_for_read=to(reads), db_for_write=to(writes))
    return override_settings(DATABASE_ROUTERS=[router])


@pytest.mark.parametrize("reads", ["default", "second"])
@pytest.mark.parametrize("writes", ["default", "second"])
def test_no_change_is_lost_wherever_a_router_sends_reads_and_writes(
    site, second_database, reads, writes
):
    def count_to_ten():
        for _ in range(10):
            with site.store.open("ann") as entries:
                entries["count"] = str(int(entries.get("count", "0")) + 1)

    with routed(reads, writes):
        at_once(*[count_to_ten] * 5)
        assert site.entries.using(writes).get().value == "50"
        testing.check_store(site.store)


def test_on_a_second_database_a_failed_block_keeps_nothing(site, second_database):
    def write_and_fail():
        with site.store.open("ann") as entries:
            entries["a"] = "1"
            site.entries.create(player="the host", key="a", value="1")  # As on_end might.
            raise ZeroDivisionError

    with routed("second", "second"), pytest.raises(ZeroDivisionError):
        write_and_fail()
    assert site.entries.using("second").count() == 0


def test_on_a_second_database_a_failed_write_deletes_nothing(site, second_database):
    with routed("second", "second"):
        with site.store.open("ann") as entries:
            entries["a"] = "1"
        db.connections["second"].cursor().execute(
            "CREATE UNIQUE INDEX once ON league_entry (value)"
        )

        def replace_it_with_a_clash():
            with site.store.open("ann") as entries:
                del entries["a"]
                entries.update(b="2", c="2")

        with pytest.raises(OSError, match=r"(?i)unique"):
            replace_it_with_a_clash()
        assert site.entries.get().key == "a"


def test_the_check_fails_a_store_whose_transaction_is_on_another_database_than_its_rows(
    site, second_database, monkeypatch
):
    from examples.league import store

    # As in release 1.3.0, it locks and begins on the default database, whatever the router says.
    entries = store.Entries
    monkeypatch.setattr(store, "Entries", lambda player, _: entries(player, "second"))
    monkeypatch.setattr(store, "router", SimpleNamespace(db_for_write=lambda model: "default"))
    with routed("second", "second"), pytest.raises(AssertionError, match="cannot be written"):
        testing.check_store(site.store)


def test_a_replica_that_lags_does_not_hide_the_row_of_an_earlier_round(site, second_database):
    ann = Browser("ann")
    ann.tab.send("deal", daily=True, choice=LADDER)
    with routed(reads="second", writes="default"):
        ann.tab.play()
        ann.tab.send("next_round")
        ann.tab.send("place", position=(ann.tab.right_pile() + 1) % 13)
        assert ann.tab.send("give_up")["view"]["score"] == 47
    assert site.results.get().points == 47


@pytest.mark.parametrize("scheme", ["postgres", "postgresql"])
def test_a_database_url_is_read_whole(monkeypatch, scheme):
    url = f"{scheme}://ann:p%40ss@localhost:6543/my%20db?sslmode=require&connect_timeout=3"
    monkeypatch.setenv("LEAGUE_DATABASE", url)
    expected = {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": "my db",
        "PASSWORD": "p@ss",
        "PORT": 6543,
    }
    found = read_settings()["default"]
    assert (found["OPTIONS"]["sslmode"], found["OPTIONS"]["connect_timeout"]) == ("require", 3)
    assert {name: found[name] for name in expected} == expected


@pytest.mark.parametrize("given", ["my.db", "sqlite:///my.db"])
def test_sqlite_locks_however_it_is_named(monkeypatch, given):
    monkeypatch.setenv("LEAGUE_DATABASE", given)
    found = read_settings()["default"]
    assert (found["NAME"], found["OPTIONS"]["transaction_mode"]) == ("my.db", "IMMEDIATE")


# The secret key and the host name.


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working directory, for a site that was given no secret key."""
    monkeypatch.delenv("LEAGUE_SECRET")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def output_of(*arguments):
    return subprocess.check_output([sys.executable, "-m", "examples.league", *arguments], text=True)


def secret_key():
    return runpy.run_path(str(ROOT / "examples" / "league" / "settings.py"))["SECRET_KEY"]


def test_each_site_makes_its_own_key_and_keeps_it_from_other_users_and_from_git(
    folder, monkeypatch
):
    key = secret_key()
    (file,) = folder.iterdir()
    assert file.stat().st_mode & 0o777 == 0o600
    assert any(map(file.match, (ROOT / ".gitignore").read_text("utf-8").splitlines()))
    assert f"SECRET_KEY = {key!r}" in output_of("diffsettings")
    (folder / "another").mkdir()
    monkeypatch.chdir("another")
    assert secret_key() != key


def test_workers_that_start_at_once_have_one_key(set_up_django, folder):
    # Threads cannot share run_path(), which changes sys.modules.
    code = compile((ROOT / "examples/league/settings.py").read_text("utf-8"), "settings", "exec")

    def start():
        exec(code, settings := {})
        return settings["SECRET_KEY"]

    for _ in range(20):
        keys = at_once(*[start] * 8)
        (file,) = folder.iterdir()
        assert set(keys) == {file.read_text("utf-8")}
        file.unlink()


def test_a_key_that_is_given_is_used_and_makes_no_file(folder, monkeypatch):
    monkeypatch.setenv("LEAGUE_SECRET", "given")
    assert (secret_key(), list(folder.iterdir())) == ("given", [])


def test_a_key_that_cannot_be_kept_names_the_remedy(folder):
    (folder / "league.secret").mkdir()
    with pytest.raises(ImproperlyConfigured, match="LEAGUE_SECRET"):
        secret_key()


def test_with_a_host_name_the_check_for_deployment_is_clean(folder, monkeypatch):
    monkeypatch.setenv("LEAGUE_HOST", "league.example.com")
    assert "no issues (0 silenced)" in output_of("check", "--deploy", "--fail-level=WARNING")
    assert "ALLOWED_HOSTS = ['league.example.com']" in output_of("diffsettings")


def test_with_host_names_it_serves_only_those_over_https_with_secure_cookies(site, monkeypatch):
    monkeypatch.setenv("LEAGUE_HOST", "a.example, b.example")
    given = runpy.run_path(str(ROOT / "examples" / "league" / "settings.py"))
    with override_settings(**{k: v for k, v in given.items() if re.search("SECURE|HOSTS", k)}):
        assert Client(SERVER_NAME="a.example").get("/join").url == "https://a.example/join"
        assert Client(SERVER_NAME="localhost").get("/join", secure=True).status_code == 400
        form = {"username": "ann", "password1": PASSWORD, "password2": PASSWORD}
        cookies = Client(SERVER_NAME="b.example").post("/join", form, secure=True).cookies
    assert (cookies["sessionid"]["secure"], cookies["csrftoken"]["secure"]) == (True, True)


def test_a_copy_of_its_folder_alone_starts_with_the_two_commands(folder, monkeypatch):
    shutil.copytree(ROOT / "examples" / "league", folder / "league")
    (folder / "examples.py").write_text("raise ImportError('the copy must not need this')")
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE", raising=False)
    subprocess.run([sys.executable, "-m", "league", "migrate"], check=True)
    with serve(port := free_port(), "league", "runserver", port, "--noreload", cwd=folder) as site:
        try:
            tab = Tab(Member("ann", [f"http://127.0.0.1:{port}"]))
            assert tab.send("deal", daily=True, choice=LADDER)["ranked"]
            assert tab.play(3)["view"]["score"] == 3
        finally:
            site.kill()


# Accounts.


@on_sqlite
def test_a_weak_password_is_refused_with_the_reason(site):
    weak = {"x": "short", "password": "common", "80417359264": "numeric", "annabelle1": "similar"}
    for password, fault in weak.items():
        page = Browser().join("annabelle", password).content.decode()
        assert fault in re.search('class="errorlist".*?</ul>', page)[0]
    assert site.users.count() == 0


@on_sqlite
def test_games_and_results_follow_the_user_and_not_the_name(site):
    ann = Browser("ann")
    game = ann.play_daily(3)
    site.users.update(username="<b>anna")
    assert ann.tab.send("deal", daily=True, choice=LADDER)["game"] == game
    newcomer = Browser("ann")
    assert reason(newcomer.tab.send("look", game=game)) == "unknown_game"
    assert newcomer.play_daily(1) != game
    assert [row[1] for row in newcomer.leaderboard()] == ["&lt;b&gt;anna", "ann (you)"]


@on_sqlite
def test_a_page_that_has_lost_its_login_is_told_what_to_do(site):
    ann = Browser("ann")
    path, message = f"/play?user={ann.user.pk}", ({"type": "open"}, "application/json")
    assert reason(ann.post(path, *message).json()) is None
    assert reason(ann.client.post(path, *message).json()) == "expired"
    assert "expired" in ann.client.post("/logout").content.decode()
    ann.post("/logout")
    assert "Log in" in ann.post(path, *message).json()["refusal"]["text"]
    ann.join("bob")
    assert reason(ann.post(path, *message).json()) == "other_user"


@on_sqlite
def test_joining_logs_you_in_as_yourself_and_never_as_another(site):
    browser = Browser("ann")
    assert (browser.join("bob").url, browser.logged_in_as()) == ("/", "bob")
    other = Browser()
    for name, password in [("bob", "a guess"), ("BOB", PASSWORD), ("ann", PASSWORD)]:
        assert "already exists" in other.join(name, password).content.decode()
    assert other.post("/join").status_code == 200
    assert other.logged_in_as() is None
    assert (other.join("bob").url, other.logged_in_as()) == ("/", "bob")


def test_a_double_click_on_join_makes_one_account_and_logs_it_in(site, monkeypatch):
    model, both_checked = get_user_model(), threading.Barrier(2, timeout=30)
    set_password = model.set_password

    def wait_for_the_other(user, password):
        both_checked.wait()
        set_password(user, password)

    monkeypatch.setattr(model, "set_password", wait_for_the_other)
    first, second = Browser(), Browser()
    at_once(lambda: first.join("ann"), lambda: second.join("ann"))
    assert (first.logged_in_as(), second.logged_in_as(), site.users.count()) == ("ann", "ann", 1)


# Results.


@on_sqlite
def test_each_level_has_its_own_leaderboard_with_one_row_for_each_player(site):
    ann, bob = Browser("ann"), Browser("bob")
    assert "Play the Cup 1 round, 3 lives Play the Ladder 4 rounds" in ann.text("/")
    bob.tab.send("deal")
    bob.tab.send("give_up")
    assert site.results.count() == 0
    bob.play_daily(5)
    game = ann.tab.send("deal", daily=True, choice=LADDER)["game"]
    for outcome in [*(f"Won {won} of 4 rounds" for won in (1, 2, 3)), "Won 4 rounds"]:
        score = ann.tab.play()["view"]["score"]
        assert ann.leaderboard("ladder") == [["1", "ann (you)", outcome, str(score), "0.0 s"]]
        ann.tab.send("next_round")
    assert ann.tab.send("deal", daily=True, choice=CUP)["game"] == game
    assert ann.leaderboard("cup") == [["1", "bob", "5", "0.0 s"]]
    assert "You are 1st of 1 in the Ladder" in ann.text("/")
    assert "Play the" not in ann.text("/today")


@on_sqlite
def test_a_ladder_that_is_lost_has_one_result_on_the_board_and_on_the_leaderboard(site):
    ann = Browser("ann")
    ann.tab.send("deal", daily=True, choice=LADDER)
    for _ in range(3):
        ann.tab.play()
        ann.tab.send("next_round")
    ann.tab.play(2)
    ann.tab.send("place", position=(ann.tab.right_pile() + 1) % 13)
    site.now += timedelta(hours=1)
    (own,) = ann.tab.record()["daily"]["scores"]
    assert (own["outcome"], own["score"]) == ("Lost in round 4", 153)
    assert ann.leaderboard("ladder")[0][:4] == ["1", "ann (you)", "Lost in round 4", "153"]


@on_sqlite
def test_a_ladder_that_is_left_between_rounds_is_over_the_next_morning(site):
    ann = Browser("ann")
    ann.tab.send("deal", daily=True, choice=LADDER)
    ann.tab.play()
    assert "still in play" in ann.text("/results")
    site.now += timedelta(hours=21)
    assert "still in play" not in ann.text("/results")
    assert "Won 1 of 4 rounds" in ann.text("/results")
    assert "next_round" not in ann.tab.send("open")["actions"]


@on_sqlite
def test_a_winner_and_a_loser_in_the_last_round_are_told_apart(site):
    ann, bob = Browser("ann"), Browser("bob")
    for browser in (ann, bob):
        browser.tab.send("deal", daily=True, choice=LADDER)
        for _ in range(3):
            browser.tab.play()
            browser.tab.send("next_round")
    ann.tab.play()
    bob.tab.play(10)
    bob.tab.send("give_up")
    assert [row[2] for row in ann.leaderboard("ladder")] == ["Won 4 rounds", "Lost in round 4"]
    assert "Ladder Lost in round 4" in bob.text("/results")


@pytest.mark.parametrize("path", ["/results", "/leaderboard"])
def test_a_try_whose_time_runs_out_away_from_the_board_is_shown_with_its_result(site, path):
    db.connections.settings["default"]["ATOMIC_REQUESTS"] = True
    ann = Browser("ann")
    ann.tab.send("deal", daily=True)
    ann.tab.play(3)
    site.now += timedelta(minutes=4)
    assert "still in play" in ann.text(path)
    assert "You have no result" not in ann.text(path)
    site.now += timedelta(minutes=2)
    page = ann.page(path)
    assert ("still in play" in page, ["3" in row for row in rows_in(page)]) == (False, [True])
    assert site.results.get().time == timedelta(minutes=5)


@on_sqlite
def test_the_pages_of_results_deal_nothing_and_leave_a_practice_game_alone(site):
    ann, newcomer = Browser("ann"), Browser("bob")
    ann.tab.send("deal")
    ann.tab.play(3)
    site.now += timedelta(minutes=6)
    with writes() as written:
        for browser in (ann, newcomer):
            assert "You have no result yet" in browser.text("/results")
            assert "still in play" not in browser.text("/leaderboard")
    assert written == []


@on_sqlite
def test_a_player_below_the_top_twenty_finds_their_place(site):
    for number in range(24):  # They come in equal pairs.
        user, seconds = site.users.create(username=f"p{number}"), timedelta(seconds=number // 2)
        site.results.create(user=user, day=NOON, level="Cup", round=1, points=9, time=seconds)
    ann = Browser("ann")
    ann.play_daily(1)
    rows = ann.leaderboard()
    assert [row[0] for row in rows[:4]] == ["1", "1", "3", "3"]
    assert rows[20:] == [["25", "ann (you)", "1", "0.0 s"]]
    assert "You are 25th of 25 in the Cup" in ann.text("/")
    assert Browser("p21").leaderboard()[20:] == [["21", "p21 (you)", "9", "10.0 s"]]
    assert (len(Browser("p3").leaderboard()), len(Browser().leaderboard())) == (20, 20)


@on_sqlite
def test_a_win_just_after_midnight_is_found_under_the_day_of_its_deal(site):
    site.now = NOON + timedelta(hours=11, minutes=59)
    ann = Browser("ann")
    ann.tab.send("deal", daily=True)
    ann.tab.play(3)
    site.now += timedelta(minutes=2)
    ann.tab.play()
    front = ann.text("/")
    assert "1 July: 1st of 1 in the Cup" in front
    assert "Today\u2019s deal, 2 July" in front
    assert "Play the Cup" in front
    assert ann.leaderboard() == []
    for path in ("/", "/leaderboard", "/results"):
        assert "?day=2027-07-01" in ann.page(path)
    assert ann.leaderboard(query="?day=2027-07-01") == [["1", "ann (you)", "52", "120.0 s"]]
    assert rows_in(ann.page("/results")) == [["1 Jul 2027", "Cup Won", "1st", "52"]]


@on_sqlite
def test_any_day_can_be_asked_for_and_what_is_no_day_is_not_found(site):
    ann = Browser("ann")
    days = {date.min: 200, date.max: 200, "2027-02-30": 404, "": 404, "<b>": 404}
    assert {day: ann.client.get("/leaderboard", {"day": day}).status_code for day in days} == days


# Upgrading.


def test_the_migrations_match_the_models_and_leave_no_old_table(site):
    call_command("makemigrations", "league", check=True, dry_run=True, verbosity=0)
    tables = [each for each in db.connection.introspection.table_names() if "league" in each]
    assert tables == ["league_entry", "league_result"]


@pytest.mark.parametrize("options", [[], ["--run-syncdb"]])
def test_a_database_of_release_1_2_opens_whole(unmigrated, place, options):
    site, kind = unmigrated, db.connection.vendor
    if kind == "sqlite":
        shutil.copy(DATA / "league-1.2.sqlite3", place)
    else:
        run_sql(place, (DATA / "league-1.2.sql").read_text("utf-8"))
    old = json.loads((DATA / "league-1.2.json").read_text("utf-8"))[kind]
    site.now = datetime.fromtimestamp(old["time"] + 10, UTC)
    manage("migrate", *options)

    assert "league_entries" not in db.connection.introspection.table_names()
    assert old["scores"] == [
        [each.user.username, str(each.day), each.points, each.time.total_seconds()]
        for each in site.results.order_by("pk")
    ]
    assert not site.users.get(username="gone").is_active
    for was in old["players"].values():  # The host can open a game before its player comes back.
        with site.games.open(was["in_progress"]) as session:
            assert session.game.score == was["score"]

    # The usernames "1" and "2" are each the primary key of the other.
    for name, another in [("1", "2"), ("2", "1"), ("ann", "1")]:
        browser, was = Browser(), old["players"][name]
        browser.post("/login", {"username": name, "password": PASSWORD})
        tab = browser.tab
        assert tab.send("open")["game"] == was["in_progress"]
        assert tab.record()["stats"] == was["stats"]
        assert tab.play(1)["view"]["score"] == was["score"] + 1
        for level in (CUP, LADDER):
            assert tab.send("deal", daily=True, choice=level)["game"] == was["daily"]
        tab.send("give_up")
        assert was["earlier"] in [row["game"] for row in tab.record()["earlier"]]
        before = tab.send("resume", game=was["earlier"])["view"]["score"]
        assert (tab.play(1)["game"], tab.state["view"]["score"]) == (was["earlier"], before + 1)
        assert reason(tab.send("look", game=old["players"][another]["earlier"])) == "unknown_game"
        assert "Play the" not in browser.text("/today")
        assert reason(tab.send("deal")) is None
    rows = [row[1:3] for row in Browser().leaderboard()]
    assert rows == [["2", "52"], ["gone", "8"], ["ann", "8"], ["1", "6"]]
    for was in old["players"].values():
        with site.games.open(was["daily"]) as session:
            assert session.ranked


@on_sqlite
def test_a_replica_that_lags_loses_nothing_from_a_database_of_release_1_2(
    site, second_database, place
):
    db.connection.close()
    shutil.copy(DATA / "league-1.2.sqlite3", place)
    old = json.loads((DATA / "league-1.2.json").read_text("utf-8"))["sqlite"]
    with routed(reads="second", writes="default"):
        call_command("migrate", verbosity=0)
    assert site.results.count() == len(old["scores"])
    with site.games.open(old["players"]["ann"]["in_progress"]) as session:
        assert session.game.score == old["players"]["ann"]["score"]


@pytest.mark.parametrize(
    ("release", "outcome"), [("1.3", "Reached round 1"), ("2.0", "Won 1 of 4 rounds")]
)
def test_a_database_of_an_earlier_release_opens_whole(unmigrated, place, release, outcome):
    site, written = unmigrated, DATA / f"release-{release}"
    if db.connection.vendor == "sqlite":
        shutil.copy(written / "league.sqlite3", place)
        old = json.loads((written / "league.json").read_text("utf-8"))
    else:
        run_sql(place, (written / "league.sql").read_text("utf-8"))
        old = json.loads((written / "league-postgresql.json").read_text("utf-8"))
    site.now = datetime.fromtimestamp(old["time"] + 1, UTC)
    manage("migrate")
    assert old["results"] == [
        [each.user.username, str(each.day), each.level, each.round, each.points]
        for each in site.results.order_by("pk")
    ]
    assert Browser().leaderboard("ladder")[0][1:4] == ["bob", outcome, "52"]
    for name, cards_left in [("ann", 0), ("bob", 50)]:
        tab, was = Browser(name).tab, old["players"][name]
        opened = tab.send("open")
        assert (opened["game"], opened["view"]["score"]) == (was["daily"], was["score"])
        assert tab.send("deal", daily=True, choice=CUP)["game"] == was["daily"]
        assert tab.play()["view"]["score"] == was["score"] + cards_left
        tab.send("deal")
        assert tab.send("resume", game=was["earlier"])["view"]["score"] == 3
        assert tab.play(1)["view"]["score"] == 4
    points = site.results.order_by("user__username").values_list("points", flat=True)
    assert list(points) == [5, 104]
