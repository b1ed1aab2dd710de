"""Recognises each file by its content, and hands it to its reader."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tagrec_db import progress
from tagrec_db.errors import InputError
from tagrec_db.readers import delimited, dump, json_records, netscape, parquet, posts, tables
from tagrec_db.readers.columns import Columns
from tagrec_db.readers.files import InputFile
from tagrec_db.readers.staging import Staging

_HEAD_BYTES = 2**18
_FORMATS = "a dump's tas, bookmark HTML, BibTeX, CSV, TSV, JSON, JSON Lines or Parquet"
# These lie beside data, and may quote BibTeX or hold words such as "url".
_COMPANIONS = {"readme", "license", "licence", "copying", "citation", "relation"}
_STARTS_AS_BIBTEX = re.compile(r"(?:\s*+%.*+)*+\s*+@\w++\s*+[{(]")
_HOLDS_BIBTEX = re.compile(r"^[ \t]*+@\w++[ \t]*+[{(]", re.MULTILINE)
# Only the JSON Lines of `tagrec export` have these.
_EXPORT_KEYS = {"tagrec", "content_id"}


def read_files(staging: Staging, files: Sequence[InputFile]) -> list[str]:
    """Stage the posts of these files. Returns the names of those in folders and archives that hold none."""
    dumps = dump.find_dumps(files)
    for dump_tables in dumps:
        dump.read(staging, dump_tables)
    in_dumps = {file.name for dump_tables in dumps for file in dump_tables.values()}
    reader = _Reader(staging)
    skipped = [file for file in files if file.name not in in_dumps and not reader.read(file)]
    reader.read_catalogues()
    if len(skipped) == len(files):
        for file in skipped[:1]:
            _refuse(staging, file)
        raise InputError(f"Found no files to load. tagrec reads {_FORMATS}.")
    for file in skipped:
        if file.named:
            _refuse(staging, file)
    return [str(file.name) for file in skipped]


def _refuse(staging: Staging, file: InputFile) -> None:
    if not file.named:
        raise InputError(f"Found no posts in {file.name} or any file beside it. tagrec reads {_FORMATS}.")
    with file.open_text(staging.options.encoding, newline=None) as stream:
        start = stream.read(_HEAD_BYTES).strip().partition("\n")[0][:100]
    if not start:
        raise InputError(f"{file.name} is empty.")
    if file.stem in dump.WIDTHS:
        raise InputError(f"{file.name} is one table of a dump. Load the folder that holds it beside tas.")
    raise InputError(
        f"Found no posts in {file.name}, which starts with {start!r}. tagrec reads {_FORMATS}. "
        "Name a table's columns with --column, as in url=Address or tags=Labels."
    )


def _holds_posts(file: InputFile, columns: Columns) -> bool:
    """A file that merely lies in a folder needs more signs than one that was named."""
    is_meant = file.named or file.name.suffix.lower() in (".csv", ".tsv")
    return columns.hold_posts and (is_meant or (len(columns.places) > 1 and columns.has("url", "tags", "resource")))


class _Reader:
    def __init__(self, staging: Staging) -> None:
        self.staging = staging
        self.tagged_resources: set[str | None] = set()
        # Tables of nothing but resources and their titles, as MovieLens has. They wait for the tables with tags.
        self.catalogues: list[InputFile] = []

    def read(self, file: InputFile) -> bool:
        """Whether the file was recognised."""
        if file.stem in _COMPANIONS and not file.named:
            return False
        progress.report(f"Reading {file.name.name}")
        head = self._head(file)
        if netscape.is_netscape(head):
            netscape.read(self.staging, file)
            return True
        if not _STARTS_AS_BIBTEX.match(head) and self._read_table(file, head):
            return True
        is_meant = file.named or ".bib" in file.name.name.lower()
        if _STARTS_AS_BIBTEX.match(head) or (is_meant and _HOLDS_BIBTEX.search(head)):
            # Importing its libraries takes longer than loading a small file of any other format.
            from tagrec_db.readers import bibtex

            bibtex.read(self.staging, file)
            return True
        return False

    def read_catalogues(self) -> None:
        for file in self.catalogues:
            with self._table(file, self._head(file)) as (kind, columns):
                if columns.name("resource") in self.tagged_resources:
                    tables.stage_titles(self.staging, file, columns)
                else:
                    tables.stage_posts(self.staging, file, kind, columns)

    def _head(self, file: InputFile) -> str:
        """The start of the text. What cannot be decoded is reported by the reader, once the format is known."""
        head = file.head(_HEAD_BYTES)
        if head.startswith(parquet.SIGNATURE):
            return ""
        try:
            text = head.decode(self.staging.options.encoding, errors="replace")
        except UnicodeError:
            return ""
        return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    def _read_table(self, file: InputFile, head: str) -> bool:
        with self._table(file, head) as (kind, columns):
            if kind == "tagrec":
                posts.stage_export(self.staging, self.staging.add_file(file, kind))
            elif not _holds_posts(file, columns):
                return False
            elif columns.has("resource") and not columns.has("tags", "user", "url"):
                self.catalogues.append(file)
            else:
                self.tagged_resources.add(columns.name("resource"))
                tables.stage_posts(self.staging, file, kind, columns)
        return True

    @contextmanager
    def _table(self, file: InputFile, head: str) -> Iterator[tuple[str, Columns]]:
        """The file's kind and columns. If those hold posts, its rows are in `table_cells` inside the block."""
        staging, chosen = self.staging, self.staging.options.columns
        if file.head(len(parquet.SIGNATURE)) == parquet.SIGNATURE:
            with parquet.explaining_damage(file):
                columns = parquet.find_columns(staging.session, file, chosen)
                with parquet.showing_cells(staging.session, file, columns):
                    yield "parquet", columns
        elif json_records.is_json(head):
            # The name decides where the head is all one line.
            is_named_so = file.name.suffix in (".jsonl", ".ndjson") and head.startswith('{"')
            in_lines = is_named_so or json_records.is_json_lines(head)
            columns = Columns.match(json_records.stage_records(staging, file, in_lines=in_lines), chosen)
            is_export = _EXPORT_KEYS.issubset(columns.names)
            if _holds_posts(file, columns) and not is_export:
                json_records.stage_cells(staging, columns)
            yield "tagrec" if is_export else "json", columns
        else:
            header = delimited.find_header(head, chosen)
            if header and _holds_posts(file, header.columns):
                delimited.stage_cells(staging, file, header)
            yield "csv", header.columns if header else Columns([], {})
