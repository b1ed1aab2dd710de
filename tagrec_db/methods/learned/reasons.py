"""Says in plain words what speaks for a tag. Every count is one that the ranker was given, or its full total."""

from collections.abc import Callable, Iterator

import numpy as np

from tagrec_db.methods.learned.arrays import LOW_HALF, Array
from tagrec_db.methods.learned.contexts import Role
from tagrec_db.methods.learned.evidence import Evidence
from tagrec_db.methods.learned.history import POSTS_WITH_CONTEXTS
from tagrec_db.methods.learned.text import Field, Likeness

_MOST_REASONS = 3
# A reason this much weaker than the best is left out.
_SHARE_OF_BEST = 0.25
_SIMILAR_POSTS = 10
_RECENT_POSTS = 10
_WORD_ROLES = (Role.TITLE, Role.TEXT, Role.URL)
_LIKENESS_STRENGTHS = (1.0, 0.9, 0.6, 0.3, 0.2)

# Its topic, of which only the strongest reason is told; its strength, up to 1; and its words.
Reason = tuple[str, float, str]


def reasons_for(evidence: Evidence, post: int, tag: int, spell: Callable[[str], str]) -> list[str]:
    """The strongest few, strongest first."""
    found = [*_from_text(evidence, post, tag)]
    if tag < len(evidence.names.keys):
        found += [*_from_contexts(evidence, post, tag, spell), *_from_neighbours(evidence, post, tag)]
        found += _from_use(evidence, post, tag)
    found.sort(key=lambda reason: -reason[1])
    by_topic: dict[str, str] = {}
    for topic, strength, words in found:
        if strength >= _SHARE_OF_BEST * found[0][1]:
            by_topic.setdefault(topic, words)
    return list(by_topic.values())[:_MOST_REASONS]


def _from_text(evidence: Evidence, post: int, tag: int) -> Iterator[Reason]:
    matches = evidence.matches.of_posts(range(post, post + 1))
    matches = matches.take(matches.tag == tag)
    text_name = "abstract" if evidence.posts[post].query.content_type == 2 else "note"
    for field, word, likeness in zip(matches.field, matches.word, matches.likeness, strict=True):
        where = {Field.TITLE: "in the title", Field.TEXT: f"in the {text_name}", Field.URL: "in the URL"}[field]
        if likeness in (Likeness.FORM, Likeness.PART):
            where = f"`{evidence.text.words[word]}` is {where}"
        elif likeness == Likeness.INITIALS:
            where = f"the initials of words {where}"
        yield "text", _LIKENESS_STRENGTHS[likeness] * (1 if field == Field.TITLE else 0.8), where


def _from_contexts(evidence: Evidence, post: int, tag: int, spell: Callable[[str], str]) -> Iterator[Reason]:
    contexts, past, links = evidence.contexts, evidence.past, evidence.links
    span = np.arange(*np.searchsorted(links.post, [post, post + 1]))
    link, step = evidence.own_posts.expand(span)
    own_hits = np.bincount(link[np.isin(step, _own_steps(evidence, post, tag))], minlength=len(span))
    link, entry = contexts.best_tags.expand(links.context[span])
    shared_hits = np.bincount(link, (entry >> 32) * (entry & LOW_HALF == tag), len(span)).astype(int)
    whose = "your latest " if past.end[post] - past.start[post] > POSTS_WITH_CONTEXTS else ""
    for place in np.flatnonzero(own_hits + shared_hits):
        row, role = links.context[span[place]], Role(links.role[span[place]])
        name = contexts.names[row]
        if role in (Role.GIVEN, Role.HINT) and name == evidence.names.keys[tag]:
            continue
        topic = "word" if role in _WORD_ROLES else "tag" if role in (Role.GIVEN, Role.HINT) else role.name
        name = spell(name) if topic == "tag" else name
        trust = 0.5 * links.strength[span[place]] if role == Role.HINT else 1
        own = own_hits[place], int(evidence.own_posts.lengths[span[place]]), "you used it on", whose, 1.2
        for hits, posts, opening, which, weight in (own, (shared_hits[place], int(contexts.posts[row]), "on", "", 1)):
            if hits:
                tally = f"{opening} {hits:,} of {which}{_posts(posts)}"
                yield (
                    topic,
                    weight * trust * hits / (posts + 2),
                    _about(role, name, tally),
                )


def _about(role: Role, name: str, tally: str) -> str:
    if role in _WORD_ROLES:
        return f"{tally} with the word `{name}`"
    return {
        Role.HOST: f"{tally} from this site",
        Role.RESOURCE: f"{tally} of this very item",
        Role.AUTHOR: f"{tally} by an author named {name.title()}",
    }.get(role, f"goes with `{name}`: {tally}")


def _from_neighbours(evidence: Evidence, post: int, tag: int) -> Iterator[Reason]:
    span = np.arange(*np.searchsorted(evidence.neighbours.post, [post, post + 1]))[:_SIMILAR_POSTS]
    hits = int(np.sum(evidence.similar_posts.tags.expand(span)[1] == tag))
    if hits:
        which = f"{hits} of the {len(span)} most similar posts" if len(span) > 1 else "the most similar post"
        yield "neighbours", 0.7 * hits / (len(span) + 2), f"on {which}"


def _from_use(evidence: Evidence, post: int, tag: int) -> Iterator[Reason]:
    steps, end = _own_steps(evidence, post, tag), evidence.past.end[post]
    own_posts = int(end - evidence.past.start[post])
    if len(steps):
        yield "user", len(steps) / (own_posts + 1), f"you used it on {len(steps):,} of your {_posts(own_posts)}"
    recent = int(np.sum(steps >= end - _RECENT_POSTS))
    if recent and own_posts > _RECENT_POSTS:
        yield "user", recent / (_RECENT_POSTS + 2), f"you used it on {recent} of your last {_RECENT_POSTS} posts"
    if (posts := int(evidence.counts.posts[tag])) > len(steps):
        yield "corpus", posts / evidence.counts.uses, f"on {_posts(posts)} in the collection"


def _own_steps(evidence: Evidence, post: int, tag: int) -> Array:
    past = evidence.past
    first, last = past.history.uses_between(np.array(tag), past.start[post], past.end[post])
    return past.history.uses[first:last] & LOW_HALF


def _posts(count: int) -> str:
    return f"{count:,} post" if count == 1 else f"{count:,} posts"
