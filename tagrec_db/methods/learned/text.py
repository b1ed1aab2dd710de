"""Finds tags in a post's own text: as words, as their other forms, joined, inside words and as initials."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain, compress, count, filterfalse, repeat
from operator import add

import numpy as np

from tagrec_db.index.words import is_content_word, is_unspaced, split_runs, split_words
from tagrec_db.methods.batch import Post
from tagrec_db.methods.learned.arrays import Array, Lists, Rows, places
from tagrec_db.methods.learned.vocabulary import TagNames

_WORDS_PER_FIELD = 1000
_ENDINGS = ("s", "es", "ing", "ed", "er", "ers", "e", "y", "ies", "al", "ic", "ics", "ion", "ions", "ation", "ment")
_WORDS_REMEMBERED = 300_000
_SHORTEST_PART = 4
_LONGEST_UNSPACED_TAG = 10
_CAPITALISED = re.compile(r"[A-Z][^\W_]*")


class Field(IntEnum):
    TITLE = 0
    TEXT = 1
    URL = 2


class Likeness(IntEnum):
    WORD = 0
    JOINED = 1
    FORM = 2
    PART = 3
    INITIALS = 4


@dataclass(frozen=True)
class Tokens(Rows):
    """One row for each word of each post, in order."""

    field: Array
    position: Array
    word: Array


@dataclass(frozen=True)
class Matches(Rows):
    """One row for each place where a tag was found."""

    field: Array
    position: Array
    word: Array
    tag: Array
    likeness: Array


@dataclass(frozen=True)
class Text:
    """The words of a batch. `words` names them, and `capitals` holds post * 2^32 + word for those written so."""

    words: list[str]
    is_content: Array
    tokens: Tokens
    capitals: Array
    inner_capitals: Array

    @classmethod
    def split(cls, posts: list[Post]) -> "Text":
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        fields = [
            split_words(text)[:_WORDS_PER_FIELD] for post in posts for text in (post.title, post.text, post.url_text)
        ]
        owner = np.repeat(np.arange(len(fields)), [len(words) for words in fields])
        word = np.fromiter(map(numbers.__getitem__, chain.from_iterable(fields)), np.int64, len(owner))
        is_content = np.array([is_content_word(name, posts[0].stop_words) for name in numbers], bool)
        capitals, inner_capitals = [], []
        for number, post in enumerate(posts):
            in_text = _CAPITALISED.findall(post.query.text or "")
            capitals += [number << 32 | numbers.get(name.lower(), -1) for name in in_text]
            inner_capitals += [
                number << 32 | numbers.get(name.lower(), -1)
                for name in in_text + _CAPITALISED.findall(post.query.title or "")
                if not name.istitle()
            ]
        tokens = Tokens(owner // len(Field), owner % len(Field), places(owner), word)
        return cls(
            list(numbers), is_content, tokens, *(np.sort(np.array(one, np.int64)) for one in (capitals, inner_capitals))
        )


def find_tags(posts: list[Post], names: TagNames) -> tuple[Text, Matches]:
    """The words, and every match with any tag, whether or not the asker may know that tag."""
    text = Text.split(posts)
    return text, Matches.joined(
        [*_in_words(text, names), *_across_words(text, names), _in_unspaced_titles(posts, names)]
    )


def matches_at(tokens: Tokens, tag: Array, likeness: Likeness) -> Matches:
    return Matches(tokens.post, tokens.field, tokens.position, tokens.word, tag, np.full(len(tag), likeness))


def _in_words(text: Text, names: TagNames) -> Iterator[Matches]:
    tokens = text.tokens.take(text.is_content[text.tokens.word])
    prominent = tokens.take(tokens.field != Field.TEXT)
    for likeness, where in ((Likeness.WORD, tokens), (Likeness.FORM, tokens), (Likeness.PART, prominent)):
        owner, tag = tags_like(text.words, where.word, likeness, names)
        yield matches_at(where.take(owner), tag, likeness)


def tags_like(words: list[str], chosen: Array, likeness: Likeness, names: TagNames) -> tuple[Array, Array]:
    """For each tag that is like one of the chosen words: the word's place in `chosen`, and the tag."""
    is_chosen = np.bincount(chosen, minlength=len(words)) > 0
    wanted, known = list(compress(words, is_chosen.tolist())), names.likes[likeness]
    if len(known) > _WORDS_REMEMBERED:
        known.clear()
    for word in filterfalse(known.__contains__, wanted):
        known[word] = sorted(map(names.ids.__getitem__, names.ids.keys() & _keys_like(word, likeness, names)))
    found = [known[word] for word in wanted]
    lists = Lists.of(np.fromiter(chain.from_iterable(found), np.int64), np.fromiter(map(len, found), np.int64))
    return lists.expand((np.cumsum(is_chosen) - 1)[chosen])


