"""Turns scores that are sums of named parts into `Candidates`."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

import numpy as np

from tagrec_db.methods.base import Candidates
from tagrec_db.methods.batch import Batch
from tagrec_db.methods.counts import Ids, Numbers, TagWeights, union

# A score this close to the last one kept may tie with it once it is rounded, so it stays too.
_NEAR_TIE = 1e-9


class Mixture(NamedTuple):
    """One post's candidate tags, and each part's value for each of them. All posts of a batch have the same parts."""

    tags: Ids
    parts: Mapping[str, Numbers]
    tie_break: Numbers | None = None

    @classmethod
    def of(cls, parts: Mapping[str, TagWeights]) -> "Mixture":
        """Every tag that any part has."""
        tags = union(part.tags for part in parts.values())
        return cls(tags, {name: part.of(tags) for name, part in parts.items()})

    def best(self, depth: int | None) -> "Mixture":
        """The tags that score above 0, and of those only the `depth` best with their ties."""
        scores = sum(self.parts.values(), np.zeros(len(self.tags)))
        kept = scores > 0
        if depth is not None and len(scores) > depth:
            kept &= scores >= np.partition(scores, -depth)[-depth] * (1 - _NEAR_TIE)
        return self.where(kept)

    def where(self, kept: Numbers) -> "Mixture":
        parts = {name: values[kept] for name, values in self.parts.items()}
        return Mixture(self.tags[kept], parts, None if self.tie_break is None else self.tie_break[kept])


def candidates_from(
    batch: Batch,
    mixtures: Iterable[Mixture],
    reasons: Callable[[int, int], list[str]] | None = None,
    new_tags: Mapping[int, str] | None = None,
) -> Candidates:
    """`reasons` takes a post's place in the batch and a tag id. `new_tags` has the keys of ids not in the index."""
    kept = [mixture.best(batch.depth) for mixture in mixtures]
    posts = np.repeat(np.arange(len(kept)), [len(mixture.tags) for mixture in kept])
    tags = np.concatenate([mixture.tags for mixture in kept])
    parts = {name: np.concatenate([mixture.parts[name] for mixture in kept]) for name in kept[0].parts}
    tie_breaks = [mixture.tie_break for mixture in kept if mixture.tie_break is not None]
    distinct, places = np.unique(tags, return_inverse=True)
    keys = {tag: key for tag, key, _ in batch.session.rows("methods/tags_by_id", tag_ids=distinct.tolist())}
    keys.update(new_tags or {})
    return Candidates(
        post=posts,
        tag=places,
        score=sum(parts.values(), np.zeros(len(tags))),
        tag_keys=[keys[tag] for tag in distinct.tolist()],
        parts=parts,
        tie_break=np.concatenate(tie_breaks) if tie_breaks else None,
        reasons=(lambda row: reasons(int(posts[row]), int(tags[row]))) if reasons else None,
    )


def used(counts: TagWeights, tag: int, phrase: str) -> list[str]:
    """A reason from a phrase with `{}` where "3 posts" goes, or none if the count is 0."""
    count = int(counts.weight_of(tag))
    return [phrase.format(f"{count:,} post{'' if count == 1 else 's'}")] if count else []
