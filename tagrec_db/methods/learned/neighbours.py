"""The shared posts that are most like each post of a batch."""

from dataclasses import dataclass

import numpy as np

from tagrec_db.methods.learned.arrays import LOW_HALF, Array, Lists, Rows, best_of_groups, distinct, runs, sums
from tagrec_db.methods.learned.contexts import Contexts, Links
from tagrec_db.storage.session import Session

_NEIGHBOURS = 60
# A post's rarest contexts are followed until they have led to so many posts for each context it has.
_POSTS_PER_CONTEXT = 150
_FEWEST_COMPARED, _MOST_COMPARED = 2500, 12_000
_POSTS_AT_ONCE = 128
_TERM_BITS = 23


@dataclass(frozen=True)
class Neighbours(Rows):
    """One row for each post and similar post, the most similar first."""

    other: Array
    place: Array
    similarity: Array


def find_neighbours(links: Links, weight: Array, contexts: Contexts, posts: int) -> Neighbours:
    """By cosine: the weights of the shared contexts, over the lengths of both posts."""
    weight = np.where(contexts.posts[links.context] > 0, weight, 0)
    weight /= np.sqrt(sums(links.post, weight**2, posts) + 1e-9)[links.post]
    order = np.lexsort((contexts.posts[links.context] / (links.strength + 1e-9), links.post))
    post, context, weight = links.post[order], links.context[order], weight[order]
    reach = contexts.latest_posts.lengths[context]
    before = np.cumsum(reach) - reach
    allowed = np.clip(_POSTS_PER_CONTEXT * np.bincount(post), _FEWEST_COMPARED, _MOST_COMPARED)
    followed = before - before[np.searchsorted(post, post)] < allowed[post]
    post, context, weight = post[followed], context[followed], weight[followed]
    parts = []
    for first in range(0, posts, _POSTS_AT_ONCE):
        part = slice(*np.searchsorted(post, [first, first + _POSTS_AT_ONCE]))
        link, entry = contexts.latest_posts.expand(context[part])
        term = (weight[part][link] * (2**_TERM_BITS - 1) / np.sqrt((entry & LOW_HALF).astype(np.float32))).astype(int)
        packed = np.sort(((post[part] - first) << 54)[link] | (entry >> 32) << _TERM_BITS | term)
        starts, _ = runs(packed >> _TERM_BITS)
        total = np.add.reduceat(packed & 2**_TERM_BITS - 1, starts) / 2**_TERM_BITS
        pair = packed[starts] >> _TERM_BITS
        # Counting post ids down lets ties go to the later post.
        group, place, similarity, other = best_of_groups(pair >> 31, total, ~pair & 0x7FFFFFFF, _NEIGHBOURS)
        parts.append(Neighbours(group + first, ~other & 0x7FFFFFFF, place, similarity))
    return Neighbours.joined(parts)


@dataclass(frozen=True)
class SimilarPosts:
    """The owner, time and shared tags of the other post in each row of `Neighbours`."""

    user: Array
    time: Array
    tags: Lists

    @classmethod
    def read(cls, session: Session, post_ids: Array) -> "SimilarPosts":
        rows = session.columns("learned/similar_posts", posts=distinct(post_ids).tolist())
        starts, lengths = runs(rows["post_id"])
        order = np.argsort(rows["post_id"][starts])
        found = order[np.searchsorted(rows["post_id"][starts[order]], post_ids)]
        first = starts[found]
        return cls(rows["user_id"][first], rows["time"][first], Lists(rows["tag_id"], first, lengths[found]))
