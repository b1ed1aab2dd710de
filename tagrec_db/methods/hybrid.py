"""The content-based ranking of Liao, Xie, Cao and Huang (2009). Each variant is a setting of its weights."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tagrec_db.methods import counts, em
from tagrec_db.methods.base import Candidates, Method, parameter
from tagrec_db.methods.batch import Batch, tag_keys
from tagrec_db.methods.counts import NO_TAGS, Ids, Numbers, TagWeights
from tagrec_db.methods.mixing import Mixture, candidates_from, used
from tagrec_db.methods.popular import BY_USER
from tagrec_db.methods.translation import Translation
from tagrec_db.storage.database import Database

_CORPUS_WEIGHT = 0.05
_USER_WEIGHT = 0.1


@dataclass(frozen=True)
class Hybrid(Method):
    """A weighted sum of P(tag | corpus), P(tag | user), Pml(tag | document), Ptr(tag | document) and P(tag | site)."""

    posts_at_once = 8000

    corpus_weight: float = parameter(_CORPUS_WEIGHT, "The weight of the tag's share of all assignments.", most=1)
    user_weight: float = parameter(_USER_WEIGHT, "The weight of its share of the user's assignments.", most=1)
    document_weight: float = parameter(0.15, "The weight of its share of the post's words.", most=1)
    translation_weight: float = parameter(0.7, "The weight of the translation from the post's words.", most=1)
    site_weight: float = parameter(0.1, "The weight of its share of the assignments on the same host.", most=1)
    estimate: str = parameter("cooccurrence", "How translations are estimated.", among=["cooccurrence", "em"])
    smoothing: str = parameter("none", "Smooth the translation with the corpus, or not.", among=["none", "corpus"])
    candidates: int = parameter(20, "The best tags taken from each word and from the host: L.", least=1, most=1000)

    def prepare(self, database: Database) -> None:
        if self.estimate == "em" and self.translation_weight:
            em.ensure_fitted(database)

    def score(self, batch: Batch) -> Candidates:
        evidence = _Evidence(self, batch)
        mixtures = map(evidence.mixture, range(len(batch.posts)))
        return candidates_from(batch, mixtures, evidence.reasons, evidence.new_tags)


class _Evidence:
    """What the five parts say about a batch."""

    def __init__(self, method: Hybrid, batch: Batch) -> None:
        self._method, self._batch = method, batch
        nothing = [NO_TAGS] * len(batch.posts)
        self._users = counts.user_counts(batch)
        hosts = [post.host for post in batch.posts]
        self._sites = counts.named_counts(batch, "host", hosts) if method.site_weight else nothing
        self._documents, self.new_tags = _words_as_tags(batch) if method.document_weight else (nothing, {})
        self._translation = Translation(batch, by_em=method.estimate == "em") if method.translation_weight else None
        best = self._translation.best(method.candidates) if self._translation else [[] for _ in batch.posts]
        self._candidates = [self._gather(post, translations) for post, translations in enumerate(best)]
        self._translated = self._translation.probabilities(self._candidates) if self._translation else None
        corpus = counts.corpus_size(batch)
        known = counts.corpus_counts(batch, counts.union(self._candidates))
        self._corpus_prior = np.zeros(corpus.id_limit + len(self.new_tags))
        self._corpus_prior[known.tags] = known.weights / max(corpus.uses, 1)

    def mixture(self, post: int) -> Mixture:
        method, tags = self._method, self._candidates[post]
        length = self._batch.posts[post].words.total()
        translated = self._translated[post] if self._translated else np.zeros(len(tags))
        null_share = 1 / (length + 1) if method.smoothing == "corpus" else 0
        parts = {
            "document": method.document_weight * self._documents[post].of(tags) / max(length, 1),
            "translation": method.translation_weight * (1 - null_share) * translated,
            "site": method.site_weight * self._sites[post].share_of(tags),
        }
        corpus_weight, user_weight = method.corpus_weight + method.translation_weight * null_share, method.user_weight
        if not (method.corpus_weight or method.user_weight or any(part.any() for part in parts.values())):
            corpus_weight, user_weight = _CORPUS_WEIGHT, _USER_WEIGHT
        priors = {
            "corpus": corpus_weight * self._corpus_prior[tags],
            "user": user_weight * self._users[post].share_of(tags),
        }
        return Mixture(tags, priors | parts)

    def reasons(self, post: int, tag: int) -> list[str]:
        word = self._strongest_words and self._strongest_words[post][self._candidates[post].searchsorted(tag)]
        return [
            *(["a word of the post"] if self._documents[post].weight_of(tag) else []),
            *([f"goes with the word '{word}'"] if word else []),
            *used(self._sites[post], tag, "used on {} from this site"),
            *(used(self._users[post], tag, BY_USER) if self._method.user_weight else []),
        ]

    @cached_property
    def _strongest_words(self) -> list[Numbers]:
        return self._translation.strongest_words(self._candidates) if self._translation else []

    def _gather(self, post: int, translations: list[Ids]) -> Ids:
        """The post's words, their translations and the host's best tags. The priors stand in for translations."""
        most = self._method.candidates
        translations = translations or [self._users[post].best(most), counts.commonest_tags(self._batch, most).tags]
        return counts.union([self._documents[post].tags, self._sites[post].best(most), *translations])


def _words_as_tags(batch: Batch) -> tuple[list[TagWeights], dict[int, str]]:
    """Each post's word counts by tag id, and the keys of the ids made up for words that have never been a tag."""
    keys = tag_keys(batch.session, [word for post in batch.posts for word in post.words])
    ids = dict(batch.session.rows("methods/tag_ids", tag_keys=list(keys.values()))) if keys else {}
    new_tags = dict(enumerate(sorted(set(keys.values()) - ids.keys()), counts.corpus_size(batch).id_limit))
    ids.update((key, tag) for tag, key in new_tags.items())
    documents = []
    for post in batch.posts:
        tags = np.array([ids[keys[word]] for word in post.words.elements()], np.int32)
        documents.append(TagWeights(*np.unique(tags, return_counts=True)))
    return documents, new_tags
