"""Grouping and expanding rows with numpy."""

from dataclasses import dataclass, fields, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

LOW_HALF = 0xFFFFFFFF


@dataclass(frozen=True)
class Rows:
    """Columns of equal length, of which the first says which post of the batch a row is about."""

    post: Array

    def take(self, index: Array | slice) -> Self:
        return replace(self, **{column.name: getattr(self, column.name)[index] for column in fields(self)})

    def sorted(self) -> Self:
        return self.take(np.argsort(self.post, kind="stable"))

    def of_posts(self, posts: range) -> Self:
        """From sorted rows, those of these posts."""
        return self.take(slice(*np.searchsorted(self.post, [posts.start, posts.stop])))

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        return cls(*(np.concatenate([getattr(part, column.name) for part in parts]) for column in fields(cls)))


@dataclass(frozen=True)
class Lists:
    """Many lists of numbers in one array."""

    values: Array
    starts: Array
    lengths: Array

    @classmethod
    def of(cls, values: Array, lengths: Array) -> Self:
        return cls(values, np.cumsum(lengths) - lengths, lengths)

    @classmethod
    def joining(cls, lists: Any) -> Self:
        values = np.concatenate([np.zeros(0, np.int64), *lists])
        return cls.of(np.asarray(values), np.fromiter(map(len, lists), np.int64, len(lists)))

    def expand(self, chosen: Array, most: Array | int | None = None) -> tuple[Array, Array]:
        """For each of the first values of the chosen lists: its place in `chosen`, and the value."""
        lengths = self.lengths[chosen] if most is None else np.minimum(self.lengths[chosen], most)
        owner, index = spread(self.starts[chosen], lengths)
        return owner, self.values[index]

    def extended(self, more: "Lists") -> "Lists":
        return Lists.of(np.append(self.values, more.values), np.append(self.lengths, more.lengths))


def spread(starts: Array, lengths: Array) -> tuple[Array, Array]:
    """For each number of the ranges: which range it is in, and the number."""
    owner = np.repeat(np.arange(len(lengths)), lengths)
    index = (starts - np.cumsum(lengths) + lengths)[owner]
    index += np.arange(len(owner))
    return owner, index


def runs(values: Array) -> tuple[Array, Array]:
    """The start and length of each run of equal values."""
    edges = np.ones(len(values) + 1, bool)
    np.not_equal(values[1:], values[:-1], out=edges[1:-1])
    bounds = np.flatnonzero(edges)
    return bounds[:-1], bounds[1:] - bounds[:-1]


def distinct(values: Array) -> Array:
    """Sorted. Several times quicker than `np.unique`, which hashes."""
    ordered = np.sort(values)
    return np.asarray(ordered[runs(ordered)[0]])


def is_among(values: Array, ordered: Array) -> Array:
    return np.asarray(np.append(ordered, -1)[np.searchsorted(ordered, values)] == values)


def running_total(values: Array) -> Array:
    """The sum of all values before each place, and then of all."""
    totals = np.zeros(len(values) + 1, np.float64 if values.dtype.kind == "f" else np.int64)
    np.cumsum(values, dtype=totals.dtype, out=totals[1:])
    return totals


def places(groups: Array) -> Array:
    """For rows in order of group, each row's place in its group, from 0."""
    starts, lengths = runs(groups)
    return np.asarray(np.arange(len(groups)) - np.repeat(starts, lengths))


def best_of_groups(group: Array, score: Array, item: Array, most: int) -> tuple[Array, Array, Array, Array]:
    """The group, place, score and item of each group's best rows. Ties go to the lower item.

    One sort of packed numbers is several times quicker than sorting by three keys. It takes up to 512 groups,
    and keeps four digits of each score, which must not be negative.
    """
    score_bits = score.astype(np.float32).view(np.int32) >> 8
    packed = np.sort(group << 54 | (0x7FFFFF - score_bits).astype(np.int64) << 31 | item)
    bounds = np.searchsorted(packed, np.arange((packed[-1] >> 54) + 1 if len(packed) else 0) << 54)
    owner, index = spread(bounds, np.minimum(np.diff(bounds, append=len(packed)), most))
    packed, place = packed[index], index - bounds[owner]
    rounded = ((0x7FFFFF - (packed >> 31 & 0x7FFFFF)) << 8).astype(np.int32).view(np.float32)
    return packed >> 54, place, rounded, packed & 0x7FFFFFFF


def sums(group: Array, values: Array | None, size: int) -> Array:
    return np.bincount(group, values, size).astype(np.float32)


def maxima(group: Array, values: Array, size: int) -> Array:
    """Each group's largest value, or 0."""
    result = np.zeros(size, np.float32)
    np.maximum.at(result, group, values.astype(np.float32, copy=False))
    return result
