"""Runs the statements in `sql/` by name, with bound values."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import duckdb

from tagrec_db.shipped_files import SQL_FOLDER

# A file can be opened before numpy is imported.
if TYPE_CHECKING:
    from numpy.typing import NDArray

Columns = dict[str, "NDArray[Any]"]


def sql_text(name: str) -> str:
    """The text of `sql/<name>.sql`."""
    return (SQL_FOLDER / f"{name}.sql").read_text(encoding="utf-8")


# Parsing a statement costs as much as running it in a lookup.
_parsed: dict[str, list[duckdb.Statement]] = {}


class Session:
    """An open database. A file may hold several statements: each gets the `$values` it names, and the last answers."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection

    def run(self, name: str, /, **values: Any) -> duckdb.DuckDBPyConnection:
        """Run `sql/<name>.sql`."""
        if name not in _parsed:
            _parsed[name] = self.connection.extract_statements(sql_text(name))
        try:
            for statement in _parsed[name]:
                self.connection.execute(statement, {key: values[key] for key in statement.named_parameters})
        except duckdb.Error as error:
            error.add_note(f"while running sql/{name}.sql")
            raise
        return self.connection

    def rows(self, name: str, /, **values: Any) -> list[tuple[Any, ...]]:
        return self.run(name, **values).fetchall()

    def records(self, name: str, /, **values: Any) -> list[dict[str, Any]]:
        """The rows as dictionaries, keyed by column name."""
        result = self.run(name, **values)
        names = [column[0] for column in result.description]
        return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def value(self, name: str, /, **values: Any) -> Any:
        """The first value of the first row, or None when there is no row."""
        rows = self.rows(name, **values)
        return rows[0][0] if rows else None

    def columns(self, name: str, /, **values: Any) -> Columns:
        """The result as one numpy array a column. A column that holds a NULL comes back masked."""
        return self.run(name, **values).fetchnumpy()

    @contextmanager
    def lending(self, table: str, columns: Mapping[str, Any]) -> Iterator[None]:
        """Let SQL read Python's data as `table` inside the block. Arrays keep their type; lists are text or None."""
        import numpy as np

        arrays = {
            name: column if isinstance(column, np.ndarray) else np.array(column, dtype=object)
            for name, column in columns.items()
        }
        self.connection.register(table, arrays)
        yield
        self.connection.unregister(table)
