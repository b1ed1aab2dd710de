"""SQLAlchemy on top of a `Database`, sharing the process's one attachment of the file."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import sqlalchemy
from duckdb_sqlalchemy import ConnectionWrapper

from tagrec_db.storage.database import Database
from tagrec_db.storage.session import Session


def reading_engine(database: Database) -> sqlalchemy.Engine:
    """An engine that cannot write. It keeps no pool, so it locks the file only while a connection is open."""
    return sqlalchemy.create_engine("duckdb://", creator=lambda: _Reader(database), poolclass=sqlalchemy.NullPool)


@contextmanager
def joining(session: Session) -> Iterator[sqlalchemy.Connection]:
    """A SQLAlchemy connection inside the session's transaction, which the session's owner ends."""
    engine = sqlalchemy.create_engine(
        "duckdb://", creator=lambda: _Guest(session.connection), poolclass=sqlalchemy.NullPool
    )
    with engine.connect() as connection:
        connection.begin()
        sqlalchemy.event.listen(connection, "commit", _refuse_to_end)
        transaction = connection.get_transaction()
        yield connection
        if connection.get_transaction() is not transaction:
            _refuse_to_end(connection)


def _refuse_to_end(_: sqlalchemy.Connection) -> None:
    raise sqlalchemy.exc.InvalidRequestError(
        "This transaction is committed when its block ends, so do not commit or roll it back. Nothing was changed."
    )


class _Reader(ConnectionWrapper):
    def __init__(self, database: Database) -> None:
        self._attachment = ExitStack()
        super().__init__(self._attachment.enter_context(database.cursor()))

    def close(self) -> None:
        with self._attachment:
            super().close()


class _Guest(ConnectionWrapper):
    """Leaves the transaction and the connection to their owner."""

    def begin(self) -> None:
        pass

    commit = rollback = close = begin
