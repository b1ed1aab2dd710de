"""The tags in use, with what everyone may know about them."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import filterfalse

import numpy as np

from tagrec_db.methods.learned.arrays import Array
from tagrec_db.storage.session import Session

_POPULAR_TAGS = 30


@dataclass(frozen=True)
class TagNames:
    """Every tag's key, private ones too. Whoever matches a key must check that the asker may know the tag."""

    keys: Array
    ids: dict[str, int]
    # web2.0 and node.js, by the letters and digits that a text's words would join into.
    punctuated: dict[str, list[int]]
    # Which tags a word was found to resemble, by the kind of likeness.
    likes: defaultdict[int, dict[str, list[int]]] = field(default_factory=lambda: defaultdict(dict))

    @classmethod
    def read(cls, session: Session) -> "TagNames":
        tags = session.columns("learned/tag_names")
        keys = np.full(tags["tag_id"].max(initial=-1) + 1, "", object)
        keys[tags["tag_id"]] = tags["tag_key"]
        ids = dict(zip(tags["tag_key"].tolist(), tags["tag_id"].tolist(), strict=True))
        punctuated: dict[str, list[int]] = {}
        for key in sorted(filterfalse(str.isalnum, ids)):
            if len(letters := "".join(filter(str.isalnum, key))) > 3:
                punctuated.setdefault(letters, []).append(ids[key])
        return cls(keys, ids, punctuated)

    def begins_a_key(self, text: str) -> bool:
        place = bisect_left(self._in_order, text)
        return place < len(self._in_order) and self._in_order[place].startswith(text)

    @cached_property
    def _in_order(self) -> list[str]:
        return sorted(self.ids)


@dataclass(frozen=True)
class TagCounts:
    """Shared statistics by tag id. The last row is all zeros, and stands for any word that is not yet a tag."""

    posts: Array
    users: Array
    in_text: Array
    last_used: Array

    @classmethod
    def read(cls, session: Session, names: TagNames) -> "TagCounts":
        tags = session.columns("learned/tag_counts")

        def by_id(column: str, absent: float) -> Array:
            values = np.full(len(names.keys) + 1, absent, tags[column].dtype)
            values[tags["tag_id"]] = tags[column]
            return values

        return cls(by_id("posts", 0), by_id("users", 0), by_id("in_text", 0), by_id("last_used", np.nan))

    @cached_property
    def uses(self) -> int:
        return max(int(self.posts.sum(dtype=np.float64)), 1)

    @cached_property
    def latest_time(self) -> float:
        return float(np.fmax.reduce(self.last_used))

    @cached_property
    def popular(self) -> Array:
        best = np.argsort(-self.posts, kind="stable")[:_POPULAR_TAGS]
        return best[self.posts[best] > 0]
