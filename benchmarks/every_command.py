"""Times each command and each reader once."""

import shlex
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import Run, RunError, print_row, run, tagrec
from benchmarks.workbench import LoadedSet

# In order, on one copy of the database.
_COMMANDS = [
    "load {files}/train",
    "recommend {post} --explain",
    "recommend {post} --method hybrid",
    "recommend {post} --method hybrid-em",
    "recommend {post} --method hybrid-em --explain",
    "recommend {post} --method bll",
    "recommend {post} --method folkrank",
    "recommend --tag {tag} --method vote+",
    "predict {files}/test --output {out}/hybrid --method hybrid",
    "predict {files}/test --output {out}/hybrid-em --method hybrid-em",
    "score {files}/truth {out}/hybrid",
    "evaluate",
    "tune",
    "pool write {out}/pool.csv",
    "methods",
    "schema",
    "sql 'from tag_frequency order by rank limit 10'",
    "sql 'from assignments' --format csv",
    "report --html {out}/report.html",
    "propose",
    "search {tag}",
    "review --accept-above 0.8",
    "never-suggest add {tag}",
    "merge {rarer_tag} --into {tag}",
    "remove 1",
    "remove --user {user} --yes",
    "refit",
]
_EXPORTS = ["posts.html", "posts.bib", "posts.csv", "posts.jsonl"]
_COPIES = {
    "posts.parquet": "select user_name as user, url, title, text, tags, posted_at as time from posts",
    "pinboard.json": """
        select
            url as href, title as description, text as extended, strftime(posted_at, '%Y-%m-%dT%H:%M:%SZ') as time,
            'yes' as shared, array_to_string(tags, ' ') as tags
        from posts
        where type = 'bookmark'
    """,
}


def time_commands(loaded: LoadedSet) -> None:
    print_row("`load`", loaded.load)
    print_row("`predict`", loaded.predict)
    with loaded.copy() as db:
        values = {"files": loaded.files, "out": db.parent, "user": loaded.common["user"][-1]}
        values |= {"tag": loaded.common["tag"][0], "rarer_tag": loaded.common["tag"][-1]}
        quoted = {name: shlex.quote(str(value)) for name, value in values.items()}
        for template in _COMMANDS:
            arguments = shlex.split(template.format(post=shlex.join(loaded.post(0)), **quoted))
            name = template.format_map({name: name.upper() for name in [*values, "post"]}).replace("OUT/", "")
            _try_row(f"`{name}`", db, *arguments)


def time_readers(loaded: LoadedSet) -> None:
    """Each format holds the set's posts, or those that it can: HTML and Pinboard the bookmarks, BibTeX the rest."""
    print_row("`load` the dump", loaded.load)
    with loaded.copy() as db:
        for name in _EXPORTS:
            _try_row(f"`export {name}`", db, "export", db.with_name(name))
        for name, query in _COPIES.items():
            path = str(db.with_name(name)).replace("'", "''")
            options = " (array true)" if name.endswith(".json") else ""
            run(tagrec(db, "sql", "--write", f"copy ({query}) to '{path}'{options}"))
        archive = Path(shutil.make_archive(str(db.with_name("dump")), "gztar", loaded.files / "train"))
        for file in [archive, *map(db.with_name, [*_EXPORTS, *_COPIES])]:
            with TemporaryDirectory(dir=loaded.scratch) as folder:
                size = f"{file.stat().st_size / 1e6:.1f} MB" if file.exists() else ""
                _try_row(f"`load {file.name}`", Path(folder) / "new.duckdb", "load", file, notes=size)


def _try_row(work: str, db: Path, *arguments: str | Path, notes: str = "") -> None:
    measured: Run | None = None
    try:
        measured = run(tagrec(db, *arguments))
    except RunError as error:
        notes = f"FAILED: {error}"
    print_row(work, measured, notes)
