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
        self.names = [""]
        self.context_id = np.full(1, -1)
        self.posts = self.uses = self.namesake_posts = np.zeros(1, np.float32)
        self.best_tags = self.latest_posts = Lists.of(np.zeros(0, np.int64), np.zeros(1, np.int64))

    def read(self, names: set[str]) -> None:
        if names <= self._asked:
            return
        found = self._session.columns("learned/contexts", names=list(names - self._asked))
        self._asked |= names
        new_names = found["name"].tolist()
        rows = range(len(self.names), len(self.names) + len(new_names))
        self._rows.update(zip(zip(found["kind"].tolist(), new_names, strict=True), rows, strict=True))
        self.names += new_names
        self.context_id = np.append(self.context_id, found["context_id"])
        self.posts = np.append(self.posts, found["shared_posts"].astype(np.float32))
        self.uses = np.append(self.uses, found["shared_uses"].astype(np.float32))
        self.namesake_posts = np.append(self.namesake_posts, found["namesake_posts"].astype(np.float32))
        self.best_tags = self.best_tags.extended(Lists.joining(found["best_tags"]))
        self.latest_posts = self.latest_posts.extended(Lists.joining(found["latest_posts"]))

    def rows(self, kind: str, names: list[str]) -> Array:
        return np.fromiter(map(self._rows.get, zip(repeat(kind), names), repeat(0)), np.int64, len(names))
