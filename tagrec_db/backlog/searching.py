"""Finding posts by their tags, and by those proposed for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from tagrec_db import recommending
from tagrec_db.backlog.proposing import require_user
from tagrec_db.editing.tagging import clean_tags
from tagrec_db.errors import InputError
from tagrec_db.methods.batch import tag_keys
from tagrec_db.storage.database import Database


@dataclass(frozen=True)
class Hit:
    """A post that was found. `proposed` holds the wanted tags that it has only as proposals.

    `score` is the lowest of their scores, or None if the post's own tags were enough.
    """

    content_id: int
    user: str
    title: str | None
    url: str | None
    time: datetime | None
    tags: Sequence[str]
    proposed: Sequence[str]
    score: float | None


def search(
    database: Database,
    tags: Sequence[str],
    *,
    any_tag: bool,
    proposed: bool,
    min_score: float | None,
    user: str | None,
    limit: int | None,
) -> list[Hit]:
    """Posts with more of the tags as their own come first, then those with better proposals, then the newer."""
    recommending.Options(min_score=min_score, limit=1 if limit is None else limit)
    if not (tags := clean_tags(tags)):
        raise InputError("Name at least one tag.")
    with database.reading() as session:
        require_user(session, user)
        keys = sorted(set(tag_keys(session, tags).values()))
        rows = session.rows(
            "backlog/search",
            tag_keys=keys,
            needed=1 if any_tag else len(keys),
            proposed=proposed,
            min_score=min_score,
            user=user,
            limit=limit,
        )
    return [Hit(*row) for row in rows]
