"""The baselines that only count: the commonest tags of everyone, of the user, or of the resource."""

from dataclasses import dataclass

from tagrec_db.methods import counts
from tagrec_db.methods.base import Candidates, Method, parameter
from tagrec_db.methods.batch import Batch
from tagrec_db.methods.counts import NO_TAGS, TagWeights
from tagrec_db.methods.mixing import Mixture, candidates_from, used

BY_EVERYONE = "used on {} in all"
BY_USER = "you used it on {}"
ON_RESOURCE = "used on {} of this resource"

# Every tag is a candidate for every post, so "all of them" has to end somewhere.
_MOST_ROWS = 500_000
_LEAST_DEPTH = 500


@dataclass(frozen=True)
class Popular(Method):
    """P(tag): the tag's share of all assignments."""

    def score(self, batch: Batch) -> Candidates:
        common = counts.commonest_tags(batch, batch.depth or max(_MOST_ROWS // len(batch.posts), _LEAST_DEPTH))
        # Without a depth the caller may want only a user's own tags, however rare they are.
        own = [NO_TAGS] * len(batch.posts) if batch.depth else counts.user_counts(batch)
        everyone = counts.corpus_counts(batch, counts.union([common.tags, *(user.tags for user in own)]))
        prior = everyone.scaled(1 / max(counts.corpus_size(batch).uses, 1))

        def mixture(user: TagWeights) -> Mixture:
            tags = counts.union([common.tags, user.tags])
            return Mixture(tags, {"corpus": prior.of(tags)})

        return candidates_from(batch, map(mixture, own), lambda _, tag: used(everyone, tag, BY_EVERYONE))


@dataclass(frozen=True)
class PopularUser(Method):
    """P(tag | user): the tag's share of the user's assignments."""

    def score(self, batch: Batch) -> Candidates:
        return _mix(batch, user_weight=1)


@dataclass(frozen=True)
class PopularResource(Method):
    """P(tag | resource): the tag's share of the resource's assignments."""

    def score(self, batch: Batch) -> Candidates:
        return _mix(batch, user_weight=0)


@dataclass(frozen=True)
class PopularMix(Method):
    """A weighted mean of P(tag | user) and P(tag | resource)."""

    user_weight: float = parameter(0.5, "The weight of the user's tags. The resource's have the rest.", most=1)

    def score(self, batch: Batch) -> Candidates:
        return _mix(batch, self.user_weight)


def resource_counts(batch: Batch) -> list[TagWeights]:
    return counts.named_counts(batch, "resource", [post.resource for post in batch.posts])


def _mix(batch: Batch, user_weight: float) -> Candidates:
    nothing = [NO_TAGS] * len(batch.posts)
    users = counts.user_counts(batch) if user_weight > 0 else nothing
    resources = resource_counts(batch) if user_weight < 1 else nothing
    mixtures = (
        Mixture.of({"user": user.shares().scaled(user_weight), "resource": resource.shares().scaled(1 - user_weight)})
        for user, resource in zip(users, resources, strict=True)
    )
    return candidates_from(
        batch, mixtures, lambda post, tag: used(users[post], tag, BY_USER) + used(resources[post], tag, ON_RESOURCE)
    )
