import asyncio
import contextlib
import multiprocessing
import sqlite3
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from clock_solitaire import stores, testing
from clock_solitaire.profile import Profile

from ..helpers import SECOND, refused
from .crowd import check_nothing_is_lost_or_doubled


class Plain:
    """A dict under a lock, with one fault at most."""

    def __init__(self, fault=None):
        self.fault, self.players, self.lock = fault, {}, threading.Lock()

    @contextlib.contextmanager
    def open(self, player):
        player = {"folds case": player.lower(), "cuts ids": player[:8]}.get(self.fault, player)
        with contextlib.nullcontext() if self.fault == "has no lock" else self.lock:
            kept = self.players.setdefault(player, {})
            entries = kept if self.fault == "keeps failures" else dict(kept)
            with contextlib.suppress(*[Exception] * (self.fault == "hides errors")):
                yield entries
                if self.fault == "cuts values":
                    entries = {key: value[:65535] for key, value in entries.items()}
                if self.fault == "writes one by one":
                    for key, value in entries.items():
                        kept[key] = value.encode().decode()
                if self.fault == "hides a failed write" and not "".join(entries.values()).isascii():
                    return
                self.players[player] = kept | entries if self.fault == "never deletes" else entries


def test_the_librarys_stores_and_a_dict_under_a_lock_pass_the_check(tmp_path):
    for store in (stores.Memory(), stores.SQLite(tmp_path / "file"), plain := Plain()):
        testing.check_store(store)
    assert not any(plain.players.values())


@pytest.mark.parametrize(
    ("fault", "fact"),
    [
        ("folds case", "unknown player"),
        ("cuts ids", "unknown player"),
        ("has no lock", "one caller at a time"),
        ("keeps failures", "if the block raises"),
        ("writes one by one", "cannot be written"),
        ("hides a failed write", "cannot be written"),
        ("hides errors", "error"),
        ("cuts values", "exactly"),
        ("never deletes", "deletions"),
    ],
)
def test_the_check_names_the_promise_that_a_store_breaks(fault, fact):
    with refused(AssertionError, fact):
        testing.check_store(Plain(fault))


def test_a_thread_that_would_wait_for_itself_is_told_so(tmp_path):
    for store in (stores.Memory(), stores.SQLite(tmp_path / "file")):
        with store.open("ann"), refused(RuntimeError, "itself"):
            Profile.of(store, "ann").__enter__()


def test_a_nested_block_on_another_thread_waits_once_and_is_told_the_cause(monkeypatch):
    monkeypatch.setattr(stores._protocol, "PATIENCE", 0.01)
    store, opened = stores.Memory(), []
    open = store.open
    monkeypatch.setattr(store, "open", lambda player: opened.append(player) or open(player))

    def nested():
        with Profile.of(store, "ann"):
            pytest.fail("the block ran")

    async def message():
        with Profile.of(store, "ann"), refused(TimeoutError, "nested"):
            await asyncio.to_thread(nested)

    asyncio.run(message())
    assert opened == ["ann", "ann"]


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_process_that_was_forked_while_a_thread_had_the_file_is_told_so_at_once(tmp_path):
    store, is_open, may_close = (
        stores.SQLite(tmp_path / "file"),
        threading.Event(),
        threading.Event(),
    )

    def hold():
        with store.open("ann"):
            is_open.set()
            may_close.wait()

    def in_the_child():
        with refused(RuntimeError, "forked"), store.open("bob"):
            pass

    (thread := threading.Thread(target=hold)).start()
    is_open.wait()
    (child := multiprocessing.get_context("fork").Process(target=in_the_child)).start()
    may_close.set()
    thread.join()
    child.join()
    assert child.exitcode == 0


def test_entries_behave_as_a_dict_of_text():
    with stores.Memory().open("ann") as entries:
        with refused(KeyError):
            del entries["a"]
        with refused(TypeError, "value"):
            entries["a"] = 1


def test_sqlites_own_errors_are_os_errors_and_the_callers_are_its_own(tmp_path):
    with refused(OSError, "missing"), stores.SQLite(tmp_path / "missing" / "file").open("ann"):
        pass
    with refused(sqlite3.IntegrityError), stores.SQLite(tmp_path / "file").open("ann"):
        raise sqlite3.IntegrityError
    with refused(ValueError, "Memory()"):
        stores.SQLite(":memory:")


def test_only_idle_players_are_forgotten(tmp_path, monkeypatch):
    store, now = stores.SQLite(tmp_path / "file"), time.time()
    for player, key, age in [("idle", "a", 99), ("back", "a", 99), ("back", "b", 0)]:
        monkeypatch.setattr(time, "time", lambda age=age: now - age)
        with store.open(player) as entries:
            entries[key] = ""
    store.forget_idle(50 * SECOND)
    for player, count in [("idle", 0), ("back", 2)]:
        with store.open(player) as entries:
            assert len(entries) == count


def test_without_sqlalchemy_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "sqlalchemy", None)
    with refused(ModuleNotFoundError, "'sql' extra"):
        stores.SQL("postgresql://")


@pytest.mark.thorough
@pytest.mark.parametrize(("name", "players"), [("folder", "aaa"), ("one.sqlite3", "aab")])
def test_processes_that_are_killed_lose_and_double_nothing(tmp_path, name, players):
    check_nothing_is_lost_or_doubled(str(tmp_path / name), players)


def test_threads_that_wait_for_a_reader_do_not_wait_one_after_another(tmp_path, monkeypatch):
    monkeypatch.setattr("clock_solitaire.stores._sqlite.PATIENCE", 1)
    store = stores.SQLite(tmp_path / "file")

    def write(player):
        with store.open(player) as entries:
            entries["a"] = "1"

    write("first")
    with (
        ThreadPoolExecutor(8) as pool,
        contextlib.closing(sqlite3.connect(tmp_path / "file")) as db,
    ):
        db.execute("BEGIN")
        db.execute("SELECT * FROM clock_solitaire").fetchall()
        writers = [pool.submit(write, player) for player in "abcdefgh"]
        assert not wait(writers, timeout=5).not_done
    assert all(isinstance(each.exception(), OSError) for each in writers)


def test_a_writer_waits_for_another_programs_write_but_not_for_ever(tmp_path, monkeypatch):
    store = stores.SQLite(tmp_path / "file")

    def write():
        with store.open("ann") as entries:
            entries["a"] = "1"

    with ThreadPoolExecutor() as pool, contextlib.closing(sqlite3.connect(tmp_path / "file")) as db:
        db.execute("BEGIN IMMEDIATE")
        writer = pool.submit(write)
        assert wait([writer], timeout=0.1).not_done
        db.execute("COMMIT")
        writer.result()

        monkeypatch.setattr("clock_solitaire.stores._sqlite.PATIENCE", 0.1)
        db.execute("BEGIN IMMEDIATE")
        with refused(OSError, "locked"):
            write()
