"""Daily use: adding, removing, merging, the backlog and search."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from tagrec_db import recommending
from tagrec_db.api.base import CollectionBase
from tagrec_db.errors import InputError
from tagrec_db.methods.base import Method
from tagrec_db.methods.registry import DEFAULT_METHOD
from tagrec_db.queries import Limit, Query

if TYPE_CHECKING:
    from tagrec_db.backlog.proposing import Proposal, ProposalRun
    from tagrec_db.backlog.reviewing import Accepted, Review
    from tagrec_db.backlog.searching import Hit
    from tagrec_db.editing.adding import Added
    from tagrec_db.editing.merging import Merge


class Editing(CollectionBase):
    """Daily use. Each edit is one transaction, and the very next lookup reflects it."""

    def add(self, query: Query | None = None, *, private: bool = False, **fields: Any) -> "Added":
        """Store a post with its tags. If its owner has a post on that resource, that one gains them."""
        if query is not None and fields:
            raise InputError("Give a Query or its fields, not both.")
        return self.add_many([query or Query(**fields)], private=private)[0]

    def add_many(self, queries: Iterable[Query], *, private: bool = False) -> "list[Added]":
        """Store all of the posts or none. Far quicker than adding one by one."""
        from tagrec_db.editing.adding import save_posts

        return save_posts(self.database, list(queries), private=private)

    def tag(self, content_id: int, tags: Sequence[str]) -> list[str]:
        """Give a stored post more tags. Answers with those that it did not have."""
        from tagrec_db.editing.tagging import tag_post

        return tag_post(self.database, content_id, tags)

    def remove(
        self,
        *content_ids: int,
        url: str | None = None,
        user: str | None = None,
        source: str | None = None,
        tags: Sequence[str] = (),
        dry_run: bool = False,
    ) -> int:
        """Delete the posts that meet every condition, or with `tags` only those tags of theirs. Answers how many.

        Removing a whole user or source also refits. A dry run only counts the posts that meet the conditions.
        """
        from tagrec_db.editing import removing

        selection = removing.Selection(content_ids=content_ids, url=url, user=user, source=source)
        if dry_run:
            return removing.count_posts(self.database, selection)
        if tags:
            return removing.remove_tags(self.database, selection, tags)
        return removing.remove_posts(self.database, selection)

    def merge(self, *tags: str, into: str) -> "Merge":
        """Rename tags, or merge them into another, in all posts and in all that are loaded later."""
        from tagrec_db.editing.merging import merge_tags

        return merge_tags(self.database, tags, into)

    def unmerge(self, *tags: str) -> int:
        """Give merged tags back to the posts that had them. Answers how many posts that is."""
        from tagrec_db.editing.merging import unmerge_tags

        return unmerge_tags(self.database, tags)

    def merges(self) -> dict[str, str]:
        """For each merged tag's key, the tag that replaces it."""
        from tagrec_db.editing.merging import merge_rules

        with self.database.reading() as session:
            return {key: target for key, (target, _) in merge_rules(session).items()}

    def never_suggest(self, *patterns: str) -> list[str]:
        """Put tags on the never-suggest list; * stands for any text. Answers with those that were not on it."""
        from tagrec_db.editing.blocking import block

        return block(self.database, patterns)

    def suggest_again(self, *patterns: str) -> None:
        """Take entries off the never-suggest list."""
        from tagrec_db.editing.blocking import unblock

        unblock(self.database, patterns)

    def never_suggested(self) -> list[str]:
        """The never-suggest list."""
        from tagrec_db.editing.blocking import blocked_patterns

        return blocked_patterns(self.database)

    def refit(self) -> None:
        """Rebuild all that is derived from the raw tables, and train the models on it."""
        from tagrec_db import fitting

        fitting.rebuild_and_fit(self.database)

    def refit_is_due(self) -> bool:
        """Whether enough has changed since the last fit for a new one to be worth its time."""
        from tagrec_db import fitting

        return fitting.refit_is_due(self.database)

    def propose(
        self,
        *,
        fewer_than: int = 2,
        user: str | None = None,
        method: str | Method = DEFAULT_METHOD,
        parameters: Mapping[str, Any] | None = None,
        limit: Limit = 5,
        min_score: float | None = None,
        own_tags: bool = False,
    ) -> "ProposalRun":
        """Store suggestions for the posts with too few tags, in place of the open ones. They are never learned."""
        from tagrec_db.backlog.proposing import propose

        options = recommending.Options(
            method=method, parameters=parameters or {}, limit=limit, min_score=min_score, own_tags=own_tags
        )
        return propose(self.database, options, fewer_than=fewer_than, user=user)

    def proposals(
        self,
        *,
        user: str | None = None,
        min_score: float | None = None,
        skipped: bool = False,
        limit: int | None = None,
    ) -> "list[Proposal]":
        """The proposals that await a decision, in the order of a review."""
        from tagrec_db.backlog.proposing import open_proposals

        return open_proposals(self.database, user=user, min_score=min_score, skipped=skipped, limit=limit)

    def review(self, *, user: str | None = None, min_score: float | None = None, skipped: bool = False) -> "Review":
        """Start or resume going through the proposals, post by post."""
        from tagrec_db.backlog.reviewing import Review

        return Review(self.database, user=user, min_score=min_score, skipped=skipped)

    def accept_above(self, min_score: float, *, user: str | None = None, skipped: bool = False) -> "Accepted":
        """Make real tags of all open proposals that score at least this much."""
        from tagrec_db.backlog.reviewing import accept_above

        return accept_above(self.database, min_score, user=user, skipped=skipped)

    def search(
        self,
        *tags: str,
        any_tag: bool = False,
        proposed: bool = True,
        min_score: float | None = None,
        user: str | None = None,
        limit: int | None = None,
    ) -> "list[Hit]":
        """The posts that have all of these tags, or any. Those that have them only as proposals come last."""
        from tagrec_db.backlog.searching import search

        return search(
            self.database, tags, any_tag=any_tag, proposed=proposed, min_score=min_score, user=user, limit=limit
        )
