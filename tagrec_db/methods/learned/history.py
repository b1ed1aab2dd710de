"""What the asking users have posted before, private posts included."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from tagrec_db.methods.batch import Batch
from tagrec_db.methods.learned.arrays import LOW_HALF, Array, Lists, distinct, places, running_total, runs
from tagrec_db.storage.session import Session

# A user's words, sites and authors are read from this many of their latest posts. Their tags are read from all.
POSTS_WITH_CONTEXTS = 10_000
_USERS_REMEMBERED = 200


@dataclass(frozen=True)
class History:
    """Users' tagged posts, by user and then in time. A *step* is a post's place in that order.

    Step 0 is a blank post of no user, so that every look backwards finds something.
    """

    user: Array
    post_id: Array
    time: Array
    tags: Lists
    in_text: Array

    @classmethod
    def read(cls, session: Session, users: Array, *, shared_only: bool) -> "History":
        rows = session.columns("learned/history", users=users.tolist(), shared_only=shared_only)
        by_post = np.argsort(rows["post_id"].astype(np.int64) << 32 | rows["tag_id"])
        starts, lengths = runs(rows["post_id"][by_post])
        posts = session.columns("learned/history_posts", users=users.tolist())
        post_id, by_id = rows["post_id"][by_post[starts]], np.argsort(posts["post_id"])
        found = by_id[np.searchsorted(posts["post_id"][by_id], post_id)]
        user, time = posts["user_id"][found], posts["time"][found]
        order = np.lexsort((post_id, np.nan_to_num(time, nan=-np.inf), user))
        _, row = Lists(by_post, starts, lengths).expand(order)
        return cls(
            np.append(-2, user[order]),
            np.append(-1, post_id[order]),
            np.append(np.nan, time[order]),
            Lists.of(rows["tag_id"][row].astype(np.int64), np.append(0, lengths[order])),
            rows["in_text"][row],
        )

    def steps_of(self, post_ids: Array) -> Array:
        """The step of each post, or 0 if it is not here."""
        ordered, steps = self._by_post_id
        found = np.minimum(np.searchsorted(ordered, post_ids), len(ordered) - 1)
        return np.where(ordered[found] == post_ids, steps[found], 0)

    @cached_property
    def _by_post_id(self) -> tuple[Array, Array]:
        steps = np.argsort(self.post_id)
        return self.post_id[steps], steps

    @cached_property
    def uses(self) -> Array:
        """Every assignment as tag * 2^32 + step, sorted, so that a user's uses of a tag are one stretch."""
        return np.append(-1, self._flagged_uses >> 1)

    @cached_property
    def _flagged_uses(self) -> Array:
        steps = np.repeat(np.arange(len(self.user)), self.tags.lengths)
        return np.sort((self.tags.values << 32 | steps) << 1 | (self.in_text > 0))

    @cached_property
    def in_text_before(self) -> Array:
        """For each place in `uses`, how many uses before it had the tag in the post's text."""
        return np.append([0, 0], np.cumsum(self._flagged_uses & 1))

    def uses_between(self, tag: Array, start: Array, end: Array) -> tuple[Array, Array]:
        """The stretch of `uses` that has each tag from one step up to another."""
        return np.searchsorted(self.uses, tag << 32 | start), np.searchsorted(self.uses, tag << 32 | end)

    @cached_property
    def _user_tags(self) -> tuple[Array, Array]:
        """Where each stretch of one user and tag starts in `uses`, and its length."""
        starts, lengths = runs(self.uses[1:] & ~LOW_HALF | self.user[self.uses[1:] & LOW_HALF])
        return starts + 1, lengths

    @cached_property
    def coined_before(self) -> Array:
        """For each step, how many first uses of a tag by its user come before it."""
        first_steps = self.uses[self._user_tags[0]] & LOW_HALF
        return running_total(np.bincount(first_steps, minlength=len(self.user)))

    @cached_property
    def assigned_before(self) -> Array:
        return running_total(self.tags.lengths)

    def total_before(self, values: Array) -> Array:
        """For each step, the sum of these values of the assignments before it."""
        return np.asarray(running_total(values)[self.assigned_before])

    def favourites(self, start: Array, end: Array, most: int) -> tuple[Array, Array, Array]:
        """For each range of steps, its user's commonest tags: the range, the tag and its count.

        Ranges of one user share one list, counted up to the earliest of their ends.
        """
        ends = np.full(len(self.user) + 1, len(self.user))
        np.minimum.at(ends, start[start < end], end[start < end])
        first_uses = self.uses[self._user_tags[0]]
        tag, user_start = first_uses >> 32, np.searchsorted(self.user, self.user[first_uses & LOW_HALF])
        count = np.searchsorted(self.uses, tag << 32 | np.minimum(ends[user_start], self._user_end(user_start)))
        count -= self._user_tags[0]
        order = np.lexsort((-count, user_start))
        order = order[(places(user_start[order]) < most) & (count[order] > 0)]
        lists = Lists.of(order, np.bincount(user_start[order], minlength=len(self.user) + 1))
        owner, chosen = lists.expand(start, np.where(start < end, most, 0))
        return owner, tag[chosen], count[chosen]

    def _user_end(self, step: Array) -> Array:
        return np.searchsorted(self.user, self.user[step], side="right")


