"""A store in PostgreSQL, through SQLAlchemy."""

import contextlib
import importlib.util
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from .._base.checks import wrong_type
from ._protocol import not_nested
from ._table import CREATE, Run, TableStore

if TYPE_CHECKING:
    import sqlalchemy

# Unlike a lock on a row, this also holds a player who has no row yet.
_LOCK = "SELECT pg_advisory_xact_lock(hashtextextended('clock_solitaire/' || :player, 0))"


class SQL(TableStore):
    """A store in PostgreSQL, for any number of machines. Needs the ``sql`` extra.

    Players do not wait for each other. It makes its table, ``clock_solitaire``, when first used.

    :param url_or_engine: Such as ``"postgresql://user:password@host/database"``, or an
        SQLAlchemy engine of your own. SQLite's are taken too, for development.
    """

    def __init__(self, url_or_engine: "str | sqlalchemy.URL | sqlalchemy.Engine") -> None:
        super().__init__(self._locked)
        if importlib.util.find_spec("sqlalchemy") is None:
            message = "stores.SQL needs SQLAlchemy: install the 'sql' extra"
            raise ModuleNotFoundError(message, name="sqlalchemy")
        self._engine, self._has_table = _engine(url_or_engine), False

    @contextlib.contextmanager
    def _locked(self, player: str) -> Iterator[Run]:
        if not self._has_table:
            with self._holding("") as run:  # Two that make it at once would collide.
                run(CREATE)
            self._has_table = True
        with not_nested(self, player), self._holding(player) as run:
            yield run

    @contextlib.contextmanager
    def _holding(self, player: str) -> Iterator[Run]:
        from sqlalchemy import text

        def run(statement: str, **values: object) -> list[Any]:
            with _as_os_error():
                result = connection.execute(text(statement), values)
                return list(result) if result.returns_rows else []

        with _as_os_error():
            connection = self._engine.connect()
        with connection:
            if self._engine.name == "sqlite":
                run("BEGIN IMMEDIATE")
            else:  # At a stricter level, reads would not see what the last holder wrote.
                connection.execution_options(isolation_level="READ COMMITTED")
                run(_LOCK, player=player)
            yield run
            with _as_os_error():
                connection.commit()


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
    if isinstance(given, sqlalchemy.Engine):
        return given
    # Errors must not quote the values, which hold seeds.
    return sqlalchemy.create_engine(url, pool_pre_ping=True, hide_parameters=True)


@contextlib.contextmanager
def _as_os_error() -> Iterator[None]:
    from sqlalchemy.exc import SQLAlchemyError

    try:
        yield
    except SQLAlchemyError as error:
        raise OSError(f"cannot use the database: {getattr(error, 'orig', error)}") from error
