"""The default method."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from tagrec_db.methods.base import Candidates, Method
from tagrec_db.methods.batch import Batch
from tagrec_db.methods.learned.evidence import gather
from tagrec_db.methods.learned.features import describe
from tagrec_db.methods.learned.network import one_thread, probabilities, read_weights
from tagrec_db.methods.learned.reasons import reasons_for
from tagrec_db.methods.learned.vocabulary import TagCounts, TagNames


@dataclass(frozen=True)
class Learned(Method):
    """A ranker trained on the collection's own past. A score is the probability that the user gives the tag."""

    gives_probabilities: ClassVar[bool] = True

    def score(self, batch: Batch) -> Candidates:
        session, remember = batch.session, batch.database.remember
        names = remember("tag names", lambda: TagNames.read(session))
        counts = remember("tag counts", lambda: TagCounts.read(session, names))
        weights = remember("ranker weights", lambda: read_weights(session))
        evidence = gather(session, names, counts, batch.posts)
        with one_thread():
            grids = [
                (sheet.tag, sheet.pull, probabilities(weights, sheet.values, sheet.pull))
                for sheet in describe(evidence)
            ]
        tags, pulls, scores = map(np.concatenate, zip(*grids, strict=True))
        post, column = np.nonzero(pulls)
        tag = tags[post, column]
        is_new = tag >= len(names.keys)
        known, place = np.unique(tag[~is_new], return_inverse=True)
        numbers = np.empty(len(tag), np.int64)
        numbers[~is_new], numbers[is_new] = place, len(known) + np.arange(is_new.sum())
        keys = np.append(names.keys[known], evidence.key_of(post[is_new], tag[is_new]))
        return Candidates(
            post, numbers, scores[post, column], keys, reasons=lambda row: reasons_for(evidence, post[row], tag[row])
        )
