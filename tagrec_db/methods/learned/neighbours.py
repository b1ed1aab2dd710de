"""The shared posts that are most like each post of a batch."""

from dataclasses import dataclass

import numpy as np

from tagrec_db.methods.learned.arrays import LOW_HALF, Array, Lists, Rows, best_of_groups, distinct, runs, spread, sums
from tagrec_db.methods.learned.contexts import Contexts, Links
from tagrec_db.methods.learned.threads import in_threads
from tagrec_db.storage.session import Session

_NEIGHBOURS = 60
# A post's rarest contexts are followed until they have led to so many posts for each context it has.
_POSTS_PER_CONTEXT = 150
_FEWEST_COMPARED, _MOST_COMPARED = 2500, 12_000
_POSTS_AT_ONCE = 32
_LAST_POST_ID = 0x7FFFFFFF
_TERM_BITS = 23


@dataclass(frozen=True)
class Neighbours(Rows):
    """One row for each post and similar post, the most similar first."""

    other: Array
    place: Array
    similarity: Array


def find_neighbours(links: Links, weight: Array, contexts: Contexts, posts: int, threads: int) -> Neighbours:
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
    weight = (weight * (2**_TERM_BITS - 1)).astype(np.float32)
    entries = contexts.latest_posts
    # Counting post ids down lets ties go to the later post.
    others = (_LAST_POST_ID - (entries.values >> 32)) << _TERM_BITS
    shares = 1 / np.sqrt((entries.values & LOW_HALF).astype(np.float32))

    def nearest(first: int) -> Neighbours:
        part = slice(*np.searchsorted(post, [first, first + _POSTS_AT_ONCE]))
        link, entry = spread(entries.starts[context[part]], entries.lengths[context[part]])
        packed = others[entry]
        packed |= ((post[part] - first) << 54)[link]
        packed |= (weight[part][link] * shares[entry]).astype(np.int32)
        packed.sort()
        pairs = packed >> _TERM_BITS
        starts, lengths = runs(pairs)
        totals = np.diff(np.cumsum(packed & 2**_TERM_BITS - 1)[starts + lengths - 1], prepend=0)
        pairs = pairs[starts]
        group, place, total, other = best_of_groups(pairs >> 31, totals, pairs & _LAST_POST_ID, _NEIGHBOURS)
        return Neighbours(group + first, _LAST_POST_ID - other, place, total / 2**_TERM_BITS)

    return Neighbours.joined(in_threads(nearest, range(0, posts, _POSTS_AT_ONCE), threads))


@dataclass(frozen=True)
class SimilarPosts:
    """The owner, time and shared tags of the other post in each row of `Neighbours`."""

    user: Array
    time: Array
    tags: Lists

    @classmethod
    def read(cls, session: Session, post_ids: Array) -> "SimilarPosts":
        rows = session.columns("learned/similar_posts", posts=distinct(post_ids).tolist())
        order = np.argsort(rows["post_id"].astype(np.int64) << 32 | rows["tag_id"])
        starts, lengths = runs(rows["post_id"][order])
        found = np.searchsorted(rows["post_id"][order[starts]], post_ids)
        first, tags = order[starts[found]], Lists(rows["tag_id"][order], starts[found], lengths[found])
        return cls(rows["user_id"][first], rows["time"][first], tags)
