"""The four strategies of Sigurbjörnsson and van Zwol (2008), which suggest tags from the tags already given."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from tagrec_db.index.building import BEST_TAGS
from tagrec_db.methods import counts
from tagrec_db.methods.base import Candidates, Method, parameter
from tagrec_db.methods.batch import Batch
from tagrec_db.methods.counts import Numbers, TagWeights
from tagrec_db.methods.mixing import Mixture, candidates_from, used
from tagrec_db.storage.session import Columns

_MEASURE = "P(candidate | given tag), or the symmetric Jaccard coefficient."
_LIST_LENGTH = "The co-occurring tags taken for each given tag."
_STABILITY = "Given tags on about 2^ks posts count most. 0 turns this off."
_DESCRIPTIVENESS = "Candidates on about 2^kd posts count most. 0 turns this off."
_RANK = "How slowly a candidate's weight falls down a list. 0 turns this off."


class _List(NamedTuple):
    """One given tag's best co-occurring tags: what each adds to the score, its measure, and its posts with the tag."""

    terms: TagWeights
    strengths: TagWeights
    posts: TagWeights


@dataclass(frozen=True)
class Sum(Method):
    """The sum of a candidate's co-occurrence measures, over the given tags whose lists hold it."""

    counts_votes: ClassVar[bool] = False

    measure: str = parameter("asymmetric", _MEASURE, among=["asymmetric", "jaccard"])
    m: int = parameter(10, _LIST_LENGTH, least=1, most=1000)

    def promotion(self, given_posts: Numbers, candidate_posts: Numbers, ranks: Numbers) -> Numbers:
        """The factor for each entry of the lists."""
        return np.ones(len(ranks))

    def score(self, batch: Batch) -> Candidates:
        lists = self._lists(batch)
        given = [{key: lists[key] for key in sorted(post.tag_keys) if key in lists} for post in batch.posts]

        def mixture(related: dict[str, _List]) -> Mixture:
            tags = counts.union(one.terms.tags for one in related.values())
            terms = sum((one.terms.of(tags) for one in related.values()), np.zeros(len(tags)))
            sums = sum((one.strengths.of(tags) for one in related.values()), np.zeros(len(tags)))
            return Mixture(tags, {"votes" if self.counts_votes else "co-occurrence": terms}, tie_break=sums)

        def reasons(post: int, tag: int) -> list[str]:
            ranked = sorted(given[post].items(), key=lambda item: -item[1].terms.weight_of(tag))
            return [f"goes with '{key}' {text}" for key, one in ranked for text in used(one.posts, tag, "on {}")]

        return candidates_from(batch, map(mixture, given), reasons)

    def _lists(self, batch: Batch) -> dict[str, _List]:
        contexts = counts.find_contexts(batch, "tag", (key for post in batch.posts for key in post.tag_keys))
        if not contexts:
            return {}
        found = _related_tags(batch, [context.id for context in contexts.values()], self.measure, self.m)
        posts = {context.id: context.posts for context in contexts.values()}
        given_posts = np.array([posts[context] for context in found["context_id"].tolist()])
        terms = self.promotion(given_posts, found["related_posts"], found["rank"])
        columns = terms if self.counts_votes else terms * found["strength"], found["strength"], found["posts"]
        keys = {context.id: key for key, context in contexts.items()}
        return {
            keys[context]: _List(*(TagWeights(found["tag_id"][rows], column[rows]) for column in columns))
            for context, rows in counts.groups(found["context_id"], order_by=found["tag_id"])
        }


@dataclass(frozen=True)
class Vote(Sum):
    """The number of given tags whose lists hold a candidate. Equal votes go by the sum."""

    counts_votes = True


@dataclass(frozen=True)
class SumPlus(Sum):
    """`Sum`, with each term multiplied by rank · stability · descriptiveness."""

    m: int = parameter(25, _LIST_LENGTH, least=1, most=1000)
    ks: float = parameter(0.0, _STABILITY, most=100)
    kd: float = parameter(12.0, _DESCRIPTIVENESS, most=100)
    kr: float = parameter(3.0, _RANK, most=1000)

    def promotion(self, given_posts: Numbers, candidate_posts: Numbers, ranks: Numbers) -> Numbers:
        stability = _damped(self.ks, np.abs(self.ks - np.log2(given_posts)))
        descriptiveness = _damped(self.kd, np.abs(self.kd - np.log2(candidate_posts)))
        promotion: Numbers = _damped(self.kr, ranks - 1) * stability * descriptiveness
        return promotion


@dataclass(frozen=True)
class VotePlus(SumPlus):
    """`Vote`, with each vote multiplied by rank · stability · descriptiveness."""

    counts_votes = True

    ks: float = parameter(9.0, _STABILITY, most=100)
    kd: float = parameter(11.0, _DESCRIPTIVENESS, most=100)
    kr: float = parameter(4.0, _RANK, most=1000)


def _related_tags(batch: Batch, context_ids: list[int], measure: str, most: int) -> Columns:
    # The cached list holds the given tag itself too.
    cached = measure == "asymmetric" and most < BEST_TAGS
    return batch.session.columns(
        "methods/related_lists", context_ids=context_ids, measure=measure, most=most, cached=cached
    )


def _damped(k: float, distance: Numbers) -> Numbers:
    return k / (k + distance) if k else np.ones(len(distance))
