"""Storing posts, and tags for posts that are there."""

from collections.abc import Sequence

from tagrec_db.editing.changes import learn_changes
from tagrec_db.queries import Query
from tagrec_db.storage.database import Database

SOURCE = "added"
FIRST_ID = 1_000_000_001


def add_posts(database: Database, queries: Sequence[Query], *, private: bool = False) -> list[int]:
    """Store the posts with their tags, in one transaction, and give their ids."""
    with database.writing(create=True) as session:
        owner = session.value("lookup/only_user") or "me"
        content_ids = [
            content_id
            for (content_id,) in session.rows(
                "editing/add_posts",
                first_id=FIRST_ID,
                source=SOURCE,
                private=private,
                users=[query.user or owner for query in queries],
                content_types=[query.content_type for query in queries],
                urls=[query.url for query in queries],
                resources=[query.resource for query in queries],
                titles=[query.title for query in queries],
                texts=[query.text for query in queries],
                authors=[query.author for query in queries],
                times=[query.time for query in queries],
                tags=[list(query.tags) for query in queries],
            )
        ]
        learn_changes(database, content_ids)
    return content_ids
