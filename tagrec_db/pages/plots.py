"""Draws plots as SVG. Their text stays text, so the browser finds a font for every script."""

import re
import warnings
from datetime import date
from io import StringIO
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib import dates, ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tagrec_db.pages.content import Bars, Plot, Series
from tagrec_db.pages.text import inert

_COLOURS = ["#2563a8", "#e08a1e", "#2a9d78", "#c8456b", "#7b5cb8", "#4fb0d8", "#8a6a3c", "#8fa32b", "#33404d"]
_MARKERS = "osD^vP*X"
_INK, _FAINT = "#4a5563", "#e4e8ed"
_WIDTH, _HEIGHT = 5.4, 3.4
_LONGEST_LABEL = 28
_MOST_MARKED_POINTS = 30

_STYLE = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 9.5,
    "text.color": _INK,
    "axes.labelcolor": _INK,
    "axes.edgecolor": "#b6bec8",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": _FAINT,
    "xtick.color": _INK,
    "ytick.color": _INK,
    "legend.frameon": False,
}


def draw_svg(block: Plot | Bars, name: str) -> str:
    """An `<svg>` element. `name` keeps its ids apart from those of the page's other plots."""
    with matplotlib.style.context(["default", _STYLE | {"svg.hashsalt": name}]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        figure = Figure(figsize=(_WIDTH * (2.07 if block.wide else 1), _height(block)), layout="constrained")
        if isinstance(block, Plot):
            _draw_series(figure.add_subplot(), block)
        else:
            _draw_bars(figure.add_subplot(), block)
        drawn = StringIO()
        figure.savefig(drawn, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    # Groups are numbered from 1 in each plot, and nothing refers to them.
    return re.sub(r'<g id="[^"]*"', "<g", "<svg" + drawn.getvalue().partition("<svg")[2])


def _height(block: Plot | Bars) -> float:
    if isinstance(block, Plot):
        return _HEIGHT * (0.75 if block.wide else 1)
    return 0.5 + len(block.labels) * (0.12 + 0.17 * len(block.values))


def _draw_series(axes: Axes, plot: Plot) -> None:
    handles = [_draw_one(axes, series, place) for place, series in enumerate(plot.series)]
    axes.set(xlabel=_label(plot.x_label, 70), ylabel=_label(plot.y_label, 50))
    axes.grid()
    xs = [x for series in plot.series for x in series.x]
    if plot.log_log:
        axes.set(xscale="log", yscale="log")
        # Counts start at 1, and a single point needs room around it.
        axes.set_xlim(0.8, max(axes.get_xlim()[1], 12))
        axes.set_ylim(0.8, max(axes.get_ylim()[1], 12))
        for axis in (axes.xaxis, axes.yaxis):
            low, high = axis.get_view_interval()
            axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5) if high < 300 * low else (1,)))
            axis.set_major_formatter(lambda value, _: f"{value:,.0f}" if value >= 1 else f"{value:g}")
            axis.set_minor_formatter(ticker.NullFormatter())
    else:
        axes.set_ylim(bottom=0)
        if all(type(y) is int for series in plot.series for y in series.y):
            axes.yaxis.set_major_locator(ticker.MaxNLocator(5, integer=True))
            axes.yaxis.set_major_formatter("{x:,.0f}")
        if xs and isinstance(xs[0], date):
            locator = dates.AutoDateLocator(minticks=3)  # type: ignore[no-untyped-call]
            axes.xaxis.set_major_locator(locator)
            axes.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]
        elif all(type(x) is int for x in xs):
            axes.xaxis.set_major_locator(ticker.MaxNLocator(integer=True, min_n_ticks=1))
    _add_legend(axes, handles, [series.label for series in plot.series])


def _draw_one(axes: Axes, series: Series, place: int) -> Any:
    colour, x = _COLOURS[place % len(_COLOURS)], np.array(series.x)
    if series.style == "guide":
        return axes.plot(x, series.y, "--", color=_INK, linewidth=1.1)[0]
    if series.style == "points":
        return axes.plot(x, series.y, "o", color=colour, markersize=3.5, markeredgewidth=0, alpha=0.8)[0]
    if series.style == "area":
        axes.fill_between(x, series.y, color=colour, alpha=0.15, linewidth=0)
    marker = _MARKERS[place % len(_MARKERS)] if len(x) <= _MOST_MARKED_POINTS else ""
    return axes.plot(x, series.y, color=colour, marker=marker, markersize=4, linewidth=1.5)[0]


def _draw_bars(axes: Axes, bars: Bars) -> None:
    places, thickness = np.arange(len(bars.labels)), 0.76 / len(bars.values)
    handles = []
    for place, (name, values) in enumerate(bars.values.items()):
        offset = (place - (len(bars.values) - 1) / 2) * thickness
        errors = np.abs(np.transpose(bars.intervals[name]) - values) if name in bars.intervals else None
        colour = _COLOURS[place % len(_COLOURS)]
        handles.append(axes.barh(places + offset, values, thickness * 0.92, color=colour, xerr=errors, ecolor=_INK))
        axes.bar_label(handles[-1], [format(value, bars.format) for value in values], padding=3, fontsize=8.5)
    axes.set_yticks(places, [_label(label) for label in bars.labels])
    axes.tick_params(left=False)
    axes.margins(x=0.14)
    axes.set(xticks=[], ylim=(len(places) - 0.5, -0.5))
    axes.set_xlim(left=0)
    axes.spines["bottom"].set_visible(False)
    _add_legend(axes, handles, list(bars.values))


def _add_legend(axes: Axes, handles: list[Any], labels: list[str]) -> None:
    if len(handles) > 1:
        shown = [_label(label) for label in labels]
        columns = 4 if max(map(len, shown)) <= 10 else 3 if max(map(len, shown)) <= 16 else 2
        axes.figure.legend(handles, shown, loc="outside lower center", ncols=columns)


def _label(text: str, longest: int = _LONGEST_LABEL) -> str:
    return inert(text if len(text) <= longest else text[: longest - 1] + "…")
