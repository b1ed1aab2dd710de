"""`tagrec add`"""

from typing import Annotated

import typer

import tagrec_db
from tagrec_db.commands import options as shared
from tagrec_db.commands.notices import say_if_refit_is_due
from tagrec_db.commands.output import cell, inert, print_rows
from tagrec_db.errors import InputError
from tagrec_db.queries import Query, parse_time


def command(
    url: shared.Url = None,
    title: shared.Title = None,
    text: shared.Text = None,
    author: shared.Author = None,
    resource: shared.Resource = None,
    time: shared.Time = None,
    user: shared.User = None,
    tags: shared.Tags = None,
    post_type: shared.Type = None,
    private: Annotated[bool, typer.Option("--private", help="Let it shape only its owner's suggestions.")] = False,
    post: Annotated[
        int | None, typer.Option("--post", metavar="ID", help="Give the tags to this stored post instead.")
    ] = None,
    db: shared.Db = shared.DEFAULT_DB,
    output: shared.Format = "table",
) -> None:
    """Store a post with its tags. The next lookup has learned from it."""
    query = Query(
        url=url,
        title=title,
        text=text,
        author=author,
        resource=resource,
        time=parse_time(time) if time else None,
        user=user,
        tags=tags or [],
        type=post_type,
    )
    with tagrec_db.open(db) as collection:
        if post is None:
            added = collection.add(query, private=private)
            post, is_new, gained, owner = added.content_id, added.is_new, added.tags, f" of {added.user}"
        elif private or not tags or query != Query(tags=tags):
            raise InputError("--post goes with --tag, and with nothing else that describes a post.")
        else:
            is_new, gained, owner = False, collection.tag(post, tags), ""
        if output != "table":
            row = {"content_id": post, "is_new": is_new, "tags": gained}
            print_rows([row], list(row), output)
        elif is_new:
            print(inert(f"Added post {post}{owner}, with {cell(gained) or 'no tags'}."))
        else:
            print(inert(f"Updated post {post}{owner}. New tags: {cell(gained) or 'none'}."))
        say_if_refit_is_due(collection)
