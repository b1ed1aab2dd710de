"""`tagrec report`"""

import os
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

import tagrec_db
from tagrec_db.commands import options as shared
from tagrec_db.commands.output import say, showing_progress
from tagrec_db.commands.show import FitEm, RowLimit


def command(
    html: Annotated[Path | None, typer.Option(help="Write the report to this file, as one page with plots.")] = None,
    limit: RowLimit = 10,
    core: Annotated[int, typer.Option(help="The post-core's level.")] = 2,
    words: Annotated[list[str] | None, typer.Option("--word", help="A word to translate. Repeatable.")] = None,
    wordnet: Annotated[
        Path | None, typer.Option(envvar="TAGREC_WORDNET", help="A WordNet: its folder, index.sense or zip file.")
    ] = None,
    fit_em: FitEm = None,
    db: shared.Db = shared.DEFAULT_DB,
    output: shared.Format = "table",
) -> None:
    """Describe the collection: its size, power laws, categories, top tags and likely duplicates."""
    from tagrec_db.analytics.report_page import report_page
    from tagrec_db.commands.terminal_pages import print_numbers, print_page

    # A merge command must reach the database that it was worked out for.
    db_option = None if db == Path(os.environ.get("TAGREC_DB") or shared.DEFAULT_DB) else db
    with tagrec_db.open(db) as collection, showing_progress():
        report = collection.report(
            limit=limit, core=core, words=words or [], wordnet=wordnet, fit_em=fit_em, html=html, db_option=db_option
        )
    if output != "table":
        print_numbers(asdict(report), output)
    elif html is None:
        print_page(report_page(report, limit))
    if html is not None:
        say(f"Wrote {html}.")
