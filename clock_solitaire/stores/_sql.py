"""A store in PostgreSQL, through SQLAlchemy."""

import contextlib
import importlib.util
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .._base.checks import wrong_type
from ._locks import Locks
from ._table import CREATE, Run, TableStore

if TYPE_CHECKING:
    import sqlalchemy

PATIENCE = 10  # Seconds to wait for a player whom someone else has open.

# Unlike a lock on a row, this also holds a player who has no row yet. Both the lock and its time
# limit end with the transaction, so a pooler may then give the connection to anyone.
_LOCK = """SELECT set_config('lock_timeout', :limit, true),
    pg_advisory_xact_lock(hashtextextended('clock_solitaire/' || :player, 0))"""
# At a stricter level, a transaction would not see the changes of the lock's last holder.
_ISOLATION = "ISOLATION LEVEL READ COMMITTED"
_FIND_TABLE = "SELECT to_regclass('clock_solitaire')"


class SQL(TableStore):
    """A store in PostgreSQL, for any number of machines. Needs the ``sql`` extra.

    Players do not wait for each other, and a caller waits at most 10 seconds for one player. It
    makes its table, ``clock_solitaire``, if that is missing. See :ref:`production-database`.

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
        if self._process != os.getpid():  # After a fork, the connections are still the parent's.
            self._engine.dispose(close=False)
            self._process, self._locks = os.getpid(), Locks()
        if not self._has_table:
            self._make_table()
        with self._transaction_for(player) as run:
            yield run

    def _make_table(self) -> None:
        with self._transaction_for("") as run:  # Two that make it at once would collide.
            # Even with IF NOT EXISTS, PostgreSQL asks for the right to create a table.
            if self._engine.name == "sqlite" or run(_FIND_TABLE) == [(None,)]:
                run(CREATE)
        self._has_table = True

    @contextlib.contextmanager
    def _transaction_for(self, player: str) -> Iterator[Run]:
        from sqlalchemy import text

        def run(statement: str, **values: object) -> list[Any]:
            with _as_os_error():
                result = connection.execute(text(statement), values)
                return list(result) if result.returns_rows else []

        is_sqlite = self._engine.name == "sqlite"
        with (
            self._locks.take("the file" if is_sqlite else player, PATIENCE) as patience,
            _connected(self._engine) as connection,
            _transaction(connection, run),
        ):
            if not is_sqlite:
                run(_LOCK, player=player, limit=f"{1000 * patience + 1:.0f}ms")  # Zero is no limit.
            yield run


def _transaction(connection: "sqlalchemy.Connection", run: Run) -> AbstractContextManager[None]:
    """A transaction that changes none of the connection's settings, which may be the host's.

    SQLAlchemy's ``isolation_level`` option would not do: it resets a connection to what the engine
    knows of, and so turns off an autocommit that the host gave straight to the driver.
    """
    if connection.engine.name == "sqlite":
        return _explicit_transaction(run, "BEGIN IMMEDIATE")
    if getattr(connection.connection.dbapi_connection, "autocommit", False):
        return _explicit_transaction(run, f"BEGIN {_ISOLATION}")
    return _implicit_transaction(run, connection)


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
    with _as_os_error():
        connection = engine.connect()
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
    elif url.get_driver_name() == "psycopg":
        # Behind PgBouncer, the next transaction may be on a connection that lacks the statement.
        options["connect_args"] = {"prepare_threshold": None}
    return sqlalchemy.create_engine(url, pool_pre_ping=True, **options)


@contextlib.contextmanager
def _as_os_error() -> Iterator[None]:
    from sqlalchemy.exc import SQLAlchemyError

    try:
        yield
    except SQLAlchemyError as error:
        raise OSError(f"cannot use the database: {getattr(error, 'orig', error)}") from error
