"""Opening a collection, and asking it for tags."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

from tagrec_db import recommending
from tagrec_db.errors import InputError
from tagrec_db.methods.base import Method
from tagrec_db.methods.registry import DEFAULT_METHOD
from tagrec_db.queries import Limit, Query, Suggestion
from tagrec_db.storage.database import Database
from tagrec_db.storage.resources import Resources


class CollectionBase:
    """The core of `Collection`, on which its other parts build."""

    def __init__(self, path: Path | str = "tagrec.duckdb", resources: Resources | None = None) -> None:
        self.database = Database.at(path, resources or Resources())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def path(self) -> Path:
        return self.database.path

    def is_empty(self) -> bool:
        """Whether it holds no posts, as after a first load that was killed."""
        with self.database.reading() as session:
            return session.value("querying/any_post") is None

    def close(self) -> None:
        """Free the memory and the file at once. An idle collection lets go of the file by itself."""
        self.database.close()

    def recommend(
        self,
        query: Query | None = None,
        *,
        method: str | Method = DEFAULT_METHOD,
        parameters: Mapping[str, Any] | None = None,
        limit: Limit = 5,
        min_score: float | None = None,
        own_tags: bool = False,
        explain: bool = False,
        **fields: Any,
    ) -> list[Suggestion]:
        """Tags for one post, best first. Give a `Query`, or its fields: `recommend(title="…", user="…")`."""
        if query is not None and fields:
            raise InputError("Give a Query or its fields, not both.")
        return self.recommend_many(
            [query or Query(**fields)],
            method=method,
            parameters=parameters,
            limit=limit,
            min_score=min_score,
            own_tags=own_tags,
            explain=explain,
        )[0]

    def recommend_many(
        self,
        queries: Iterable[Query],
        *,
        method: str | Method = DEFAULT_METHOD,
        parameters: Mapping[str, Any] | None = None,
        limit: Limit = 5,
        min_score: float | None = None,
        own_tags: bool = False,
        explain: bool = False,
    ) -> list[list[Suggestion]]:
        """Tags for each post, in the order asked. Far quicker than asking one by one, with the same answers."""
        options = recommending.Options(
            method=method,
            parameters=parameters or {},
            limit=limit,
            min_score=min_score,
            own_tags=own_tags,
            explain=explain,
        )
        return recommending.recommend(self.database, list(queries), options)
