"""Ad hoc SQL."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from functools import cached_property
from typing import TYPE_CHECKING, Any

from tagrec_db.api.base import CollectionBase

if TYPE_CHECKING:
    import sqlalchemy

    from tagrec_db.querying import Result
    from tagrec_db.storage.catalog import SchemaObject


class Querying(CollectionBase):
    """Ad hoc SQL."""

    @cached_property
    def engine(self) -> "sqlalchemy.Engine":
        """A read-only SQLAlchemy engine. It locks the file only while one of its connections is open."""
        from tagrec_db.storage.engine import reading_engine

        return reading_engine(self.database)

    def transaction(self) -> AbstractContextManager["sqlalchemy.Connection"]:
        """A SQLAlchemy connection that may write. All is committed when the block ends, or nothing if it raises.

        If the block changes posts, tags, merges or stop words, the same transaction rebuilds the counts and refits.
        """
        from tagrec_db import querying

        return querying.transaction(self.database)

    def sql(self, query: str, values: Mapping[str, Any] | None = None, *, write: bool = False) -> list[dict[str, Any]]:
        """The rows of the last statement. `values` fill the `$names` in it."""
        with self.stream_sql(query, values, write=write) as result:
            return list(result.rows)

    def stream_sql(
        self, query: str, values: Mapping[str, Any] | None = None, *, write: bool = False
    ) -> AbstractContextManager["Result"]:
        """Like `sql`, for results too large to hold: a block in which `.columns` and `.rows` can be read."""
        from tagrec_db import querying

        return querying.run(self.database, query, values or {}, write=write)

    def schema(self, name: str | None = None) -> list["SchemaObject"]:
        """Every table, view and macro with its columns and meaning, or only the one named."""
        from tagrec_db.storage import catalog

        with self.database.reading() as session:
            return catalog.describe(session, name)
