"""BibTeX and BibLaTeX files. Each entry is a post, and its keywords are the tags."""

import re
from collections.abc import Sequence
from typing import Any

from tagrec_db.errors import InputError
from tagrec_db.readers import bibtex_syntax, latex
from tagrec_db.readers.bibtex_syntax import Entry
from tagrec_db.readers.files import InputFile
from tagrec_db.readers.posts import Record, stage_records
from tagrec_db.readers.staging import Staging

EXPORT_COMMENT = "% Written by tagrec. The keywords field holds all tags, separated by commas."

_SAME_NAME = (
    "volume chapter edition month day booktitle howPublished institution organization publisher school series type "
    "description note pages number crossref title author editor"
)
# The fields that fill each column of the bibtex table, best first. The later ones are BibLaTeX's.
COLUMN_FIELDS = {name: (name.lower(),) for name in _SAME_NAME.split()} | {
    "journal": ("journal", "journaltitle"),
    "address": ("address", "location"),
    "annote": ("annote", "annotation"),
    "bibtexAbstract": ("abstract",),
    "bKey": ("key",),
    "url": ("url",),
    "year": ("year",),
}
_TAG_FIELDS: Sequence[str] = ("keywords", "keyword", "tags", "mendeley-tags", "groups")
_TIME_FIELDS = ("added-at", "date-added", "creationdate", "timestamp")
_COLUMNS_HOLD = {name for names in COLUMN_FIELDS.values() for name in names}
# A file whose tags are separated by spaces may have a stray comma in one entry of this many.
_STRAY_COMMA_RARITY = 20


def read(staging: Staging, file: InputFile) -> None:
    with file.open_text(staging.options.encoding, newline=None) as stream:
        text = stream.read()
    entries = bibtex_syntax.parse(text)
    tag_fields, separator = _TAG_FIELDS, staging.options.separator
    if text.startswith(EXPORT_COMMENT):
        tag_fields, separator = ("keywords",), separator or ","
    if chosen := staging.options.columns.get("tags"):
        tag_fields = (chosen.lower(),)
        if not any(_values(entry, tag_fields) for entry in entries):
            raise InputError(f"No entry of {file.name} has a field {chosen!r}.")
    spaced = separator is None and _keywords_are_spaced(entries, tag_fields[:3])
    if spaced:
        staging.notes.append(f"The keywords of {file.name.name} were split at spaces. --tag-separator changes that.")
    records = (
        Record(entry.line, entry.text, problem=entry.problem)
        if entry.problem
        else Record(entry.line, entry.text, _post(entry, _tags(entry, tag_fields, separator, spaced)))
        for entry in entries
    )
    stage_records(staging, staging.add_file(file, "bibtex"), records, merge_repeats=False)


def _values(entry: Entry, names: Sequence[str]) -> list[str]:
    return [value for name, value, _ in entry.fields if name.lower() in names]


def _keywords_are_spaced(entries: Sequence[Entry], fields: Sequence[str]) -> bool:
    values = [value for entry in entries for value in _values(entry, fields)]
    punctuated = sum("," in value or ";" in value for value in values)
    spaced = sum(len(value.split()) > 1 for value in values)
    return spaced > 0 and punctuated * _STRAY_COMMA_RARITY <= spaced


def _tags(entry: Entry, fields: Sequence[str], separator: str | None, spaced: bool) -> list[str]:
    spaced = spaced or any("bibsonomy.org" in address for address in _values(entry, ["biburl"]))
    tags = []
    for name, value, _ in entry.fields:
        if name.lower() in fields:
            # JabRef's groups and Mendeley's tags never go by spaces.
            marks = ";, " if spaced and name.lower() not in _TAG_FIELDS[3:] else ";,"
            splits = (_split(value, mark) for mark in (marks if separator is None else [separator]))
            tags += next((pieces for pieces in splits if len(pieces) > 1), [value])
    return list(dict.fromkeys(filter(None, map(latex.to_text, tags))))


def _split(value: str, separator: str) -> list[str]:
    """The pieces between separators. Braces keep a piece whole."""
    pieces, start, depth = [], 0, 0
    between = r"\s" if separator == " " else re.escape(separator)
    for mark in re.finditer(rf"\\.|[{{}}]|({between})", value) if separator else ():
        depth += {"{": 1, "}": -1}.get(mark[0], 0)
        if mark[1] and not depth:
            pieces.append(value[start : mark.start()])
            start = mark.end()
    return [*pieces, value[start:]]


def _post(entry: Entry, tags: list[str]) -> dict[str, Any]:
    values = {name.lower(): value for name, value, _ in reversed(entry.fields)}
    columns: dict[str, str | None] = {}
    for column, names in COLUMN_FIELDS.items():
        if (value := next((values[name] for name in names if name in values), None)) is not None:
            columns[column] = latex.to_address(value) if column == "url" else latex.to_text(value)
    if not columns.get("year") and (year := re.search(r"\d{4}", values.get("date", ""))):
        columns["year"] = year[0]
    others = [f"{name} = {written}" for name, _, written in entry.fields if name.lower() not in _COLUMNS_HOLD]
    return {
        "type": "bibtex",
        "url": columns.pop("url", None),
        "title": columns.pop("title", None),
        "text": columns.pop("bibtexAbstract", None),
        "author": columns.pop("author", None),
        "tags": tags,
        "time": next((values[name].strip() for name in _TIME_FIELDS if name in values), None),
        "original_id": entry.key or None,
        "bibtex": columns | {"bibtexKey": entry.key, "entrytype": entry.type, "misc": ", ".join(others) or None},
        "extra": {"fields": [[name, written] for name, _, written in entry.fields]},
    }
