"""Prints a page in the terminal, and the numbers behind one as JSON or CSV."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from rich import table as rich_table
from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.rule import Rule
from rich.text import Text

from tagrec_db.commands import output
from tagrec_db.commands.options import OutputFormat
from tagrec_db.commands.terminal_plots import draw_bars, draw_plot
from tagrec_db.pages.content import Bars, Block, Headline, Page, Plot, Row, Table
from tagrec_db.pages.text import inert

Figure = Table | Plot | Bars

_GAP = 4
_NARROWEST_PLOT = 50


def print_page(page: Page) -> None:
    console = output.console()
    console.print(Text(inert(page.title), "bold"))
    for section in page.sections:
        if section.title:
            console.print()
            console.print(Rule(Text(inert(section.title), "bold"), align="left", style="dim"))
        blocks = list(section.blocks)
        while blocks:
            console.print()
            half = (console.width - _GAP) // 2
            if len(blocks) > 1 and all(_fits(console, block, half) for block in blocks[:2]):
                pair = rich_table.Table.grid(*(rich_table.Column(width=width) for width in (half, _GAP, half)))
                pair.add_row(_draw(blocks.pop(0), half), "", _draw(blocks.pop(0), half))
                console.print(pair)
            else:
                _print_alone(console, blocks.pop(0))


def print_numbers(numbers: Mapping[str, Any], form: OutputFormat) -> None:
    """One JSON object, or CSV with one line for each value, as the tables have different columns."""
    if form == "json":
        output.print_json(numbers)
    else:
        output.print_rows(_values(numbers), ["table", "row", "column", "value"], form)


def _values(numbers: Mapping[str, Any]) -> Iterator[Row]:
    for name, part in numbers.items():
        rows = part if isinstance(part, list) else [part] if isinstance(part, dict) else [{name: part}]
        for place, row in enumerate(rows, 1):
            yield from ({"table": name, "row": place, "column": key, "value": value} for key, value in row.items())


def _fits(console: Console, block: Block, width: int) -> bool:
    if not isinstance(block, Figure) or block.wide:
        return False
    if not isinstance(block, Table):
        return width >= _NARROWEST_PLOT
    return not block.rows or console.measure(_table(block)).maximum <= width


def _print_alone(console: Console, block: Block) -> None:
    if not (isinstance(block, Table) and block.rows and any(column.code for column in block.columns)):
        console.print(_draw(block, console.width))
        return
    roomy = console.options.update_width(2 * console.width)
    if console.measure(_table(block), options=roomy).maximum <= console.width:
        console.print(_draw(block, console.width))
        return
    # A command folded inside a cell could not be copied, so the commands follow the table.
    console.print(_draw(replace(block, columns=[column for column in block.columns if not column.code]), console.width))
    for row in block.rows:
        for column in block.columns:
            if column.code:
                console.print(Text("  " + inert(column.text(row)), "cyan"), soft_wrap=True)


def _draw(block: Block, width: int) -> RenderableType:
    if isinstance(block, str):
        return Text(inert(block))
    if isinstance(block, Headline):
        figures = [
            Text.assemble((inert(label), "dim"), "\n", (inert(value), "bold")) for label, value in block.figures.items()
        ]
        return Columns(figures, padding=(0, _GAP))
    if block.is_empty:
        body: RenderableType = Text("Nothing to show.")
    elif isinstance(block, Table):
        body = _table(block)
    else:
        body = draw_bars(block, width) if isinstance(block, Bars) else draw_plot(block, width)
    return Group(Text(inert(block.title), "bold"), body, *([Text(inert(block.note), "dim")] if block.note else []))


def _table(table: Table) -> rich_table.Table:
    drawn = output.table([], [column.label for column in table.columns])
    for drawn_column, column in zip(drawn.columns, table.columns, strict=True):
        drawn_column.justify = "right" if column.is_numeric(table.rows) else "left"
        drawn_column.style = "cyan" if column.code else ""
    for row in table.rows:
        drawn.add_row(*(Text(inert(column.text(row))) for column in table.columns))
    return drawn
