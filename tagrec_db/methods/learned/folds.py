"""Replays the collection's past: which posts become examples, and what each may see."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from tagrec_db.index import building
from tagrec_db.methods.learned.arrays import Array, places
from tagrec_db.storage.session import Session

# More examples gain little, so training is kept in proportion to the rest of a load.
_POSTS_PER_EXAMPLE = 5
_FEWEST_EXAMPLES, _MOST_EXAMPLES = 4000, 6000
_LATEST_POSTS = 600_000
# Each fold counts its posts anew. Past this size, one fold holds examples enough.
_POSTS_FOR_ONE_FOLD = 100_000
_DATE_CUTS = (0.7, 1)
# A small collection is short of examples, and quick to count.
_SMALL_COLLECTION = 10_000
_DATE_CUTS_WHEN_SMALL = (0.4, 0.55, 0.7, 0.85, 1)
_FEWEST_POSTS = 30
_STRETCH_OF_USER = 0.08
_MANY_USERS = 50
_MOST_HELD_OUT = 0.15
# These examples see their user's posts up to the one before, as in daily use. The rest see none past the cut.
_UP_TO_DATE_SHARE = 0.35


@dataclass(frozen=True)
class Fold:
    """Post ids: those that are counted, the examples, and for each example its user's first post that is hidden."""

    visible: Array
    examples: Array
    hidden_from: Array


def plan_folds(session: Session, random: np.random.Generator) -> list[Fold]:
    """Some folds cut each user near their end, and some cut all users at a date. Only shared posts take part."""
    posts = session.columns("learned/timeline", most=_LATEST_POSTS)
    post_id, total = posts["post_id"][::-1], len(posts["post_id"])
    if total < _FEWEST_POSTS:
        return []
    _, user, sizes = np.unique(posts["user_id"][::-1], return_inverse=True, return_counts=True)
    by_user = np.argsort(user, kind="stable")
    step = np.empty(total, np.int64)
    step[by_user] = places(user[by_user])
    first_of_user = np.cumsum(sizes) - sizes

    def before_date(share: float) -> Array:
        return np.bincount(user[: int(share * total)], minlength=len(sizes))

    # For each fold and user: how many posts are counted, and up to which post the examples go.
    cuts = list(_cuts_by_user(sizes, random))
    dates = _DATE_CUTS_WHEN_SMALL if total < _SMALL_COLLECTION else _DATE_CUTS
    cuts += [(before_date(start), before_date(end)) for start, end in pairwise(dates)]
    if total > _POSTS_FOR_ONE_FOLD:
        cuts = cuts[:1]

    examples = min(max(total // _POSTS_PER_EXAMPLE, _FEWEST_EXAMPLES), _MOST_EXAMPLES)
    folds = []
    for cut, end in cuts:
        eligible = np.flatnonzero((step >= cut[user]) & (step < end[user]))
        eligible = eligible[random.permutation(len(eligible))]
        eligible = eligible[np.argsort(user[eligible], kind="stable")]
        # Users take turns, so that the few who post most do not set the weights for all.
        turns = places(user[eligible]) + random.random(len(eligible))
        chosen = eligible[np.sort(np.argsort(turns)[: examples // len(cuts)])]
        is_fresh = random.random(len(chosen)) < _UP_TO_DATE_SHARE
        first_hidden = np.where(is_fresh, chosen, by_user[first_of_user[user[chosen]] + cut[user[chosen]]])
        if len(chosen):
            folds.append(Fold(post_id[step < cut[user]], post_id[chosen], post_id[first_hidden]))
    return folds


def _cuts_by_user(sizes: Array, random: np.random.Generator) -> Iterator[tuple[Array, Array]]:
    """Each user's last stretch, and among many users the one before it too. Short histories take turns."""
    stretch = np.maximum(np.round(_STRETCH_OF_USER * sizes), 1).astype(np.int64)
    order = random.permutation(len(sizes))
    for depth in (1, 2) if len(sizes) >= _MANY_USERS else (1,):
        held = np.zeros(len(sizes), bool)
        held[order[np.cumsum(stretch[order]) <= max(_MOST_HELD_OUT * sizes.sum(), stretch[order[:1]].sum())]] = True
        cut = sizes - held * np.where(sizes > depth * stretch, depth, 1) * stretch
        yield cut, cut + held * stretch
        order = np.roll(order, -len(order) // 2)


@contextmanager
def seeing_only(session: Session, fold: Fold) -> Iterator[None]:
    """Inside the block, `tag_index` and `context_index` are temporary tables that count the visible posts alone."""
    with session.lending("fold_posts", {"post_id": fold.visible}):
        session.run("learned/start_fold", examples=fold.examples.tolist())
    session.run("index/summarise_tags")
    building.summarise_visible_contexts(session, store_counts=False)
    session.run("learned/finish_fold")
    yield
    session.run("learned/leave_fold")
    session.run("index/drop_work_tables")
