"""One export: which posts a format takes, and what it cannot hold."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tagrec_db import progress
from tagrec_db.errors import InputError
from tagrec_db.exporting import writers
from tagrec_db.exporting.bibtex import write_bibtex
from tagrec_db.exporting.summary import ExportFormat, ExportSummary
from tagrec_db.readers.dump import WIDTHS
from tagrec_db.storage.database import Database
from tagrec_db.storage.session import Session

_POSTS_AT_ONCE = 100_000


@dataclass(frozen=True)
class _Format:
    write: Callable[[Path, writers.Parts], None]
    endings: tuple[str, ...]
    loses: str = ""
    content_types: tuple[int, ...] = (1, 2)
    takes: str = "posts"
    needs_url: bool = False
    names_owners: bool = True
    marks_private_posts: bool = False
    marks_private_tags: bool = False


_FORMATS: dict[ExportFormat, _Format] = {
    "html": _Format(
        writers.write_html,
        (".html", ".htm"),
        loses="owners, ids and extra fields",
        content_types=(1,),
        takes="bookmarks with a URL",
        needs_url=True,
        names_owners=False,
        marks_private_posts=True,
    ),
    "bibtex": _Format(
        write_bibtex,
        (".bib", ".bibtex"),
        loses="owners and ids",
        content_types=(2,),
        takes="publications",
        names_owners=False,
    ),
    "csv": _Format(
        writers.write_csv,
        (".csv",),
        loses="extra fields, citation keys and BibTeX fields besides title, abstract, author, year and URL",
        marks_private_posts=True,
    ),
    "jsonl": _Format(
        writers.write_json_lines, (".jsonl", ".ndjson"), marks_private_posts=True, marks_private_tags=True
    ),
    "dump": _Format(writers.write_dump, tuple(writers.ARCHIVE_KINDS), loses="extra fields and untagged posts' owners"),
}


def export(
    database: Database, path: Path, name: ExportFormat | None, user: str | None, include_private: bool, overwrite: bool
) -> ExportSummary:
    name = name or _format_of(path)
    if name not in _FORMATS:
        raise InputError(f"Unknown format {name!r}. Use: {', '.join(_FORMATS)}.")
    chosen = _FORMATS[name]
    _check_destination(database, path, name, overwrite)
    selection = {
        "user": user,
        "content_types": list(chosen.content_types),
        "needs_url": chosen.needs_url,
        "with_private_posts": include_private or chosen.marks_private_posts,
        "with_private_tags": include_private or chosen.marks_private_tags,
    }
    counts: list[int] = []
    with database.reading() as session:
        [survey] = session.records("exporting/survey", **selection)
        if user is not None and not survey["owned"]:
            raise InputError(f"No post belongs to the user {user!r}.")
        chosen.write(path, _parts(session, survey["first"], survey["last"], selection, counts))
    dropped = list(_describe_losses(chosen, survey, include_private))
    return ExportSummary(str(path), name, sum(counts), survey["owned"] - sum(counts), dropped)


def _format_of(path: Path) -> ExportFormat:
    for name, known in _FORMATS.items():
        if path.name.lower().endswith(known.endings):
            return name
    if path.suffix and not path.is_dir():
        raise InputError(f"The name {path} does not say which format to write. Use --as {'|'.join(_FORMATS)}.")
    return "dump"


def _check_destination(database: Database, path: Path, name: ExportFormat, overwrite: bool) -> None:
    is_folder = name == "dump" and not writers.archive_kind(path)
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: its folder does not exist.")
    if path.exists() and path.is_dir() != is_folder:
        raise InputError(f"{path} is a file, and a dump needs a folder." if is_folder else f"{path} is a folder.")
    for file in [path / table for table in WIDTHS] if is_folder else [path]:
        if file.resolve() == database.path:
            raise InputError(f"{file} is the database itself. Name another file.")
        if file.is_file() and not overwrite:
            raise InputError(f"{file} exists. Name another file, or replace it with --overwrite.")


def _parts(session: Session, first: int, last: int, selection: dict[str, Any], counts: list[int]) -> Iterator[Session]:
    """There is always a part, if only an empty one. `counts` gets the number of posts in each."""
    for start in range(first, max(first, last) + 1, _POSTS_AT_ONCE):
        progress.report("Writing posts", start - first, last - first + 1)
        counts.append(
            session.value("exporting/collect_posts", first=start, last=start + _POSTS_AT_ONCE - 1, **selection)
        )
        yield session
    session.run("exporting/finish")


def _describe_losses(chosen: _Format, survey: dict[str, int], include_private: bool) -> Iterator[str]:
    if others := survey["owned"] - survey["fitting"]:
        yield f"This format takes only {chosen.takes}. Other posts left out: {others:,}."
    for things, marked in {"posts": chosen.marks_private_posts, "tags": chosen.marks_private_tags}.items():
        if (count := survey[f"private_{things}"]) and not marked:
            yield (
                f"Private {things} written without a mark: {count:,}."
                if include_private
                else f"Private {things} left out: {count:,}. --include-private writes them, without a mark."
            )
    if survey["users"] > 1 and not chosen.names_owners:
        yield f"The file mixes the posts of {survey['users']:,} users. --user picks one."
    if chosen.loses:
        yield f"This format drops {chosen.loses}, and does not say which tags were accepted here. JSON Lines keeps all."
