"""Trains the ranker on the collection's own past."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, fields, replace

import numpy as np

from tagrec_db import progress
from tagrec_db.methods.batch import NO_USER, Batch, Post
from tagrec_db.methods.blocked import blocked_test
from tagrec_db.methods.learned.arrays import Array, is_among
from tagrec_db.methods.learned.candidates import CANDIDATES
from tagrec_db.methods.learned.descent import Sample, fit_network
from tagrec_db.methods.learned.evidence import Evidence, gather
from tagrec_db.methods.learned.features import describe, sheet_ranges
from tagrec_db.methods.learned.folds import Fold, plan_folds, seeing_only
from tagrec_db.methods.learned.network import first_guess, one_thread, store_weights
from tagrec_db.methods.learned.text import find_tags
from tagrec_db.methods.learned.vocabulary import TagCounts, TagNames
from tagrec_db.queries import Query
from tagrec_db.storage.database import Database
from tagrec_db.storage.session import Session

_FEWEST_RIGHT_CANDIDATES = 30
_HARDEST = 20
_SHARE_OF_THE_REST = 0.12
# Shares of the examples that are changed to look like the other ways of asking.
_WITH_GIVEN_TAGS = 0.12
_WITH_TAGS_ONLY = 0.03
_WITH_TITLE_ONLY = 0.04
_WITHOUT_USER = 0.03


@dataclass(frozen=True)
class Example:
    post: Post
    hidden_keys: frozenset[str]


def train(database: Database, session: Session) -> None:
    """Store new weights, or none if there is too little to learn from."""
    # One fold is described while the next is counted.
    with ThreadPoolExecutor(min(database.threads, 2)) as helpers:
        described = []
        for number, (evidence, examples) in enumerate(replay(database, session)):
            described += [
                helpers.submit(_sample, evidence, examples, posts, number) for posts in sheet_ranges(evidence)
            ]
            if database.threads == 1:
                wait(described)
        parts = [part.result() for part in described]
    if sum(part.is_right.sum() for part in parts) < _FEWEST_RIGHT_CANDIDATES:
        store_weights(session, {})
        return
    sample = Sample(*(np.concatenate([getattr(part, column.name) for part in parts]) for column in fields(Sample)))
    with one_thread():
        store_weights(session, fit_network(sample, database.threads))


def replay(database: Database, session: Session) -> Iterator[tuple[Evidence, list[Example]]]:
    """Each fold's examples, and the evidence that there was for them."""
    random = np.random.default_rng(0)
    names = TagNames.read(session)
    folds = plan_folds(session, random)
    for number, fold in enumerate(folds):
        progress.report("Replaying the past", number, len(folds))
        examples = _examples(database, session, fold, names, random)
        batch = Batch(database, session, [one.post for one in examples], threads=database.threads)
        with ThreadPoolExecutor(1) as helper:
            found = helper.submit(find_tags, batch.posts, names)
            if database.threads == 1:
                wait([found])
            with seeing_only(session, fold):
                evidence = gather(batch, names, TagCounts.read(session, names), found.result(), fold.hidden_from)
        yield evidence, examples


def _examples(
    database: Database, session: Session, fold: Fold, names: TagNames, random: np.random.Generator
) -> list[Example]:
    records = {
        record.pop("post_id"): record for record in session.records("learned/examples", posts=fold.examples.tolist())
    }
    ordered = [records[post_id] for post_id in fold.examples.tolist()]
    tag_ids = [record.pop("tag_ids") for record in ordered]
    posts = Batch.prepare(database, session, [Query(**record) for record in ordered]).posts
    is_blocked = blocked_test(database, session)
    examples = []
    for post, ids in zip(posts, tag_ids, strict=True):
        keys = [key for key in names.keys[random.permutation(ids)].tolist() if not is_blocked(key)]
        giving, shortening, anonymous = random.random(3)
        has_nothing_else = not (post.title or post.text or post.url_text or post.query.time)
        if has_nothing_else or giving < _WITH_GIVEN_TAGS:
            post, keys = replace(post, tag_keys=keys[: len(keys) // 2]), keys[len(keys) // 2 :]
        if giving < _WITH_TAGS_ONLY or (shortening < _WITH_TITLE_ONLY and post.title):
            title = "" if giving < _WITH_TAGS_ONLY else post.title
            post = replace(post, resource=None, host=None, url_text="", title=title, text="", authors=[])
        if anonymous < _WITHOUT_USER:
            post = replace(post, user_id=NO_USER)
        examples.append(Example(post, frozenset(keys)))
    return examples


def _sample(evidence: Evidence, examples: list[Example], posts: range, fold: int) -> Sample:
    """The right candidates, the likeliest wrong ones, and a share of the rest that stands for them all."""
    sheet = describe(evidence, posts)
    hidden = [example.hidden_keys for example in examples[posts.start : posts.stop]]
    is_candidate = (sheet.pull > 0) & np.array([bool(keys) for keys in hidden])[:, None]
    row, column = np.nonzero(is_candidate)
    is_right = _is_hidden(evidence, hidden, posts, row, sheet.tag[row, column])
    chance = np.where(is_right | (column < _HARDEST), 1, _SHARE_OF_THE_REST)
    kept = np.random.default_rng([fold, posts.start]).random(len(chance)) < chance
    row, column = row[kept], column[kept]
    values = np.ascontiguousarray(sheet.values.reshape(len(sheet.names), -1).take(row * CANDIDATES + column, axis=1).T)
    return Sample(values, first_guess(sheet.pull[row, column]), is_right[kept], 1 / chance[kept])


def _is_hidden(evidence: Evidence, hidden: list[frozenset[str]], posts: range, row: Array, tag: Array) -> Array:
    ids = evidence.names.ids
    pairs = np.array([place << 32 | ids[key] for place, keys in enumerate(hidden) for key in keys], np.int64)
    found = is_among(row << 32 | tag, np.sort(pairs))
    # A word that was no tag at the time has an id of its own.
    new = np.flatnonzero(tag >= len(evidence.names.keys))
    words = evidence.key_of(row[new] + posts.start, tag[new]).tolist()
    found[new] = [word in hidden[place] for place, word in zip(row[new].tolist(), words, strict=True)]
    return found
