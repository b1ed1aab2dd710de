"""Tag recommendation and tagging analytics on DuckDB."""

from pathlib import Path

from tagrec_db.api.collection import Collection
from tagrec_db.errors import DatabaseError, DatabaseLockedError, InputError, TagrecError
from tagrec_db.queries import Query, Suggestion
from tagrec_db.storage.resources import Resources

__all__ = [
    "Collection",
    "DatabaseError",
    "DatabaseLockedError",
    "InputError",
    "Query",
    "Resources",
    "Suggestion",
    "TagrecError",
    "open",
]


def open(path: Path | str = "tagrec.duckdb", resources: Resources | None = None) -> Collection:
    """The collection in this file. Nothing is read or made until it is used."""
    return Collection(path, resources)
