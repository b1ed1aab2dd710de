"""`tagrec predict`"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

import tagrec_db
from tagrec_db.commands import options as shared
from tagrec_db.commands.notices import counted, say_if_empty
from tagrec_db.commands.output import print_json, print_rows, say, showing_progress
from tagrec_db.methods.registry import DEFAULT_METHOD


def command(
    test: Annotated[Path, typer.Argument(help="A folder or archive with the test set's tas, bookmark and bibtex.")],
    result: Annotated[Path, typer.Option("--output", "-o", help="The result file to write.")],
    method: shared.MethodName = DEFAULT_METHOD,
    parameters: shared.Parameters = None,
    limit: shared.LimitText = "5",
    min_score: shared.MinScore = None,
    own_tags: shared.OwnTags = False,
    db: shared.Db = shared.DEFAULT_DB,
    output: shared.Format = "table",
) -> None:
    """Write the challenge's result file for a test set. Nothing from the test set is stored."""
    with tagrec_db.open(db) as collection, showing_progress():
        written = collection.predict(
            test,
            result,
            method=method,
            parameters=shared.parse_parameters(parameters),
            limit=shared.parse_limit(limit),
            min_score=min_score,
            own_tags=own_tags,
        )
        say_if_empty(collection)
    if output == "json":
        print_json(asdict(written))
    elif output == "csv":
        print_rows([asdict(written)], list(asdict(written)), output)
    else:
        unanswered = f" Posts without a tag: {written.posts_without_tags:,}." if written.posts_without_tags else ""
        say(f"Wrote {counted(written.tags, 'tag')} for {counted(written.posts, 'post')} to {result}.{unanswered}")
