"""How good ranked lists of tags are. The formulas are in docs/evaluating.md."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# The challenge counts a list's first five tags.
CHALLENGE_DEPTH = 5
DECIMALS = 4
_CALIBRATION_BINS = 10


@lru_cache(maxsize=2**18)
def challenge_key(tag: str) -> str:
    """The challenge's rule: tags match when their lower-case letters and ASCII digits do, in NFKC."""
    kept = (character for character in tag.lower() if character.isalpha() or "0" <= character <= "9")
    return unicodedata.normalize("NFKC", "".join(kept))


def collection_key(tag: str) -> str:
    """The challenge's rule, except that tags without letters or digits, such as emoji, match only themselves."""
    return challenge_key(tag) or tag


@dataclass(frozen=True)
class Hits:
    """Ranked lists, marked. For each post: which places hold a true tag, how many were offered, how many are true."""

    found: NDArray[np.bool_]
    offered: NDArray[np.int64]
    wanted: NDArray[np.int64]

    @classmethod
    def of(
        cls,
        lists: Sequence[Sequence[str]],
        truth: Sequence[Iterable[str]],
        depth: int = CHALLENGE_DEPTH,
        key: Callable[[str], str] = challenge_key,
    ) -> "Hits":
        """Mark each list's first `depth` tags, and at least five. A true tag is found once, at its first place."""
        depth = max(depth, CHALLENGE_DEPTH)
        found = np.zeros((len(truth), depth), bool)
        wanted = np.zeros(len(truth), np.int64)
        for post, (tags, true_tags) in enumerate(zip(lists, truth, strict=True)):
            missing = set(map(key, true_tags))
            wanted[post] = len(missing)
            for place, tag_key in enumerate(map(key, tags[:depth])):
                if tag_key in missing:
                    missing.remove(tag_key)
                    found[post, place] = True
        return cls(found, np.array([min(len(tags), depth) for tags in lists], np.int64), wanted)

    def __len__(self) -> int:
        return len(self.wanted)

    def __getitem__(self, posts: NDArray[Any]) -> "Hits":
        return Hits(self.found[posts], self.offered[posts], self.wanted[posts])

    @property
    def depth(self) -> int:
        return int(self.found.shape[1])


def per_post(hits: Hits) -> dict[str, Floats]:
    """Each post's value of every measure that is a mean over posts."""
    places = np.arange(1, hits.depth + 1)
    so_far = hits.found.cumsum(axis=1)
    wanted = np.maximum(hits.wanted, 1)
    reachable = np.minimum(wanted, hits.depth)
    gains = 1 / np.log2(places + 1)
    in_first_five = so_far[:, CHALLENGE_DEPTH - 1]
    return {
        **{f"p_at_{k}": so_far[:, k - 1] / k for k in places.tolist()},
        **{f"r_at_{k}": so_far[:, k - 1] / wanted for k in places.tolist()},
        "challenge_precision": in_first_five / np.clip(hits.offered, 1, CHALLENGE_DEPTH),
        "mrr": (hits.found / places).max(axis=1),
        "success_at_1": hits.found[:, 0].astype(float),
        "success_at_5": (in_first_five > 0).astype(float),
        "ndcg": (hits.found * gains).sum(axis=1) / gains.cumsum()[reachable - 1],
        "map": (hits.found * so_far / places).sum(axis=1) / reachable,
        "coverage": (hits.offered > 0).astype(float),
    }


def from_totals(totals: Mapping[str, Any], posts: int) -> dict[str, Any]:
    """The measures, given sums of `per_post` values or arrays of such sums. F1 is that of the means."""
    pairs = {f"f1_{name[2:]}": (name, f"r_{name[2:]}") for name in totals if name.startswith("p_at_")}
    pairs["challenge_f1"] = ("challenge_precision", "r_at_5")
    harmonic = {
        name: f1(totals[precision], totals[recall]) / posts
        for name, (precision, recall) in pairs.items()
        if precision in totals and recall in totals
    }
    return harmonic | {name: total / posts for name, total in totals.items()}


def f1(precision: Any, recall: Any) -> Any:
    both = precision + recall
    return 2 * precision * recall / np.where(both > 0, both, 1)


def measure(hits: Hits, decimals: int = DECIMALS) -> dict[str, float]:
    """Every measure by name, with `posts`. There must be at least one post."""
    # Summing in order, as a plain loop does, keeps a value on a rounding boundary equal to other scorers'.
    totals = {name: values.cumsum()[-1] for name, values in per_post(hits).items()}
    means = from_totals(totals, len(hits))
    return {"posts": len(hits)} | {name: round(float(mean), decimals) for name, mean in means.items()}


@dataclass(frozen=True)
class CalibrationBin:
    """The suggestions whose scores lie in one tenth of the range: their mean score, and the share that is right."""

    suggestions: int
    mean_score: float
    share_right: float


def calibration(scores: Floats, right: NDArray[np.bool_]) -> list[CalibrationBin]:
    """The bins that hold a suggestion, from low scores to high."""
    bins = np.clip(scores * _CALIBRATION_BINS, 0, _CALIBRATION_BINS - 1).astype(int)
    members = (bins == number for number in np.unique(bins))
    return [CalibrationBin(int(one.sum()), float(scores[one].mean()), float(right[one].mean())) for one in members]


def calibration_error(bins: Sequence[CalibrationBin]) -> float | None:
    """The gap between score and share right, averaged over suggestions. None if there are none."""
    suggestions = sum(one.suggestions for one in bins)
    gaps = sum(one.suggestions * abs(one.mean_score - one.share_right) for one in bins)
    return round(gaps / suggestions, DECIMALS) if suggestions else None
