"""What a page holds, apart from how it is drawn. Every string is plain text, never markup."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal

Row = Mapping[str, Any]


@dataclass(frozen=True)
class Column:
    """`format` is a format specification for numbers, such as `.1%`. `code` sets the cells as commands to copy."""

    key: str
    heading: str | None = None
    format: str = ""
    code: bool = False

    @property
    def label(self) -> str:
        return self.key.replace("_", " ") if self.heading is None else self.heading

    def is_numeric(self, rows: Sequence[Row]) -> bool:
        return any(type(row[self.key]) in (int, float) for row in rows)

    def text(self, row: Row) -> str:
        value = row[self.key]
        if value is None:
            return ""
        if isinstance(value, list | tuple):
            return ", ".join(map(str, value))
        if isinstance(value, float):
            return format(value, self.format or ",.3f")
        return format(value, self.format or ",") if type(value) is int else str(value)


@dataclass(frozen=True)
class Table:
    """`note` stands under the table. Of the blocks that are not `wide`, neighbours share a row where there is room."""

    title: str
    columns: Sequence[Column]
    rows: Sequence[Row]
    note: str = ""
    wide: bool = False

    @property
    def is_empty(self) -> bool:
        return not self.rows


@dataclass(frozen=True)
class Series:
    """Points of a plot. A `guide` is a dashed grey line, such as a fit or a diagonal."""

    label: str
    x: Sequence[float] | Sequence[date]
    y: Sequence[float]
    style: Literal["line", "points", "area", "guide"] = "line"


@dataclass(frozen=True)
class Plot:
    """Series on common axes. A series keeps its colour from plot to plot if it keeps its place in the list."""

    title: str
    series: Sequence[Series]
    x_label: str = ""
    y_label: str = ""
    log_log: bool = False
    note: str = ""
    wide: bool = False

    @property
    def is_empty(self) -> bool:
        return not any(len(series.x) for series in self.series)


@dataclass(frozen=True)
class Bars:
    """Horizontal bars: for each label, one bar from each named list of values, with (low, high) `intervals`."""

    title: str
    labels: Sequence[str]
    values: Mapping[str, Sequence[float]]
    format: str = ".3f"
    note: str = ""
    wide: bool = False
    intervals: Mapping[str, Sequence[tuple[float, float]]] = field(default_factory=dict)

    @property
    def is_empty(self) -> bool:
        return not (self.labels and self.values)


@dataclass(frozen=True)
class Headline:
    """A row of large figures, each under its label."""

    figures: Mapping[str, str]


# A string is a paragraph.
Block = str | Headline | Table | Plot | Bars


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Page:
    title: str
    subtitle: str
    sections: Sequence[Section]