def _history_reader(session: Session) -> Callable[[int], History]:
    """Lookups tend to come from the same few users."""
    return lru_cache(_USERS_REMEMBERED)(lambda user: History.read(session, np.array([user]), shared_only=False))


@dataclass(frozen=True)
class Past:
    """For each post of a batch, the steps of the history that it may see: from `start`, up to `end`."""

    history: History
    user: Array
    start: Array
    end: Array
    shared_only: bool

    @classmethod
    def read(cls, batch: Batch, hidden_from: Array | None) -> "Past":
        """`hidden_from` is for training, which sees shared posts only: each example's first post that is hidden."""
        user = np.array([post.user_id for post in batch.posts])
        if len(users := distinct(user)) == 1 and hidden_from is None:
            history = batch.database.remember("histories", lambda: _history_reader(batch.session))(int(users[0]))
        else:
            history = History.read(batch.session, users, shared_only=hidden_from is not None)
        start = np.searchsorted(history.user, user)
        end = np.searchsorted(history.user, user, side="right")
        if hidden_from is not None:
            end = np.clip(history.steps_of(hidden_from), start, end)
        return cls(history, user, start, end, hidden_from is not None)

    def count(self, post: Array, tag: Array) -> Array:
        """How often each post's user has used the tag."""
        first, last = self.history.uses_between(tag, self.start[post], self.end[post])
        return np.asarray(last - first)

    def posts_with(self, session: Session, post: Array, context_id: Array) -> Lists:
        """For each post and context, the user's earlier steps that have it, latest first."""
        history = self.history
        start, end = np.maximum(self.start, self.end - POSTS_WITH_CONTEXTS)[post], self.end[post]
        asked = (start < end) & (context_id >= 0)
        if not asked.any():
            return Lists.of(np.zeros(0, np.int64), np.zeros(len(post), np.int64))
        pairs = distinct((self.user[post] << 32 | context_id)[asked])
        rows = session.columns(
            "learned/own_contexts",
            users=distinct(pairs >> 32).tolist(),
            pairs=pairs.tolist(),
            first_post=int(history.post_id[start[asked].min() :].min()),
            shared_only=self.shared_only,
        )
        step = history.steps_of(rows["post_id"])
        keys = np.sort(rows["context_id"].astype(np.int64) << 32 | (LOW_HALF - step))
        first = np.searchsorted(keys, context_id << 32 | (LOW_HALF - end), side="right")
        last = np.searchsorted(keys, context_id << 32 | (LOW_HALF - start), side="right")
        return Lists(LOW_HALF - (keys & LOW_HALF), first, last - first)
