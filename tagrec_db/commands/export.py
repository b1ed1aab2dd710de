"""`tagrec export`"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

import tagrec_db
from tagrec_db.commands import options as shared
from tagrec_db.commands.notices import say_if_empty
from tagrec_db.commands.output import inert, print_json, print_rows, say, showing_progress
from tagrec_db.exporting.summary import ExportFormat


def command(
    file: Annotated[Path, typer.Argument(help="A .html, .bib, .csv or .jsonl file, or a dump's folder or .tgz.")],
    file_format: Annotated[
        ExportFormat | None, typer.Option("--as", help="The file's format, if its extension does not say.")
    ] = None,
    user: Annotated[str | None, typer.Option(help="Write only this user's posts.")] = None,
    include_private: Annotated[
        bool, typer.Option("--include-private", help="Write private posts and tags even where they cannot be marked.")
    ] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")] = False,
    db: shared.Db = shared.DEFAULT_DB,
    output: shared.Format = "table",
) -> None:
    """Write the posts with their tags, to take back to your own tool."""
    with tagrec_db.open(db) as collection, showing_progress():
        summary = collection.export(
            file, format=file_format, user=user, include_private=include_private, overwrite=overwrite
        )
        say_if_empty(collection)
    if output == "json":
        print_json(asdict(summary))
        return
    if output == "csv":
        print_rows([asdict(summary)], ["file", "format", "posts", "left_out"], output)
    else:
        print(inert(f"Posts written to {summary.file}: {summary.posts:,}."))
    for loss in summary.dropped:
        say(loss)
