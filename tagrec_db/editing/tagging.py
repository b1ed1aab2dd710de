"""Giving tags to stored posts, and taking them away."""

from collections.abc import Mapping, Sequence

from tagrec_db.editing.changes import learn_changes
from tagrec_db.errors import InputError
from tagrec_db.limits import MAX_TAGS_PER_POST
from tagrec_db.methods.batch import tag_keys
from tagrec_db.queries import Query
from tagrec_db.storage.database import Database
from tagrec_db.storage.session import Session

_LARGEST_ID = 2**63 - 1


def tag_post(database: Database, content_id: int, tags: Sequence[str]) -> list[str]:
    """Give a post more tags, and answer with those that it did not have."""
    with database.writing() as session:
        require_posts(session, [content_id])
        given = store_tags(session, {content_id: clean_tags(tags)})
        learn_changes(database, list(given))
    return given.get(content_id, [])


def untag_posts(database: Database, content_ids: Sequence[int], tags: Sequence[str]) -> int:
    """Take these tags, in any spelling, off these posts. Answers how many posts changed."""
    with database.writing() as session:
        keys = list(tag_keys(session, clean_tags(tags)).values())
        rows = session.rows("editing/remove_tags", content_ids=list(content_ids), tag_keys=keys)
        changed = sorted({content_id for (content_id,) in rows})
        learn_changes(database, changed)
    return len(changed)


def store_tags(session: Session, tags: Mapping[int, Sequence[str]]) -> dict[int, list[str]]:
    """Write tags to the raw table, and answer with those that are new to each post. The caller updates the index."""
    session.run(
        "editing/offer_tags",
        content_ids=[content_id for content_id, post_tags in tags.items() for _ in post_tags],
        tags=[tag for post_tags in tags.values() for tag in post_tags],
    )
    store_offered_tags(session)
    return dict(session.rows("editing/new_tags"))


def store_offered_tags(session: Session) -> None:
    """Write the rows of the work table `offered_tags`, leaving in `new_tags` those that the posts did not have."""
    if crowded := session.rows("editing/store_tags", most_tags=MAX_TAGS_PER_POST):
        [(content_id, count)] = crowded
        raise InputError(f"Post {content_id} would have {count:,} tags, and the limit is {MAX_TAGS_PER_POST:,}.")


def clean_tags(tags: Sequence[str]) -> list[str]:
    """The tags without blanks around them or blank ones among them, if they are within the limits."""
    return [tag.strip() for tag in Query(tags=tags).tags if tag.strip()]


def require_posts(session: Session, content_ids: Sequence[int]) -> None:
    possible = [number for number in content_ids if type(number) is int and abs(number) <= _LARGEST_ID]
    found = {content_id for (content_id,) in session.rows("editing/existing_posts", content_ids=possible)}
    for content_id in content_ids:
        if content_id not in found:
            raise InputError(f"There is no post {content_id!r}. 'tagrec search' and the view posts show the ids.")
