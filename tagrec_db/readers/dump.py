"""The challenge's tables, as MySQL's SELECT INTO OUTFILE writes them. Python finds the rows, and SQL their fields."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from tagrec_db import progress
from tagrec_db.errors import InputError
from tagrec_db.readers.files import InputFile
from tagrec_db.readers.staging import (
    LIMITS,
    MAX_HELD_CHARACTERS,
    Staging,
    blocks_of_lines,
    number_lines,
    record_too_long,
    storable,
)

Dump = Mapping[str, InputFile]

WIDTHS = {"tas": 5, "bookmark": 6, "bibtex": 35}

_TABLE_NAME = re.compile(r"(tas|bookmark|bibtex)(\.(txt|tsv|dat))?(\.(gz|bz2|xz))?", re.IGNORECASE)
_ESCAPE = re.compile(r"\\[^N]")
# Afterwards a real tab or line feed is always a separator. The dump_field macro finishes the work:
# \s is a backslash, and \l a line feed that also began a new line of the file.
_REWRITTEN = {
    "\\": r"\s",
    "\t": r"\t",
    "t": r"\t",
    "\n": r"\l",
    "n": r"\n",
    "r": "\r",
    "0": "\0",
    "b": "\b",
    "Z": "\x1a",
}


def find_dumps(files: Sequence[InputFile]) -> list[Dump]:
    """Each folder's tables by name, for the folders that have a `tas`."""
    folders: dict[PurePosixPath, dict[str, InputFile]] = {}
    for file in files:
        if name := _TABLE_NAME.fullmatch(file.name.name):
            folders.setdefault(file.name.parent, {}).setdefault(name[1].lower(), file)
    return [tables for tables in folders.values() if "tas" in tables]


def only_dump(files: Sequence[InputFile], path: object) -> Dump:
    dumps = find_dumps(files)
    if len(dumps) != 1:
        raise InputError(f"{path} must hold one file named tas, and it holds {len(dumps)}.")
    return dumps[0]


def read(staging: Staging, dump: Dump) -> None:
    tas = dump["tas"]
    in_folder = _TABLE_NAME.fullmatch(tas.source.name)
    source = str(tas.source.parent if in_folder else tas.source)
    staging.session.run("reading/dump_start")
    file_ids = dict.fromkeys(WIDTHS, 0)
    for table in WIDTHS:
        if table in dump:
            file_ids[table] = staging.add_file(dump[table], "dump", source)
            _read_table(staging, table, dump[table], file_ids[table])
    staging.session.run("reading/dump_check", **file_ids, **LIMITS)
    staging.session.run("reading/dump_entries", **file_ids, owner=staging.owner, source=storable(source))


def _read_table(staging: Staging, table: str, file: InputFile, file_id: int) -> None:
    progress.report(f"Reading {file.name.name}")
    for _ in split_rows(staging, table, file):
        staging.count_records(file_id, staging.session.value(f"reading/dump_{table}", file_id=file_id, **LIMITS))


def split_rows(staging: Staging, table: str, file: InputFile) -> Iterator[None]:
    """Fill `dump_rows` with each piece of the file in turn."""
    line = 1
    for text in _whole_rows(file, staging.options.encoding):
        rows = text[:-1].split("\n")
        lines, next_line = number_lines(rows, line, r"\l" if r"\l" in text else None)
        if line == 1 and _is_header(rows[0]):
            rows[0] = ""
        with staging.lending_lines(lines, rows):
            staging.session.run("reading/dump_split", width=WIDTHS[table], **LIMITS)
        yield
        line = next_line


def _whole_rows(file: InputFile, encoding: str) -> Iterator[str]:
    """Pieces of the file with their escapes rewritten, each ending with the end of a row."""
    with file.open_text(encoding) as stream:
        unfinished = ""
        through_windows = None
        for block in blocks_of_lines(file, stream):
            if through_windows is None:
                # MySQL writes a carriage return in a field as it is, so one counts as a line end only if all do.
                through_windows = "\r\n" in block and not re.search(r"\n(?<!\r\n)(?!\Z)", block)
            text = _ESCAPE.sub(_rewrite, block.replace("\r\n", "\n") if through_windows else block)
            end = text.rfind("\n") + 1
            if end:
                yield unfinished + text[:end]
            unfinished = text[end:] if end else unfinished + text
            if len(unfinished) > MAX_HELD_CHARACTERS:
                raise record_too_long(file)
        if unfinished:
            yield unfinished + "\n"


def _rewrite(escape: re.Match[str]) -> str:
    return _REWRITTEN.get(escape[0][1], escape[0][1])


def _is_header(row: str) -> bool:
    names = {re.sub(r"[\W_]", "", name.lower()) for name in row.split("\t")[: max(WIDTHS.values())]}
    return bool(names & {"contentid", "id"}) and not any(name.isdecimal() for name in names)
