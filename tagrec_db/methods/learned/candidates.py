"""Picks each post's candidates: the tags that its votes pull hardest."""

from dataclasses import dataclass

import numpy as np

from tagrec_db.methods.learned.arrays import Array, best_of_groups
from tagrec_db.methods.learned.evidence import Evidence
from tagrec_db.methods.learned.votes import Votes

CANDIDATES = 96


@dataclass(frozen=True)
class Grid:
    """A row for each post and a column for each candidate, by falling pull. Empty cells have no pull.

    `cells` says for each kind of vote which cell each of its rows is about, or one past the last if none.
    """

    tag: Array
    pull: Array
    cells: list[Array]


def pick_candidates(evidence: Evidence, posts: range, votes: list[Votes]) -> Grid:
    ids = evidence.names.ids
    given = [
        (number, ids[key])
        for number, post in enumerate(evidence.posts[posts.start : posts.stop])
        for key in post.tag_keys
        if key in ids
    ]
    given_post, given_tag = np.array(given, np.int64).reshape(-1, 2).T
    post = np.concatenate([*(vote.post for vote in votes), given_post])
    tag = np.concatenate([*(vote.tag for vote in votes), given_tag])
    # A slot for every post and tag groups rows without a sort. Tags are numbered afresh, so that the slots are few.
    is_voted_for = np.zeros(tag.max(initial=0) + 1, bool)
    is_voted_for[tag] = True
    voted_for = np.flatnonzero(is_voted_for)
    numbers = np.empty(len(is_voted_for), np.int32)
    numbers[voted_for] = np.arange(len(voted_for))
    key = post * len(voted_for) + numbers[tag]
    slots = np.empty(len(posts) * len(voted_for), np.int32)
    slots[key] = np.arange(len(key), dtype=np.int32)
    row, voted = slots[key], len(key) - len(given)
    total = np.bincount(row[:voted], np.concatenate([vote.pull for vote in votes]), len(row))
    total[row[voted:]] = 0

    pool = np.flatnonzero(total > 0)
    best_post, place, best_pull, best_tag = best_of_groups(post[pool], total[pool], tag[pool], CANDIDATES)
    shape = (len(posts), CANDIDATES)
    tags, pull = np.full(shape, len(evidence.names.keys)), np.zeros(shape, np.float32)
    tags[best_post, place], pull[best_post, place] = best_tag, best_pull
    cell = np.full(len(row), pull.size)
    cell[slots[best_post * len(voted_for) + numbers[best_tag]]] = best_post * CANDIDATES + place
    return Grid(tags, pull, np.split(cell[row[:voted]], np.cumsum([len(vote.tag) for vote in votes])[:-1]))
