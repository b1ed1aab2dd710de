"""Queries in the index's terms: what every method starts from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tagrec_db.index import building
from tagrec_db.index.words import is_content_word, split_words, surnames
from tagrec_db.queries import Query
from tagrec_db.storage.database import Database
from tagrec_db.storage.session import Session

NO_USER = -1


@dataclass(frozen=True)
class Post:
    """One query, normalised. The three text fields are folded but not yet split."""

    query: Query
    user_id: int
    resource: str | None
    host: str | None
    url_text: str
    title: str
    text: str
    authors: list[str]
    tag_keys: list[str]
    stop_words: frozenset[str]

    @cached_property
    def words(self) -> Counter[str]:
        """The pseudo document: each word that is not a stop word, with its count."""
        words = split_words(f"{self.url_text} {self.title} {self.text}")
        return Counter([word for word in words if is_content_word(word, self.stop_words)])


@dataclass(frozen=True)
class Batch:
    """Posts to score, and the database to score them from. A lookup is a batch of one.

    `depth` is how many of each post's best candidates must be right, or None for all: a method may leave out the rest.
    `threads` is how many a method may use.
    """

    database: Database
    session: Session
    posts: list[Post]
    depth: int | None = None
    threads: int = 1

    @classmethod
    def prepare(cls, database: Database, session: Session, queries: Sequence[Query]) -> "Batch":
        stop_words = database.remember("stop words", lambda: building.stop_words(session))
        only_user = database.remember("only user", lambda: session.value("lookup/only_user"))
        users = [only_user if query.user is None else query.user for query in queries]
        user_ids = _user_ids(database, session, {user for user in users if user is not None})
        keys = tag_keys(session, [tag for query in queries for tag in query.tags])
        names = [query.resource for query in queries if query.resource and not query.url and query.content_type == 1]
        aliases = dict(session.rows("lookup/resources_by_alias", names=names)) if names else {}
        rows = session.rows(
            "lookup/prepare_posts",
            content_types=[query.content_type for query in queries],
            urls=[query.url for query in queries],
            resources=[query.resource for query in queries],
            titles=[query.title for query in queries],
            texts=[query.text for query in queries],
            authors=[query.author for query in queries],
        )
        posts = [
            Post(
                query=query,
                user_id=user_ids.get(user, NO_USER),
                resource=aliases.get(resource, resource) if query.content_type == 1 else resource,
                host=host,
                url_text=url_text,
                title=title,
                text=text,
                authors=surnames(author) if author else [],
                tag_keys=list(dict.fromkeys(keys[tag] for tag in query.tags if keys[tag])),
                stop_words=stop_words,
            )
            for query, user, (resource, host, (url_text, title, text, author)) in zip(queries, users, rows, strict=True)
        ]
        return cls(database, session, posts)


def tag_keys(session: Session, tags: Sequence[str]) -> dict[str, str]:
    """Each tag's identity, after merges."""
    return dict(session.rows("lookup/tag_keys", tags=list(set(tags)))) if tags else {}


def _user_ids(database: Database, session: Session, users: set[str]) -> dict[str, int]:
    known: dict[str, int] = database.remember("user ids", dict)
    if missing := users - known.keys():
        found = session.rows("lookup/user_ids", users=list(missing))
        known.update({name: context_id for name, kind, context_id in found if kind == "user"})
    return known
