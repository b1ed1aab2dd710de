"""Reads (context, tag, count) from the index. Only shared counts come out, so privacy is kept in one place."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tagrec_db.methods.batch import NO_USER, Batch

Ids = NDArray[np.integer[Any]]
Numbers = NDArray[Any]


class Context(NamedTuple):
    """A word, host, resource or tag, with the shared posts that have it and the assignments in those posts."""

    id: int
    posts: int
    uses: int


class CorpusSize(NamedTuple):
    """The shared assignments, the distinct tags in them, and a number above every tag id."""

    uses: int
    tags: int
    id_limit: int


class TagWeights(NamedTuple):
    """A number for each of some distinct tags."""

    tags: Ids
    weights: Numbers

    def shares(self) -> "TagWeights":
        return TagWeights(self.tags, self.weights / self.weights.sum())

    def scaled(self, factor: float) -> "TagWeights":
        return TagWeights(self.tags, self.weights * factor)

    def best(self, most: int) -> Ids:
        """The `most` heaviest tags, and any that tie with the last of them."""
        if len(self.tags) <= most:
            return self.tags
        best: Ids = self.tags[self.weights >= np.partition(self.weights, -most)[-most]]
        return best

    def of(self, tags: Ids) -> Numbers:
        """The weights of these tags, with 0 for those that have none. Its own tags must be sorted."""
        if not len(self.tags):
            return np.zeros(len(tags))
        places = np.minimum(self.tags.searchsorted(tags), len(self.tags) - 1)
        return np.where(self.tags[places] == tags, self.weights[places], 0.0)

    def share_of(self, tags: Ids) -> Numbers:
        """The same for counts, as shares of their sum."""
        shares: Numbers = self.of(tags) / max(self.weights.sum(), 1)
        return shares

    def weight_of(self, tag: int) -> float:
        return float(self.weights[self.tags == tag].sum())


NO_TAGS = TagWeights(np.zeros(0, np.int32), np.zeros(0))


def find_contexts(batch: Batch, kind: str, names: Iterable[str | None]) -> dict[str, Context]:
    """Those of the names that some shared post has."""
    wanted = list(set(names) - {None})
    rows = batch.session.rows("methods/contexts", kind=kind, names=wanted) if wanted else []
    return {name: Context(*context) for name, *context in rows}


def tag_counts(batch: Batch, context_ids: Iterable[int]) -> dict[int, TagWeights]:
    """For each context, all its tags, sorted, and how often each occurs with it."""
    wanted = list(set(context_ids) - {NO_USER})
    if not wanted:
        return {}
    contexts, tags, weights = batch.session.columns("methods/tag_counts", context_ids=wanted).values()
    return {context: TagWeights(tags[rows], weights[rows]) for context, rows in groups(contexts, order_by=tags)}


def groups(keys: Ids, order_by: Ids | None = None) -> Iterator[tuple[int, Ids]]:
    """Each distinct key, with the places that hold it."""
    order = np.argsort(keys, kind="stable") if order_by is None else np.argsort(keys.astype(np.int64) << 32 | order_by)
    ordered = keys[order]
    bounds = [0, *(np.flatnonzero(ordered[1:] != ordered[:-1]) + 1).tolist(), len(keys)] if len(keys) else []
    return ((int(ordered[start]), order[start:end]) for start, end in pairwise(bounds))


def user_counts(batch: Batch) -> list[TagWeights]:
    """For each post, how often its user has used each tag, in private posts too."""
    counts = tag_counts(batch, (post.user_id for post in batch.posts))
    return [counts.get(post.user_id, NO_TAGS) for post in batch.posts]


def named_counts(batch: Batch, kind: str, names: Sequence[str | None]) -> list[TagWeights]:
    """For each name, the tag counts of that host or resource."""
    contexts = find_contexts(batch, kind, names)
    counts = tag_counts(batch, (context.id for context in contexts.values()))
    return [counts[contexts[name].id] if name in contexts else NO_TAGS for name in names]


def commonest_tags(batch: Batch, most: int) -> TagWeights:
    """The tags with the most shared posts, best first."""

    def load() -> TagWeights:
        return TagWeights(*batch.session.columns("methods/commonest_tags", most=min(most, 2**31)).values())

    return batch.database.remember(("commonest tags", most), load)


def corpus_size(batch: Batch) -> CorpusSize:
    return batch.database.remember("corpus size", lambda: CorpusSize(*batch.session.rows("methods/corpus_size")[0]))


def corpus_counts(batch: Batch, tags: Ids) -> TagWeights:
    """The shared posts of each of these tags that is still in use."""
    found = batch.session.columns("methods/tags_by_id", tag_ids=tags.tolist())
    return TagWeights(found["tag_id"], found["shared_posts"])


def union(tag_lists: Iterable[Ids]) -> Ids:
    """The distinct tags, sorted."""
    tags = np.sort(np.concatenate([NO_TAGS.tags, *tag_lists]))
    return tags[np.append(True, tags[1:] != tags[:-1])] if len(tags) else tags
