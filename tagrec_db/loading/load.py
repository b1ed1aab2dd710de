"""One load: all of its files in one transaction."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tagrec_db import fitting
from tagrec_db.errors import InputError, TagrecError
from tagrec_db.loading.storing import store_entries
from tagrec_db.loading.summary import FileSummary, LoadSummary, Rejection
from tagrec_db.readers.files import InputFile, unpacked
from tagrec_db.readers.formats import read_files
from tagrec_db.readers.staging import ReadOptions, Staging
from tagrec_db.storage import schema, torn_blocks
from tagrec_db.storage.database import Database


class _Rollback(Exception):
    """Leaves the transaction without a write."""


def load(database: Database, paths: Sequence[Path | str], options: ReadOptions) -> LoadSummary:
    if not paths:
        raise InputError("Name at least one file, folder or archive to load.")
    if not database.path.parent.is_dir():
        raise InputError(f"Cannot make {database.path}: its folder does not exist.")
    with unpacked(paths, database.resources.spill) as files:
        existed = database.path.exists()
        try:
            return _load_files(database, files, options)
        except BaseException:
            if not existed:
                _remove_if_unused(database)
            raise


def _load_files(database: Database, files: Sequence[InputFile], options: ReadOptions) -> LoadSummary:
    is_new = not database.path.exists()
    if not is_new:
        # A file that cannot be used is refused before the long part.
        with database.reading():
            pass
    # DuckDB frees no dropped table until its transaction ends, which is one more reason to read before it starts.
    with database.preparing() as session:
        schema.create_for_readers(session)
        staging = Staging(session, options)
        skipped = read_files(staging, files)
        staging.refuse_malformed_files()
        posts = session.value("reading/finish")
        with suppress(_Rollback), database.writing(create=True, new_posts=posts):
            is_new &= schema.read_revision(session, database.path) == 0
            summary = _summarise(staging, store_entries(session), skipped)
            rejections_changed = session.value("loading/store_rejections")
            if summary.new or summary.updated:
                fitting.rebuild_and_fit(database, is_new=is_new)
            elif not rejections_changed:
                raise _Rollback
    return summary


def _summarise(staging: Staging, updated: int, skipped: list[str]) -> LoadSummary:
    session = staging.session
    files = [FileSummary(**record) for record in session.records("loading/file_summaries")]
    [totals] = session.records("loading/totals")
    return LoadSummary(
        read=sum(file.read for file in files),
        loaded=sum(file.loaded for file in files),
        merged=sum(file.merged for file in files),
        rejected=sum(file.rejected for file in files),
        updated=updated,
        unchanged=totals["posts"] - totals["new"] - updated,
        files=files,
        skipped=skipped,
        first_rejections=[Rejection(**record) for record in session.records("loading/first_rejections")],
        notes=staging.notes,
        **totals,
    )


def _remove_if_unused(database: Database) -> None:
    """Remove the empty file that a failed first load made, unless another process has written to it since."""
    with suppress(_Rollback, TagrecError, OSError), database.writing() as session:
        if schema.read_revision(session, database.path) == 0:
            database.path.unlink()
            torn_blocks.note_path(database.path).unlink(missing_ok=True)
        raise _Rollback
