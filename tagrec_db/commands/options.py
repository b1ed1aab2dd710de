"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from tagrec_db.errors import InputError
from tagrec_db.queries import Limit, PostType
from tagrec_db.storage.database import DEFAULT_PATH

OutputFormat = Literal["table", "json", "csv"]

DEFAULT_DB = DEFAULT_PATH

Db = Annotated[Path, typer.Option("--db", envvar="TAGREC_DB", help="The database file.")]
Format = Annotated[OutputFormat, typer.Option("--format", help="How to print the data.")]

MethodName = Annotated[str, typer.Option("--method", help="The method. 'tagrec methods' lists them.")]
Parameters = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Set a parameter of the method. Repeatable.")
]
LimitText = Annotated[str, typer.Option("--limit", metavar="N|auto", help="How many tags, or auto to let it choose.")]
MinScore = Annotated[float | None, typer.Option("--min-score", help="Leave out tags that score less.")]
OwnTags = Annotated[bool, typer.Option("--own-tags", help="Suggest only tags that this user has used.")]

Url = Annotated[str | None, typer.Option("--url", help="The post's URL.")]
Title = Annotated[str | None, typer.Option("--title", help="Its title.")]
Text = Annotated[str | None, typer.Option("--text", help="Its note or abstract.")]
Author = Annotated[str | None, typer.Option("--author", help="Its authors, joined by 'and'.")]
Resource = Annotated[str | None, typer.Option("--resource", help="Its resource's hash or name, if it has no URL.")]
Time = Annotated[str | None, typer.Option("--time", help="When it was posted, as in 2024-01-31T14:30.")]
User = Annotated[str | None, typer.Option("--user", help="Whose post it is. Not needed if there is one user.")]
Tags = Annotated[list[str] | None, typer.Option("--tag", help="A tag that it has. Repeatable.")]
Type = Annotated[PostType | None, typer.Option("--type", help="By default, bibtex if it has an author.")]


def parse_limit(text: str) -> Limit:
    if text == "auto":
        return "auto"
    if not text.isdecimal():
        raise InputError(f"--limit takes a whole number or auto, not {text!r}.")
    return int(text)


def parse_parameters(settings: list[str] | None) -> dict[str, str]:
    parameters = {}
    for setting in settings or []:
        name, equals, value = setting.partition("=")
        if not equals:
            raise InputError(f"--set takes NAME=VALUE, not {setting!r}.")
        parameters[name.strip()] = value.strip()
    return parameters
