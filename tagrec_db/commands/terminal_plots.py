"""Plots made of characters."""

import math
from datetime import date

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tagrec_db.pages.content import Bars, Plot, Series
from tagrec_db.pages.text import inert

_COLOURS = ["blue", "yellow", "green", "magenta"]
_EIGHTHS_WIDE, _EIGHTHS_HIGH = " ▏▎▍▌▋▊▉█", " ▁▂▃▄▅▆▇█"
_SCATTER_LINES, _COLUMN_LINES = 8, 4
_LONGEST_BAR = 30
_LABEL_WIDTH = 11
# The bit of a Braille character for the dot in each of its two columns and four rows.
_DOTS = [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]]


def draw_bars(bars: Bars, width: int) -> RenderableType:
    longest = max((value for values in bars.values.values() for value in values), default=0) or 1
    names = max(map(len, bars.values)) if len(bars.values) > 1 else 0
    room = max(min(width - max(map(len, bars.labels)) - names - 12, _LONGEST_BAR), 4)
    grid = Table.grid(padding=(0, 1))
    grid.add_column()
    grid.add_column(justify="right")
    for row, label in enumerate(bars.labels):
        for place, (name, values) in enumerate(bars.values.items()):
            whole, part = divmod(round(values[row] / longest * room * 8), 8)
            grid.add_row(
                Text("" if place else inert(label)),
                Text(format(values[row], bars.format)),
                *([Text(inert(name), "dim")] if names else []),
                Text("█" * whole + _EIGHTHS_WIDE[part].strip(), _COLOURS[place % len(_COLOURS)]),
            )
    return grid


def draw_plot(plot: Plot, width: int) -> RenderableType:
    """The first series: as dots on log-log axes, or else as columns."""
    room = max(width - _LABEL_WIDTH, 12)
    return _scatter(plot, min(room, 48)) if plot.log_log else _columns(plot.series[0], room)


def _scatter(plot: Plot, width: int) -> RenderableType:
    series = plot.series[0]
    xs, ys = [x for x in series.x if not isinstance(x, date)], series.y
    right, top = max(*xs, 2), max(*ys, 2)
    cells = [[0] * width for _ in range(_SCATTER_LINES)]
    for x, y in zip(xs, ys, strict=True):
        across = round(math.log(x, right) * (width * 2 - 1))
        down = round((1 - math.log(y, top)) * (_SCATTER_LINES * 4 - 1))
        cells[down // 4][across // 2] |= _DOTS[across % 2][down % 4]
    lines = ["".join(chr(0x2800 + dots) if dots else " " for dots in line) for line in cells]
    labels = {0: f"{top:,}", _SCATTER_LINES // 2: plot.y_label, _SCATTER_LINES - 1: "1"}
    return _framed(lines, labels, "1", f"{plot.x_label} (log-log)", f"{right:,}")


def _columns(series: Series, width: int) -> RenderableType:
    step, repeat = math.ceil(len(series.y) / width), min(max(width // len(series.y), 1), 4)
    groups = [series.y[start : start + step] for start in range(0, len(series.y), step)]
    means = [sum(group) / len(group) for group in groups]
    heights = [math.ceil(mean / (max(means) or 1) * _COLUMN_LINES * 8) for mean in means]
    lines = [
        "".join(_EIGHTHS_HIGH[min(max(height - 8 * line, 0), 8)] * repeat for height in heights)
        for line in reversed(range(_COLUMN_LINES))
    ]
    first, last = (str(x)[:7] for x in (series.x[0], series.x[-1]))
    labels = {0: f"{round(max(means), 0 if max(means) >= 10 else 1):,.10g}", _COLUMN_LINES - 1: "0"}
    return _framed(lines, labels, first, f"each column is the mean of {step}" if step > 1 else "", last)


def _framed(lines: list[str], labels: dict[int, str], left: str, middle: str, right: str) -> RenderableType:
    margin, width = max(map(len, labels.values())), len(lines[0])
    between = width - len(left) - len(right)
    caption = left + (middle if len(middle) + 2 <= between else " ").center(between) + right
    drawn = [
        Text.assemble((f"{labels.get(place, ''):>{margin}} │", "dim"), (line, _COLOURS[0]), no_wrap=True)
        for place, line in enumerate(lines)
    ]
    return Group(*drawn, Text(f"{' ' * margin} └{'─' * width}", "dim"), Text(" " * (margin + 2) + caption, "dim"))
