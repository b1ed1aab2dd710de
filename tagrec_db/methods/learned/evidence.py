"""Reads all that the database knows about a batch of posts, in a handful of statements."""

from dataclasses import dataclass
from datetime import datetime

import numpy as np

from tagrec_db.index.words import is_unspaced
from tagrec_db.methods.batch import Batch, Post
from tagrec_db.methods.learned.arrays import LOW_HALF, Array, Lists, Rows, is_among, runs
from tagrec_db.methods.learned.contexts import Contexts, Links, Role
from tagrec_db.methods.learned.history import Past
from tagrec_db.methods.learned.neighbours import Neighbours, SimilarPosts, find_neighbours
from tagrec_db.methods.learned.text import Field, Likeness, Matches, Text, matches_at, tags_like
from tagrec_db.methods.learned.vocabulary import TagCounts, TagNames

_EPOCH = datetime(1970, 1, 1)
# A post without a time is taken to come this long after all others, so that answers do not depend on the clock.
_ASSUMED_GAP_SECONDS = 86_400
_HINTS_FROM_RESOURCE = 8
_FAVOURITE_TAGS = 50
_POSTS_LATELY = 20
_ROLE_WEIGHTS = np.array([1.0, 0.7, 0.7, 0.7, 1.0, 0.7, 1.3, 1.0], np.float32)


@dataclass(frozen=True)
class Variants(Rows):
    """One row for each given or hinted tag, as a row of `Links`, and each tag that is a form or a part of it."""

    link: Array
    tag: Array
    is_part: Array


@dataclass(frozen=True)
class Evidence:
    """Tags are ids, and from `len(names.keys)` on they are title words that are not yet tags: see `key_of`."""

    posts: list[Post]
    time: Array
    names: TagNames
    counts: TagCounts
    text: Text
    matches: Matches
    word_contexts: Array
    contexts: Contexts
    links: Links
    link_weight: Array
    variants: Variants
    past: Past
    own_posts: Lists
    favourites: tuple[Array, Array, Array]
    habits: dict[str, Array]
    neighbours: Neighbours
    similar_posts: SimilarPosts

    def key_of(self, post: Array, tag: Array) -> Array:
        """The key of each post's tag. A new word's id is its position in the title, past the last tag."""
        position = tag - len(self.names.keys)
        is_new = position >= 0
        keys = np.empty(len(tag), object)
        keys[~is_new] = self.names.keys[tag[~is_new]]
        tokens = np.searchsorted(self.text.tokens.post, post[is_new]) + position[is_new]
        keys[is_new] = [self.text.words[word] for word in self.text.tokens.word[tokens].tolist()]
        return keys


def gather(
    batch: Batch, names: TagNames, counts: TagCounts, found: tuple[Text, Matches], hidden_from: Array | None = None
) -> Evidence:
    """`found` is from `find_tags`, and `hidden_from` is as in `Past.read`."""
    session, posts = batch.session, batch.posts
    past = Past.read(batch, hidden_from)
    text, matches = found
    matches = _usable_matches(matches, text, names, counts, past)
    contexts = Contexts(session)
    links, word_contexts = _link(posts, text, matches, names, contexts)
    rarity = np.log((counts.uses + 10) / (contexts.uses[links.context] + 5))
    weight = (np.maximum(rarity, 0.1) * links.strength * _ROLE_WEIGHTS[links.role]).astype(np.float32)
    neighbours = find_neighbours(links, weight, contexts, len(posts), batch.threads)
    return Evidence(
        posts,
        _times(posts, counts, past),
        names,
        counts,
        text,
        matches,
        word_contexts,
        contexts,
        links,
        weight,
        _variants(links, contexts, names, counts, past),
        past,
        past.posts_with(session, links.post, contexts.context_id[links.context]),
        past.history.favourites(past.start, past.end, _FAVOURITE_TAGS),
        _habits(past, counts),
        neighbours,
        SimilarPosts.read(session, neighbours.other),
    )


def _times(posts: list[Post], counts: TagCounts, past: Past) -> Array:
    stated = np.array([(post.query.time - _EPOCH).total_seconds() if post.query.time else np.nan for post in posts])
    own_latest = np.where(past.start < past.end, past.history.time[past.end - 1], np.nan)
    return np.where(np.isnan(stated), np.fmax(own_latest, counts.latest_time) + _ASSUMED_GAP_SECONDS, stated)


def _habits(past: Past, counts: TagCounts) -> dict[str, Array]:
    """How each post's user tags, ever and lately."""
    history, end, habits = past.history, past.end, {}
    # For each: the running total over assignments, and what is assumed of a user without any.
    totals = {
        "text: user copies words": (history.total_before(history.in_text == 1), 0.25),
        "text: user joins words": (history.total_before(history.in_text == 2), 0.25),
        "user: takes common tags": (history.total_before(np.log1p(counts.users[history.tags.values])), 1),
        "user: coins tags": (history.coined_before, 0.5),
    }
    for span, start in (("ever", past.start), ("lately", np.maximum(past.start, end - _POSTS_LATELY))):
        assigned = history.assigned_before[end] - history.assigned_before[start]
        habits[f"user: tags a post {span}"] = np.log1p(assigned / np.maximum(end - start, 1))
        for name, (before, assumed) in totals.items():
            habits[f"{name} {span}"] = (before[end] - before[start] + assumed) / (assigned + 1)
    return habits


