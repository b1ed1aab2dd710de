"""Tag recommendation and tagging analytics on DuckDB."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tagrec_db.errors import DatabaseError, DatabaseLockedError, InputError, TagrecError

if TYPE_CHECKING:
    from tagrec_db.api.collection import Collection
    from tagrec_db.evaluation.result_files import score
    from tagrec_db.methods.base import Candidates, Method, parameter
    from tagrec_db.methods.batch import Batch
    from tagrec_db.queries import Query, Suggestion
    from tagrec_db.storage.resources import Resources
    from tagrec_db.storage.sql_errors import SqlError

# Imported on first use, so that the command can set the interpreter up before numpy and DuckDB load.
_MODULES = {
    "api.collection": ["Collection"],
    "evaluation.result_files": ["score"],
    "methods.base": ["Candidates", "Method", "parameter"],
    "methods.batch": ["Batch"],
    "queries": ["Query", "Suggestion"],
    "storage.resources": ["Resources"],
    "storage.sql_errors": ["SqlError"],
}

__all__ = [
    "Batch",
    "Candidates",
    "Collection",
    "DatabaseError",
    "DatabaseLockedError",
    "InputError",
    "Method",
    "Query",
    "Resources",
    "SqlError",
    "Suggestion",
    "TagrecError",
    "open",
    "parameter",
    "score",
]


def open(path: Path | str = "tagrec.duckdb", resources: "Resources | None" = None) -> "Collection":
    """The collection in this file. Nothing is read or made until it is used."""
    from tagrec_db.api.collection import Collection

    return Collection(path, resources)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
