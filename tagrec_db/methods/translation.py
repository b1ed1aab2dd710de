"""The translation model: Ptr(tag | document), the sum over words of Ptr(tag | word) · Pml(word | document)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from tagrec_db.methods import counts
from tagrec_db.methods.batch import Batch
from tagrec_db.methods.counts import Ids, Numbers, TagWeights

_ROWS_AT_ONCE = 8_000_000


class Translation:
    """The translations of a batch's words, by EM or by co-occurrence. It works word by word, to bound the memory."""

    def __init__(self, batch: Batch, *, by_em: bool) -> None:
        self._batch = batch
        self._by_em = by_em
        self._posts_with: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
        for number, post in enumerate(batch.posts):
            length = post.words.total()
            for word, count in post.words.items():
                self._posts_with[word].append((number, count / length))
        self._contexts = counts.find_contexts(batch, "word", self._posts_with)
        self._last_read: tuple[list[str], dict[int, TagWeights]] = [], {}

    def best(self, most: int) -> list[list[Ids]]:
        """For each post, the best translations of each of its words that has any."""
        lists: list[list[Ids]] = [[] for _ in self._batch.posts]
        for word, translations in self._translations():
            best = translations.best(most)
            for post, _ in self._posts_with[word]:
                lists[post].append(best)
        return lists

    def probabilities(self, candidates: Sequence[Ids]) -> list[Numbers]:
        """For each post, Ptr(tag | document) of its candidates, from all the translations of all its words."""
        sums = [np.zeros(len(tags)) for tags in candidates]
        for post, _, terms in self._terms(candidates):
            sums[post] += terms
        return sums

    def strongest_words(self, candidates: Sequence[Ids]) -> list[Numbers]:
        """For each post, the word that adds most to each of its candidates, or None."""
        largest = [np.zeros(len(tags)) for tags in candidates]
        words = [np.full(len(tags), None) for tags in candidates]
        for post, word, terms in self._terms(candidates):
            words[post][terms > largest[post]] = word
            np.maximum(largest[post], terms, out=largest[post])
        return words

    def _terms(self, candidates: Sequence[Ids]) -> Iterator[tuple[int, str, Numbers]]:
        ids = max(
            [counts.corpus_size(self._batch).id_limit, *(int(tags.max()) + 1 for tags in candidates if len(tags))]
        )
        by_tag = np.zeros(ids)
        for word, translations in self._translations():
            by_tag[translations.tags] = translations.weights
            for post, share in self._posts_with[word]:
                yield post, word, by_tag.take(candidates[post]) * share
            by_tag[translations.tags] = 0

    def _translations(self) -> Iterator[tuple[str, TagWeights]]:
        """Each known word with Ptr(tag | word). Words come by name, so a post's sums are the same in any batch."""
        for words in self._word_groups:
            if words is not self._last_read[0]:
                self._last_read = words, self._read([self._contexts[word].id for word in words])
            for word in words:
                if found := self._last_read[1].get(self._contexts[word].id):
                    yield word, found

    def _read(self, word_ids: list[int]) -> dict[int, TagWeights]:
        statement = "methods/em_weights" if self._by_em else "methods/tag_counts"
        words, tags, weights = self._batch.session.columns(statement, context_ids=word_ids).values()
        found = ((word, TagWeights(tags[rows], weights[rows])) for word, rows in counts.groups(words))
        return {word: row if self._by_em else row.shares() for word, row in found}

    @cached_property
    def _word_groups(self) -> list[list[str]]:
        groups: defaultdict[int, list[str]] = defaultdict(list)
        rows, tags = 0, counts.corpus_size(self._batch).tags
        for word in sorted(self._contexts):
            groups[rows // _ROWS_AT_ONCE].append(word)
            rows += min(self._contexts[word].uses, tags)
        return list(groups.values())
