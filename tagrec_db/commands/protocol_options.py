"""The options that say what is held out."""

from pathlib import Path
from typing import Annotated

import typer

from tagrec_db.evaluation.protocol import DEFAULT_SAMPLE, REPLAY_STEPS, SplitName

Methods = Annotated[
    list[str] | None,
    typer.Option(
        "--method",
        metavar="NAME[:PARAMETER=VALUE]",
        help="A method. Repeat it, or join names with commas. By default, the main ones.",
    ),
]
Test = Annotated[Path | None, typer.Option("--test", help="Use this test set's posts, not a split of the database.")]
Truth = Annotated[Path | None, typer.Option("--truth", help="The test set's true tags, as a tas table.")]
Split = Annotated[
    SplitName | None,
    typer.Option(
        "--split",
        metavar="NAME",
        help="What is held out. date: the latest posts. latest: each user's latest post. random: a seeded draw. "
        "completion: the same, with half of the tags given. replay: the latest posts, learning as it goes.",
    ),
]
Share = Annotated[float, typer.Option("--share", help="The share of the posts to hold out.")]
Hide = Annotated[float | None, typer.Option("--hide", help="The share of a post's tags to hide. The rest are given.")]
Core = Annotated[int | None, typer.Option("--core", metavar="N", help="Use only the post-core at this level.")]
Task = Annotated[int, typer.Option("--task", metavar="1|2", help="2 tests only posts that lie within the post-core.")]
Sample = Annotated[
    int | None, typer.Option("--sample", help=f"Test at most this many posts. For a split, {DEFAULT_SAMPLE:,}.")
]
Step = Annotated[
    int | None, typer.Option("--step", help=f"A replay learns after this many posts. By default, {REPLAY_STEPS} times.")
]
Seed = Annotated[int, typer.Option("--seed", help="The seed of every random draw.")]
