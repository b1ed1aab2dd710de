"""`tagrec schema`"""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

import tagrec_db
from tagrec_db.commands import options as shared
from tagrec_db.commands.output import console, inert, print_json, print_rows, say

if TYPE_CHECKING:
    from tagrec_db.storage.catalog import SchemaObject


def command(
    name: Annotated[str | None, typer.Argument(help="Explain the columns of this table, view or macro.")] = None,
    db: shared.Db = shared.DEFAULT_DB,
    output: shared.Format = "table",
) -> None:
    """List every table, view and macro with its columns and meaning."""
    with tagrec_db.open(db) as collection:
        objects = collection.schema(name)
    if output == "json":
        print_json([asdict(one) for one in objects])
    elif output == "csv":
        _print_csv(objects)
    else:
        for one in objects:
            _print_object(one, in_full=name is not None)
        if name is None:
            say("'tagrec schema NAME' explains each column.")


def _print_object(one: "SchemaObject", *, in_full: bool) -> None:
    from rich.padding import Padding
    from rich.text import Text

    screen = console()
    screen.print(Text.assemble((inert(one.signature), "bold"), (f"  {one.kind}", "dim")))
    if one.meaning:
        screen.print(Padding.indent(Text(inert(one.meaning)), 2))
    if one.columns and in_full:
        screen.print()
        explained = any(column.meaning for column in one.columns)
        print_rows(map(asdict, one.columns), ["name", "type", "meaning"] if explained else ["name", "type"], "table")
    elif one.columns:
        screen.print(Padding.indent(Text(inert(", ".join(column.name for column in one.columns)), style="cyan"), 2))
    screen.print()


def _print_csv(objects: list["SchemaObject"]) -> None:
    """A row for each object, followed by a row for each of its columns."""
    columns = ["name", "kind", "column", "type", "meaning"]
    rows = []
    for one in objects:
        rows.append([one.signature, one.kind, None, None, one.meaning])
        rows += [[one.signature, one.kind, column.name, column.type, column.meaning] for column in one.columns]
    print_rows((dict(zip(columns, row, strict=True)) for row in rows), columns, "csv")
