"""Each kind of evidence votes for tags, and says what to note about each vote."""

from dataclasses import dataclass, field

import numpy as np

from tagrec_db.methods.learned.arrays import LOW_HALF, Array, is_among, runs, spread, sums
from tagrec_db.methods.learned.contexts import Links, Role
from tagrec_db.methods.learned.evidence import Evidence, namesake_rate
from tagrec_db.methods.learned.text import Field, Likeness

_DAY = 86_400
_ROLES = [role.name.lower() for role in Role]
_TAGS_PER_CONTEXT = np.array([40, 25, 25, 50, 50, 30, 50, 30])
_OWN_POSTS_PER_CONTEXT = np.array([30, 15, 15, 40, 10, 15, 40, 30])
_RECENT_POSTS = 30
# Rough chances that a tag is right if that is all there is to say for it.
_ROLE_PULLS = np.array([0.5, 0.4, 0.15, 0.3, 1.0, 0.3, 0.8, 0.2], np.float32)
_LIKENESS_PULLS = np.array([1.0, 0.35, 0.12, 0.04, 0.02], np.float32)
_FIELD_PULLS = np.array([1.0, 0.4, 0.4], np.float32)


@dataclass(frozen=True)
class Votes:
    """Rows of post and tag, with posts counted from the first of the range.

    The pulls of a tag's votes add up to a first guess at it, which picks the candidates. Each of `sums` and `maxima`
    becomes a feature of the candidates, or one for each of `lanes` where `lane` sorts the rows into them.
    """

    group: str
    post: Array
    tag: Array
    pull: Array
    sums: dict[str, Array] = field(default_factory=dict)
    maxima: dict[str, Array] = field(default_factory=dict)
    lane: Array | None = None
    lanes: list[str] = field(default_factory=lambda: [""])


def collect_votes(evidence: Evidence, posts: range) -> list[Votes]:
    span = np.arange(*np.searchsorted(evidence.links.post, [posts.start, posts.stop]))
    links = evidence.links.take(span)
    links = Links(links.post - posts.start, links.context, links.role, links.strength)
    weight = evidence.link_weight[span]
    lane = links.post * len(Role) + links.role
    share = weight / sums(lane, weight, len(posts) * len(Role))[lane]
    return [
        _by_contexts(evidence, links, share),
        _by_own_contexts(evidence, links, span, share),
        _by_neighbours(evidence, posts),
        _by_recent_posts(evidence, posts),
        _by_favourites(evidence, posts),
        *_by_text(evidence, posts),
        _by_variants(evidence, posts),
        _by_popularity(evidence, posts),
    ]


def _by_contexts(evidence: Evidence, links: Links, share: Array) -> Votes:
    contexts = evidence.contexts
    link, entry = contexts.best_tags.expand(links.context, _TAGS_PER_CONTEXT[links.role])
    tag, count = entry & LOW_HALF, (entry >> 32).astype(np.float32)
    context_posts = contexts.posts[links.context][link]
    chance = count / (context_posts + 1)
    mean = chance * share[link]
    # The cosine of the two sets of posts, which unlike the chance does not favour common tags.
    cosine = count / np.sqrt((context_posts + 1) * (evidence.counts.posts[tag] + 1))
    strength = links.strength.astype(np.float32)[link]
    return Votes(
        "contexts",
        links.post[link],
        tag,
        (mean + 0.25 * chance * chance) * _ROLE_PULLS[links.role][link],
        sums={"mean": mean, "cosine": cosine * cosine * strength},
        maxima={"best": chance * strength},
        lane=links.role[link],
        lanes=_ROLES,
    )


def _by_own_contexts(evidence: Evidence, links: Links, span: Array, share: Array) -> Votes:
    """The user's own latest posts with each context."""
    history, own_posts = evidence.past.history, evidence.own_posts
    most = _OWN_POSTS_PER_CONTEXT[links.role]
    link, step = own_posts.expand(span, most)
    row, tag = history.tags.expand(step)
    pairs = np.sort(link[row] << 32 | tag)
    starts, count = runs(pairs)
    pair_link, tag = pairs[starts] >> 32, pairs[starts] & LOW_HALF
    seen = np.minimum(own_posts.lengths[span], most)
    chance = (count / (seen + 1)[pair_link]).astype(np.float32)
    mean = chance * share[pair_link]
    return Votes(
        "own contexts",
        links.post[pair_link],
        tag,
        (mean + 0.25 * chance * chance) * _ROLE_PULLS[links.role][pair_link],
        sums={"mean": mean},
        maxima={"best": chance * links.strength[pair_link]},
        lane=links.role[pair_link],
        lanes=_ROLES,
    )


