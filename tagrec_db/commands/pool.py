"""`tagrec pool`"""

from pathlib import Path
from typing import Annotated

import typer

import tagrec_db
from tagrec_db.commands import options as shared
from tagrec_db.commands import protocol_options as held
from tagrec_db.commands.notices import counted
from tagrec_db.commands.output import print_rows, say, showing_progress

command = typer.Typer(no_args_is_help=True, help="Blind pooling: let people judge the methods' merged suggestions.")


@command.command()
def write(
    sheet: Annotated[Path, typer.Argument(help="The CSV file for the judges. Its key is written beside it.")],
    methods: held.Methods = None,
    posts: Annotated[int, typer.Option("--posts", min=1, help="How many posts to draw.")] = 100,
    test: held.Test = None,
    split: held.Split = None,
    share: held.Share = 0.2,
    hide: held.Hide = None,
    seed: held.Seed = 0,
    db: shared.Db = shared.DEFAULT_DB,
) -> None:
    """Write the methods' merged, shuffled suggestions. By default: for random posts, with all their tags given."""
    with tagrec_db.open(db) as collection, showing_progress():
        pool = collection.pool(sheet, methods, posts=posts, test=test, split=split, share=share, hide=hide, seed=seed)
    say(f"Wrote {counted(pool.suggestions, 'suggestion')} for {counted(pool.posts, 'post')} to {pool.sheet}.")
    say(f"Keep {pool.key} from the judges: it says which method gave which.")
    say("When the column 'good' holds yes or no in each row, run 'tagrec pool score' on the sheet.")


@command.command()
def score(
    sheet: Annotated[Path, typer.Argument(help="The judged CSV file.")],
    key: Annotated[Path | None, typer.Option("--key", help="The key, if it is not beside the sheet.")] = None,
    db: Annotated[Path | None, typer.Option("--db", help="Ignored: scoring needs no database.")] = None,
    output: shared.Format = "table",
) -> None:
    """Score each method from the judged sheet, overall and by class."""
    from tagrec_db.evaluation.pooling import MEASURES, score_pool

    scored = score_pool(sheet, key)
    if scored.unjudged_posts:
        say(f"Posts left out, as not all of their tags are judged: {scored.unjudged_posts:,}.")
    print_rows(scored.rows, ["method", "class", *MEASURES], output)
