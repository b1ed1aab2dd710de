"""Replays the collection's past: which posts become examples, and what each may see."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from tagrec_db.index import building
from tagrec_db.methods.learned.arrays import Array, places
from tagrec_db.methods.learned.knobs import K
from tagrec_db.storage.session import Session

_EXAMPLES = K("examples", 7000)
_LATEST_POSTS = 600_000
# Each fold counts its posts anew. Past this size, one fold holds examples enough.
_POSTS_FOR_ONE_FOLD = 100_000
_MOST_HELD_OUT = K("most", 0.15)
# These examples see their user's posts up to the one before, as in daily use. The rest see none past the cut.
_UP_TO_DATE_SHARE = K("fresh", 0.35)


@dataclass(frozen=True)
class Fold:
    """Post ids: those that are counted, the examples, and for each example its user's first post that is hidden."""

    visible: Array
    examples: Array
    hidden_from: Array


def plan_folds(session: Session, random: np.random.Generator) -> list[Fold]:
    """Two folds cut all users at a date, and two cut each user near their end. Only shared posts take part."""
    posts = session.columns("learned/timeline", most=_LATEST_POSTS)
    post_id, total = posts["post_id"][::-1], len(posts["post_id"])
    _, user, sizes = np.unique(posts["user_id"][::-1], return_inverse=True, return_counts=True)
    by_user = np.argsort(user, kind="stable")
    step = np.empty(total, np.int64)
    step[by_user] = places(user[by_user])
    first_of_user = np.cumsum(sizes) - sizes

    def before_date(share: float) -> Array:
        return np.bincount(user[: int(share * total)], minlength=len(sizes))

    tail = np.maximum(np.round(K("tail", 0.08) * sizes), 1).astype(np.int64)
    turn = random.permutation(len(sizes))
    cuts = []
    for number in range(K("userfolds", 2)):
        order = np.roll(turn, -number * len(turn) // K("userfolds", 2))
        held = np.zeros(len(sizes), bool)
        held[order[np.cumsum(tail[order]) <= max(_MOST_HELD_OUT * total, tail[order[:1]].sum())]] = True
        depth = np.where(sizes > (number + 1) * tail, number + 1, 1) if number else 1
        cut = sizes - held * depth * tail
        cuts.append((cut, np.where(held, cut + tail, cut)))
    shares = [float(share) for share in K("dates", "0.6,0.85").split(",") if share] + [1]
    cuts += [(before_date(a), before_date(b)) for a, b in zip(shares, shares[1:])]
    if total > _POSTS_FOR_ONE_FOLD:
        cuts = cuts[:1]

    folds = []
    for cut, end in cuts:
        eligible = np.flatnonzero((step >= cut[user]) & (step < end[user]))
        eligible = eligible[random.permutation(len(eligible))]
        eligible = eligible[np.argsort(user[eligible], kind="stable")]
        # Users take turns, so that the few who post most do not set the weights for all.
        turns = places(user[eligible]) + random.random(len(eligible))
        chosen = eligible[np.sort(np.argsort(turns)[: _EXAMPLES // len(cuts)])]
        is_fresh = random.random(len(chosen)) < _UP_TO_DATE_SHARE
        first_hidden = np.where(is_fresh, chosen, by_user[first_of_user[user[chosen]] + cut[user[chosen]]])
        if len(chosen):
            folds.append(Fold(post_id[step < cut[user]], post_id[chosen], post_id[first_hidden]))
    return folds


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
