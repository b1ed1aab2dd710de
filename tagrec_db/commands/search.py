"""`tagrec search`"""

from typing import Annotated

import typer

import tagrec_db
from tagrec_db.backlog.searching import Hit
from tagrec_db.commands import options as shared
from tagrec_db.commands.notices import say_if_empty, shortened
from tagrec_db.commands.output import print_rows, say
from tagrec_db.commands.propose import Owner

_COLUMNS = ["content_id", "match", "proposed", "score", "tags", "title", "url", "user", "time"]
_POSTS_SHOWN = 50


def command(
    tags: Annotated[list[str], typer.Argument(metavar="TAG...", help="The tags, in any spelling.")],
    any_tag: Annotated[bool, typer.Option("--any", help="Find posts with any of the tags, not all.")] = False,
    proposed: Annotated[bool, typer.Option(help="Also find posts by the tags proposed for them.")] = True,
    min_score: Annotated[float | None, typer.Option(help="Leave out proposals that score less.")] = None,
    user: Owner = None,
    limit: Annotated[
        int | None, typer.Option(min=1, help=f"How many posts. By default {_POSTS_SHOWN} in a table, else all.")
    ] = None,
    db: shared.Db = shared.DEFAULT_DB,
    output: shared.Format = "table",
) -> None:
    """Find posts by their own tags, and below those by proposed ones."""
    shown = limit or (_POSTS_SHOWN if output == "table" else None)
    with tagrec_db.open(db) as collection:
        hits = collection.search(
            *tags, any_tag=any_tag, proposed=proposed, min_score=min_score, user=user, limit=shown and shown + 1
        )
        say_if_empty(collection)
    if output != "table":
        rows = (vars(hit) | {"match": "proposed" if hit.proposed else "own"} for hit in hits[:shown])
        print_rows(rows, _COLUMNS, output)
    elif hits:
        print_rows(map(_table_row, hits[:shown]), ["id", "title", "url", "tags", "proposed"], output)
    else:
        say("No post was found.")
    if shown and len(hits) > shown:
        say(f"These are the first {shown:,} posts. --limit shows more.")


def _table_row(hit: Hit) -> dict[str, object]:
    return {
        "id": hit.content_id,
        "title": shortened(hit.title or ""),
        "url": shortened(hit.url or ""),
        "tags": hit.tags,
        "proposed": f"{', '.join(hit.proposed)} {hit.score:.2f}" if hit.proposed else None,
    }
