"""What the collection knows about one tag, user, site or word."""

from dataclasses import dataclass
from typing import Any, Literal

from tagrec_db.analytics.translations import prepare_em
from tagrec_db.errors import InputError
from tagrec_db.index.words import split_words
from tagrec_db.storage.database import Database
from tagrec_db.storage.session import Session

Rows = list[dict[str, Any]]
Kind = Literal["tag", "user", "site", "word"]

_CONTEXT_KINDS = {"tag": "tag", "user": "user", "site": "host", "word": "word"}
_TAG_STATEMENTS = {"tag": "related_tags", "user": "user_tags", "site": "site_tags", "word": "word_tags"}
_LONGEST_NAME = 10_000
_LONGEST_COMPARED = 100
_RARE_POSTS = 2
_MOST_ROWS = 1_000_000


@dataclass(frozen=True)
class Profile:
    """`tags` holds the best under each measure that the kind has. `words` to `authors` are what shares its posts.

    A rare name may itself be a slip, so `near_misses` offers much commoner names that are like it.
    """

    kind: Kind
    name: str
    summary: dict[str, Any]
    tags: Rows
    words: Rows
    sites: Rows
    users: Rows
    authors: Rows
    activity: Rows
    near_misses: list[str]


def build_profile(database: Database, kind: Kind, name: str | None, *, limit: int, fit_em: bool | None) -> Profile:
    if kind not in _CONTEXT_KINDS:
        raise InputError(f"Cannot show a {kind!r}. Use: {', '.join(_CONTEXT_KINDS)}.")
    check_limit(limit)
    with database.reading() as session:
        if name is None and (kind != "user" or (name := session.value("lookup/only_user")) is None):
            raise InputError(f"Name the {kind} to show.")
        check_name(name)
        values = {"kind": _CONTEXT_KINDS[kind], "name": name, "limit": limit}
        [summary] = session.records("analytics/summary", **values)
        if not summary["posts"]:
            raise not_found(session, kind, name)
    if kind == "word":
        prepare_em(database, fit_em)
    with database.reading() as session:
        around: dict[str, Rows] = {"word": [], "host": [], "user": [], "author": []}
        for row in session.records("analytics/contexts_with", **values):
            around[row.pop("kind")].append(row)
        [(indexed, shown, _)] = session.rows("analytics/identify", **values)
        rare = summary["posts"] <= _RARE_POSTS
        return Profile(
            kind=kind,
            name=shown,
            summary=summary,
            tags=session.records(
                f"analytics/{_TAG_STATEMENTS[kind]}", name=shown if kind == "tag" else name, limit=limit
            ),
            words=around["word"],
            sites=around["host"],
            users=around["user"],
            authors=around["author"],
            activity=session.records("analytics/activity_of", **values),
            near_misses=_near_misses(session, kind, indexed, 10 * summary["posts"]) if rare else [],
        )


def not_found(session: Session, kind: Kind, name: str) -> InputError:
    """The error for a name that no post has, with the nearest names that some do."""
    [(indexed, _, is_stop_word)] = session.rows("analytics/identify", kind=_CONTEXT_KINDS[kind], name=name)
    if is_stop_word:
        return InputError(f"{name!r} is a stop word, and is left out of documents. The table stop_words lists them.")
    missing = f"No {'tagged post' if kind == 'word' else 'post'} has the {kind} {name[:_LONGEST_COMPARED]!r}."
    near = _near_misses(session, kind, indexed, min_posts=1)
    return InputError(f"{missing} {did_you_mean(near)}" if near else missing)


def did_you_mean(names: list[str]) -> str:
    return f"Did you mean {' or '.join(map(repr, names))}?"


def _near_misses(session: Session, kind: Kind, name: str, min_posts: int) -> list[str]:
    name = name[:_LONGEST_COMPARED]
    parts = split_words(name) if kind == "word" else []
    rows = session.rows("analytics/near_misses", kind=_CONTEXT_KINDS[kind], name=name, parts=parts, min_posts=min_posts)
    return [shown for (shown,) in rows]


def check_name(name: str) -> None:
    if len(name) > _LONGEST_NAME:
        raise InputError(f"A name can have at most {_LONGEST_NAME:,} characters.")
    if name.encode(errors="replace").decode() != name:
        raise InputError(f"{name!r} is not valid UTF-8.")


def check_limit(limit: int) -> None:
    if not 1 <= limit <= _MOST_ROWS:
        raise InputError(f"The limit must be from 1 to {_MOST_ROWS:,}, not {limit}.")
