"""`tagrec propose`"""

from collections.abc import Sequence
from typing import Annotated

import typer

import tagrec_db
from tagrec_db.backlog.proposing import Proposal
from tagrec_db.commands import options as shared
from tagrec_db.commands.notices import counted, say_if_empty, say_if_refit_is_due, shortened
from tagrec_db.commands.output import print_rows, say, showing_progress
from tagrec_db.methods.registry import DEFAULT_METHOD

Owner = Annotated[str | None, typer.Option("--user", help="Only this user's posts.")]

_PROPOSALS_SHOWN = 40


def command(
    fewer_than: Annotated[
        int, typer.Option("--fewer-than", metavar="N", help="Take the posts with fewer tags than this.")
    ] = 2,
    user: Owner = None,
    method: shared.MethodName = DEFAULT_METHOD,
    parameters: shared.Parameters = None,
    limit: shared.LimitText = "5",
    min_score: shared.MinScore = None,
    own_tags: shared.OwnTags = False,
    db: shared.Db = shared.DEFAULT_DB,
    output: shared.Format = "table",
) -> None:
    """Suggest tags for all posts that have too few, and keep them for 'tagrec review'."""
    with tagrec_db.open(db) as collection:
        with showing_progress():
            run = collection.propose(
                fewer_than=fewer_than,
                user=user,
                method=method,
                parameters=shared.parse_parameters(parameters),
                limit=shared.parse_limit(limit),
                min_score=min_score,
                own_tags=own_tags,
            )
        proposals = collection.proposals(user=user, limit=_PROPOSALS_SHOWN if output == "table" else None)
        print_proposals(proposals, output, title="The surest proposals")
        backlog = f"{counted(run.backlog, 'post')} with fewer than {counted(fewer_than, 'tag')}"
        say(f"Found {backlog}, and proposed {counted(run.proposals, 'tag')} for {run.posts:,} of them.")
        if run.proposals:
            say("Go through them with 'tagrec review', or take the surest with 'tagrec review --accept-above SCORE'.")
        say_if_empty(collection)
        say_if_refit_is_due(collection)


def print_proposals(proposals: Sequence[Proposal], output: shared.OutputFormat, *, title: str) -> None:
    """One row a proposal for scripts, and one row a post for people."""
    if output != "table":
        print_rows(map(vars, proposals), ["content_id", "tag", "score", "reasons", "title", "url"], output)
    elif proposals:
        tags: dict[tuple[int, str], list[str]] = {}
        for one in proposals:
            post = one.content_id, shortened(one.title or one.url or "")
            tags.setdefault(post, []).append(f"{one.tag} {one.score:.2f}")
        rows = ({"id": number, "post": name, "proposed": tags[number, name]} for number, name in tags)
        print_rows(rows, ["id", "post", "proposed"], output, title=title)
