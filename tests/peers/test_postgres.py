"""The SQL store, on a real PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import clock_solitaire as cs
from clock_solitaire import stores, testing
from clock_solitaire.profile import Profile

from ..helpers import SECOND, refused
from ..postgres import free_port
from ..stores.crowd import check_nothing_is_lost_or_doubled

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
