"""A store in PostgreSQL, through SQLAlchemy."""

import contextlib
import importlib.util
import os
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .._base.checks import wrong_type
from ._locks import Locks
from ._table import CREATE, Run, TableStore, lend

if TYPE_CHECKING:
    import sqlalchemy

PATIENCE = 10  # Seconds to wait for a connection, or for a player whom someone else has open.
SILENCE = 20  # Seconds after which a server's machine that acknowledges nothing is given up.

# Unlike a lock on a row, this also holds a player who has no row yet. Both the lock and its time
# limit end with the transaction, so a pooler may then give the connection to anyone.
_LIMIT_WAITS = "SELECT set_config('lock_timeout', :limit, true)"
_LOCK = f"{_LIMIT_WAITS}, pg_advisory_xact_lock(hashtextextended('clock_solitaire/' || :player, 0))"
# At a stricter level, a transaction would not see the changes of the lock's last holder.
_ISOLATION = "ISOLATION LEVEL READ COMMITTED"
_FIND_TABLE = "SELECT to_regclass('clock_solitaire')"
_TOUCH = """UPDATE clock_solitaire SET changed = :now WHERE (player, key) IN (
    SELECT player, key FROM clock_solitaire WHERE player = :player FOR UPDATE SKIP LOCKED)"""


class SQL(TableStore):
    """A store in PostgreSQL, for any number of machines. Needs the ``sql`` extra.

    Players do not wait for each other. A caller waits at most 10 seconds to connect and 10 for one
    player, and then gets ``OSError``. It makes its table, ``clock_solitaire``, if that is missing.
    :ref:`production-database` has the other limits, and what an engine of your own needs.

    :param url_or_engine: Such as ``"postgresql://user:password@host/database"``, or an
        SQLAlchemy engine of your own. SQLite's are taken too, for development.
    """

    def __init__(self, url_or_engine: "str | sqlalchemy.URL | sqlalchemy.Engine") -> None:
        super().__init__(self._locked)
        if importlib.util.find_spec("sqlalchemy") is None:
            message = "stores.SQL needs SQLAlchemy: install the 'sql' extra"
            raise ModuleNotFoundError(message, name="sqlalchemy")
        self._engine, self._has_table = _engine(url_or_engine), False
        self._process, self._locks = os.getpid(), Locks()

    @contextlib.contextmanager
    def _locked(self, player: str) -> Iterator[Run]:
        self._prepare()
        with self._transaction_for(player) as run:
            yield run

    def _peek(self, player: str, key: str) -> str | None:
        if self._engine.name == "sqlite":
            return None
        self._prepare()
        with _without_a_player(self._engine) as run:
            run(_TOUCH, player=player, now=int(time.time()))
            return lend(run, player).get(key)

    def _prepare(self) -> None:
        if self._process != os.getpid():  # After a fork, the connections are still the parent's.
            self._engine.dispose(close=False)
            self._process, self._locks = os.getpid(), Locks()
        # Even with IF NOT EXISTS, PostgreSQL asks for the right to create a table. So look first.
        if not self._has_table and not self._finds_table():
            with self._transaction_for("") as run:  # Two that make it at once would collide.
                run(CREATE)
        self._has_table = True

    def _finds_table(self) -> bool:
        """It takes no lock, so that a frozen worker cannot keep another from starting."""
        if self._engine.name == "sqlite":
            return False
        with _without_a_player(self._engine) as run:
            return run(_FIND_TABLE) != [(None,)]

    @contextlib.contextmanager
    def _transaction_for(self, player: str) -> Iterator[Run]:
        is_sqlite = self._engine.name == "sqlite"
        with (
            self._locks.take("the file" if is_sqlite else player, PATIENCE) as patience,
            _begun(self._engine) as run,
        ):
            if not is_sqlite:
                run(_LOCK, player=player, limit=f"{1000 * patience + 1:.0f}ms")  # Zero is no limit.
            yield run


def peek(store: object, player: str, key: str) -> str | None:
    """Read an entry that never changes, even if its player is open, and keep them from being idle.

    It gives None if there is no such entry, or if the store has no way to do that.
    """
    return store._peek(player, key) if isinstance(store, SQL) else None


@contextlib.contextmanager
def _without_a_player(engine: "sqlalchemy.Engine") -> Iterator[Run]:
    with _begun(engine) as run:
        run(_LIMIT_WAITS, limit=f"{PATIENCE}s")
        yield run


@contextlib.contextmanager
def _begun(engine: "sqlalchemy.Engine") -> Iterator[Run]:
    from sqlalchemy import text

    def run(statement: str, **values: object) -> list[Any]:
        with _as_os_error():
            result = connection.execute(text(statement), values)
            return list(result) if result.returns_rows else []

    with _connected(engine) as connection, _transaction(connection, run):
        yield run


def _transaction(connection: "sqlalchemy.Connection", run: Run) -> AbstractContextManager[None]:
    """A transaction that changes none of the connection's settings, which may be the host's.

    SQLAlchemy's ``isolation_level`` option would not do: it resets a connection to what the engine
    knows of, and so turns off an autocommit that the host gave straight to the driver.
    """
    if connection.engine.name == "sqlite":
        return _sqlite_transaction(run, connection)
    if getattr(connection.connection.dbapi_connection, "autocommit", False):
        return _explicit_transaction(run, f"BEGIN {_ISOLATION}")
    return _implicit_transaction(run, connection)


