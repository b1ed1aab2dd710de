"""How far chance alone moves a measure. Both tests draw posts with a fixed seed, the same for every method."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from tagrec_db.evaluation.measures import DECIMALS, Floats, Hits, from_totals, per_post

DRAWS = 1000
_CELLS_AT_ONCE = 2_000_000
# A drawn gap this close to the observed one equals it, whatever the order of the sums.
_TOLERANCE = 1e-9


def intervals(methods: Sequence[Hits], seed: int) -> list[dict[str, tuple[float, float]]]:
    """Each method's 95% percentile bootstrap interval of every measure."""
    posts, random = len(methods[0]), np.random.default_rng(seed)
    names, values = _stacked(methods)
    totals = _drawn_totals(values, lambda: np.bincount(random.integers(posts, size=posts), minlength=posts))
    return [
        {name: _middle_95(drawn) for name, drawn in _measured(names, totals[:, method], posts).items()}
        for method in range(len(methods))
    ]


def p_values(methods: Sequence[Hits], best: int, measure: str, seed: int) -> list[float]:
    """A two-sided paired randomisation test of each method against the best.

    If two methods are equally good, swapping their lists on random posts gives a gap as large as the real one often.
    """
    posts, random = len(methods[0]), np.random.default_rng(seed)
    names, values = _stacked(methods)
    totals = values.sum(axis=0)
    moved = _drawn_totals(values, lambda: random.integers(2, size=posts))

    def gap(ours: Floats, theirs: Floats) -> Any:
        return abs(_measured(names, ours, posts)[measure] - _measured(names, theirs, posts)[measure])

    results = []
    for method in range(len(methods)):
        swap = moved[:, best] - moved[:, method]
        as_large = gap(totals[method] + swap, totals[best] - swap) >= gap(totals[method], totals[best]) - _TOLERANCE
        results.append(round((int(as_large.sum()) + 1) / (DRAWS + 1), DECIMALS))
    return results


def _stacked(methods: Sequence[Hits]) -> tuple[list[str], Floats]:
    """The names of the per-post values, and the values by post, method and name."""
    values = [per_post(hits) for hits in methods]
    return list(values[0]), np.stack([np.column_stack(list(one.values())) for one in values], axis=1)


def _drawn_totals(values: Floats, draw_weights: Callable[[], Any]) -> Floats:
    """For each draw, the sum of the posts' values under that draw's weights."""
    at_once = max(_CELLS_AT_ONCE // len(values), 1)
    sizes = [min(at_once, DRAWS - start) for start in range(0, DRAWS, at_once)]
    # On one thread, the sums come out the same to the last bit on every run.
    with threadpool_limits(1):
        parts = [np.tensordot(np.array([draw_weights() for _ in range(size)], float), values, 1) for size in sizes]
    return np.concatenate(parts)


def _measured(names: list[str], totals: Floats, posts: int) -> dict[str, Any]:
    return from_totals(dict(zip(names, totals.T, strict=True)), posts)


def _middle_95(drawn: Floats) -> tuple[float, float]:
    low, high = np.quantile(drawn, [0.025, 0.975]).tolist()
    return round(low, DECIMALS), round(high, DECIMALS)
