"""What everyone's shared posts say about the words, sites, resources, authors and tags of a batch."""

from dataclasses import dataclass
from enum import IntEnum
from itertools import repeat

import numpy as np

from tagrec_db.methods.learned.arrays import Array, Lists, Rows
from tagrec_db.storage.session import Session


class Role(IntEnum):
    """What a context is to a post. A word takes the first of the three fields that has it."""

    TITLE = 0
    TEXT = 1
    URL = 2
    HOST = 3
    RESOURCE = 4
    AUTHOR = 5
    GIVEN = 6
    # A tag that the post is likely to get: it is in the title, or others gave it to this resource.
    HINT = 7


@dataclass(frozen=True)
class Links(Rows):
    """One row for each post and each of its contexts. `strength` is 1, or less for a hint."""

    context: Array
    role: Array
    strength: Array


class Contexts:
    """Rows of `context_index`, read as they are asked for. Row 0 stands for any context that is not there."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._asked: set[str] = set()
        self._rows: dict[tuple[str, str], int] = {}
        self._columns: dict[str, Array] = {}
        self.names = [""]

    def read(self, names: set[str]) -> None:
        if self._columns and names <= self._asked:
            return
        found = self._session.columns("learned/contexts", names=list(names - self._asked))
        self._asked |= names
        new_names = found.pop("name").tolist()
        rows = range(len(self.names), len(self.names) + len(new_names))
        self._rows.update(zip(zip(found.pop("kind").tolist(), new_names, strict=True), rows, strict=True))
        self.names += new_names
        for column, values in found.items():
            before = self._columns[column] if column in self._columns else _blank(values.dtype)
            self._columns[column] = np.concatenate([before, values])
        self.context_id = self._columns["context_id"].astype(np.int64)
        self.context_id[0] = -1
        self.posts, self.uses, self.namesake_posts = (
            self._columns[column].astype(np.float32) for column in ("shared_posts", "shared_uses", "namesake_posts")
        )
        self.best_tags = Lists.joining(self._columns["best_tags"])
        self.latest_posts = Lists.joining(self._columns["latest_posts"])

    def rows(self, kind: str, names: list[str]) -> Array:
        return np.fromiter(map(self._rows.get, zip(repeat(kind), names), repeat(0)), np.int64, len(names))


def _blank(dtype: np.dtype[np.generic]) -> Array:
    row = np.zeros(1, dtype)
    if dtype == object:
        row[0] = np.zeros(0, np.int64)
    return row
