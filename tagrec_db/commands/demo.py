"""`tagrec demo`"""

import shlex
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

import tagrec_db
from tagrec_db.commands import options as shared
from tagrec_db.commands.evaluate import print_evaluation
from tagrec_db.commands.output import console, inert, print_json, print_rows, showing_progress
from tagrec_db.commands.recommend import print_suggestions
from tagrec_db.methods.registry import DEFAULT_METHOD
from tagrec_db.sample import load_sample

_DEFAULT_DB = Path("tagrec-demo.duckdb")
_EXAMPLES: dict[str, dict[str, Any]] = {
    "A bookmark": {
        "user": "user4",
        "url": "https://data.example.org/duckdb-windows",
        "title": "Faster SQL window queries in DuckDB",
    },
    "A publication": {"user": "user7", "type": "bibtex", "title": "Evaluating tag recommenders in a folksonomy"},
    "A post that has one tag already": {"user": "user6", "title": "A rye loaf with seeds", "tags": ["sourdough"]},
}
_METHODS = [DEFAULT_METHOD, "hybrid", "bll", "popular"]
_NEXT_STEPS = [
    'recommend --title "Tomato soup with basil" --explain',
    "show tag python",
    "report --html report.html",
    'sql "from tag_frequency order by rank limit 5"',
]


def command(
    db: Annotated[Path, typer.Option("--db", help="The demo's own database. TAGREC_DB is not used.")] = _DEFAULT_DB,
    output: shared.Format = "table",
) -> None:
    """Load a small sample into a database of its own, and show what tagrec does with it."""
    with tagrec_db.open(db) as collection, showing_progress():
        posts = load_sample(collection)
        answers = {name: collection.recommend(explain=True, **post) for name, post in _EXAMPLES.items()}
        evaluation = collection.evaluate(_METHODS)
    rows = [{"example": name, **asdict(one)} for name, suggestions in answers.items() for one in suggestions]
    if output == "json":
        print_json({"database": str(db), "posts": posts, "suggestions": rows, "evaluation": evaluation.as_dict()})
    elif output == "csv":
        print_rows(rows, ["example", "tag", "score", "reasons"], output)
    else:
        print(inert(f"{db} holds {posts} model-written bookmarks and publications."))
        for name, suggestions in answers.items():
            _print_heading(name, _as_command(_EXAMPLES[name]))
            print_suggestions(suggestions, True, output)
        _print_heading("Methods compared", f"tagrec evaluate --method {','.join(_METHODS)}")
        print_evaluation(evaluation, brief=True)
        print("The sample is made up, so these scores say nothing about real collections.")
        _print_heading("Try next", *(f"tagrec {step} --db {shlex.quote(str(db))}" for step in _NEXT_STEPS))
        _print_heading("Then with your own bookmarks or BibTeX", "tagrec load FILE", "tagrec propose", "tagrec review")


def _print_heading(heading: str, *commands: str) -> None:
    screen = console()
    screen.print(f"\n{heading}", style="bold")
    for line in commands:
        # Never broken, so that it can be pasted.
        screen.print(inert(f"  {line}"), style="cyan", soft_wrap=True)


def _as_command(post: dict[str, Any]) -> str:
    options = [(f"--{name}", value) for name, value in post.items() if name != "tags"]
    options += [("--tag", tag) for tag in post.get("tags", [])]
    return shlex.join(["tagrec", "recommend", *(word for option in options for word in option), "--explain"])
