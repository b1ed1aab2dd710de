"""`tagrec evaluate`"""

from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

import tagrec_db
from tagrec_db.commands import options as shared
from tagrec_db.commands import protocol_options as held
from tagrec_db.commands.output import console, print_json, print_rows, say, showing_progress

if TYPE_CHECKING:
    from tagrec_db.evaluation.results import Evaluation

Breakdown = Literal["type", "user", "resource", "class"]


def command(
    methods: held.Methods = None,
    test: held.Test = None,
    truth: held.Truth = None,
    split: held.Split = None,
    share: held.Share = 0.2,
    hide: held.Hide = None,
    core: held.Core = None,
    task: held.Task = 1,
    sample: held.Sample = None,
    step: held.Step = None,
    seed: held.Seed = 0,
    limit: shared.LimitText = "5",
    min_score: shared.MinScore = None,
    own_tags: shared.OwnTags = False,
    measure: Annotated[
        str | None, typer.Option(help="What to rank and test by: f1_at_5, or challenge_f1 with --limit auto.")
    ] = None,
    by: Annotated[Breakdown | None, typer.Option(help="Print a row for each method and group of posts.")] = None,
    per_post: Annotated[bool, typer.Option("--per-post", help="Print a row for each method and post.")] = False,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write a page with plots.")] = None,
    db: shared.Db = shared.DEFAULT_DB,
    output: shared.Format = "table",
) -> None:
    """Compare methods on held-out posts, by default the latest fifth. The database does not change."""
    if html:
        from tagrec_db.pages.html import check_destination

        check_destination(html)
    with tagrec_db.open(db) as collection, showing_progress():
        evaluation = collection.evaluate(
            methods or None,
            limit=shared.parse_limit(limit),
            min_score=min_score,
            own_tags=own_tags,
            measure=measure,
            test=test,
            truth=truth,
            split=split,
            share=share,
            hide=hide,
            core=core,
            task=task,
            sample=sample,
            step=step,
            seed=seed,
        )
    if html:
        evaluation.write_html(html)
        say(f"Wrote {html}.")
    if per_post or by or output == "csv":
        _print_flat(evaluation, by, per_post, output)
    elif output == "json":
        print_json(evaluation.as_dict())
    else:
        print_evaluation(evaluation)
    for note in evaluation.notes:
        say(note)


def print_evaluation(evaluation: "Evaluation", *, brief: bool = False) -> None:
    """The ranking, and unless `brief` the other measures, the curves and the breakdowns."""
    from tagrec_db.commands.terminal_curves import curves
    from tagrec_db.commands.terminal_pages import print_page
    from tagrec_db.evaluation import page

    if not evaluation.results:
        return
    print_page(page.terminal_overview(evaluation, brief))
    if not brief:
        screen = console()
        screen.print("", curves(page.curve(evaluation, "f1"), screen.width), "", sep="\n")
        print_page(page.terminal_details(evaluation))


def _print_flat(evaluation: "Evaluation", by: str | None, per_post: bool, output: shared.OutputFormat) -> None:
    """A terminal has room for only the main columns."""
    rows = evaluation.per_post() if per_post else iter(evaluation.rows(by))
    if (first := next(rows, None)) is None:
        print_rows([], ["method"], output)
        return
    columns = list(first)
    if output == "table" and per_post:
        columns = ["method", "content_id", "true_tags", "suggested_tags", evaluation.measure]
    elif output == "table":
        columns = list(dict.fromkeys([*columns[:3], evaluation.measure, "challenge_f1", "p_at_1", "mrr"]))
    print_rows(chain([first], rows), columns, output)
