"""The SQL store, on a real PostgreSQL."""

import contextlib
import multiprocessing
import re
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import partial

import pytest

import clock_solitaire as cs
from clock_solitaire import stores, testing, web
from clock_solitaire.profile import Profile

from ..helpers import NOON, ROOT, SECOND, Clock, refused
from ..postgres import PGBOUNCER, free_port, pgbouncer
from ..stores.crowd import check_nothing_is_lost_or_doubled
from ..web.client import Tab

sqlalchemy = pytest.importorskip("sqlalchemy")


def test_it_passes_the_check_by_url_and_on_an_engine_of_any_isolation(postgres_url, tmp_path):
    url = postgres_url.replace("postgresql", "postgresql+psycopg")
    levels = ("AUTOCOMMIT", "SERIALIZABLE")
    engines = [sqlalchemy.create_engine(url, isolation_level=level) for level in levels]
    for given in (postgres_url, *engines, f"sqlite:///{tmp_path}/file"):
        testing.check_store(stores.SQL(given))


def test_players_do_not_wait_for_each_other_even_when_the_table_is_new(postgres_url):
    def deal(player):
        return Profile.of(stores.SQL(postgres_url), player).new_game(cs.Rules())

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(deal, "abcd"))
        with stores.SQL(postgres_url).open("a"):
            assert pool.submit(deal, "b").result(timeout=20).game.score == 0


def test_idle_players_are_forgotten(postgres_url):
    store = stores.SQL(postgres_url)
    Profile.of(store, "ann").new_game(cs.Rules())
    for idle, kept in [(60, True), (-1, False)]:
        store.forget_idle(idle * SECOND)
        assert bool(Profile.of(store, "ann").session) == kept


@pytest.mark.parametrize("players", ["aaaa", "abcd"])
def test_processes_that_are_killed_lose_and_double_nothing(postgres_url, players):
    check_nothing_is_lost_or_doubled(postgres_url, players)


def test_a_server_that_is_down_is_an_os_error_without_the_password():
    store = stores.SQL(f"postgresql://clock:swordfish@127.0.0.1:{free_port()}/none")
    with refused(OSError, "database") as caught:
        Profile.of(store, "ann").new_game(cs.Rules())
    assert "swordfish" not in str(caught.value)


def test_what_it_cannot_use_is_refused():
    for given, kind, fact in [
        (5, TypeError, "URL"),
        ("games.db", ValueError, "postgresql://"),
        ("mysql://a/b", ValueError, "mysql"),
    ]:
        with refused(kind, fact):
            stores.SQL(given)


def as_owner(url, statement):
    engine = sqlalchemy.create_engine(url.replace("postgresql", "postgresql+psycopg"))
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.exec_driver_sql(statement)
    engine.dispose()


def play(games, player, cards=20):
    (tab := Tab(games, player=player)).send("deal", seed=61)
    return tab.play(cards)["view"]["score"]


