"""What an evaluation found."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from tagrec_db.errors import InputError
from tagrec_db.evaluation.measures import DECIMALS, CalibrationBin, Hits, from_totals, per_post
from tagrec_db.evaluation.protocol import Protocol
from tagrec_db.evaluation.splits import TestPost
from tagrec_db.queries import Suggestion

# Each way to break the posts down, with its groups in order.
BREAKDOWNS = {
    "type": ["bookmark", "bibtex"],
    "user": ["known", "new"],
    "resource": ["known", "new"],
    "class": ["I", "II", "III", "IV"],
}


@dataclass(frozen=True)
class MethodResult:
    """`p_value` tests it against the best method, which has none. Only probabilities have a calibration."""

    method: str
    parameters: dict[str, Any]
    measures: dict[str, float]
    intervals: dict[str, tuple[float, float]]
    p_value: float | None
    calibration_error: float | None
    calibration: list[CalibrationBin]
    breakdowns: dict[str, dict[str, dict[str, float]]]
    suggestions: list[list[Suggestion]] = field(repr=False)
    hits: Hits = field(repr=False)


@dataclass(frozen=True)
class Evaluation:
    """`results` go from best to worst by `measure`. They are empty if there were too few posts, and `notes` say so."""

    protocol: Protocol
    measure: str
    results: list[MethodResult] = field(default_factory=list)
    training_posts: int = 0
    held_out: int = 0
    notes: list[str] = field(default_factory=list)
    posts: list[TestPost] = field(default_factory=list, repr=False)
    groups: dict[str, list[str]] = field(default_factory=dict, repr=False)

    def __getitem__(self, method: str) -> MethodResult:
        return {result.method: result for result in self.results}[method]

    def rows(self, by: str | None = None) -> list[dict[str, Any]]:
        """One flat row for each method, or for each method and group of a breakdown."""
        if by is None:
            return [self._row(result) for result in self.results]
        if by not in BREAKDOWNS:
            raise InputError(f"The breakdowns are {', '.join(BREAKDOWNS)}, not {by!r}.")
        return [
            {"method": result.method, by: group, **measures}
            for result in self.results
            for group, measures in result.breakdowns[by].items()
        ]

    def per_post(self) -> Iterator[dict[str, Any]]:
        """One row for each method and post, with its groups, its tags and its own measures."""
        for result in self.results:
            measures = from_totals(per_post(result.hits), 1)
            columns = {name: values.round(DECIMALS).tolist() for name, values in measures.items()}
            for number, (post, suggestions) in enumerate(zip(self.posts, result.suggestions, strict=True)):
                yield {
                    "method": result.method,
                    "content_id": post.content_id,
                    "user_name": post.query.user,
                    **{by: groups[number] for by, groups in self.groups.items()},
                    "given_tags": list(post.query.tags),
                    "true_tags": list(post.true_tags),
                    "suggested_tags": [suggestion.tag for suggestion in suggestions],
                    "scores": [round(suggestion.score, 6) for suggestion in suggestions],
                    **{name: values[number] for name, values in columns.items()},
                }

    def as_dict(self) -> dict[str, Any]:
        """Everything but the single posts, in JSON's types."""
        paths = {name: str(path) for name in ("test", "truth") if (path := getattr(self.protocol, name))}
        return {
            "description": self.protocol.describe(),
            "protocol": asdict(self.protocol) | paths,
            "posts": len(self.posts),
            "held_out": self.held_out,
            "training_posts": self.training_posts,
            "measure": self.measure,
            "best": self.results[0].method if self.results else None,
            "notes": self.notes,
            "methods": [
                self._row(result)
                | {
                    "parameters": result.parameters,
                    "intervals": {name: list(interval) for name, interval in result.intervals.items()},
                    "calibration": [asdict(one) for one in result.calibration],
                    "breakdowns": result.breakdowns,
                }
                for result in self.results
            ],
        }

    def write_html(self, path: Path | str) -> None:
        """Write one page with the tables and plots, which works offline."""
        from tagrec_db.evaluation.page import html_page
        from tagrec_db.pages.html import write_html

        write_html(html_page(self), path)

    def _row(self, result: MethodResult) -> dict[str, Any]:
        low, high = result.intervals[self.measure]
        return {
            "method": result.method,
            **result.measures,
            "interval_low": low,
            "interval_high": high,
            "p_value": result.p_value,
            "calibration_error": result.calibration_error,
        }
