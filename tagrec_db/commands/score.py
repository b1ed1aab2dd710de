"""`tagrec score`"""

from pathlib import Path
from typing import Annotated

import typer

import tagrec_db
from tagrec_db.commands import options as shared
from tagrec_db.commands.output import console, print_json, print_rows, say

_TITLES = {"bookmark": "bookmarks", "bibtex": "publications"}


def command(
    truth: Annotated[Path, typer.Argument(help="The test posts' true tags, as a tas table.")],
    result: Annotated[Path, typer.Argument(help="The result file: an id, a tab and tags on each line.")],
    db: Annotated[Path | None, typer.Option("--db", help="Ignored: scoring needs no database.")] = None,
    output: shared.Format = "table",
) -> None:
    """Score a result file against the true tags, by the challenge's rule."""
    scored = tagrec_db.score(truth, result)
    if scored.posts_without_line:
        say(f"Posts that have no line, and score 0: {scored.posts_without_line:,}.")
    if scored.unknown_ids:
        say(f"Ids that are not in the truth: {len(scored.unknown_ids):,}, such as {scored.unknown_ids[0][:40]!r}.")
    groups = {_TITLES[name]: measures for name, measures in scored.by_type.items()} | {"both": scored.measures}
    if output == "json":
        print_json(scored.as_dict())
    elif output == "csv":
        print_rows([{"type": name, **row} for name, row in groups.items()], ["type", *scored.measures], output)
    else:
        _print_tables(groups if len(scored.by_type) != 1 else dict([next(iter(groups.items()))]))


def _print_tables(groups: dict[str, dict[str, float]]) -> None:
    rows = [
        {"type": name if k == 1 else "", "k": k, "precision": row[f"p_at_{k}"], "recall": row[f"r_at_{k}"]}
        | {"F1": row[f"f1_at_{k}"]}
        for name, row in groups.items()
        for k in range(1, 6)
    ]
    print_rows(rows, list(rows[0]), "table")
    console().print()
    columns = ["type", "posts", "f1_at_5", "challenge_f1", "p_at_1"]
    print_rows([{"type": name, **row} for name, row in groups.items()], columns, "table")