@contextlib.contextmanager
def _sqlite_transaction(run: Run, connection: "sqlalchemy.Connection") -> Iterator[None]:
    """An engine that is set up as SQLAlchemy advises begins a transaction of its own, which takes
    no lock. That one is still empty, so it is ended here, and begun again for the engine to end.
    """
    with _as_os_error():
        connection.begin()
    is_begun = getattr(connection.connection.dbapi_connection, "in_transaction", False)
    if is_begun:
        run("ROLLBACK")
    try:
        with _explicit_transaction(run, "BEGIN IMMEDIATE"):
            yield
    finally:
        if is_begun:
            with contextlib.suppress(OSError):  # It must not hide how the block ended.
                run("BEGIN")


@contextlib.contextmanager
def _explicit_transaction(run: Run, begin: str) -> Iterator[None]:
    """Statements end it too, because with autocommit, commit() and rollback() may do nothing."""
    run(begin)
    try:
        yield
        run("COMMIT")
    except BaseException:
        with contextlib.suppress(OSError):  # A dead connection must not hide the first error.
            run("ROLLBACK")
        raise


@contextlib.contextmanager
def _implicit_transaction(run: Run, connection: "sqlalchemy.Connection") -> Iterator[None]:
    """The driver begins it. If the block fails, closing the connection rolls it back."""
    run(f"SET TRANSACTION {_ISOLATION}")
    yield
    with _as_os_error():
        connection.commit()


@contextlib.contextmanager
def _connected(engine: "sqlalchemy.Engine") -> Iterator["sqlalchemy.Connection"]:
    file = Path(engine.url.database or "") if engine.name == "sqlite" else None
    is_new = file is not None and not file.exists()
    try:
        with _as_os_error():
            connection = engine.connect()
    except TypeError as error:
        if "bytes" not in str(error):
            raise
        # With that encoding psycopg gives bytes for text, and SQLAlchemy cannot read the version.
        raise OSError(
            "cannot use the database: its encoding seems to be SQL_ASCII, "
            "so make the engine with client_encoding='utf8'"
        ) from error
    try:
        if file and is_new and file.exists():
            file.chmod(0o600)  # Saves hold seeds.
        yield connection
    finally:
        # If the connection has died, that must not hide the error that the block raised.
        with contextlib.suppress(OSError), _as_os_error():
            connection.close()


def _engine(given: object) -> "sqlalchemy.Engine":
    import sqlalchemy

    if not isinstance(given, str | sqlalchemy.URL | sqlalchemy.Engine):
        raise wrong_type("url_or_engine", "a database URL or an Engine", given)
    try:
        url = given.url if isinstance(given, sqlalchemy.Engine) else sqlalchemy.make_url(given)
    except sqlalchemy.exc.ArgumentError:
        raise ValueError("the URL must be like postgresql://user:password@host/database") from None
    if url.drivername in ("postgres", "postgresql"):  # The driver that the extra installs.
        url = url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() not in ("postgresql", "sqlite"):
        raise ValueError(f"the database must be PostgreSQL or SQLite, not {url.drivername}")
    options: dict[str, Any] = {"hide_parameters": True}  # The values hold seeds.
    if url.get_backend_name() == "sqlite" and url.database in (None, "", ":memory:"):
        # Such a database belongs to one connection, so all threads must share that one.
        if isinstance(given, sqlalchemy.Engine) and isinstance(given.pool, sqlalchemy.StaticPool):
            return given
        options |= {
            "poolclass": sqlalchemy.StaticPool,
            "connect_args": {"check_same_thread": False},
        }
    elif isinstance(given, sqlalchemy.Engine):
        return given
    elif url.get_backend_name() == "sqlite":
        url = url.set(query={"timeout": str(PATIENCE), **url.query})
    else:
        options["max_overflow"] = -1  # With a limit, the open players would hold up the rest.
    if url.get_driver_name() == "psycopg":
        url = url.set(query={**_libpq_settings(), **url.query})
        # Behind PgBouncer, the next transaction may be on a connection that lacks the statement.
        options["connect_args"] = {"prepare_threshold": None}
    return sqlalchemy.create_engine(url, pool_pre_ping=True, **options)


def _libpq_settings() -> dict[str, str]:
    return {
        "client_encoding": "utf8",
        "connect_timeout": str(PATIENCE),
        "tcp_user_timeout": str(1000 * SILENCE),  # While what was sent is not acknowledged.
        # While an answer is awaited: one quiet quarter of the time, and then three probes.
        "keepalives_idle": str(SILENCE // 4),
        "keepalives_interval": str(SILENCE // 4),
        "keepalives_count": "3",
    }


@contextlib.contextmanager
def _as_os_error() -> Iterator[None]:
    from sqlalchemy.exc import SQLAlchemyError

    try:
        yield
    except SQLAlchemyError as error:
        raise OSError(f"cannot use the database: {getattr(error, 'orig', error)}") from error
    except UnicodeEncodeError as error:
        raise OSError(
            f"cannot use the database: its connection's encoding, {error.encoding}, "
            f"lacks {error.object[error.start]!r}: use UTF8"
        ) from error
