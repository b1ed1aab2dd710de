"""The default method."""

from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

import numpy as np

from tagrec_db.methods.base import Candidates, Method
from tagrec_db.methods.batch import Batch
from tagrec_db.methods.blocked import blocked_test
from tagrec_db.methods.learned.arrays import Array
from tagrec_db.methods.learned.candidates import CANDIDATES
from tagrec_db.methods.learned.evidence import gather
from tagrec_db.methods.learned.features import describe, sheet_ranges
from tagrec_db.methods.learned.history import Past
from tagrec_db.methods.learned.network import Weights, one_thread, probabilities, read_weights
from tagrec_db.methods.learned.reasons import Explainer
from tagrec_db.methods.learned.text import find_tags
from tagrec_db.methods.learned.threads import in_threads
from tagrec_db.methods.learned.vocabulary import TagCounts, TagNames
from tagrec_db.methods.spelling import own_spellings, spell
from tagrec_db.queries import Query
from tagrec_db.storage.database import Database
from tagrec_db.storage.session import Session


def _read_model(database: Database, session: Session) -> tuple[TagNames, TagCounts, Weights]:
    """What all lookups share."""
    names = database.remember("tag names", lambda: TagNames.read(session))
    counts = database.remember("tag counts", lambda: TagCounts.read(session, names))
    return names, counts, database.remember("ranker weights", lambda: read_weights(session))


def read_ahead(database: Database, user: str | None) -> None:
    """Have the database remember what a lookup for this user will need. What is mostly SQL comes first."""
    with database.reading() as session:
        batch = Batch.prepare(database, session, [Query(user=user)])
        own_spellings(batch, {batch.posts[0].user_id})
        blocked_test(database, session)
        Past.read(batch, None)
        _read_model(database, session)


@dataclass(frozen=True)
class Learned(Method):
    """A ranker trained on the collection's own past. A score is the probability that the user gives the tag."""

    gives_probabilities: ClassVar[bool] = True
    posts_at_once: ClassVar[int] = 8000

    def score(self, batch: Batch) -> Candidates:
        names, counts, weights = _read_model(batch.database, batch.session)
        evidence = gather(batch, names, counts, find_tags(batch.posts, names))

        def score_sheet(posts: range) -> tuple[Array, Array]:
            sheet = describe(evidence, posts)
            return sheet.tag, np.where(sheet.pull > 0, probabilities(weights, sheet.values, sheet.pull), 0)

        with one_thread():
            grids = in_threads(score_sheet, sheet_ranges(evidence), batch.threads)
        tags, scores = map(np.concatenate, zip(*grids, strict=True))
        least = np.sort(scores)[:, -min(batch.depth or CANDIDATES, CANDIDATES), None]
        post, column = np.nonzero((scores >= least) & (scores > 0))
        tag = tags[post, column]
        is_new = tag >= len(names.keys)
        known, place = np.unique(tag[~is_new], return_inverse=True)
        numbers = np.empty(len(tag), np.int64)
        numbers[~is_new], numbers[is_new] = place, len(known) + np.arange(is_new.sum())
        keys = np.append(names.keys[known], evidence.key_of(post[is_new], tag[is_new]))

        @lru_cache(1)
        def explainer(number: int) -> Explainer:
            return Explainer(evidence, number, lambda key: spell(batch, [(batch.posts[number].user_id, key)])[0])

        def reasons(row: int) -> list[str]:
            return explainer(int(post[row])).reasons(int(tag[row]))

        return Candidates(post, numbers, scores[post, column], keys, reasons=reasons, totals=scores.sum(axis=1))
