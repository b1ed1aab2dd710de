"""Describes each post's candidates in numbers, for the network."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tagrec_db.methods.learned.arrays import LOW_HALF, Array, maxima, sums
from tagrec_db.methods.learned.candidates import CANDIDATES, pick_candidates
from tagrec_db.methods.learned.contexts import Role
from tagrec_db.methods.learned.evidence import Evidence
from tagrec_db.methods.learned.votes import Votes, collect_votes

_POSTS_AT_ONCE = 128
_POSTS_LATELY = 200
_TEXT_FIELDS = ("title", "text", "url")
_COMPARED = (
    "contexts: resource mean",
    "contexts: given mean",
    "contexts: hint mean",
    "neighbours: wide",
    "text: tf-idf",
)

Features = Iterator[tuple[str, Array]]


@dataclass(frozen=True)
class Sheet:
    """The `tag` and `pull` of a `Grid`, and in `values` one such grid for each feature, named `group: what`."""

    tag: Array
    pull: Array
    names: list[str]
    values: Array


def sheet_ranges(evidence: Evidence) -> list[range]:
    """A few posts at a time, so that their rows stay in the processor's cache."""
    posts = range(len(evidence.posts))
    return [posts[first : first + _POSTS_AT_ONCE] for first in posts[::_POSTS_AT_ONCE]]


def describe(evidence: Evidence, posts: range) -> Sheet:
    votes = collect_votes(evidence, posts)
    picked = pick_candidates(evidence, posts, votes)
    tag, pull, shape = picked.tag, picked.pull, (len(posts), CANDIDATES)
    features: dict[str, Array] = {}
    for vote, cells in zip(votes, picked.cells, strict=True):
        features.update(_tally(vote, cells, shape))
    features.update(_compared(features))
    features.update(_of_tags(evidence, tag, pull))
    features.update(_of_own_tags(evidence, posts, tag))
    features.update(_of_posts(evidence, posts, pull))
    values = np.empty((len(features), *shape), np.float32)
    for grid, feature in zip(values, features.values(), strict=True):
        grid[:] = feature
    return Sheet(tag, pull, list(features), values)


def _tally(vote: Votes, cell: Array, shape: tuple[int, int]) -> Features:
    cells = shape[0] * shape[1]
    kept = np.flatnonzero(cell < cells)
    cell = cell[kept] if vote.lane is None else cell[kept] + vote.lane[kept] * cells
    for combine, columns in ((sums, vote.sums), (maxima, vote.maxima)):
        for name, values in columns.items():
            grids = np.sqrt(combine(cell, values[kept], cells * len(vote.lanes))).reshape(-1, *shape)
            for lane, grid in zip(vote.lanes, grids, strict=True):
                yield f"{vote.group}: {lane} {name}".replace("  ", " "), grid


def _compared(features: dict[str, Array]) -> list[tuple[str, Array]]:
    """Some features again, as a share of the post's best."""
    compared = {
        f"{group}: words {name}": np.sum([features[f"{group}: {field} {name}"] ** 2 for field in _TEXT_FIELDS], axis=0)
        for group, name in (("contexts", "mean"), ("contexts", "cosine"), ("own contexts", "mean"))
    }
    compared |= {name: features[name] for name in _COMPARED}
    return [(f"{name} of best", _share_of_best(grid)) for name, grid in compared.items()]


def _share_of_best(grid: Array) -> Array:
    return np.asarray(grid / (grid.max(axis=1, keepdims=True) + np.float32(1e-9)))


