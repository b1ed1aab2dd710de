"""The simple formats. A writer goes through `parts`, each of which puts the next posts in `export_posts`."""

import csv
import html
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from tagrec_db.readers.dump import WIDTHS
from tagrec_db.readers.posts import EXPORT_VERSION
from tagrec_db.spreadsheets import defuse
from tagrec_db.storage.session import Session
from tagrec_db.whole_files import replacing

Parts = Iterable[Session]

ARCHIVE_KINDS = {".tgz": "gztar", ".tar.gz": "gztar", ".zip": "zip"}

_HTML_START = """<!DOCTYPE NETSCAPE-Bookmark-file-1>
<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=UTF-8">
<TITLE>Bookmarks</TITLE>
<H1>Bookmarks</H1>
<DL><p>
"""


def write_json_lines(path: Path, parts: Parts) -> None:
    with replacing(path) as stream:
        for part in parts:
            stream.writelines(
                f"{line}\n" for (line,) in part.rows("exporting/json_lines", export_version=EXPORT_VERSION)
            )


def write_csv(path: Path, parts: Parts) -> None:
    with replacing(path) as stream:
        writer = csv.writer(stream)
        for number, part in enumerate(parts):
            result = part.run("exporting/table")
            if number == 0:
                writer.writerow(column[0] for column in result.description)
            writer.writerows([cell and defuse(cell) for cell in row] for row in result.fetchall())


def write_html(path: Path, parts: Parts) -> None:
    with replacing(path) as stream:
        stream.write(_HTML_START)
        for part in parts:
            stream.writelines(_html_item(*row) for row in part.rows("exporting/bookmarks"))
        stream.write("</DL><p>\n")


def write_dump(path: Path, parts: Parts) -> None:
    """A folder of the three tables, or an archive of them."""
    kind = archive_kind(path)
    if kind is None:
        path.mkdir(exist_ok=True)
        _write_tables(path, parts)
        return
    with tempfile.TemporaryDirectory(prefix=".tagrec-", dir=path.parent) as scratch:
        tables = Path(scratch) / "dump"
        tables.mkdir()
        _write_tables(tables, parts)
        Path(shutil.make_archive(str(tables), kind, root_dir=tables)).replace(path)


def archive_kind(path: Path) -> str | None:
    return next((kind for ending, kind in ARCHIVE_KINDS.items() if path.name.lower().endswith(ending)), None)


def _write_tables(folder: Path, parts: Parts) -> None:
    with ExitStack() as stack:
        streams = {table: stack.enter_context(replacing(folder / table)) for table in WIDTHS}
        for part in parts:
            for table, lines in part.rows("exporting/dump_lines"):
                streams[table].write(lines)


def _html_item(
    url: str,
    title: str | None,
    note: str | None,
    tags: list[str],
    seconds: int | None,
    private: bool,
    toread: str | None,
) -> str:
    attributes = {
        "HREF": html.escape(url),
        "ADD_DATE": seconds,
        "PRIVATE": int(private),
        "TOREAD": None if toread is None else int(toread in ("1", "yes")),
        "TAGS": ",".join(html.escape(tag).replace(",", "&#44;") for tag in tags),
    }
    written = " ".join(f'{name}="{value}"' for name, value in attributes.items() if value is not None)
    item = f"<DT><A {written}>{html.escape(title or '', quote=False)}</A>\n"
    return f"{item}<DD>{html.escape(note, quote=False)}\n" if note else item
