"""`tagrec load`"""

from dataclasses import asdict, fields
from pathlib import Path
from typing import Annotated

import typer

import tagrec_db
from tagrec_db.commands import options as shared
from tagrec_db.commands.output import inert, print_json, print_rows, say, showing_progress
from tagrec_db.errors import InputError
from tagrec_db.loading.summary import FileSummary, LoadSummary

_SKIPPED_NAMES_SHOWN = 5


def command(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files, folders and archives.")],
    user: Annotated[str | None, typer.Option(help="The owner of posts that name none. By default, me.")] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option("--column", metavar="FIELD=NAME", help="The column for a field, as in tags=Labels. Repeatable."),
    ] = None,
    tag_separator: Annotated[
        str | None, typer.Option(help="What stands between tags: a character, space or none. Found if not given.")
    ] = None,
    date_format: Annotated[str | None, typer.Option(help="How a table writes dates, as in %d/%m/%Y.")] = None,
    encoding: Annotated[str, typer.Option(help="The files' text encoding.")] = "utf-8",
    db: shared.Db = shared.DEFAULT_DB,
    output: shared.Format = "table",
) -> None:
    """Load bookmarks, BibTeX, tables or a BibSonomy dump, and get ready to recommend."""
    with tagrec_db.open(db) as collection, showing_progress():
        summary = collection.load(
            *paths,
            user=user,
            encoding=encoding,
            columns=dict(map(_parse_column, columns or [])),
            tag_separator=tag_separator,
            date_format=date_format,
        )
    if output == "json":
        print_json(asdict(summary))
        return
    print_rows(map(asdict, summary.files), [field.name for field in fields(FileSummary)], output)
    if output == "table":
        print(inert(_describe_posts(summary)))
    _mention_what_was_left(summary)


def _parse_column(setting: str) -> tuple[str, str]:
    field, equals, name = setting.partition("=")
    if not equals:
        raise InputError(f"--column takes FIELD=NAME, as in tags=Labels, not {setting!r}.")
    return field.strip().lower(), name


def _describe_posts(summary: LoadSummary) -> str:
    return (
        f"Posts: {summary.posts:,} ({summary.new:,} new, {summary.updated:,} updated, {summary.unchanged:,} unchanged)."
        f" Untagged: {summary.untagged:,}. Tag assignments: {summary.assignments:,}. Users: {summary.users:,}."
    )


def _mention_what_was_left(summary: LoadSummary) -> None:
    for note in summary.notes:
        say(note)
    if skipped := summary.skipped:
        more = f" and {len(skipped) - _SKIPPED_NAMES_SHOWN:,} more" if skipped[_SKIPPED_NAMES_SHOWN:] else ""
        say(f"Skipped, as no posts were recognised: {', '.join(skipped[:_SKIPPED_NAMES_SHOWN])}{more}.")
    for rejection in summary.first_rejections:
        say(f"Rejected {rejection.file}, line {rejection.line}: {rejection.reason}.")
    if summary.rejected:
        say('All rejected records are kept: tagrec sql "select * from rejected_rows"')
