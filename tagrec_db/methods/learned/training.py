"""Trains the ranker on the collection's own past."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace

import numpy as np

from tagrec_db import progress
from tagrec_db.methods.batch import NO_USER, Batch, Post
from tagrec_db.methods.blocked import blocked_test
from tagrec_db.methods.learned.arrays import Array
from tagrec_db.methods.learned.descent import Sample, fit_network
from tagrec_db.methods.learned.evidence import gather
from tagrec_db.methods.learned.features import CANDIDATES, Sheet, describe
from tagrec_db.methods.learned.folds import Fold, plan_folds, seeing_only
from tagrec_db.methods.learned.knobs import K
from tagrec_db.methods.learned.network import first_guess, one_thread, store_weights
from tagrec_db.methods.learned.vocabulary import TagCounts, TagNames
from tagrec_db.queries import Query
from tagrec_db.storage.database import Database
from tagrec_db.storage.session import Session

_FEWEST_RIGHT_CANDIDATES = 30
_HARDEST = K("hard", 20)
_SHARE_OF_THE_REST = K("rest", 0.12)
# Shares of the examples that are changed to look like the other ways of asking.
_WITH_GIVEN_TAGS = K("given", 0.12)
_WITH_TITLE_ONLY = K("titleonly", 0.04)
_WITHOUT_USER = K("nouser", 0.03)


@dataclass(frozen=True)
class Example:
    post: Post
    hidden_keys: frozenset[str]


def train(database: Database, session: Session) -> None:
    """Store new weights, or none if there is too little to learn from."""
    random = np.random.default_rng(K("seed", 0))
    parts = [_sample(sheet, is_right, tags, random) for sheet, is_right, tags in labelled_sheets(database, session)]
    if sum(part.is_right.sum() for part in parts) < _FEWEST_RIGHT_CANDIDATES:
        store_weights(session, {})
        return
    sample = Sample(*(np.concatenate([getattr(part, column.name) for part in parts]) for column in fields(Sample)))
    with one_thread():
        store_weights(session, fit_network(sample))


def labelled_sheets(database: Database, session: Session) -> Iterator[tuple[Sheet, Array, Array]]:
    """The examples' features, which of their candidates are right, and how many tags each example hides."""
    random = np.random.default_rng(K("seed", 0))
    names = TagNames.read(session)
    folds = plan_folds(session, random)
    for number, fold in enumerate(folds):
        progress.report("Replaying the past", number, len(folds))
        examples = _examples(database, session, fold, names, random)
        with seeing_only(session, fold):
            counts = TagCounts.read(session, names)
            evidence = gather(session, names, counts, [example.post for example in examples], fold.hidden_from)
        for sheet in describe(evidence):
            hidden = [example.hidden_keys for example in examples[sheet.posts.start : sheet.posts.stop]]
            row, column = np.nonzero(sheet.pull)
            keys = evidence.key_of(row + sheet.posts.start, sheet.tag[row, column])
            is_right = np.zeros(sheet.pull.shape, bool)
            is_right[row, column] = [key in hidden[post] for post, key in zip(row.tolist(), keys.tolist(), strict=True)]
            yield sheet, is_right, np.array([len(keys) for keys in hidden])


def _examples(
    database: Database, session: Session, fold: Fold, names: TagNames, random: np.random.Generator
) -> list[Example]:
    records = {record.pop("post_id"): record for record in session.records("learned/examples", posts=fold.examples.tolist())}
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
            if shortening < K("tagsonly", 0.25):
                post = replace(post, resource=None, host=None, url_text="", title="", text="", authors=[])
        if shortening < _WITH_TITLE_ONLY and post.title:
            post = replace(post, resource=None, host=None, url_text="", text="", authors=[])
        if anonymous < _WITHOUT_USER:
            post = replace(post, user_id=NO_USER)
        examples.append(Example(post, frozenset(keys)))
    return examples


def _sample(sheet: Sheet, is_right: Array, hidden_tags: Array, random: np.random.Generator) -> Sample:
    """The right candidates, the likeliest wrong ones, and a share of the rest that stands for them all."""
    chance = np.where(is_right | (np.arange(CANDIDATES) < _HARDEST), 1, _SHARE_OF_THE_REST)
    row, column = np.nonzero((random.random(chance.shape) < chance) & (sheet.pull > 0) & (hidden_tags > 0)[:, None])
    right = is_right[row, column]
    # Recall counts a post with few tags as much as a post with many.
    emphasis = np.where(right, (hidden_tags[row] / 3) ** -K("emph", 0.0), 1)
    values = np.ascontiguousarray(sheet.values[:, row, column].T)
    return Sample(values, first_guess(sheet.pull[row, column]), right, 1 / chance[row, column], emphasis)
