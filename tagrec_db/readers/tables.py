"""Makes posts of the rows in `table_cells`, whichever format they came from."""

from dataclasses import dataclass

import duckdb

from tagrec_db import progress
from tagrec_db.errors import InputError
from tagrec_db.readers import dates
from tagrec_db.readers.columns import USUAL_NAMES, Columns
from tagrec_db.readers.files import InputFile
from tagrec_db.readers.staging import LIMITS, Staging
from tagrec_db.spreadsheets import FORMULA
from tagrec_db.storage.database import first_line

_LINES_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class _Survey:
    """What a look at all rows tells about how tags and dates are written."""

    first_line: int
    last_line: int
    rows: int
    tagged: int
    spaced: int
    marks: dict[str, int]
    day_first: int
    month_first: int
    doubtful_line: int | None
    doubtful_date: str | None


def stage_posts(staging: Staging, file: InputFile, kind: str, columns: Columns) -> None:
    _check_columns(staging, file, columns)
    file_id = staging.add_file(file, "pinboard" if kind == "json" and columns.are_pinboard else kind)
    # SQL counts from 1.
    places = {field: columns.places[field] + 1 if field in columns.places else None for field in USUAL_NAMES}
    [found] = staging.session.records(
        "reading/table_survey", **places, day_patterns=dates.DAY_FIRST, month_patterns=dates.MONTH_FIRST
    )
    survey = _Survey(**found)
    others = [place for place, name in enumerate(columns.names) if place not in columns.places.values()]
    values = {
        "file_id": file_id,
        "owner": staging.owner,
        "separator": _separator(staging, file, columns, survey),
        "date_patterns": _date_patterns(staging, file, survey),
        "date_format_given": staging.options.date_format is not None,
        "other_places": [place + 1 for place in others],
        "other_names": [columns.names[place] or f"column {place + 1}" for place in others],
        "dot_tags_are_private": columns.are_pinboard,
        "formula": FORMULA.pattern if kind == "csv" and columns.has("id") else None,
        # Two tables may each number their items from 1.
        "key_prefix": "" if columns.name("resource") == "resource" else f"{columns.name('resource')} ",
    }
    for first in range(survey.first_line, survey.last_line + 1, _LINES_AT_ONCE):
        progress.report(f"Reading {file.name.name}", first, survey.last_line)
        last = first + _LINES_AT_ONCE - 1
        staging.session.run("reading/table_rows", first=first, last=last, **places, **values, **LIMITS)
        staging.session.run("reading/table_entries", **values, **LIMITS)
    if columns.has("id") and values["separator"]:
        staging.session.run("reading/number_copies", file_id=file_id)
    staging.count_records(file_id, survey.rows)


def stage_titles(staging: Staging, file: InputFile, columns: Columns) -> None:
    """Give the posts that have no title the one that this table has for their resource."""
    staging.session.run(
        "reading/table_titles", resource=columns.places["resource"] + 1, title=columns.places["title"] + 1, **LIMITS
    )
    staging.notes.append(f"Titles were taken from {file.name.name}.")


def _check_columns(staging: Staging, file: InputFile, columns: Columns) -> None:
    names = ", ".join(columns.names)[:300]
    lowered = {name.lower() for name in columns.names}
    for field, name in staging.options.columns.items():
        if name and name.lower() not in lowered and (file.named or not columns.has(field)):
            raise InputError(f"{file.name} has no column {name!r}. It has: {names}.")
    if not columns.has("tags"):
        staging.notes.append(f"No column of {file.name.name} holds tags. Name one with --column tags=NAME: {names}.")


def _separator(staging: Staging, file: InputFile, columns: Columns, survey: _Survey) -> str:
    for known in (staging.options.separator, columns.separator):
        if known is not None:
            return known
    mark = max(survey.marks, key=survey.marks.__getitem__)
    if survey.marks[mark] or 2 * survey.spaced <= survey.tagged:
        return mark
    staging.notes.append(f"The tags of {file.name.name} were split at spaces. --tag-separator changes that.")
    return " "


def _date_patterns(staging: Staging, file: InputFile, survey: _Survey) -> list[str]:
    if given := staging.options.date_format:
        try:
            staging.session.run("reading/check_date_format", patterns=[given])
        except (duckdb.InvalidInputException, duckdb.BinderException) as error:
            raise InputError(f"Cannot use this --date-format: {first_line(error)}") from None
        return dates.with_times(given)
    if survey.doubtful_date and bool(survey.day_first) == bool(survey.month_first):
        raise InputError(
            f"{file.name}, line {survey.doubtful_line}: the date {survey.doubtful_date} is ambiguous, as the day or "
            "the month may come first. Say which with --date-format, as in %d/%m/%Y or %m/%d/%Y."
        )
    return [*(dates.DAY_FIRST if survey.day_first > survey.month_first else dates.MONTH_FIRST), *dates.UNAMBIGUOUS]
