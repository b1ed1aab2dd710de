"""Storing new posts."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from tagrec_db.editing.changes import learn_changes
from tagrec_db.editing.tagging import clean_tags, store_tags
from tagrec_db.errors import InputError
from tagrec_db.loading.ids import next_ids
from tagrec_db.queries import DEFAULT_USER, Query
from tagrec_db.storage.database import Database
from tagrec_db.storage.session import Session

SOURCE = "added"


@dataclass(frozen=True)
class Added:
    """A stored post. It is not new if its owner had a post on that resource. `tags` are those that it gained."""

    content_id: int
    user: str
    is_new: bool
    tags: Sequence[str]


def save_posts(database: Database, queries: Sequence[Query], *, private: bool = False) -> list[Added]:
    """Store posts in one transaction. A post that its owner has already gains the tags and takes the fields given."""
    for query in queries:
        fields = (query.url, query.title, query.text, query.author, query.resource, *query.tags)
        if not any(field and field.strip() for field in fields):
            raise InputError("There is nothing to add. Give a URL, a title, a text or some tags.")
    with database.writing(create=True) as session:
        queries = _completed(session, queries)
        content_ids, new_ids = _place(session, queries)
        posts: dict[int, Query] = {}
        for number, query in zip(content_ids, queries, strict=True):
            posts[number] = _amended(posts[number], query) if number in posts else query
        now = datetime.now(UTC).replace(microsecond=0)
        new = {number: replace(posts[number], time=posts[number].time or now) for number in sorted(new_ids)}
        _write_posts(session, new, private=private)
        if known := {number: post for number, post in posts.items() if number not in new_ids}:
            _lend(session, known)
            session.run("editing/amend_posts", private=private)
        gained = store_tags(session, {number: post.tags for number, post in posts.items()})
        learn_changes(database, list(posts))
    return [Added(number, str(posts[number].user), number in new, gained.get(number, [])) for number in content_ids]


def _completed(session: Session, queries: Sequence[Query]) -> list[Query]:
    """The queries with an owner, clean tags, and the resource that a lookup would take them to mean."""
    owner = DEFAULT_USER if all(query.user for query in queries) else session.value("lookup/only_user") or DEFAULT_USER
    names = [query.resource for query in queries if query.resource and not query.url]
    aliases = dict(session.rows("lookup/resources_by_alias", names=names)) if names else {}
    return [
        replace(
            query,
            user=query.user or owner,
            url=(query.url or "").strip() or None,
            resource=aliases.get(query.resource, query.resource) or None,
            tags=clean_tags(query.tags),
        )
        for query in queries
    ]


def _place(session: Session, queries: Sequence[Query]) -> tuple[list[int], set[int]]:
    """Each query's post, and which of those posts are new."""
    _lend(session, dict(enumerate(queries)))
    free = iter(_free_ids(session, len(queries)))
    new: dict[Hashable, int] = {}
    content_ids = []
    for place, (query, (resource, own)) in enumerate(zip(queries, session.rows("editing/own_posts"), strict=True)):
        key = (query.user, query.content_type, resource) if resource else place
        if own is None and key not in new:
            new[key] = next(free)
        content_ids.append(new[key] if own is None else own)
    return content_ids, set(new.values())


def _amended(post: Query, later: Query) -> Query:
    given: dict[str, Any] = {name: getattr(later, name) or getattr(post, name) for name in ("title", "text", "time")}
    return replace(post, tags=list(dict.fromkeys([*post.tags, *later.tags])), **given)


def _free_ids(session: Session, count: int) -> list[int]:
    first, _ = next_ids(session)
    return list(range(first, first + count))


def _write_posts(session: Session, posts: dict[int, Query], *, private: bool) -> None:
    if posts:
        _lend(session, posts)
        session.run("editing/add_posts", source=SOURCE, private=private, post_id=next_ids(session)[1])


def _lend(session: Session, posts: dict[int, Query]) -> None:
    """Fill the work table `given_posts`."""
    queries = posts.values()
    session.run(
        "editing/give_posts",
        content_ids=list(posts),
        users=[query.user for query in queries],
        content_types=[query.content_type for query in queries],
        urls=[query.url for query in queries],
        resources=[query.resource for query in queries],
        titles=[query.title for query in queries],
        texts=[query.text for query in queries],
        authors=[query.author for query in queries],
        times=[query.time for query in queries],
    )
