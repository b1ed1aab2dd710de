"""The shared posts that are most like each post of a batch."""

from dataclasses import dataclass

import numpy as np

from tagrec_db.methods.learned.arrays import LOW_HALF, Array, Lists, Rows, best_of_groups, distinct, runs, sums
from tagrec_db.methods.learned.contexts import Contexts, Links
from tagrec_db.storage.session import Session
from tagrec_db.methods.learned.knobs import K

_NEIGHBOURS = K("nb", 60)
# A post's rarest contexts are followed until they have led to this many posts.
_POSTS_COMPARED = K("budget", 2500)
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
    followed = before - before[np.searchsorted(post, post)] < _POSTS_COMPARED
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


def read_tags(session: Session, post_ids: Array) -> Lists:
    """The shared tags of each of these posts."""
    if not len(post_ids):
        return Lists.joining([])
    rows = session.columns("learned/shared_tags", posts=distinct(post_ids).tolist())
    packed = np.sort(rows["post_id"].astype(np.int64) << 32 | rows["tag_id"])
    starts, lengths = runs(packed >> 32)
    found = np.searchsorted(packed[starts] >> 32, post_ids)
    return Lists(packed & LOW_HALF, starts[found], lengths[found])
