"""Where readers put what they read: temporary tables that `loading` then compares with the collection."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import repeat
from typing import TextIO

import numpy as np
from numpy.typing import NDArray

from tagrec_db.errors import InputError
from tagrec_db.limits import MAX_FIELD_BYTES, MAX_TAG_LENGTH, MAX_TAGS_PER_POST
from tagrec_db.queries import DEFAULT_USER
from tagrec_db.readers.columns import USUAL_NAMES
from tagrec_db.readers.files import InputFile
from tagrec_db.storage.session import Session

LIMITS = {"max_field_bytes": MAX_FIELD_BYTES, "max_tag_length": MAX_TAG_LENGTH, "max_tags": MAX_TAGS_PER_POST}
# A longer record is cut short and rejected, and one that is too long even to hold refuses its file.
MAX_RECORD_CHARACTERS = 8 * MAX_FIELD_BYTES
MAX_HELD_CHARACTERS = 64 * MAX_FIELD_BYTES

_BLOCK_CHARACTERS = 16 * 2**20


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """What the files cannot say for themselves. `Collection.load` describes each."""

    user: str | None = None
    encoding: str = "utf-8"
    columns: Mapping[str, str] = field(default_factory=dict)
    tag_separator: str | None = None
    date_format: str | None = None

    def __post_init__(self) -> None:
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding)
        except LookupError:
            raise InputError(f"Unknown --encoding {self.encoding!r}. Try utf-8, cp1252 or utf-16.") from None
        if self.user is not None and not (self.user.strip() and self.user.isprintable()):
            raise InputError("--user must be a printable name.")
        if unknown := self.columns.keys() - USUAL_NAMES.keys():
            raise InputError(f"--column knows no field {min(unknown)!r}. Use: {', '.join(USUAL_NAMES)}.")
        for name in ("tag_separator", "date_format"):
            if (value := getattr(self, name)) is not None and (not value or storable(value) != value):
                raise InputError(f"--{name.replace('_', '-')} cannot be {value!r}.")

    @property
    def separator(self) -> str | None:
        """What stands between tags: None if that is to be found out, and empty if a value is one tag."""
        named = {"space": " ", "comma": ",", "semicolon": ";", "tab": "\t", "none": ""}
        return self.tag_separator and named.get(self.tag_separator, self.tag_separator)


class Staging:
    """The staged entries of one load. An entry's number is its file's id times 2^40, plus its place in the file."""

    def __init__(self, session: Session, options: ReadOptions) -> None:
        self.session = session
        self.options = options
        self.owner = options.user or DEFAULT_USER
        self.notes: list[str] = []
        self._files = 0
        session.run("reading/start", max_record_characters=MAX_RECORD_CHARACTERS)

    def add_file(self, file: InputFile, kind: str, source: str | None = None) -> int:
        """Note a file that is about to be read, and return its id."""
        self._files += 1
        self.session.run(
            "reading/add_file",
            file_id=self._files,
            source=storable(source or str(file.source)),
            name=storable(str(file.name)),
            format=kind,
        )
        return self._files

    def count_records(self, file_id: int, records: int) -> None:
        self.session.run("reading/count_records", file_id=file_id, records=records)

    def lending_lines(self, lines: NDArray[np.int64], records: list[str]) -> AbstractContextManager[None]:
        """Let SQL read these records and their line numbers as `lines`."""
        if max(map(len, records)) > MAX_RECORD_CHARACTERS:
            records = [record[: MAX_RECORD_CHARACTERS + 1] for record in records]
        return self.session.lending("lines", {"line": lines, "text": records})

    def refuse_malformed_files(self) -> None:
        for name, records, rejected, line, reason in self.session.rows("reading/malformed_files"):
            raise InputError(
                f"{name} was refused, as {rejected:,} of its {records:,} records cannot be read. Line {line}: {reason}."
            )


def blocks_of_lines(file: InputFile, stream: TextIO) -> Iterator[str]:
    """The text in large pieces, each of which ends at a line feed."""
    while block := stream.read(_BLOCK_CHARACTERS):
        rest = stream.readline(MAX_HELD_CHARACTERS)
        if len(rest) == MAX_HELD_CHARACTERS:
            raise record_too_long(file)
        block += rest
        yield block if block.endswith("\n") else block + "\n"


def number_lines(records: Sequence[str], first_line: int, line_break: str | None) -> tuple[NDArray[np.int64], int]:
    """The line on which each record starts, and the line after the last. Records may hold `line_break`."""
    heights = np.ones(len(records), np.int64)
    if line_break:
        heights += np.fromiter(map(str.count, records, repeat(line_break)), np.int64, len(records))
    return first_line + np.cumsum(heights) - heights, first_line + int(heights.sum())


def record_too_long(file: InputFile) -> InputError:
    return InputError(f"{file.name} has a record longer than the limit of {MAX_RECORD_CHARACTERS:,} characters.")


def storable(name: str) -> str:
    """A file's name need not be valid Unicode."""
    return name.encode(errors="backslashreplace").decode()
