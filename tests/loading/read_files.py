"""Runs the readers into raw tables in memory, which spares each test the index and the fit."""

import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tagrec_db import Resources
from tagrec_db.loading.storing import store_entries
from tagrec_db.readers import formats
from tagrec_db.readers.files import unpacked
from tagrec_db.readers.staging import ReadOptions, Staging
from tagrec_db.storage import schema
from tagrec_db.storage.database import connect
from tagrec_db.storage.session import Session

POSTS = """
select post_texts.* exclude (post_id), extra, original_id,
    coalesce((select list(tag order by rowid) from tas where tas.content_id = post_texts.content_id), []) as tags
from post_texts inner join post_records using (content_id) inner join new_posts using (content_id) order by entry
"""


@dataclass
class Result:
    posts: list[dict]
    tas: list[tuple]
    bibtex: list[dict]
    rejected: list[tuple]
    files: list[dict]
    notes: list[str]
    skipped: list[str]

    def __getitem__(self, column):
        return [post[column] for post in self.posts]

    @property
    def counts(self):
        return tuple(sum(file[count] for file in self.files) for count in ("read", "loaded", "merged", "rejected"))


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def read(content, name="input", **options):
    """`content` is one file's text or bytes, or a dictionary of a folder's files."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = write(Path(scratch), content if isinstance(content, dict) else {name: content})
        return read_paths(folder if isinstance(content, dict) else folder / name, **options)


def read_paths(*paths, **options):
    with _empty_database().cursor() as connection, unpacked(paths) as files:
        connection.begin()
        session = Session(connection)
        staging = Staging(session, ReadOptions(**options))
        skipped = formats.read_files(staging, files)
        staging.refuse_malformed_files()
        store_entries(session)
        return Result(
            posts=_records(connection, POSTS),
            tas=connection.execute("from tas order by rowid").fetchall(),
            bibtex=_records(connection, "from bibtex order by content_id"),
            rejected=connection.execute(
                "select line, reason, record from rejections order by file_id, line"
            ).fetchall(),
            files=session.records("loading/file_summaries"),
            notes=staging.notes,
            skipped=[Path(name).name for name in skipped],
        )


def _records(connection, query):
    result = connection.execute(query)
    return [dict(zip([column[0] for column in result.description], row, strict=True)) for row in result.fetchall()]


@cache
def _empty_database():
    connection = connect(Resources(threads=1), Path(tempfile.gettempdir()) / "tagrec-readers")
    schema.create(Session(connection))
    return connection
