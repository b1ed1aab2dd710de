"""Stages posts that are written in the JSON of `tagrec export`. The HTML and BibTeX readers hand theirs over in it."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from tagrec_db.limits import MAX_FIELD_BYTES
from tagrec_db.readers import dates
from tagrec_db.readers.staging import LIMITS, MAX_RECORD_CHARACTERS, Staging

EXPORT_VERSION = 1

_RECORDS_AT_ONCE = 20_000


@dataclass(frozen=True, slots=True)
class Record:
    """A post and the text it came from, or the reason why the text is no post."""

    line: int
    text: str
    post: dict[str, Any] | None = None
    problem: str | None = None


def stage_records(staging: Staging, file_id: int, records: Iterable[Record], *, merge_repeats: bool) -> None:
    first = 0
    for batch in _batches(iter(records)):
        columns = {
            "place": np.arange(first, first := first + len(batch)),
            "line": np.array([record.line for record in batch]),
            "text": [_as_json(record)[: MAX_RECORD_CHARACTERS + 1] for record in batch],
            "record": [record.text[:MAX_FIELD_BYTES] for record in batch],
            "problem": [record.problem or "" for record in batch],
        }
        with staging.session.lending("json_posts", columns):
            _stage_json_posts(staging, file_id)
    if not merge_repeats:
        staging.session.run("reading/number_copies", file_id=file_id)


def stage_export(staging: Staging, file_id: int) -> None:
    """Stage the lines of an export, which are in `file_records`."""
    staging.session.run("reading/see_exported_posts")
    _stage_json_posts(staging, file_id)
    staging.session.run("reading/forget_exported_posts")
    staging.session.run("reading/number_copies", file_id=file_id)


def _stage_json_posts(staging: Staging, file_id: int) -> None:
    values = {
        "file_id": file_id,
        "owner": staging.owner,
        "date_patterns": dates.UNAMBIGUOUS,
        "export_version": EXPORT_VERSION,
        **LIMITS,
    }
    staging.count_records(file_id, staging.session.value("reading/json_posts", **values))


def _as_json(record: Record) -> str:
    return json.dumps(record.post or {}, ensure_ascii=False)


def _batches(records: Iterator[Record]) -> Iterator[list[Record]]:
    while batch := list(islice(records, _RECORDS_AT_ONCE)):
        yield batch
