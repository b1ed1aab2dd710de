"""Printing. Data goes to standard output; progress and messages go to standard error."""

import csv
import json
import math
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, time
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from tagrec_db import progress
from tagrec_db.commands.options import OutputFormat
from tagrec_db.pages.text import inert as inert
from tagrec_db.spreadsheets import defuse

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

Row = Mapping[str, Any]

_ACTIVE_IN_JSON = re.compile("[\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def console(*, stderr: bool = False) -> "Console":
    """A rich console that takes text literally. Style with `rich.text.Text`, and pass users' text through `inert`."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def say(message: str) -> None:
    """A line for the person, not for the pipe."""
    print(inert(message), file=sys.stderr)


def to_json(value: Any, *, indent: int | None = None) -> str:
    text = json.dumps(_plain(value), ensure_ascii=False, indent=indent)
    return _ACTIVE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def print_json(value: Any) -> None:
    print(to_json(value, indent=2))


def print_rows(rows: Iterable[Row], columns: Sequence[str], output: OutputFormat, *, title: str | None = None) -> None:
    """Print rows in any format. JSON and CSV stream."""
    if output == "table":
        console().print(table(rows, columns, title=title))
    elif output == "csv":
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(map(defuse, columns))
        writer.writerows([_csv_cell(row[column]) for column in columns] for row in rows)
    else:
        opening = "["
        for row in rows:
            sys.stdout.write(f"{opening}\n  {to_json({column: row[column] for column in columns})}")
            opening = ","
        print("[]" if opening == "[" else "\n]")


def table(rows: Iterable[Row], columns: Sequence[str], *, title: str | None = None) -> "Table":
    """A rich table in the product's style, with numbers to the right and all text inert."""
    from rich import box
    from rich.table import Table
    from rich.text import Text

    rows = list(rows)
    drawn = Table(
        title=Text(inert(title), style="bold") if title else None,
        title_justify="left",
        box=box.SIMPLE_HEAD,
        pad_edge=False,
        show_edge=False,
        min_width=min(len(title), 80) if title else None,
    )
    for column in columns:
        numeric = any(_is_number(row[column]) for row in rows)
        drawn.add_column(Text(inert(column)), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        drawn.add_row(*(Text(cell(row[column], column)) for column in columns))
    return drawn


def cell(value: Any, column: str = "") -> str:
    """A value as a table shows it. Ids and years get no thousands separator."""
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.3g}" if 0 < abs(value) < 0.001 else f"{value:,.3f}"
    if isinstance(value, int) and not isinstance(value, bool):
        return f"{value:,}" if abs(value) >= 10_000 and not column.endswith("id") else str(value)
    if isinstance(value, list | tuple):
        return ", ".join(map(cell, value))
    return inert(str(value))


@contextmanager
def showing_progress() -> Iterator[None]:
    """Show the library's progress reports on a terminal, and nothing in a pipe."""
    if not sys.stderr.isatty():
        yield
        return
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
    with Progress(*columns, console=console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Working", total=None)

        def show(step: str, done: int | None, total: int | None) -> None:
            bar.tasks[0].total = total
            bar.update(task, description=inert(step), completed=done or 0)

        with progress.listening(show):
            yield


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _csv_cell(value: Any) -> Any:
    if isinstance(value, list | tuple | dict):
        return to_json(value)
    if isinstance(value, str):
        return defuse(inert(value) if sys.stdout.isatty() else value)
    return value


def _plain(value: Any) -> Any:
    """The value in JSON's types. JSON has no NaN or infinity, so they become null."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.isoformat() if isinstance(value, date | time) else str(value)