def test_a_role_that_cannot_create_plays_on_the_table_that_the_manual_makes(postgres_url):
    as_owner(postgres_url, "CREATE ROLE site LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    games = web.Games(store=stores.SQL(postgres_url.replace("clock@", "site@")))
    with refused(OSError, "permission denied"):
        play(games, "ann")
    manual = (ROOT / "docs/site.rst").read_text("utf-8")
    as_owner(postgres_url, re.search("CREATE TABLE clock_solitaire.*?TO site;", manual, re.S)[0])
    assert play(games, "ann") == 20


@pytest.mark.skipif(not PGBOUNCER, reason="this needs PgBouncer")
def test_no_message_fails_through_pgbouncer(postgres_url):
    with pgbouncer(postgres_url) as url, ThreadPoolExecutor(6) as pool:
        games = web.Games(store=stores.SQL(url))
        assert list(pool.map(lambda player: play(games, player), "abcdef")) == [20] * 6
        testing.check_store(stores.SQL(url))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_workers_that_are_forked_after_the_store_was_used_have_their_own_connections(postgres_url):
    games = web.Games(store=stores.SQL(postgres_url))
    play(games, "parent", 1)
    fork = multiprocessing.get_context("fork")
    workers = [fork.Process(target=play, args=(games, name), daemon=True) for name in "abcd"]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join(60)
    scores = [games.handle({"type": "look"}, player=name)["view"]["score"] for name in "abcd"]
    assert ([worker.exitcode for worker in workers], scores) == ([0] * 4, [20] * 4)


def test_a_frozen_worker_holds_up_only_its_own_player_and_not_for_ever(postgres_url, monkeypatch):
    monkeypatch.setattr("clock_solitaire.stores._sql.PATIENCE", 3)
    games = web.Games(store=stores.SQL(postgres_url))
    play(games, "ann", 1)
    with ThreadPoolExecutor(20) as pool, stores.SQL(postgres_url).open("ann"):
        waiting = [pool.submit(games.handle, {"type": "look"}, player="ann") for _ in range(20)]
        time.sleep(0.2)
        assert play(games, "bob", 1) == 1
        assert all(isinstance(each.exception(timeout=20), OSError) for each in waiting)
    assert games.handle({"type": "look"}, player="ann")["view"]["score"] == 1


@pytest.mark.parametrize("autocommit", [False, True])
@pytest.mark.parametrize("error", [None, ZeroDivisionError])
def test_a_connection_that_dies_is_an_os_error_unless_the_block_has_its_own(
    postgres_url, error, autocommit
):
    url = postgres_url.replace("postgresql", "postgresql+psycopg")
    hosts_engine = sqlalchemy.create_engine(url, isolation_level="AUTOCOMMIT")
    store = stores.SQL(hosts_engine if autocommit else postgres_url)
    others = "FROM pg_stat_activity WHERE usename = 'clock' AND pid != pg_backend_pid()"
    with refused(error or OSError), store.open("ann") as entries:
        as_owner(postgres_url, f"SELECT pg_terminate_backend(pid, 5000) {others}")
        entries["a"] = "1"
        if error:
            raise error
    with store.open("ann") as entries:
        assert not entries


def test_an_sqlite_file_is_its_owners_alone_and_one_in_memory_serves_every_thread(tmp_path):
    shared = {"poolclass": sqlalchemy.StaticPool, "connect_args": {"check_same_thread": False}}
    engines = [sqlalchemy.create_engine("sqlite://", **options) for options in ({}, shared)]
    for given in (f"sqlite:///{tmp_path}/file", "sqlite://", *engines):
        testing.check_store(stores.SQL(given))
    assert (tmp_path / "file").stat().st_mode & 0o777 == 0o600


def engine_with_a_listener(url, **settings):
    """An engine whose host sets these on each of the driver's connections."""
    engine = sqlalchemy.create_engine(url)

    @sqlalchemy.event.listens_for(engine, "connect")
    def configure(connection, record):
        for name, value in settings.items():
            setattr(connection, name, value)

    return engine


def check_that_the_host_still_has_autocommit(engine):
    store = stores.SQL(engine)
    with engine.connect() as connection:
        connection.exec_driver_sql("CREATE TABLE orders (number INTEGER)")
    for number, error in enumerate([None, ZeroDivisionError]):
        with contextlib.suppress(ZeroDivisionError), store.open("ann") as entries:
            entries["a"] = str(number)
            if error:
                raise error
        with engine.connect() as connection:
            connection.exec_driver_sql(f"INSERT INTO orders VALUES ({number})")
    engine.dispose()  # Whatever was not committed is now lost.
    with engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT * FROM orders").all() == [(0,), (1,)]
    with store.open("ann") as entries:
        assert dict(entries) == {"a": "0"}
    testing.check_store(store)


@pytest.mark.parametrize(
    "make_engine",
    [
        partial(sqlalchemy.create_engine, isolation_level="AUTOCOMMIT"),
        partial(sqlalchemy.create_engine, execution_options={"isolation_level": "AUTOCOMMIT"}),
        lambda url: sqlalchemy.create_engine(url).execution_options(isolation_level="AUTOCOMMIT"),
        partial(sqlalchemy.create_engine, connect_args={"autocommit": True}),
        partial(engine_with_a_listener, autocommit=True),
    ],
    ids=["isolation_level", "execution_options", "copy", "connect_args", "listener"],
)
def test_an_engine_with_autocommit_keeps_it(postgres_url, make_engine):
    url = postgres_url.replace("postgresql", "postgresql+psycopg")
    check_that_the_host_still_has_autocommit(make_engine(url))


@pytest.mark.parametrize("database", ["postgresql", "sqlite"])
def test_a_failed_block_is_rolled_back_on_an_engine_that_skips_rollbacks(
    postgres_url, tmp_path, database
):
    urls = {
        "postgresql": postgres_url.replace("postgresql", "postgresql+psycopg"),
        "sqlite": f"sqlite:///{tmp_path}/file",
    }
    options = {"isolation_level": "AUTOCOMMIT", "skip_autocommit_rollback": True}
    check_that_the_host_still_has_autocommit(sqlalchemy.create_engine(urls[database], **options))


def test_the_hosts_connections_keep_their_isolation_level(postgres_url):
    url = postgres_url.replace("postgresql", "postgresql+psycopg")
    strictest = pytest.importorskip("psycopg").IsolationLevel.SERIALIZABLE
    engine = engine_with_a_listener(url, isolation_level=strictest)
    testing.check_store(stores.SQL(engine))
    with engine.connect() as connection:
        assert connection.get_isolation_level() == "SERIALIZABLE"


def test_a_server_that_never_answers_is_given_up(monkeypatch):
    monkeypatch.setattr("clock_solitaire.stores._sql.PATIENCE", 2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        store = stores.SQL(f"postgresql://clock@127.0.0.1:{silent.getsockname()[1]}/none")
        start = time.monotonic()
        with refused(OSError, "timeout"), store.open("ann"):
            pass
    assert time.monotonic() - start < 60  # The driver's own limit is 130 seconds.


@pytest.mark.skipif(sys.platform != "linux", reason="these are the options of Linux")
@pytest.mark.parametrize(("query", "limit"), [("", 20_000), ("?tcp_user_timeout=7000", 7000)])
def test_a_connection_gives_up_on_a_silent_machine_as_the_manual_or_the_url_says(
    postgres_url, query, limit
):
    options = socket.TCP_USER_TIMEOUT, socket.TCP_KEEPIDLE, socket.TCP_KEEPINTVL, socket.TCP_KEEPCNT
    with stores.SQL(postgres_url + query)._engine.connect() as connection:
        handle = connection.connection.dbapi_connection.fileno()
        with socket.fromfd(handle, socket.AF_INET, socket.SOCK_STREAM) as wire:
            assert wire.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
            found = [wire.getsockopt(socket.IPPROTO_TCP, option) for option in options]
    assert found == [limit, 5, 5, 3]


def test_many_open_players_do_not_hold_up_another(postgres_url):
    store = stores.SQL(postgres_url)
    with contextlib.ExitStack() as stack:
        for number in range(20):
            stack.enter_context(store.open(str(number)))
        assert play(web.Games(store=store), "ann", 1) == 1


def test_a_worker_that_freezes_at_the_sites_key_or_the_table_holds_up_no_one(postgres_url):
    clock, frozen = Clock(NOON), stores.SQL(postgres_url)
    running = web.Games(store=stores.SQL(postgres_url), clock=clock)
    Tab(running, player="ann").send("deal", daily=True)
    with frozen._locked("clock-solitaire/site") as run, frozen._locked(""):
        run("UPDATE clock_solitaire SET changed = 0 WHERE player = 'clock-solitaire/site'")
        clock.now += 86400
        started = web.Games(store=stores.SQL(postgres_url), clock=clock)
        tabs = [Tab(running, player="ann"), Tab(started, player="bob")]
        for tab in tabs:
            tab.send("deal", daily=True)
            assert tab.play(5)["view"]["score"] == 5
    assert tabs[0].state["view"]["card"] == tabs[1].state["view"]["card"]


def test_a_sites_key_that_is_in_use_is_not_forgotten(postgres_url):
    store, day = stores.SQL(postgres_url), date(2026, 1, 1)
    seed = web.Games(store=store).daily_seed(day)
    as_owner(postgres_url, "UPDATE clock_solitaire SET changed = 0")
    assert web.Games(store=store).daily_seed(day) == seed
    store.forget_idle(86400 * SECOND)
    assert web.Games(store=store).daily_seed(day) == seed


def database_in(encoding, url):
    as_owner(url, f"CREATE DATABASE other ENCODING {encoding} LOCALE 'C' TEMPLATE template0")
    url = url.removesuffix("postgres") + "other"
    return url, sqlalchemy.create_engine(url.replace("postgresql", "postgresql+psycopg"))


def test_a_database_in_sql_ascii_works_and_an_engine_is_told_what_it_needs(postgres_url):
    url, engine = database_in("SQL_ASCII", postgres_url)
    assert play(web.Games(store=stores.SQL(url)), "Łukasz", 2) == 2
    with refused(OSError, "SQL_ASCII", "client_encoding"), stores.SQL(engine).open("ann"):
        pass
    mended = sqlalchemy.create_engine(engine.url, client_encoding="utf8")
    assert Profile.of(stores.SQL(mended), "Łukasz").session.game.score == 2


def test_another_mistake_in_an_engine_is_not_blamed_on_the_encoding():
    engine = sqlalchemy.create_engine("sqlite:///unused", connect_args={"colour": "red"})
    with refused(TypeError, "colour"), stores.SQL(engine).open("ann"):
        pass


def test_a_database_in_latin_1_names_the_encoding_that_cannot_hold_a_player(postgres_url):
    url, engine = database_in("LATIN1", postgres_url)
    for given, name in [(url, "LATIN1"), (engine, "latin-1")]:
        games = web.Games(store=stores.SQL(given))
        with refused(OSError, "encoding", name):
            play(games, "Łukasz")
        assert play(games, f"Zoë {name}", 1) == 1


def sqlite_engine_that_begins_by_a_listener(url):
    engine = engine_with_a_listener(url, isolation_level=None)
    sqlalchemy.event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine


ADVISED = {"listener": sqlite_engine_that_begins_by_a_listener}
if sys.version_info >= (3, 12):  # That setting came with it.
    ADVISED["autocommit"] = partial(sqlalchemy.create_engine, connect_args={"autocommit": False})


@pytest.mark.parametrize("make_engine", ADVISED.values(), ids=ADVISED)
def test_an_sqlite_engine_that_is_set_up_as_sqlalchemy_advises_works(tmp_path, make_engine):
    engine = make_engine(f"sqlite:///{tmp_path}/file")
    store, impatient = stores.SQL(engine), stores.SQL(f"{engine.url}?timeout=0")
    testing.check_store(store)
    assert play(web.Games(store=store), "ann", 1) == 1
    with store.open("ann"), refused(OSError, "locked"), impatient.open("ann"):
        pass
    with engine.connect() as connection:  # The host's own transactions are still rolled back.
        connection.exec_driver_sql("CREATE TABLE orders (number INTEGER)")
    assert not sqlalchemy.inspect(engine).has_table("orders")


def test_the_days_seed_is_also_kept_by_the_sql_store_on_sqlite(tmp_path):
    url, day = f"sqlite:///{tmp_path / 'games'}", date(2027, 1, 3)
    assert len({web.Games(store=stores.SQL(url)).daily_seed(day) for _ in range(2)}) == 1
