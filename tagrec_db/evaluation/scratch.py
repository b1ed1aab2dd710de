"""Scratch databases, in which an evaluation may build and fit what it likes while the user's file stays as it is."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tagrec_db import fitting, progress
from tagrec_db.errors import InputError
from tagrec_db.index import building
from tagrec_db.storage.database import Database
from tagrec_db.storage.session import Session


@contextmanager
def scratch_beside(source: Database) -> Iterator[Database]:
    """A database that does not exist yet, in the spill folder or else the system's, and is deleted afterwards."""
    if source.resources.spill:
        Path(source.resources.spill).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="tagrec-", dir=source.resources.spill) as folder:
        scratch = Database.at(Path(folder) / "scratch.duckdb", source.resources)
        try:
            yield scratch
        finally:
            scratch.close()


@contextmanager
def filling(scratch: Database, source: Database) -> Iterator[Session]:
    """A session on the source in which `scratch` is attached, with the source's word lists, merges and settings."""
    progress.report("Copying the training posts")
    with scratch.writing(create=True):
        pass
    with _attached(scratch, source) as session:
        session.run("evaluation/copy_settings")
        yield session


def copy_whole(scratch: Database, source: Database) -> None:
    """Copy everything, with the index and the models, so that the copy answers exactly as the source does."""
    progress.report("Copying the database")
    with _attached(scratch, source) as session:
        session.run("evaluation/copy_database")


def copy_core(scratch: Database, source: Database, level: int) -> None:
    """Copy the raw rows of the post-core."""
    with filling(scratch, source) as session:
        if not session.value("evaluation/choose_core", level=level):
            raise InputError(f"The post-core at level {level} is empty: too few users, tags and resources recur.")
        session.run("evaluation/copy_posts")
        session.run("evaluation/trim_to_core")


def build(scratch: Database, *, fit: bool) -> None:
    """Index the raw rows, and train the ranker if `fit`."""
    if fit:
        fitting.rebuild_and_fit(scratch)
    else:
        with scratch.writing() as session:
            building.rebuild(session)


@contextmanager
def _attached(scratch: Database, source: Database) -> Iterator[Session]:
    try:
        with source.reading() as session:
            session.run("evaluation/attach_scratch", path=str(scratch.path))
            try:
                yield session
            finally:
                session.run("evaluation/detach_scratch")
    finally:
        source.close()
