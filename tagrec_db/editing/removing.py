"""Deleting posts, with all that was learned from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tagrec_db import fitting
from tagrec_db.editing.changes import MOST_POSTS_UPDATED, learn_changes
from tagrec_db.editing.tagging import require_posts, untag_posts
from tagrec_db.errors import InputError
from tagrec_db.queries import Query
from tagrec_db.storage.database import Database
from tagrec_db.storage.session import Session

_SOURCES_NAMED = 8


@dataclass(frozen=True, kw_only=True)
class Selection:
    """The posts that meet every condition given. `url` matches as resources do: without its scheme and the like."""

    content_ids: Sequence[int] = ()
    url: str | None = None
    user: str | None = None
    source: str | None = None

    def __post_init__(self) -> None:
        Query(url=self.url, user=self.user, text=self.source)
        if not self.names_posts and self.user is None and self.source is None:
            raise InputError("Say what to remove: post ids, a URL, a user or a source.")

    @property
    def names_posts(self) -> bool:
        """Whether it picks out single posts, and not all of a user's or a source's."""
        return bool(self.content_ids) or self.url is not None


def count_posts(database: Database, selection: Selection) -> int:
    with database.reading() as session:
        return _select(session, selection)


def remove_posts(database: Database, selection: Selection) -> int:
    """Delete the posts, and answer how many. Removing a whole user or source also refits."""
    with database.writing() as session:
        posts = _select(session, selection)
        session.run("editing/note_proposed_tags")
        session.run("editing/remove_posts")
        if selection.names_posts:
            learn_changes(database, _selected_ids(session))
        else:
            session.run("editing/remove_traces")
            fitting.rebuild_and_fit(database)
        session.run("editing/withdraw_lost_tags")
    return posts


def remove_tags(database: Database, selection: Selection, tags: Sequence[str]) -> int:
    """Take tags off the posts, which stay. Answers how many posts changed."""
    if not selection.names_posts:
        raise InputError("Tags are removed from posts named by id or URL. To hide a tag, see 'tagrec never-suggest'.")
    with database.writing() as session:
        _select(session, selection)
        session.run("editing/note_proposed_tags")
        changed = untag_posts(database, selection.content_ids or _selected_ids(session), tags)
        if not changed:
            raise InputError(f"No such post has the tag {' or '.join(map(repr, tags))}.")
        session.run("editing/withdraw_lost_tags")
    return changed


def _select(session: Session, selection: Selection) -> int:
    """Fill the work table `selected_posts`, and answer how many they are."""
    require_posts(session, selection.content_ids)
    source = None if selection.source is None else _source_named(session, selection.source)
    [(posts, owners)] = session.rows(
        "editing/select_posts",
        content_ids=list(selection.content_ids),
        url=selection.url,
        user=selection.user,
        source=source,
    )
    conditions = {"URL": selection.url, "user": selection.user, "source": selection.source}
    wanted = " and ".join(f"the {name} {value!r}" for name, value in conditions.items() if value is not None)
    if posts < max(len(set(selection.content_ids)), 1):
        raise InputError(f"{'Not each of these posts' if selection.content_ids else 'No post'} has {wanted}.")
    if selection.url is not None and not selection.content_ids and owners > 1:
        raise InputError(f"{owners} users have a post with {wanted}. Name one with --user.")
    return int(posts)


def _selected_ids(session: Session) -> list[int]:
    return [content_id for (content_id,) in session.rows("editing/selected_posts", most=MOST_POSTS_UPDATED + 1)]


def _source_named(session: Session, name: str) -> str:
    """The source as it is stored, from that, its path, or a file name that only one source has."""
    sources: list[str] = [source for (source,) in session.rows("editing/sources")]
    matches = [source for source in sources if source in (name, str(Path(name).resolve()))]
    matches = matches or [source for source in sources if Path(source).name == Path(name).name and name in source]
    if len(matches) == 1:
        return matches[0]
    choices = matches or sources
    listed = ", ".join(choices[:_SOURCES_NAMED]) + (", …" if len(choices) > _SOURCES_NAMED else "")
    raise InputError(f"{'Several sources are' if matches else 'No source is'} named {name!r}. Choose from: {listed}.")
