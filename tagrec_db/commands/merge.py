"""`tagrec merge`"""

from typing import Annotated

import typer

import tagrec_db
from tagrec_db.commands import options as shared
from tagrec_db.commands.notices import counted, say_if_refit_is_due
from tagrec_db.commands.output import inert, print_rows, showing_progress
from tagrec_db.errors import InputError


def command(
    tags: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TAG]...", help="The tags to replace. Without --into, the last one replaces them."),
    ] = None,
    into: Annotated[str | None, typer.Option("--into", metavar="TAG", help="The tag that replaces them.")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Give these merged tags back to their posts.")] = False,
    db: shared.Db = shared.DEFAULT_DB,
    output: shared.Format = "table",
) -> None:
    """Rename or merge tags, in all posts and in later loads. With no tags, list the merges."""
    tags = tags or []
    if undo and (into is not None or not tags):
        raise InputError("--undo takes only the tags that were merged away, as in: tagrec merge --undo js")
    with tagrec_db.open(db) as collection:
        if not tags and into is None:
            rules = collection.merges().items()
            print_rows(({"tag": tag, "into": target} for tag, target in rules), ["tag", "into"], output)
            return
        if into is None and not undo:
            *tags, into = tags
        with showing_progress():
            if into is None:
                posts = collection.unmerge(*tags)
                message = f"Gave {', '.join(tags)} back to {counted(posts, 'post')}."
            else:
                merge = collection.merge(*tags, into=into)
                into, posts = merge.tag, merge.posts
                message = f"Replaced {', '.join(tags)} with {into} in {counted(posts, 'post')}."
        if output == "table":
            print(inert(message))
        else:
            print_rows([{"tags": tags, "into": into, "posts": posts}], ["tags", "into", "posts"], output)
        say_if_refit_is_due(collection)
