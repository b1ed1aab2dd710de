"""`tagrec tune`"""

from dataclasses import asdict
from typing import Annotated, Any

import typer

import tagrec_db
from tagrec_db.api.tuning import TUNING_SAMPLE
from tagrec_db.commands import options as shared
from tagrec_db.commands import protocol_options as held
from tagrec_db.commands.methods import written
from tagrec_db.commands.output import print_json, print_rows, say, showing_progress
from tagrec_db.errors import InputError
from tagrec_db.tuning.validation import MEASURES, PAPERS_METHODS, Tuned


def command(
    methods: Annotated[
        list[str] | None,
        typer.Option(
            "--method",
            help=f"A method. Repeat it, or join names with commas. By default, {', '.join(PAPERS_METHODS)}.",
        ),
    ] = None,
    measure: Annotated[str, typer.Option(help=f"What to maximise: {', '.join(MEASURES)}.")] = MEASURES[0],
    split: Annotated[
        str, typer.Option(metavar="NAME", help="What is held out, as in evaluate: date, latest, random or completion.")
    ] = "date",
    share: held.Share = 0.2,
    hide: held.Hide = None,
    core: held.Core = None,
    sample: Annotated[int, typer.Option(help="Use at most this many held-out posts.")] = TUNING_SAMPLE,
    seed: held.Seed = 0,
    save: Annotated[bool, typer.Option("--save", help="Use the tuned values in this database from now on.")] = False,
    reset: Annotated[bool, typer.Option("--reset", help="Do not tune: go back to the published values.")] = False,
    db: shared.Db = shared.DEFAULT_DB,
    output: shared.Format = "table",
) -> None:
    """Fit the papers' weights and parameters on held-out posts, and show before and after."""
    names = [name.strip() for joined in methods or [] for name in joined.split(",")]
    if reset and save:
        raise InputError("Give --save or --reset, not both.")
    with tagrec_db.open(db) as collection, showing_progress():
        if reset:
            collection.reset_parameters(*names)
        else:
            protocol: dict[str, Any] = {"split": split, "share": share, "hide": hide, "core": core, "sample": sample}
            results = collection.tune(names or None, measure=measure, seed=seed, save=save, **protocol)
    if reset:
        say(f"The published parameters are in force for {', '.join(names) or 'every method'}.")
        return
    _print_results(results, output)
    for result in results:
        if result.after != result.before and not (result.check and result.check.after > result.check.before):
            say(f"{result.method} gained nothing on posts kept from the search, so its new values may fit only noise.")
    say("Saved. 'tagrec tune --reset' undoes it." if save else "Nothing was saved. Add --save to keep these values.")


def _print_results(results: list[Tuned], output: shared.OutputFormat) -> None:
    if output == "json":
        print_json([asdict(result) for result in results])
    elif output == "csv":
        rows = [{"method": result.method, **row} for result in results for row in _rows(result)]
        print_rows(rows, ["method", "name", "before", "after"], output)
    else:
        for result in results:
            print_rows(_rows(result), ["name", "before", "after"], output, title=f"{result.method}, on {result.split}")
            print()


def _rows(result: Tuned) -> list[dict[str, Any]]:
    rows = [(name, written(value), written(result.after[name])) for name, value in result.before.items()]
    for label, compared in {"searched": result.search, "kept from the search": result.check}.items():
        if compared:
            name = f"{result.measure}, {compared.posts:,} post{'s' * (compared.posts != 1)} {label}"
            rows.append((name, f"{compared.before:.4f}", f"{compared.after:.4f}"))
    return [{"name": name, "before": before, "after": after} for name, before, after in rows]
