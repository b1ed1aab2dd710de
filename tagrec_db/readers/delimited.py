"""CSV and TSV. Python finds the header and cuts the text into records in bulk, and SQL splits their fields.

DuckDB's own reader cannot say on which line a row starts, and one unclosed quote costs it the rest of the file.
"""

import csv
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TextIO

from tagrec_db.readers.columns import Columns
from tagrec_db.readers.files import InputFile
from tagrec_db.readers.staging import MAX_HELD_CHARACTERS, Staging, blocks_of_lines, number_lines, record_too_long

_DELIMITERS = ",\t;|"
_LAST_HEADER_LINE = 30


@dataclass(frozen=True)
class Header:
    line: int
    delimiter: str
    columns: Columns


def find_header(head: str, chosen: Mapping[str, str]) -> Header | None:
    """The line and the delimiter that give the most known names, or the first line if none is known."""
    headers = []
    for line, text in enumerate(head.split("\n")[:_LAST_HEADER_LINE], 1):
        for delimiter in _DELIMITERS if text.strip() else "":
            with suppress(csv.Error):
                [names] = csv.reader([text], delimiter=delimiter, skipinitialspace=True)
                headers.append(Header(line, delimiter, Columns.match([name.strip() for name in names], chosen)))
    return max(headers, key=_merit, default=None)


def _merit(header: Header) -> tuple[int, int, int]:
    return len(header.columns.places), -header.line, len(header.columns.names)


def stage_cells(staging: Staging, file: InputFile, header: Header) -> None:
    """Fill `table_cells` with the rows under the header."""
    staging.session.run("reading/start_records")
    with file.open_text(staging.options.encoding, newline=None) as stream:
        for _ in range(header.line):
            header_text = stream.readline().removesuffix("\n")
        line = header.line + 1
        for records, has_quotes in _records(file, stream, header.delimiter):
            if not records:
                continue
            lines, line = number_lines(records, line, "\n" if has_quotes else None)
            with staging.lending_lines(lines, records):
                staging.session.run("reading/add_csv_records", delimiter=header.delimiter, header=header_text)
    staging.session.run(
        "reading/csv_cells",
        delimiter=header.delimiter,
        names=list(header.columns.names),
        needed=max(header.columns.places.values()) + 1,
    )


def _records(file: InputFile, stream: TextIO, delimiter: str) -> Iterator[tuple[list[str], bool]]:
    """A field that only starts like a quoted one is taken as written, so a stray quote spoils one row at most."""
    opened = r' *+"[^"]*+(?:""[^"]*+)*+'
    closed = rf'{opened}" *+(?=[{delimiter}\n])'
    # Until the file ends, a quote that is still open may be closed in the next block.
    field = rf"(?:{closed}|(?!{opened}\Z)[^{delimiter}\n]*+)"
    last_field = rf"(?:{closed}|[^{delimiter}\n]*+)"
    unfinished = ""
    for block in blocks_of_lines(file, stream):
        text = unfinished + block
        if '"' not in text:
            yield text[:-1].split("\n"), False
            continue
        # The last match is always what is left over, even if that is nothing.
        records = re.findall(rf"({field}(?:[{delimiter}]{field})*+)\n|(?s:.+)", text + "\0")[:-1]
        unfinished = text[sum(map(len, records)) + len(records) :]
        if len(unfinished) > MAX_HELD_CHARACTERS:
            raise record_too_long(file)
        yield records, True
    yield re.findall(rf"({last_field}(?:[{delimiter}]{last_field})*+)\n", unfinished), True
