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
_OWN_WEIGHT = 1.2
# By role.
_TOPICS = ("word", "word", "word", "host", "resource", "author", "tag", "tag")
_LIKENESS_STRENGTHS = (1.0, 0.9, 0.6, 0.3, 0.2)

# Its topic, of which only the strongest reason is told; its strength, up to 1; and its words.
Reason = tuple[str, float, str]


class Explainer:
    """Gives the reasons for the tags of one post. `spell` turns a key into a tag."""

    def __init__(self, evidence: Evidence, post: int, spell: Callable[[str], str]) -> None:
        self._evidence, self._post, self._spell = evidence, post, spell
        self._start, self._end = int(evidence.past.start[post]), int(evidence.past.end[post])
        matches = evidence.matches.of_posts(range(post, post + 1))
        self._matches = np.column_stack([matches.tag, matches.field, matches.word, matches.likeness]).tolist()
        self._variants = evidence.variants.of_posts(range(post, post + 1))

        span = np.arange(*np.searchsorted(evidence.links.post, [post, post + 1]))
        self._links = evidence.links.take(span)
        self._own_link, self._own_step = evidence.own_posts.expand(span)
        self._shared_link, self._shared_entry = evidence.contexts.best_tags.expand(self._links.context)
        # For each context: the user's posts with it, then everyone's.
        self._posts = np.stack([evidence.own_posts.lengths[span], evidence.contexts.posts[self._links.context]])
        trust = np.where(self._links.role == Role.HINT, 0.5 * self._links.strength, 1)
        self._strength_of_hit = trust * np.array([[_OWN_WEIGHT], [1]]) / (self._posts + 2)

        similar = np.arange(*np.searchsorted(evidence.neighbours.post, [post, post + 1]))[:_SIMILAR_POSTS]
        self._similar_posts, self._similar_tags = len(similar), evidence.similar_posts.tags.expand(similar)[1].tolist()

    def reasons(self, tag: int) -> list[str]:
        """The strongest few, strongest first."""
        found = [*self._from_text(tag)]
        if tag < len(self._evidence.names.keys):
            history = self._evidence.past.history
            first, last = history.uses_between(np.array(tag), np.array(self._start), np.array(self._end))
            steps = history.uses[first:last] & LOW_HALF
            found += [*self._from_contexts(tag, steps), *self._from_neighbours(tag), *self._from_use(tag, steps)]
            found += self._from_variants(tag)
        found.sort(key=lambda reason: -reason[1])
        by_topic: dict[str, str] = {}
        for topic, strength, words in found:
            if strength >= _SHARE_OF_BEST * found[0][1]:
                by_topic.setdefault(topic, words)
        return list(by_topic.values())[:_MOST_REASONS]

    def _from_text(self, tag: int) -> Iterator[Reason]:
        text_name = "abstract" if self._evidence.posts[self._post].query.content_type == 2 else "note"
        for _, field, word, likeness in (match for match in self._matches if match[0] == tag):
            where = {Field.TITLE: "in the title", Field.TEXT: f"in the {text_name}", Field.URL: "in the URL"}[field]
            if likeness in (Likeness.FORM, Likeness.PART):
                where = f"`{self._evidence.text.words[word]}` is {where}"
            elif likeness == Likeness.INITIALS:
                where = f"the initials of words {where}"
            yield "text", _LIKENESS_STRENGTHS[likeness] * (1 if field == Field.TITLE else 0.8), where

    def _from_contexts(self, tag: int, steps: Array) -> Iterator[Reason]:
        """The strongest context of each topic."""
        links, entry = self._links, self._shared_entry
        has_tag = np.zeros(self._end - self._start, bool)
        has_tag[steps - self._start] = True
        hits, is_shared = np.zeros(self._posts.shape, int), entry & LOW_HALF == tag
        hits[0] = np.bincount(self._own_link[has_tag[self._own_step - self._start]], minlength=len(links.post))
        hits[1, self._shared_link[is_shared]] = entry[is_shared] >> 32
        strength, told = hits * self._strength_of_hit, set()
        for cell in np.argsort(-strength, axis=None, kind="stable")[: np.count_nonzero(hits)].tolist():
            everyones, link = divmod(cell, len(links.post))
            topic, name = _TOPICS[links.role[link]], self._evidence.contexts.names[links.context[link]]
            if topic in told or (topic == "tag" and name == self._evidence.names.keys[tag]):
                continue
            told.add(topic)
            which = "your latest " if not everyones and self._end - self._start > POSTS_WITH_CONTEXTS else ""
            posts = _posts(int(self._posts[everyones, link]))
            tally = f"{'on' if everyones else 'you used it on'} {hits[everyones, link]:,} of {which}{posts}"
            yield topic, strength[everyones, link], _about(topic, self._spell(name) if topic == "tag" else name, tally)

    def _from_variants(self, tag: int) -> Iterator[Reason]:
        variants, links = self._variants, self._evidence.links
        for row in np.flatnonzero(variants.tag == tag):
            link = variants.link[row]
            name = self._spell(self._evidence.contexts.names[links.context[link]])
            yield "text", 0.2 * links.strength[link], f"a {'part' if variants.is_part[row] else 'form'} of `{name}`"

    def _from_neighbours(self, tag: int) -> Iterator[Reason]:
        if hits := self._similar_tags.count(tag):
            posts = self._similar_posts
            which = f"{hits} of the {posts} most similar posts" if posts > 1 else "the most similar post"
            yield "neighbours", 0.7 * hits / (posts + 2), f"on {which}"

    def _from_use(self, tag: int, steps: Array) -> Iterator[Reason]:
        own_posts, counts = self._end - self._start, self._evidence.counts
        if len(steps):
            yield "user", len(steps) / (own_posts + 1), f"you used it on {len(steps):,} of your {_posts(own_posts)}"
        recent = np.count_nonzero(steps >= self._end - _RECENT_POSTS)
        if recent and own_posts > _RECENT_POSTS:
            yield "user", recent / (_RECENT_POSTS + 2), f"you used it on {recent} of your last {_RECENT_POSTS} posts"
        if (posts := int(counts.posts[tag])) > len(steps):
            yield "corpus", posts / counts.uses, f"on {_posts(posts)} in the collection"


def _about(topic: str, name: str, tally: str) -> str:
    return {
        "word": f"{tally} with the word `{name}`",
        "host": f"{tally} from this site",
        "resource": f"{tally} of this very item",
        "author": f"{tally} by an author named {name.title()}",
        "tag": f"goes with `{name}`: {tally}",
    }[topic]


def _posts(count: int) -> str:
    return f"{count:,} post" if count == 1 else f"{count:,} posts"