def _keys_like(word: str, likeness: Likeness, names: TagNames) -> Iterable[str]:
    if likeness == Likeness.FORM:
        return _other_forms(word, names)
    return _parts(word) if likeness == Likeness.PART else [word]


def _other_forms(word: str, names: TagNames) -> Iterable[str]:
    if len(word) < 3:
        return ()
    stems = [word]
    if word.endswith(_ENDINGS):
        stems += [word[: -len(end)] for end in _ENDINGS if word.endswith(end) and len(word) - len(end) >= 3]
        # tagging, tag
        stems += [stem[:-1] for stem in stems[1:] if stem[-1] == stem[-2]]
    stems = list(filter(names.begins_a_key, stems))
    forms = [*stems, word + word[-1] + "ing", *[stem + end for stem in stems for end in _ENDINGS]]
    return filter(word.__ne__, forms)


def _parts(word: str) -> Iterable[str]:
    """Beginnings and ends, as of djangoproject and postgresql."""
    sizes = range(_SHORTEST_PART - 1, len(word))
    return [word[:size] for size in sizes] + [word[-size:] for size in sizes[1:]]


def _across_words(text: Text, names: TagNames) -> Iterator[Matches]:
    def found(tokens: Tokens, keys: Iterable[str], span: int, likeness: Likeness) -> Matches:
        tag = np.fromiter(map(names.ids.get, keys, repeat(-1)), np.int64)
        first = np.flatnonzero(tag >= 0)
        first = first[_same_field(tokens, first, span)]
        return matches_at(tokens.take(first), tag[first], likeness)

    tokens = text.tokens
    words = np.array(text.words, object)[tokens.word].tolist()
    pairs = list(map(add, words, words[1:]))
    triples = list(map(add, pairs, words[2:]))
    yield found(tokens, pairs, 2, Likeness.JOINED)
    yield found(tokens, triples, 3, Likeness.JOINED)
    yield found(tokens, [pair[:-1] if pair[-1] == "s" else pair + "s" for pair in pairs], 2, Likeness.JOINED)
    for span, joined in enumerate([words, pairs, triples], 1):
        first = np.flatnonzero(np.fromiter(map(names.punctuated.__contains__, joined), bool))
        first = first[_same_field(tokens, first, span)]
        lists = Lists.joining([names.punctuated[joined[index]] for index in first.tolist()])
        owner, tag = lists.expand(np.arange(len(first)))
        yield matches_at(tokens.take(first[owner]), tag, Likeness.JOINED)

    title = tokens.take((tokens.field == Field.TITLE) & text.is_content[tokens.word])
    initials = "".join(text.words[word][0] for word in title.word.tolist())
    for span in (2, 3, 4):
        keys = [initials[start : start + span] for start in range(len(initials) - span + 1)]
        yield found(title, keys, span, Likeness.INITIALS)


def _same_field(tokens: Tokens, first: Array, span: int) -> Array:
    last = first + span - 1
    return np.asarray((tokens.post[first] == tokens.post[last]) & (tokens.field[first] == tokens.field[last]))


def _in_unspaced_titles(posts: list[Post], names: TagNames) -> Matches:
    """Words are pairs of characters there, so tags of any other length are looked for in the whole run."""
    found = [
        (number, field, start, -1, names.ids[run[start : start + size]], Likeness.JOINED)
        for number, post in enumerate(posts)
        for field, text in ((Field.TITLE, post.title), (Field.TEXT, post.text))
        if not text.isascii()
        for run in filter(is_unspaced, split_runs(text[:_WORDS_PER_FIELD]))
        for start in range(len(run))
        for size in range(1, min(_LONGEST_UNSPACED_TAG, len(run) - start) + 1)
        if size != 2 and run[start : start + size] in names.ids
    ]
    return Matches(*np.array(found, np.int64).reshape(-1, 6).T)
