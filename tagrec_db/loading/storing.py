"""Moves staged entries into the raw tables: new posts are added, and known ones updated."""

from tagrec_db import progress
from tagrec_db.loading.ids import next_ids
from tagrec_db.storage.session import Session


def store_entries(session: Session) -> int:
    """Returns the number of posts that were updated."""
    progress.report("Storing posts")
    session.run("loading/merge_repeats")
    updated = _update_known_posts(session)
    content_id, post_id = next_ids(session)
    session.run("loading/number_posts", content_id=content_id, post_id=post_id)
    session.run("loading/insert_posts")
    return updated


def _update_known_posts(session: Session) -> int:
    if not session.value("loading/match_keys"):
        return 0
    updated: int = session.value("loading/find_changes")
    if updated:
        session.run("loading/update_posts")
    return updated