def _may_know(post: Array, tag: Array, counts: TagCounts, past: Past) -> Array:
    """Whether each tag is shared, or the asker's own."""
    known: Array = counts.posts[tag] > 0
    known[~known] = past.count(post[~known], tag[~known]) > 0
    return known


def _variants(links: Links, contexts: Contexts, names: TagNames, counts: TagCounts, past: Past) -> Variants:
    # A context without shared posts is someone's private tag, or in training one that is still to come.
    of_tags = np.flatnonzero(np.isin(links.role, (Role.GIVEN, Role.HINT)) & (contexts.posts[links.context] > 0))
    parts = []
    for likeness in (Likeness.FORM, Likeness.PART):
        owner, tag = tags_like(contexts.names, links.context[of_tags], likeness, names)
        link = of_tags[owner]
        parts.append(Variants(links.post[link], link, tag, np.full(len(tag), likeness == Likeness.PART)))
    variants = Variants.joined(parts).sorted()
    return variants.take(_may_know(variants.post, variants.tag, counts, past))


def _usable_matches(matches: Matches, text: Text, names: TagNames, counts: TagCounts, past: Past) -> Matches:
    """The matches with tags that the asker may know, and with the title's other words as new tags."""
    matches = matches.take(_may_know(matches.post, matches.tag, counts, past))
    can_be_new = text.is_content & np.array(
        [len(word) > 1 and not word.isdecimal() and not is_unspaced(word) for word in text.words], bool
    )
    tokens = text.tokens.take(can_be_new[text.tokens.word])
    taken = (matches.post << 32 | matches.word)[matches.likeness == Likeness.WORD]
    tokens = tokens.take(~is_among(tokens.post << 32 | tokens.word, np.sort(taken)))
    _, first, same = np.unique(tokens.post << 32 | tokens.word, return_index=True, return_inverse=True)
    in_title = tokens.field[first][same] == Field.TITLE
    new_tag = len(names.keys) + tokens.position[first][same]
    return Matches.joined([matches, matches_at(tokens.take(in_title), new_tag[in_title], Likeness.WORD)]).sorted()


def _link(posts: list[Post], text: Text, matches: Matches, names: TagNames, contexts: Contexts) -> tuple[Links, Array]:
    """Each post's contexts, and each word's row in `contexts`."""
    named = {
        (Role.HOST, "host"): [[post.host] if post.host else [] for post in posts],
        (Role.RESOURCE, "resource"): [[post.resource] if post.resource else [] for post in posts],
        (Role.AUTHOR, "author"): [post.authors for post in posts],
        (Role.GIVEN, "tag"): [post.tag_keys for post in posts],
    }
    hints = matches.take(
        (matches.field == Field.TITLE) & (matches.likeness <= Likeness.JOINED) & (matches.tag < len(names.keys))
    )
    hint_keys = names.keys[hints.tag].tolist()
    content_words = [word for word, kept in zip(text.words, text.is_content.tolist(), strict=True) if kept]
    contexts.read({*content_words, *hint_keys, *(name for lists in named.values() for one in lists for name in one)})

    word_contexts = contexts.rows("word", text.words)
    tokens = text.tokens.take(text.is_content[text.tokens.word])
    tokens = tokens.take(np.sort(np.unique(tokens.post << 32 | tokens.word, return_index=True)[1]))
    parts = [Links(tokens.post, word_contexts[tokens.word], tokens.field, np.ones(len(tokens.post)))]
    for (role, kind), lists in named.items():
        post = np.repeat(np.arange(len(posts)), [len(one) for one in lists])
        rows = contexts.rows(kind, [name for one in lists for name in one])
        parts.append(Links(post, rows, np.full(len(post), role), np.ones(len(post))))
    links = Links.joined(parts)

    resources = links.take(links.role == Role.RESOURCE)
    link, entry = contexts.best_tags.expand(resources.context, _HINTS_FROM_RESOURCE)
    resource_keys = names.keys[entry & LOW_HALF].tolist()
    contexts.read(set(resource_keys))
    strength = np.concatenate(
        [
            np.where(hints.likeness == Likeness.WORD, namesake_rate(contexts, word_contexts, hints.word), 0.4),
            (entry >> 32) / (contexts.posts[resources.context[link]] + 0.5),
        ]
    )
    post, keys = np.append(hints.post, resources.post[link]), hint_keys + resource_keys
    tag = np.append(hints.tag, entry & LOW_HALF)
    order = np.lexsort((-strength, tag, post))
    order = order[runs((post << 32 | tag)[order])[0]]
    hinted = Links(post, contexts.rows("tag", keys), np.full(len(post), Role.HINT), np.sqrt(strength)).take(order)
    return Links.joined([links, hinted]).sorted(), word_contexts


def namesake_rate(contexts: Contexts, word_contexts: Array, word: Array) -> Array:
    """How often a post with the word has it as a tag, smoothed."""
    row = word_contexts[word]
    return np.asarray((contexts.namesake_posts[row] + 0.15) / (contexts.posts[row] + 1.5))
