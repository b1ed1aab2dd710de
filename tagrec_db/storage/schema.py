"""Creates the tables, views and macros, and guards the format version."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import duckdb

from tagrec_db.errors import DatabaseError
from tagrec_db.shipped_files import SQL_FOLDER
from tagrec_db.storage.session import Session, sql_text

FORMAT_VERSION = 1

_COMMENT_OR_TEXT = re.compile(r"--.*|'[^']*'")


def create(session: Session) -> None:
    """Lay out a new database."""
    _install(session, "tables")
    session.run("storage/start", format_version=FORMAT_VERSION)
    reset_derived(session)


def create_for_readers(session: Session) -> None:
    """Lay out in memory the little that readers need, as they run without a collection."""
    for name in (
        "tables/bookmark",
        "tables/bibtex",
        "macros/fold_text",
        "macros/publication_hash",
        "macros/match_key_of",
    ):
        session.run(name)


def reset_derived(session: Session) -> None:
    """Empty all that can be rebuilt, and give the views and macros this release's definitions."""
    _install(session, "derived", "macros", "views")


def read_revision(session: Session, path: Path) -> int:
    """The number of writes so far. Refuses a file that this release cannot read."""
    try:
        [(version, revision)] = session.rows("storage/state")
    except duckdb.CatalogException:
        raise DatabaseError(f"{path} is a DuckDB file, but not a tagrec database. Name another with --db.") from None
    if version > FORMAT_VERSION:
        raise DatabaseError(
            f"{path} has format version {version}, and this release reads up to {FORMAT_VERSION}. Upgrade tagrec-db."
        )
    return int(revision)


def _install(session: Session, *folders: str) -> None:
    """Run every file of the folders, each after the files whose names it mentions."""
    files = {path.stem: f"{folder}/{path.stem}" for folder in folders for path in (SQL_FOLDER / folder).glob("*.sql")}
    needs = {}
    for name in sorted(files):
        code = _COMMENT_OR_TEXT.sub("", sql_text(files[name]))
        used = re.findall(r"\b(?:from|join)\s+(\w+)|\b(\w+)\(", code)
        needs[name] = sorted({relation or macro for relation, macro in used} & (files.keys() - {name}))
    for name in TopologicalSorter(needs).static_order():
        session.run(files[name])
