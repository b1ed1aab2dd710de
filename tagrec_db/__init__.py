"""Tag recommendation and tagging analytics on DuckDB."""

from pathlib import Path
from typing import TYPE_CHECKING

from tagrec_db.api.collection import Collection
from tagrec_db.errors import DatabaseError, DatabaseLockedError, InputError, TagrecError
from tagrec_db.methods.base import Candidates, Method, parameter
from tagrec_db.methods.batch import Batch
from tagrec_db.queries import Query, Suggestion
from tagrec_db.storage.resources import Resources
from tagrec_db.storage.sql_errors import SqlError

if TYPE_CHECKING:
    from tagrec_db.evaluation.result_files import Score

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


def open(path: Path | str = "tagrec.duckdb", resources: Resources | None = None) -> Collection:
    """The collection in this file. Nothing is read or made until it is used."""
    return Collection(path, resources)


def score(truth: Path | str, result: Path | str) -> "Score":
    """Score a result file against a `tas` table of the true tags, by the challenge's rule. It needs no database."""
    from tagrec_db.evaluation import result_files

    return result_files.score(truth, result)
