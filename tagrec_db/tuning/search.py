"""Hill climbing over a ladder of values for each parameter."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

Objective = Callable[[dict[str, Any]], float]

_WEIGHTS = (0.0, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.85, 1.0)
_LOG_POSTS = (0.0, 1.0, 2.0, 3.0, 5.0, 7.0, 9.0, 11.0, 12.0, 15.0, 20.0)

# What is not here, such as the translation estimate, makes a different method and is never tuned.
LADDERS: dict[str, Sequence[Any]] = {
    "document_weight": _WEIGHTS,
    "user_weight": _WEIGHTS,
    "site_weight": _WEIGHTS,
    "corpus_weight": _WEIGHTS,
    "translation_weight": _WEIGHTS,
    "candidates": (5, 10, 20, 40),
    "m": (3, 5, 7, 10, 15, 25, 45, 100),
    "kr": (0.0, 0.5, 1.0, 2.0, 3.0, 4.0, 8.0, 16.0),
    "kd": _LOG_POSTS,
    "ks": _LOG_POSTS,
    "decay": (0.0, 0.1, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0),
    "damping": (0.1, 0.2, 0.3, 0.5, 0.7, 0.85, 0.95),
}

_MOST_PASSES = 3
# A measure on a sample is bumpy, so a climb looks past steps that gain nothing.
_PATIENCE = 3


def climb(
    start: Mapping[str, Any], names: Sequence[str], objective: Objective, least_gain: float = 0
) -> dict[str, Any]:
    """The best values found by moving one of `names` at a time. A value moves only for more than `least_gain`."""
    scores: dict[tuple[Any, ...], float] = {}

    def score(values: dict[str, Any]) -> float:
        if (key := tuple(values.values())) not in scores:
            scores[key] = objective(values)
        return scores[key]

    best = dict(start)
    for _ in range(_MOST_PASSES):
        before = best
        for name in names:
            best = _climb_ladder(best, name, score, least_gain)
        if best == before:
            break
    return best


def _climb_ladder(start: dict[str, Any], name: str, score: Objective, least_gain: float) -> dict[str, Any]:
    upwards = [value for value in LADDERS[name] if value > start[name]]
    downwards = [value for value in reversed(LADDERS[name]) if value < start[name]]
    for steps in (upwards, downwards):
        best, misses = start, 0
        for value in steps:
            trial = start | {name: value}
            best, misses = (trial, 0) if score(trial) > score(best) + least_gain else (best, misses + 1)
            if misses == _PATIENCE:
                break
        if best is not start:
            return best
    return start
