"""`tagrec never-suggest`"""

from pathlib import Path
from typing import Annotated

import typer

import tagrec_db
from tagrec_db.commands import options as shared
from tagrec_db.commands.output import inert, print_rows

Patterns = Annotated[list[str], typer.Argument(metavar="TAG...", help="Tags, in which * stands for any text.")]
# Given before the subcommand, --db still counts.
Db = Annotated[Path | None, typer.Option("--db", help="The database file.", show_default=False)]

command = typer.Typer(help="List and edit the tags that are never suggested.", invoke_without_command=True)


@command.callback()
def _list_by_default(
    context: typer.Context, db: shared.Db = shared.DEFAULT_DB, output: shared.Format = "table"
) -> None:
    context.obj = db
    if context.invoked_subcommand is None:
        show(context, output=output)


@command.command("list")
def show(context: typer.Context, db: Db = None, output: shared.Format = "table") -> None:
    """Print the list."""
    with tagrec_db.open(db or context.obj) as collection:
        print_rows(({"pattern": pattern} for pattern in collection.never_suggested()), ["pattern"], output)


@command.command()
def add(context: typer.Context, patterns: Patterns, db: Db = None) -> None:
    """Never suggest these tags. Posts keep them."""
    with tagrec_db.open(db or context.obj) as collection:
        added = collection.never_suggest(*patterns)
    print(inert(f"Never suggested from now on: {', '.join(added)}." if added else "The list has that already."))


@command.command()
def remove(context: typer.Context, patterns: Patterns, db: Db = None) -> None:
    """Take entries off the list."""
    with tagrec_db.open(db or context.obj) as collection:
        collection.suggest_again(*patterns)
    print(inert(f"Off the list: {', '.join(patterns)}."))
