"""Divides posts into training and test, so that nothing held out reaches any statistic."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from tagrec_db import fitting
from tagrec_db.errors import InputError
from tagrec_db.evaluation import scratch
from tagrec_db.evaluation.measures import CHALLENGE_DEPTH, Hits, challenge_key, collection_key
from tagrec_db.evaluation.protocol import DEFAULT_SAMPLE, REPLAY_STEPS, Protocol
from tagrec_db.index import building
from tagrec_db.limits import MAX_FIELD_BYTES
from tagrec_db.loading.test_sets import read_test_set, read_truth
from tagrec_db.methods.batch import Batch, Post, tag_keys
from tagrec_db.methods.blocked import blocked_test
from tagrec_db.queries import Query, Suggestion
from tagrec_db.storage.database import Database
from tagrec_db.storage.session import Session

_TASK_2_LEVEL = 2
# Several fields make up a publication's text, and a character takes up to four bytes.
_LONGEST_TEXT = MAX_FIELD_BYTES // 4


class TooFewPostsError(InputError):
    """The database has too few tagged posts to hold any out."""


@dataclass(frozen=True, slots=True)
class TestPost:
    """A post to find tags for. `place` is its position among all the held-out posts."""

    content_id: int
    query: Query
    true_tags: tuple[str, ...]
    place: int = 0


@dataclass(frozen=True)
class Split:
    """A scratch database of the training posts, and the posts to test. `held_out` counts them before any sampling."""

    database: Database
    posts: list[TestPost]
    training_posts: int
    held_out: int
    key: Callable[[str], str] = collection_key
    step: int | None = None
    fit: bool = True

    @property
    def queries(self) -> list[Query]:
        return [post.query for post in self.posts]

    def hits(self, lists: Sequence[Sequence[Suggestion]], depth: int = CHALLENGE_DEPTH) -> Hits:
        """Mark a list of suggestions for each post."""
        tags = [[suggestion.tag for suggestion in suggestions] for suggestions in lists]
        return Hits.of(tags, [post.true_tags for post in self.posts], depth, self.key)

    def rounds(self) -> Iterator[list[Query]]:
        """The queries in order, all at once. A replay gives them step by step, and learns the earlier ones between."""
        if (step := self.step) is None:
            yield self.queries
            return
        learned = 0
        for start, posts in groupby(self.posts, lambda post: post.place - post.place % step):
            if start > learned:
                self._learn(learned, start)
                learned = start
            yield [post.query for post in posts]

    def _learn(self, first: int, end: int) -> None:
        with self.database.writing() as session:
            admitted = session.columns("evaluation/admit_waiting_posts", first=first, end=end)["content_id"]
            if building.update(session, admitted.tolist()) and self.fit:
                fitting.fit(self.database)


@contextmanager
def splitting(database: Database, protocol: Protocol, *, fit: bool = True) -> Iterator[Split]:
    """The split, for as long as the block runs. Without `fit`, the learned ranker is not trained."""
    with ExitStack() as stack:
        if protocol.test:
            split = _from_test_set(database, stack.enter_context(scratch.scratch_beside(database)), protocol, fit)
        else:
            if protocol.core:
                source, database = database, stack.enter_context(scratch.scratch_beside(database))
                scratch.copy_core(database, source, protocol.core)
                scratch.build(database, fit=False)
            split = _from_database(database, stack.enter_context(scratch.scratch_beside(database)), protocol, fit)
        yield _only_task_2(split, protocol.core or _TASK_2_LEVEL) if protocol.task == 2 else split


def identify(database: Database, session: Session, queries: Sequence[Query]) -> list[Post]:
    """The queries' users and resources as the index names them."""
    bare = [Query(user=query.user, url=query.url, resource=query.resource, type=query.type) for query in queries]
    return Batch.prepare(database, session, bare).posts


def _from_database(source: Database, training: Database, protocol: Protocol, fit: bool) -> Split:
    name = {"latest": "latest", "random": "random", "completion": "random"}.get(protocol.split or "", "date")
    with scratch.filling(training, source) as session:
        [(kept, held_out)] = session.rows(
            "evaluation/choose_posts", split=name, share=protocol.share, seed=protocol.seed
        )
        if not held_out:
            need = "a user with two tagged posts" if name == "latest" else "two tagged posts"
            raise TooFewPostsError(f"Nothing can be held out: that takes {need}. Tagged posts here: {kept:,}.")
        posts = _held_out_posts(source, session, protocol)
        session.run("evaluation/copy_posts")
        if protocol.split == "replay":
            session.run("evaluation/keep_waiting_posts")
    scratch.build(training, fit=fit)
    step = protocol.step or math.ceil(held_out / REPLAY_STEPS) if protocol.split == "replay" else None
    return Split(training, posts, kept, held_out, step=step, fit=fit)


