"""What every edit ends with."""

from collections.abc import Sequence

from tagrec_db import fitting
from tagrec_db.index import building
from tagrec_db.storage.database import Database


def learn_changes(database: Database, content_ids: Sequence[int]) -> None:
    """Bring the counts in line with the raw tables for these posts, in the caller's transaction."""
    with database.writing() as session:
        if content_ids and building.update(session, content_ids):
            fitting.fit(database)
