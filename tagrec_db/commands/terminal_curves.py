"""Draws a plot's curves with characters."""

from collections.abc import Sequence
from itertools import cycle
from string import ascii_uppercase
from typing import cast

import numpy as np
from rich.text import Text

from tagrec_db.commands.output import inert
from tagrec_db.pages.content import Plot

_COLOURS = ["blue", "yellow", "green", "red", "magenta", "cyan"]
_ROWS = 14
_WIDEST = 56
_AXIS = len("0.000 ┤")
_OVERLAP = "*"


def curves(plot: Plot, width: int) -> Text:
    """Each series is a dotted line with its letter at every point. All have the x values 1, 2, 3 and so on."""
    ys = np.array([series.y for series in plot.series])
    low, high = ys.min(), max(ys.max(), ys.min() + 0.013)
    names = [inert(series.label)[:22] for series in plot.series]
    columns = max(min(width - _AXIS - max(map(len, names)) - 5, _WIDEST), 10)
    xs = np.linspace(0, columns - 1, ys.shape[1]).round().astype(int)
    marks = list(zip(cycle(ascii_uppercase), cycle(_COLOURS), names))
    grid = [[(" ", "")] * columns for _ in range(max(_ROWS, len(marks)))]
    heights = (high - ys) / (high - low) * (len(grid) - 1)
    for (_, colour, _), rows in reversed(list(zip(marks, heights, strict=True))):
        for column, row in enumerate(np.interp(np.arange(columns), xs, rows)):
            grid[round(row)][column] = ("·", colour)
    marked_every = -(-len(xs) * 4 // columns)
    for (letter, colour, _), rows in zip(marks, heights, strict=True):
        for column, row in list(zip(xs, rows, strict=True))[::marked_every]:
            free = grid[round(row)][column][0] in " ·"
            grid[round(row)][column] = (letter, f"bold {colour}") if free else (_OVERLAP, "bold")

    drawn = Text.assemble((inert(plot.title), "bold"), "\n")
    for row, cells in enumerate(grid):
        drawn.append(f"{high - row * (high - low) / (len(grid) - 1):.3f} ┤", "dim").append_tokens(cells)
        if row < len(marks):
            letter, colour, name = marks[row]
            drawn.append(f"  {letter} {name}", colour)
        drawn.append("\n")
    ticks = _ticks(xs[::marked_every].tolist(), cast(Sequence[int], plot.series[0].x)[::marked_every])
    return drawn.append(f"{'└':>{_AXIS}}{'─' * columns}\n{'k ':>{_AXIS}}{ticks}   {_OVERLAP} several", "dim")


def _ticks(columns: Sequence[int], values: Sequence[int]) -> str:
    line = ""
    for column, value in zip(columns, values, strict=True):
        line = f"{line:<{column}}{value}"
    return line
