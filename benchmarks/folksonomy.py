"""A synthetic folksonomy, as arrays of ids.

A resource belongs to a topic and has a few subjects, which are tags. Its text mixes its subjects, words that go with
them and background words. A user favours a few topics, and tags a post with its subjects, with habits of their own and
with a passing interest. Every choice is a hash of the seed and of what it is about, so any range of posts can be made
alone, and a resource reads the same wherever it turns up.
"""

import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.int64]

STOP_WORDS = ["the", "of", "and", "a", "in", "to", "for", "is", "on", "with", "that", "we", "this", "by", "are", "an"]

_ONSETS = [*"bcdfghjklmnprstvwz", "br", "ch", "cl", "dr", "fl", "gr", "pl", "pr", "sh", "sp", "st", "th", "tr"]
_SYLLABLES = np.array([onset + vowel for onset in _ONSETS for vowel in ["a", "e", "i", "o", "u", "ea", "ou"]])
_ENDINGS = np.array(["", "", "", "n", "r", "l", "m", "t", "ng", "x", "nt", "st", "ck", "d"] * 4 + ["ñ"])
_SUBJECTS = 12
_MOST_TAGS = 100
_FIRST_DAY = np.datetime64("2005-01-01T00:00:00")
_SECONDS = 4 * 365 * 86_400


@dataclass(frozen=True)
class Size:
    """What the training posts hold. Posts and tags come out exact; assignments and users come close."""

    posts: int
    assignments: int
    users: int
    tags: int
    test_posts: int = 0

    def times(self, scale: float) -> "Size":
        counts = (self.posts, self.assignments, self.users, self.tags)
        posts, assignments, users, tags = (max(round(count * scale), 3) for count in counts)
        return Size(posts, assignments, users, tags, round(self.test_posts * scale))


CHALLENGE = Size(posts=420_000, assignments=1_400_000, users=3_600, tags=90_000, test_posts=43_000)
# The 2008 paper gives no number of users.
PHOTOS = Size(posts=52_000_000, assignments=188_000_000, users=500_000, tags=3_700_000)


@dataclass(frozen=True)
class Posts:
    """One entry a post, in order of time."""

    number: Ids
    user: Ids
    resource: Ids
    time: NDArray[np.datetime64]


def zipf(chance: NDArray[np.float64], count: int, exponent: float, shift: float = 1) -> Ids:
    """Ranks below `count`, in proportion to (rank + shift) ** -exponent, from uniform chances."""
    power = 1 - exponent
    first, last = shift**power, (count + shift) ** power
    ranks: Ids = np.clip((first + chance * (last - first)) ** (1 / power) - shift, 0, count - 1).astype(np.int64)
    return ranks