def _by_neighbours(evidence: Evidence, posts: range) -> Votes:
    span = np.arange(*np.searchsorted(evidence.neighbours.post, [posts.start, posts.stop]))
    near = evidence.neighbours.take(span)
    others, post = evidence.similar_posts, near.post - posts.start
    row, tag = others.tags.expand(span)
    gap = np.nan_to_num(np.abs(evidence.time[near.post] - others.time[span]), nan=np.inf)
    _, same_user, of_user = np.unique(post << 32 | others.user[span], return_inverse=True, return_counts=True)
    weights = {
        "close": 1 / (near.place + 2),
        "wide": 1,
        "one vote for each other user": (others.user[span] != evidence.past.user[near.post]) / of_user[same_user],
        "same season": 1 / (1 + gap / (60 * _DAY)),
        "few tags": 1 / others.tags.lengths[span],
    }
    shares = {name: _shares(post, weight * near.similarity**2, len(posts))[row] for name, weight in weights.items()}
    best = {"best": near.similarity[row], "same day": (near.similarity / (1 + gap / _DAY))[row]}
    return Votes("neighbours", post[row], tag, 0.5 * shares["close"], sums=shares, maxima=best)


def _shares(post: Array, weight: Array, posts: int) -> Array:
    return np.asarray(weight / (sums(post, weight, posts) + 1e-12)[post], np.float32)


def _by_recent_posts(evidence: Evidence, posts: range) -> Votes:
    past, part = evidence.past, slice(posts.start, posts.stop)
    end = past.end[part]
    start = np.maximum(past.start[part], end - _RECENT_POSTS)
    post, step = spread(start, end - start)
    back = end[post] - step
    age = np.nan_to_num(np.maximum(evidence.time[part][post] - past.history.time[step], 0), nan=np.inf)
    row, tag = past.history.tags.expand(step)
    return Votes(
        "user",
        post[row],
        tag,
        (0.15 / (back + 1) * _trust(end - past.start[part])[post])[row],
        sums={
            "last few": (0.4 * 0.6 ** (back - 1.0))[row],
            "last many": (0.1 * 0.9 ** (back - 1.0))[row],
            "this hour": (0.3 / (1 + age / 3600) / np.sqrt(back))[row],
            "this month": (0.1 / (1 + age / (30 * _DAY)))[row],
        },
    )


def _by_favourites(evidence: Evidence, posts: range) -> Votes:
    post, tag, count = evidence.favourites
    part = slice(*np.searchsorted(post, [posts.start, posts.stop]))
    own_posts = (evidence.past.end - evidence.past.start)[post[part]]
    return Votes("user", post[part] - posts.start, tag[part], 0.4 * count[part] / (own_posts + 1) * _trust(own_posts))


def _trust(posts: Array) -> Array:
    """A tag on most of a few posts says little about the next one."""
    return np.asarray(posts / (posts + 3))


def _by_text(evidence: Evidence, posts: range) -> list[Votes]:
    matches, text, contexts = evidence.matches.of_posts(posts), evidence.text, evidence.contexts
    post = matches.post - posts.start
    is_word = matches.likeness == Likeness.WORD
    word_contexts = np.append(evidence.word_contexts, 0)
    rate = namesake_rate(contexts, word_contexts, matches.word)
    context = word_contexts[matches.word]
    rarity = np.log((evidence.counts.uses + 10) / (contexts.uses[context] + 5))
    in_title = matches.field == Field.TITLE
    written = matches.post << 32 | matches.word
    is_new = matches.tag >= len(evidence.names.keys)
    # While a collection is small, most of its tags are still to come.
    young = 10 / (evidence.counts.uses + 40)
    pull = (
        np.where(is_word, np.where(is_new, 0.3 * rate + young, rate + 2 * young) + 0.02, 1)
        * _LIKENESS_PULLS[matches.likeness]
    )
    return [
        Votes(
            "text",
            post,
            matches.tag,
            pull * _FIELD_PULLS[matches.field],
            sums={"found": np.ones(len(post))},
            lane=matches.likeness * len(Field) + matches.field,
            lanes=[f"{likeness.name} in {where.name}".lower() for likeness in Likeness for where in Field][:-2],
        ),
        Votes(
            "text",
            post,
            matches.tag,
            np.zeros(len(post)),
            sums={"tf-idf": np.maximum(rarity, 0) * is_word / 10},
            maxima={
                "becomes a tag": rate * is_word,
                "other form becomes a tag": rate * (matches.likeness == Likeness.FORM),
                "rarity": (rarity / 10) ** 2,
                "early in title": in_title / (1 + matches.position),
                "early in text": (matches.field == Field.TEXT) / (1 + matches.position / 5),
                "late in url": (matches.field == Field.URL) * np.minimum(matches.position, 10) / 10,
                "capital": is_among(written, text.capitals) & is_word,
                "inner capital": is_among(written, text.inner_capitals) & is_word,
            },
        ),
    ]


def _by_variants(evidence: Evidence, posts: range) -> Votes:
    variants = evidence.variants.of_posts(posts)
    chance = evidence.links.strength[variants.link] ** 2
    post, lanes = variants.post - posts.start, ["form", "part"]
    return Votes("variants", post, variants.tag, 0.05 * chance, {}, {"best": chance}, variants.is_part * 1, lanes)


def _by_popularity(evidence: Evidence, posts: range) -> Votes:
    counts = evidence.counts
    tag = np.tile(counts.popular, len(posts))
    post = np.repeat(np.arange(len(posts)), len(counts.popular))
    return Votes("corpus", post, tag, 0.3 * counts.posts[tag] / (counts.uses + 20))
