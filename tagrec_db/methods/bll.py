"""BLLac+MPr (Kowald et al. 2015): the tags a user's memory would retrieve, mixed with the resource's commonest."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

import numpy as np

from tagrec_db.methods import counts
from tagrec_db.methods.base import Candidates, Method, parameter
from tagrec_db.methods.batch import Batch
from tagrec_db.methods.counts import NO_TAGS, Ids, Numbers, TagWeights
from tagrec_db.methods.mixing import Mixture, candidates_from, used
from tagrec_db.methods.popular import BY_USER, ON_RESOURCE, resource_counts


class _History(NamedTuple):
    """A user's tags with their counts, and for each use, the tag's place among those and the time."""

    counts: TagWeights
    places: Ids
    seconds: Numbers


_NO_HISTORY = _History(NO_TAGS, np.zeros(0, int), np.zeros(0))


@dataclass(frozen=True)
class Bll(Method):
    """A softmax of base level plus association over the user's tags, mixed with one of the resource's tag counts."""

    posts_at_once = 1000

    decay: float = parameter(0.5, "The exponent by which a use fades with its age.", most=10)
    user_weight: float = parameter(0.5, "The weight of the user's tags. The resource's have the rest.", most=1)

    def score(self, batch: Batch) -> Candidates:
        histories, resources = _histories(batch), resource_counts(batch)
        associations = _Associations(batch, histories, resources)

        def mixture(post: int) -> Mixture:
            tags, resource = histories[post].counts.tags, resources[post]
            activation = self._base_levels(histories[post], batch.posts[post].query.time)
            activation += associations.of(tags, resource)
            return Mixture.of(
                {
                    "user": _softmax(TagWeights(tags, activation)).scaled(self.user_weight),
                    "resource": _softmax(resource).scaled(1 - self.user_weight),
                }
            )

        def reasons(post: int, tag: int) -> list[str]:
            return used(histories[post].counts, tag, BY_USER) + used(resources[post], tag, ON_RESOURCE)

        return candidates_from(batch, map(mixture, range(len(batch.posts))), reasons)

    def _base_levels(self, history: _History, time: datetime | None) -> Numbers:
        """ln Σ (age + 1)^−decay for each tag. Without a time, ages count from the user's latest post."""
        now = time.replace(tzinfo=UTC).timestamp() if time else history.seconds.max(initial=-np.inf)
        ages = np.maximum(now - history.seconds, 0)
        return np.log(np.bincount(history.places, (ages + 1) ** -self.decay))


class _Associations:
    """Σ over the resource's tags j of count(j) · Jaccard(j, tag), for the tags of a user."""

    def __init__(self, batch: Batch, histories: list[_History], resources: list[TagWeights]) -> None:
        pairs = [(one.counts.tags, resource.tags) for one, resource in zip(histories, resources, strict=True)]
        pairs = [(own, cues) for own, cues in pairs if len(own) and len(cues)]
        found = batch.session.columns(
            "methods/associations",
            tag_ids=counts.union(own for own, _ in pairs).tolist(),
            cue_ids=counts.union(cues for _, cues in pairs).tolist(),
        )
        self._jaccard = {
            cue: TagWeights(found["tag_id"][rows], found["jaccard"][rows])
            for cue, rows in counts.groups(found["cue_id"], order_by=found["tag_id"])
        }

    def of(self, tags: Ids, resource: TagWeights) -> Numbers:
        cues = zip(resource.tags.tolist(), resource.weights.tolist(), strict=True)
        terms = (count * self._jaccard[cue].of(tags) for cue, count in cues if cue in self._jaccard)
        return sum(terms, np.zeros(len(tags)))


def _histories(batch: Batch) -> list[_History]:
    found = batch.session.columns("methods/tag_uses", user_ids=list({post.user_id for post in batch.posts}))
    histories = {}
    for user, rows in counts.groups(found["user_id"]):
        tags, places, uses = np.unique(found["tag_id"][rows], return_inverse=True, return_counts=True)
        histories[user] = _History(TagWeights(tags, uses), places, found["second"][rows])
    return [histories.get(post.user_id, _NO_HISTORY) for post in batch.posts]


def _softmax(values: TagWeights) -> TagWeights:
    weights = values.weights.astype(float)
    return TagWeights(values.tags, np.exp(weights - weights.max(initial=-np.inf))).shares()
