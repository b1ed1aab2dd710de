"""Moves staged entries into the raw tables: new posts are added, and known ones updated."""

from tagrec_db import progress
from tagrec_db.errors import InputError
from tagrec_db.limits import MAX_TAGS_PER_POST
from tagrec_db.loading.ids import next_ids
from tagrec_db.storage.session import Session


def store_entries(session: Session) -> int:
    """Returns the number of posts that were updated."""
    progress.report("Storing posts")
    for user, key, tags in session.rows("loading/merge_repeats", max_tags=MAX_TAGS_PER_POST):
        raise InputError(f"The post {key[:80]} of {user[:80]} has {tags:,} tags, and the limit is {MAX_TAGS_PER_POST}.")
    updated = _update_known_posts(session)
    content_id, post_id = next_ids(session)
    session.run("loading/number_posts", content_id=content_id, post_id=post_id)
    session.run("loading/insert_posts")
    return updated


def _update_known_posts(session: Session) -> int:
    if session.value("loading/match_keys"):
        session.run("loading/match_edited")
    if not session.value("loading/count_matches"):
        return 0
    updated: int = session.value("loading/find_changes")
    if updated:
        session.run("loading/update_posts")
    return updated
