"""Numbers for new posts."""

from tagrec_db.storage.session import Session


def next_ids(session: Session) -> tuple[int, int]:
    """The next free content_id and post_id. Those after them are free too."""
    [(content_id, post_id)] = session.rows("loading/next_ids")
    return content_id, post_id
