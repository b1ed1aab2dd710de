"""Runs SQL that a user wrote, and keeps the derived tables true to what it changes."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Any

import duckdb
import sqlalchemy

from tagrec_db import fitting, progress
from tagrec_db.errors import InputError
from tagrec_db.storage import engine, schema
from tagrec_db.storage.database import Database, first_line
from tagrec_db.storage.session import Session
from tagrec_db.storage.sql_errors import SqlError

_ROWS_FETCHED_AT_ONCE = 2048
_NO_NETWORK = "tagrec sql installs no extensions and reaches no server. Use DuckDB's own shell for that."
_REFUSED = {
    "LOAD": _NO_NETWORK,
    "TRANSACTION": "All the statements run in one transaction. Leave out BEGIN, COMMIT and ROLLBACK.",
    "DETACH": "Leave out DETACH: every database is let go when the statements end.",
}
# A read-only database does not stop these, as they write other files.
_WRITES_FILES = {"COPY", "COPY_DATABASE", "EXPORT", "ATTACH"}
_NEEDS_WRITE = "This statement writes, and SQL is read-only by default. Add --write to run it."


@dataclass(frozen=True)
class Result:
    """The answer to the last statement. A column name that repeats gets a suffix: `tag`, `tag_1`."""

    columns: list[str]
    rows: Iterator[dict[str, Any]]


@contextmanager
def run(database: Database, script: str, values: Mapping[str, Any], *, write: bool) -> Iterator[Result]:
    """Run every statement. When reading, rows stream. When writing, all is committed before the first is given."""
    with _explaining_errors(write):
        if write:
            with transaction(database) as connection:
                result = _execute(connection, script, values, write)
                rows = list(result.rows)
            yield Result(result.columns, iter(rows))
        else:
            with engine.reading_engine(database).connect() as connection:
                yield _execute(connection, script, values, write)


@contextmanager
def transaction(database: Database) -> Iterator[sqlalchemy.Connection]:
    """One transaction. If it changes what the derived tables are made from, it also rebuilds them and refits."""
    with database.writing() as session:
        fingerprint, loose_rows = _source_state(session, database)
        with engine.joining(session) as connection:
            yield connection
        new_fingerprint, new_loose_rows = _source_state(session, database)
        if new_loose_rows > loose_rows:
            raise InputError(
                "Nothing was changed, as this would leave parts of posts. A post is one row of post_records, one of "
                "bookmark or bibtex, and its owner's rows of tas: change them together, or use tagrec add and remove."
            )
        if new_fingerprint != fingerprint:
            progress.report("Rebuilding from the changed tables")
            session.run("querying/drop_loose_proposals")
            fitting.rebuild_and_fit(database)


def _source_state(session: Session, database: Database) -> tuple[Any, ...]:
    try:
        session.run("storage/use")
        schema.read_revision(session, database.path)
        return session.rows("querying/source_state")[0]
    except (duckdb.CatalogException, duckdb.BinderException, ValueError) as error:
        raise InputError(f"Nothing was changed, as tagrec needs its own tables whole: {first_line(error)}") from error


def _execute(connection: sqlalchemy.Connection, script: str, values: Mapping[str, Any], write: bool) -> Result:
    statements = connection.connection.extract_statements(_checked_text(script))
    if not statements:
        raise InputError("There is no SQL to run.")
    for statement in statements:
        _check(statement, write)
    start = 0
    for statement in statements:
        # Blank lines stand in for the earlier statements, so that an error gives its line in the whole script.
        start = max(script.find(statement.query, start), start)
        text = "\n" * script.count("\n", 0, start) + statement.query
        start += len(statement.query)
        wanted = {name: values[name] for name in statement.named_parameters if name in values}
        result = connection.exec_driver_sql(text, wanted)
    if not result.returns_rows:
        return Result([], iter(()))
    columns = _distinct(list(result.keys()))
    parts = result.partitions(_ROWS_FETCHED_AT_ONCE)
    return Result(columns, (dict(zip(columns, row, strict=True)) for part in parts for row in part))


def _checked_text(script: str) -> str:
    try:
        script.encode()
    except UnicodeEncodeError:
        raise InputError("The SQL is not UTF-8 text.") from None
    return script


def _check(statement: duckdb.Statement, write: bool) -> None:
    try:
        kind = statement.type.name
    except ValueError:
        # UPDATE EXTENSIONS and CONNECT have no name in Python.
        raise InputError(_NO_NETWORK) from None
    if kind in _REFUSED:
        raise InputError(_REFUSED[kind])
    if kind in _WRITES_FILES and not write:
        raise InputError(_NEEDS_WRITE)


def _distinct(names: list[str]) -> list[str]:
    chosen: list[str] = []
    for name in names:
        suffixed = (f"{name}_{number}" for number in count(1))
        chosen.append(next(one for one in suffixed if one not in names + chosen) if name in chosen else name)
    return chosen


@contextmanager
def _explaining_errors(write: bool) -> Iterator[None]:
    try:
        yield
    except (sqlalchemy.exc.DBAPIError, duckdb.Error) as error:
        cause = getattr(error, "orig", error)
        if not write and "read-only mode" in str(cause):
            raise InputError(_NEEDS_WRITE) from error
        if isinstance(cause, duckdb.OutOfMemoryException):
            raise SqlError(f"{first_line(cause)} Allow more with --memory, or use fewer --threads.") from error
        raise SqlError(str(cause)) from error
