"""Suggesting tags for the posts that have few, and storing them apart from real tags."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from tagrec_db import progress, recommending
from tagrec_db.errors import InputError
from tagrec_db.limits import MAX_FIELD_BYTES, MAX_TAGS_PER_POST
from tagrec_db.methods.blocked import blocked_test
from tagrec_db.queries import Query, Suggestion
from tagrec_db.storage.database import Database
from tagrec_db.storage.session import Session

_LAST_POST_ID = int(np.iinfo(np.int32).max)
_MOST_BYTES_A_CHARACTER = 4


@dataclass(frozen=True)
class ProposalRun:
    """The posts in the backlog, those of them that got a proposal, and the proposals."""

    backlog: int
    posts: int
    proposals: int


@dataclass(frozen=True)
class Proposal:
    """A proposed tag that awaits a decision."""

    content_id: int
    title: str | None
    url: str | None
    tag: str
    score: float
    reasons: Sequence[str]


def propose(database: Database, options: recommending.Options, *, fewer_than: int, user: str | None) -> ProposalRun:
    """Replace the open proposals. Skipped posts stay skipped, and a declined tag is not proposed again."""
    if type(fewer_than) is not int or fewer_than < 1:
        raise InputError(f"The number of tags must be a whole number from 1, not {fewer_than!r}.")
    options = replace(options, explain=True)
    method = options.method if isinstance(options.method, str) else type(options.method).__name__
    with database.reading() as session:
        require_user(session, user)
        is_blocked = blocked_test(database, session)
        uncounted = [key for (key,) in session.rows("backlog/tag_keys") if is_blocked(key)]
        scope = {"fewer_than": min(fewer_than, MAX_TAGS_PER_POST), "user": user, "uncounted": uncounted}
        backlog = session.columns("backlog/backlog_posts", **scope)["post_id"]
    posts = proposals = 0
    # Each part is stored by itself, so an interrupted run keeps its work and other programs get their turn.
    processes = recommending.usable_processes(database, recommending.resolve_method(database, options.method))
    for done, after, last, post_ids in _parts(backlog, recommending.POSTS_FOR_A_PROCESS * processes):
        progress.report("Proposing tags", done, len(backlog))
        with database.reading() as session:
            queries = _queries(session, post_ids)
        with progress.listening(lambda *_: None):
            suggestions = recommending.recommend(database, list(queries.values()), options)
        with database.writing() as session:
            _offer(session, dict(zip(queries, suggestions, strict=True)))
            [stored] = session.rows("backlog/store_proposals", after=after, last=last, user=user, method=method)
        posts, proposals = posts + stored[0], proposals + stored[1]
    return ProposalRun(len(backlog), posts, proposals)


def open_proposals(
    database: Database, *, user: str | None, min_score: float | None, skipped: bool, limit: int | None
) -> list[Proposal]:
    """The proposals that await a decision, in the order of a review."""
    with database.reading() as session:
        choose_proposals(session, user=user, min_score=min_score, skipped=skipped)
        return [Proposal(*row) for row in session.rows("backlog/list_proposals", limit=limit)]


def choose_proposals(session: Session, *, user: str | None, min_score: float | None, skipped: bool) -> None:
    """Fill the work table `chosen_proposals`."""
    recommending.Options(min_score=min_score)
    require_user(session, user)
    session.run("backlog/choose_proposals", user=user, min_score=min_score, skipped=skipped)


def require_user(session: Session, user: str | None) -> None:
    if Query(user=user).user is not None and not session.value("backlog/user_exists", user=user):
        raise InputError(f"No post has the user {user!r}.")


def _parts(post_ids: np.ndarray, size: int) -> Iterator[tuple[int, int, int, list[int]]]:
    """How many posts came before, a range of ids, and the backlog in it. The ranges cover every id."""
    for start in range(0, max(len(post_ids), 1), size):
        part = post_ids[start : start + size].tolist()
        is_last = start + size >= len(post_ids)
        yield start, int(post_ids[start - 1]) if start else -1, _LAST_POST_ID if is_last else part[-1], part


def _queries(session: Session, post_ids: list[int]) -> dict[int, Query]:
    longest = MAX_FIELD_BYTES // _MOST_BYTES_A_CHARACTER
    records = session.records("backlog/post_queries", post_ids=post_ids, longest=longest, most_tags=MAX_TAGS_PER_POST)
    return {record["content_id"]: Query(**{k: v for k, v in record.items() if k != "content_id"}) for record in records}


def _offer(session: Session, suggestions: dict[int, list[Suggestion]]) -> None:
    """Fill the work table `new_proposals`."""
    rows = [(number, rank, one) for number, ranked in suggestions.items() for rank, one in enumerate(ranked, 1)]
    session.run(
        "backlog/offer_proposals",
        content_ids=[number for number, _, _ in rows],
        ranks=[rank for _, rank, _ in rows],
        tags=[one.tag for _, _, one in rows],
        scores=[one.score for _, _, one in rows],
        reasons=[list(one.reasons) or _largest_parts(one) for _, _, one in rows],
    )


def _largest_parts(suggestion: Suggestion) -> list[str]:
    return [f"{name} {share:.0%}" for name, share in sorted(suggestion.parts.items(), key=lambda part: -part[1])]