def _held_out_posts(source: Database, session: Session, protocol: Protocol) -> list[TestPost]:
    """Tags that are never suggested, such as system:unfiled, are neither given nor asked for."""
    share = protocol.hidden_share
    least_tags = 2 if 0 < share < 1 else 1
    is_blocked = blocked_test(source, session)
    rows = session.rows(
        "evaluation/held_out_posts",
        seed=protocol.seed,
        sample=protocol.sample or DEFAULT_SAMPLE,
        least_tags=least_tags,
        longest_text=_LONGEST_TEXT,
    )
    posts = []
    for content_id, place, keyed_tags, content_type, user, url, title, text, author, resource, time in rows:
        tags = [tag for key, tag in keyed_tags if not is_blocked(key)]
        if len(tags) < least_tags:
            continue
        hidden = round(share * len(tags)) if least_tags == 1 else min(max(int(share * len(tags)), 1), len(tags) - 1)
        query = Query(
            user=user,
            url=url,
            title=title,
            text=text,
            author=author,
            resource=resource,
            time=time,
            tags=sorted(tags[hidden:]),
            type="bibtex" if content_type == 2 else "bookmark",
        )
        posts.append(TestPost(content_id, query, tuple(sorted(tags[:hidden])), place))
    if not posts:
        raise InputError(f"No held-out post has {'two tags' if least_tags == 2 else 'a tag'} that may be suggested.")
    return posts


def _from_test_set(source: Database, training: Database, protocol: Protocol, fit: bool) -> Split:
    posts = _read_test_posts(protocol)
    held_out = len(posts)
    if protocol.sample and protocol.sample < held_out:
        posts = [posts[at] for at in sorted(random.Random(protocol.seed).sample(range(held_out), protocol.sample))]
    if protocol.core:
        scratch.copy_core(training, source, protocol.core)
        scratch.build(training, fit=fit)
    else:
        scratch.copy_whole(training, source)
    with training.reading() as session:
        return Split(training, posts, session.value("evaluation/tagged_posts"), held_out, challenge_key)


def _read_test_posts(protocol: Protocol) -> list[TestPost]:
    """With a truth, its posts are the ones tested, as in `score`."""
    queries = dict(read_test_set(Path(protocol.test or "")))
    if not queries:
        raise InputError(f"{protocol.test} holds no posts.")
    if not protocol.truth:
        return [TestPost(content_id, query, ()) for content_id, query in queries.items()]
    truth = read_truth(Path(protocol.truth))
    if not truth:
        raise InputError(f"{protocol.truth} holds no posts.")
    if strangers := [content_id for content_id in truth if content_id not in queries]:
        raise InputError(
            f"{protocol.truth} is not the truth of {protocol.test}: "
            f"{len(strangers):,} of its posts are not in the test set, such as {strangers[0]}."
        )
    return [TestPost(content_id, queries[content_id], tuple(tags)) for content_id, (_, tags) in truth.items()]


def _only_task_2(split: Split, level: int) -> Split:
    """Keep the posts whose user, resource and tags are all in the post-core of the training posts."""
    with split.database.reading() as session:
        keys = tag_keys(session, [tag for post in split.posts for tag in (*post.true_tags, *post.query.tags)])
        needs = [
            {("user", post.query.user), ("resource", known.resource)}
            | {("tag", keys[tag]) for tag in (*post.true_tags, *post.query.tags)}
            for post, known in zip(split.posts, identify(split.database, session, split.queries), strict=True)
        ]
        names = list({name for need in needs for _, name in need})
        members = set(session.rows("evaluation/core_members", level=level, names=names))
    posts = [post for post, need in zip(split.posts, needs, strict=True) if need <= members]
    if not posts:
        raise InputError(f"No test post has its user, resource and tags in the post-core at level {level}.")
    return replace(split, posts=posts)
