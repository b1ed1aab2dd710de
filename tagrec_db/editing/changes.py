"""What every edit ends with."""

from collections.abc import Sequence

from tagrec_db import fitting
from tagrec_db.index import building
from tagrec_db.storage.database import Database

# Past this many posts a rebuild is quicker than an update, and it works in parts that bound its memory.
MOST_POSTS_UPDATED = 100_000


def learn_changes(database: Database, content_ids: Sequence[int]) -> None:
    """Bring the counts in line with the raw tables for these posts, in the caller's transaction.

    A caller may stop listing posts at one more than `MOST_POSTS_UPDATED`.
    """
    with database.writing() as session:
        if len(content_ids) > MOST_POSTS_UPDATED:
            fitting.rebuild_and_fit(database)
        elif content_ids and building.update(session, content_ids):
            fitting.fit(database)