def spell(ids: Ids) -> NDArray[np.str_]:
    """A different pronounceable word for each id, longer for higher ids."""
    base = len(_SYLLABLES)
    words = np.empty(len(ids), "U24")
    first = 0
    for length in (2, 3, 4):
        count = base**length // 4
        chosen = (first <= ids) & (ids < first + count)
        # Multiplying by a prime permutes the codes, so that neighbours share no prefix.
        codes = ids[chosen] * 15_485_863 % base**length
        spelled = _ENDINGS[ids[chosen] % len(_ENDINGS)]
        for place in range(length):
            spelled = np.strings.add(_SYLLABLES[codes // base**place % base], spelled)
        words[chosen] = spelled
        first += count
    return words


def slots(counts: Ids) -> tuple[Ids, Ids]:
    """For `counts[i]` slots of each item i: the item, and the slot's place in it."""
    item = np.repeat(np.arange(len(counts)), counts)
    return item, np.arange(len(item)) - (np.cumsum(counts) - counts)[item]


class Folksonomy:
    """A tag's or a resource's topic is its id modulo the number of topics. Tag t is written as word 2t."""

    def __init__(self, size: Size, seed: int) -> None:
        self.size = size
        self.seed = seed
        self.topics = max(round(size.tags**0.5), 1)
        self.all_tags = int(self._coined_before(np.array(size.posts + size.test_posts)))
        self.all_words = 4 * self.all_tags
        self._tags_scale = self._fit_tags_scale()

    def chance(self, purpose: str, *keys: NDArray[Any]) -> NDArray[np.float64]:
        """A uniform number in [0, 1) for each row of keys, the same whenever it is asked for."""
        state = np.array([zlib.crc32(f"{self.seed} {purpose}".encode())], np.uint64)
        for key in keys:
            # The finaliser of SplitMix64.
            state = state + key.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
            state = (state ^ state >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
            state = (state ^ state >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
            state ^= state >> np.uint64(31)
        return (state >> np.uint64(11)) / 2.0**53

    def posts(self, first: int, stop: int, shared_share: float) -> Posts:
        """Posts `first` to `stop - 1`. About `shared_share` of them pick a resource that others may pick too."""
        number = np.arange(first, stop)
        user = zipf(self.chance("user", number), self.size.users, 1.25, shift=3)
        interest = zipf(self.chance("interest", number), 60, 1.4)
        topic = zipf(self.chance("topic", user, interest), self.topics, 0.9, shift=3)
        known = max(self.size.posts // self.topics // 4, 1)
        is_shared = self.chance("shares", number) < shared_share
        place = np.where(is_shared, zipf(self.chance("resource", number), known, 0.7), known + number)
        time = _FIRST_DAY + (number * _SECONDS // self.size.posts).astype("timedelta64[s]")
        return Posts(number, user, topic + self.topics * place, time)

    def assignments(self, posts: Posts) -> tuple[Ids, Ids]:
        """Distinct pairs of an index into `posts` and a tag, sorted."""
        return self._assignments(posts, self._tags_scale)

    def words(self, field: str, resource: Ids, lengths: Ids, *, telling: float) -> Ids:
        """The words of a field, one text after another. A stop word is negative. `telling` words reveal a subject."""
        item, place = slots(lengths)
        resource = resource[item]
        kind, pick = self.chance(f"{field} kind", resource, place), self.chance(f"{field} word", resource, place)
        subject = self._subject(resource, self.chance(f"{field} subject", resource, place))
        companion = zipf(self.chance("companion", subject, zipf(pick, 30, 1.2)), self.all_words // 2, 0.8, shift=20)
        return np.select(
            [kind < telling / 2, kind < telling, kind > 0.72],
            [2 * subject, 2 * companion + 1, -1 - zipf(pick, len(STOP_WORDS), 0.9)],
            zipf(pick, self.all_words, 1.2, shift=25),
        )

    def host(self, resource: Ids) -> Ids:
        """A site for each resource: a general one, or one devoted to its topic."""
        pick = self.chance("host", resource)
        is_general = self.chance("general", resource) < 0.3
        return np.where(is_general, zipf(pick, self.all_words, 1.3), self.word_of_topic(resource, pick))

    def word_of_topic(self, resource: Ids, pick: NDArray[np.float64]) -> Ids:
        return resource % self.topics + self.topics * zipf(pick, self.all_words // self.topics, 0.95)

    def tag_names(self) -> NDArray[np.str_]:
        """Most tags are a word of the text. Some rarer ones join two."""
        tags = np.arange(self.all_tags)
        names = spell(2 * tags).astype("U48")
        joined = (self.chance("joined", tags) < 0.2) & (tags >= self.topics)
        names[joined] = np.strings.add(np.strings.add(names[joined], "_"), spell(2 * (tags[joined] % self.topics)))
        return names

    def _assignments(self, posts: Posts, scale: float) -> tuple[Ids, Ids]:
        # Lomax lengths, which have a power-law tail. Some users always give more tags than others.
        keenness = 0.5 + self.chance("keenness", posts.user, posts.number * 40 // self.size.posts)
        extra = scale * keenness * ((1 - self.chance("length", posts.number)) ** -0.25 - 1)
        post, place = slots(1 + np.minimum(extra, _MOST_TAGS - 2).astype(np.int64))
        number, user, resource = posts.number[post], posts.user[post], posts.resource[post]
        kind, pick = self.chance("tag kind", number, place), self.chance("tag", number, place)
        topic = resource % self.topics
        habit = self._tag_of_topic(topic, self.chance("habit", user, topic, zipf(pick, 8, 1.5)))
        period = number * 200 // self.size.posts
        # A long list runs out of subjects and habits.
        interest = np.where(place < _SUBJECTS, zipf(pick, 4, 1.5), place)
        passing = zipf(self.chance("passing", user, period, interest), self.size.tags, 1.35, shift=10)
        tag = np.select(
            [(kind > 0.85) | (place >= _SUBJECTS), kind > 0.55], [passing, habit], self._subject(resource, pick)
        )
        # Each tag is also given once at a steady pace: the long tail, and in the test posts tags never seen before.
        coined_before = self._coined_before(posts.number)
        coining = np.flatnonzero(self._coined_before(posts.number + 1) > coined_before)
        pairs = np.sort(np.concatenate([post << 32 | tag, coining << 32 | coined_before[coining]]))
        pairs = pairs[np.diff(pairs, prepend=-1) > 0]
        return pairs >> 32, pairs & 0xFFFFFFFF

    def _coined_before(self, number: Ids) -> Ids:
        return number * self.size.tags // self.size.posts

    def _subject(self, resource: Ids, pick: NDArray[np.float64]) -> Ids:
        return self._tag_of_topic(resource % self.topics, self.chance("subject", resource, zipf(pick, _SUBJECTS, 1.2)))

    def _tag_of_topic(self, topic: Ids, pick: NDArray[np.float64]) -> Ids:
        return topic + self.topics * zipf(pick, self.size.tags // self.topics, 1.7, shift=2)

    def _fit_tags_scale(self) -> float:
        """Bisect for the scale of post lengths that gives the wanted assignments, once repeats are dropped."""
        sample = self.posts(0, min(self.size.posts, 50_000), shared_share=0)
        low, high = 0.0, 64.0
        for _ in range(10):
            middle = (low + high) / 2
            per_post = len(self._assignments(sample, middle)[0]) / len(sample.number)
            low, high = (middle, high) if per_post < self.size.assignments / self.size.posts else (low, middle)
        return (low + high) / 2
