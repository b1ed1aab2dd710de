"""`tagrec show`"""

from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import tagrec_db
from tagrec_db.commands import options as shared
from tagrec_db.commands.output import showing_progress

if TYPE_CHECKING:
    from tagrec_db.analytics.profiles import Kind

RowLimit = Annotated[int, typer.Option("--limit", help="How many rows in each list.")]
FitEm = Annotated[
    bool | None,
    typer.Option(
        "--fit-em/--no-fit-em", help="Fit and store the EM model if it is missing. By default, if it is quick."
    ),
]

command = typer.Typer(no_args_is_help=True, help="Look up a tag, a user, a site or a word.")


@command.command()
def tag(
    name: Annotated[str, typer.Argument(help="The tag, in any spelling.")],
    limit: RowLimit = 10,
    db: shared.Db = shared.DEFAULT_DB,
    output: shared.Format = "table",
) -> None:
    """Its related tags, the words and sites that lead to it, who uses it, and its trend."""
    _show("tag", name, limit, db, output)


@command.command()
def user(
    name: Annotated[str | None, typer.Argument(help="The user. Not needed if there is one.")] = None,
    limit: RowLimit = 10,
    db: shared.Db = shared.DEFAULT_DB,
    output: shared.Format = "table",
) -> None:
    """Their tags, sites, typical words and activity."""
    _show("user", name, limit, db, output)


@command.command()
def site(
    name: Annotated[str, typer.Argument(help="The host, or any URL on it.")],
    limit: RowLimit = 10,
    db: shared.Db = shared.DEFAULT_DB,
    output: shared.Format = "table",
) -> None:
    """Its tags, typical words, who saves it, and its trend."""
    _show("site", name, limit, db, output)


@command.command()
def word(
    name: Annotated[str, typer.Argument(help="A word of the titles, notes and URLs.")],
    limit: RowLimit = 10,
    fit_em: FitEm = None,
    db: shared.Db = shared.DEFAULT_DB,
    output: shared.Format = "table",
) -> None:
    """The tags that it translates to under both models, where it occurs, and its trend."""
    _show("word", name, limit, db, output, fit_em)


def _show(
    kind: "Kind", name: str | None, limit: int, db: Path, output: shared.OutputFormat, fit_em: bool | None = None
) -> None:
    from tagrec_db.analytics.profile_page import profile_page
    from tagrec_db.commands.terminal_pages import print_numbers, print_page

    with tagrec_db.open(db) as collection, showing_progress() if kind == "word" else nullcontext():
        profile = collection.show(kind, name, limit=limit, fit_em=fit_em)
    if output == "table":
        print_page(profile_page(profile, limit))
    else:
        print_numbers(asdict(profile), output)
