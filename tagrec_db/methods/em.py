"""Fits IBM Model 1, the translation of words to tags, by expectation maximisation.

Only the division by each word's total joins one tag's arithmetic to another's. So the tags are taken in parts, which
wait in temporary files, and memory holds one part and a number for each word.
"""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tagrec_db import progress
from tagrec_db.methods.counts import Ids, Numbers
from tagrec_db.storage.database import Database
from tagrec_db.storage.session import Session

ITERATIONS = 10
SMALLEST_STORED = 1e-6

_LINKS_PER_PART = 4_000_000
_QUICK_LINKS = 200_000


class _Part(NamedTuple):
    """Some tags' links, a link being an assignment and a word of its post. They are grouped by (tag, word) pair."""

    tags: Ids
    words: Ids
    links_of_pair: Ids
    assignments: Ids
    word_shares: Numbers


def ensure_fitted(database: Database) -> None:
    """Fit the model unless it has been since the last rebuild."""
    with database.reading() as session:
        if database.remember("EM is fitted", lambda: session.value("methods/em_is_fitted")):
            return
    with database.writing() as session:
        # Another process may have fitted it while this one waited.
        if not session.value("methods/em_is_fitted"):
            fit(database)


def fit_if_quick(database: Database) -> None:
    """Fit the model if the collection is so small that nobody would notice the wait."""
    with database.writing() as session:
        if session.value("methods/em_link_count") <= _QUICK_LINKS:
            fit(database)


def fit(database: Database, iterations: int = ITERATIONS) -> None:
    """Fill `em_translations` and `em_iterations` from the shared posts, starting from equal probabilities."""
    with database.writing() as session, ExitStack() as files:
        parts, counts, next_counts = (_Shelf(database, files) for _ in range(3))
        [(contexts, tags)] = session.rows("methods/em_start")
        for part in _read_parts(session):
            parts.add(part)
            counts.add([np.ones(len(part.tags))])
        totals = np.full(contexts, float(tags))
        log_likelihoods = []
        for iteration in range(iterations):
            progress.report("Fitting the EM translation model", iteration, iterations)
            totals, log_likelihood = _iterate(_model(parts, counts, totals), next_counts, contexts)
            log_likelihoods.append(log_likelihood)
            counts, next_counts = next_counts, counts
        for part, probabilities in _model(parts, counts, totals):
            kept = probabilities >= SMALLEST_STORED
            rows = {"context_id": part.words[kept], "tag_id": part.tags[kept], "probability": probabilities[kept]}
            with session.lending("em_part", rows):
                session.run("methods/em_add_part")
        session.run("methods/em_finish", log_likelihoods=log_likelihoods)


class _Shelf:
    """Groups of arrays in a temporary file, read back in the order they were added."""

    def __init__(self, database: Database, files: ExitStack) -> None:
        folder = Path(database.resources.spill or database.path.parent)
        folder.mkdir(parents=True, exist_ok=True)
        self._file = files.enter_context(tempfile.TemporaryFile(dir=folder))  # noqa: SIM115
        self._sizes: list[int] = []

    def add(self, arrays: Iterable[Numbers]) -> None:
        self._sizes.append(0)
        for array in arrays:
            np.save(self._file, array)
            self._sizes[-1] += 1

    def clear(self) -> None:
        self._file.seek(0)
        self._sizes.clear()

    def __iter__(self) -> Iterator[list[Numbers]]:
        self._file.seek(0)
        return ([np.load(self._file) for _ in range(size)] for size in self._sizes)


def _read_parts(session: Session) -> Iterator[_Part]:
    ranges = session.rows("methods/em_parts", links_per_part=_LINKS_PER_PART)
    for done, (first, last) in enumerate(ranges):
        progress.report("Pairing words with tags for EM", done, len(ranges))
        tags, words, assignments, occurrences = session.columns("methods/em_links", first=first, last=last).values()
        starts = np.flatnonzero(np.append(True, (tags[1:] != tags[:-1]) | (words[1:] != words[:-1])))
        word_shares = occurrences / np.bincount(assignments, occurrences)[assignments]
        yield _Part(tags[starts], words[starts], np.diff(starts, append=len(tags)), assignments, word_shares)


def _model(parts: _Shelf, counts: _Shelf, totals: Numbers) -> Iterator[tuple[_Part, Numbers]]:
    """The M step: each part with P(tag | word), the pair's expected count over the word's total."""
    for arrays, [pair_counts] in zip(parts, counts, strict=True):
        part = _Part(*arrays)
        yield part, pair_counts / totals[part.words]


def _iterate(model: Iterable[tuple[_Part, Numbers]], counts: _Shelf, contexts: int) -> tuple[Numbers, float]:
    """The E step: share each assignment among its post's words. Gives the words' totals and the log-likelihood."""
    counts.clear()
    totals, log_likelihood = np.zeros(contexts), 0.0
    for part, probabilities in model:
        terms = np.repeat(probabilities, part.links_of_pair) * part.word_shares
        likelihoods = np.bincount(part.assignments, terms)
        terms /= likelihoods[part.assignments]
        pair_counts = np.add.reduceat(terms, np.cumsum(part.links_of_pair) - part.links_of_pair)
        counts.add([pair_counts])
        totals += np.bincount(part.words, pair_counts, contexts)
        # An assignment whose post has no words has no links, and no likelihood.
        log_likelihood += float(np.log(likelihoods[likelihoods > 0]).sum())
    return totals, log_likelihood