def _of_tags(evidence: Evidence, tag: Array, pull: Array) -> Features:
    counts = evidence.counts
    row = np.minimum(tag, len(evidence.names.keys))
    yield "guess: pull", np.log(pull + np.float32(1e-4))
    yield "guess: pull of best", np.sqrt(_share_of_best(pull))
    yield "guess: place", np.log1p(np.arange(CANDIDATES))
    yield "text: new word", tag >= len(evidence.names.keys)
    used = counts.posts[row]
    yield "corpus: posts", np.log1p(used)
    yield "corpus: users", np.log1p(counts.users[row])
    yield "text: tag is usually in it", (counts.in_text[row] + 0.5) / (used + 1)
    yield "text: uses without it", np.log1p(used - counts.in_text[row])
    yield "corpus: share", np.sqrt(used / counts.uses)


def _of_own_tags(evidence: Evidence, posts: range, tag: Array) -> Features:
    history, part = evidence.past.history, slice(posts.start, posts.stop)
    start, end, time = evidence.past.start[part, None], evidence.past.end[part, None], evidence.time[part, None]
    first = np.searchsorted(history.uses, tag << 32 | start)
    # Most candidates are new to the user, so the rest of the work is done for the others alone.
    found = history.uses[np.minimum(first, len(history.uses) - 1)]
    used = np.nonzero((found >= tag << 32 | start) & (found < tag << 32 | end))
    tag, first, start, end, time = tag[used], first[used], start[used[0], 0], end[used[0], 0], time[used[0], 0]
    lately, last = history.uses_between(tag, np.maximum(start, end - _POSTS_LATELY), end)
    count, in_text = last - first, history.in_text_before[last] - history.in_text_before[first]
    features = {
        "user: uses": np.log1p(count),
        "user: share": np.sqrt(count / (end - start + 1)),
        "user: share of all uses": count / (np.maximum(evidence.counts.posts[tag], count) + 1),
        "user: uses lately": np.log1p(last - lately),
        "text: own tag is usually in it": (in_text + 0.5) / (count + 1) - 0.5,
        "text: own share without it": np.sqrt((count - in_text) / (end - start + 1)),
    }
    for name, use in (("last", last - 1), ("first", first)):
        step = history.uses[use] & LOW_HALF
        features[f"user: posts since {name} use"] = np.maximum(10 - np.log(end - step), 0)
        features[f"user: since {name} use"] = _log_age(time, history.time[step])
    for name, values in features.items():
        grid = np.zeros((len(posts), CANDIDATES), np.float32)
        grid[used] = values
        yield name, grid


def _of_posts(evidence: Evidence, posts: range, pull: Array) -> Features:
    history, part = evidence.past.history, slice(posts.start, posts.stop)
    start, end, time = evidence.past.start[part, None], evidence.past.end[part, None], evidence.time[part, None]
    yield "guess: best pull", np.log(pull[:, :1] + 1e-4)
    yield "user: posts", np.log1p(end - start)
    yield "user: since last post", _log_age(time, np.where(start < end, history.time[end - 1], np.nan))
    yield from ((name, values[part, None]) for name, values in evidence.habits.items())

    span = np.arange(*np.searchsorted(evidence.links.post, [posts.start, posts.stop]))
    links = evidence.links.take(span)
    lane, size = links.role * len(posts) + links.post - posts.start, len(Role) * len(posts)
    tallies = {
        "contexts: {} count": (sums(lane, None, size), (Role.TITLE, Role.TEXT, Role.URL, Role.GIVEN)),
        "contexts: {} posts": (maxima(lane, evidence.contexts.posts[links.context], size), (Role.HOST, Role.RESOURCE)),
        "own contexts: {} posts": (maxima(lane, evidence.own_posts.lengths[span], size), (Role.HOST, Role.HINT)),
    }
    for name, (values, roles) in tallies.items():
        for role in roles:
            yield name.format(role.name.lower()), np.log1p(values.reshape(len(Role), -1, 1)[role])


def _log_age(now: Array, then: Array) -> Array:
    """About 18 for this minute, falling to 0 for long ago, never or unknown. The future counts as now."""
    return np.asarray(np.fmax(22 - np.log(np.maximum(now - then, 0).astype(np.float32) + 60), 0))
