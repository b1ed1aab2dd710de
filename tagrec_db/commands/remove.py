"""`tagrec remove`"""

import sys
from functools import partial
from typing import Annotated

import typer

import tagrec_db
from tagrec_db.commands import options as shared
from tagrec_db.commands.notices import counted, say_if_refit_is_due
from tagrec_db.commands.output import showing_progress


def command(
    ids: Annotated[list[int] | None, typer.Argument(metavar="[ID]...", help="Posts, by id.")] = None,
    posts: Annotated[list[int] | None, typer.Option("--post", metavar="ID", help="A post. Repeatable.")] = None,
    url: Annotated[str | None, typer.Option("--url", help="The post with this URL.")] = None,
    user: Annotated[str | None, typer.Option("--user", help="This user's posts.")] = None,
    source: Annotated[
        str | None, typer.Option("--source", help="The posts loaded from this file or folder, or 'added'.")
    ] = None,
    tags: Annotated[
        list[str] | None, typer.Option("--tag", help="Keep the posts, and take this tag off them. Repeatable.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count the posts.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask before removing a user or a source.")] = False,
    db: shared.Db = shared.DEFAULT_DB,
) -> None:
    """Delete a post, a user or a source, with all that was learned from it.

    Several conditions narrow each other.
    """
    content_ids = [*(ids or []), *(posts or [])]
    is_wholesale = not content_ids and url is None
    with tagrec_db.open(db) as collection:
        remove = partial(collection.remove, *content_ids, url=url, user=user, source=source, tags=tags or [])
        if dry_run:
            print(f"{counted(remove(dry_run=True), 'post')} selected. Nothing was removed.")
            return
        if is_wholesale and not tags and not yes and sys.stdin.isatty():
            typer.confirm(f"Remove {counted(remove(dry_run=True), 'post')} for good?", abort=True, err=True)
        with showing_progress():
            removed = counted(remove(), "post")
        if tags:
            print(f"Took {'the tag' if len(tags) == 1 else 'the tags'} off {removed}.")
        else:
            print(f"Removed {removed}{', withdrew all open proposals and refitted' if is_wholesale else ''}.")
        say_if_refit_is_due(collection)
