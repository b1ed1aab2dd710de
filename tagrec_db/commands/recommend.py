"""`tagrec recommend`"""

import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import Annotated, Any

import typer

import tagrec_db
from tagrec_db.commands import options as shared
from tagrec_db.commands.notices import say_if_empty
from tagrec_db.commands.output import print_rows, say, to_json
from tagrec_db.errors import InputError, TagrecError
from tagrec_db.limits import MAX_FIELD_BYTES
from tagrec_db.methods.registry import DEFAULT_METHOD
from tagrec_db.queries import Query, Suggestion, parse_time
from tagrec_db.recommending import resolve_method

_QUERY_KEYS = [field.name for field in fields(Query)]
_OPTION_KEYS = ["method", "parameters", "limit", "min_score", "own_tags", "explain"]
_LONGEST_LINE = 16 * MAX_FIELD_BYTES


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
    method: shared.MethodName = DEFAULT_METHOD,
    parameters: shared.Parameters = None,
    limit: shared.LimitText = "5",
    min_score: shared.MinScore = None,
    own_tags: shared.OwnTags = False,
    explain: Annotated[bool, typer.Option("--explain", help="Say why each tag is suggested.")] = False,
    batch: Annotated[
        bool, typer.Option("--batch", help="Read posts as JSON Lines from standard input, and answer line by line.")
    ] = False,
    db: shared.Db = shared.DEFAULT_DB,
    output: shared.Format = "table",
) -> None:
    """Suggest tags for a bookmark, a paper or a photo."""
    request: dict[str, Any] = {
        "url": url,
        "title": title,
        "text": text,
        "author": author,
        "resource": resource,
        "time": parse_time(time) if time else None,
        "user": user,
        "tags": tags or [],
        "type": post_type,
        "method": method,
        "parameters": shared.parse_parameters(parameters),
        "limit": shared.parse_limit(limit),
        "min_score": min_score,
        "own_tags": own_tags,
        "explain": explain,
    }
    # It lets go of the file by itself, and closing it would add to a lookup's time.
    collection = tagrec_db.open(db)
    if batch:
        # A fault of the command line is reported now, not once for each line.
        with collection.database.reading():
            resolve_method(collection.database, method, request["parameters"])
            say_if_empty(collection)
        _answer_lines(collection.recommend, request)
    else:
        if output == "table":
            # Now, while another thread is still reading the database.
            import rich.console
            import rich.table  # noqa: F401
        suggestions = collection.recommend(**request)
        say_if_empty(collection)
        print_suggestions(suggestions, explain, output)
        if own_tags and user is None and not suggestions:
            say("With several users, --own-tags needs --user.")


def print_suggestions(
    suggestions: Sequence[Suggestion], explain: bool, output: shared.OutputFormat, title: str | None = None
) -> None:
    rows = [_as_row(suggestion, explain) for suggestion in suggestions]
    columns = ["tag", "score", "reasons", "parts"] if explain else ["tag", "score"]
    if output == "table":
        if not rows:
            say("No suggestions.")
            return
        if explain:
            columns = ["tag", "score", "why"]
            for row in rows:
                shares = sorted(row["parts"].items(), key=lambda part: -part[1])
                row["why"] = "; ".join([*(f"{name} {share:.0%}" for name, share in shares), *row["reasons"]])
    print_rows(rows, columns, output, title=title)


def _as_row(suggestion: Suggestion, explain: bool) -> dict[str, Any]:
    row: dict[str, Any] = {"tag": suggestion.tag, "score": suggestion.score}
    return row | {"reasons": list(suggestion.reasons), "parts": dict(suggestion.parts)} if explain else row


def _answer_lines(recommend: Callable[..., list[Suggestion]], defaults: dict[str, Any]) -> None:
    """One line out for each line in: a list of suggestions, or an object with an error."""
    for number, line in enumerate(iter(lambda: sys.stdin.buffer.readline(_LONGEST_LINE), b""), 1):
        try:
            request = defaults | _read_request(line)
            answer: Any = [_as_row(suggestion, request["explain"]) for suggestion in recommend(**request)]
        except TagrecError as error:
            answer = {"error": str(error), "line": number}
        print(to_json(answer), flush=True)


def _read_request(line: bytes) -> dict[str, Any]:
    if len(line) == _LONGEST_LINE and not line.endswith(b"\n"):
        while line and not line.endswith(b"\n"):
            line = sys.stdin.buffer.readline(_LONGEST_LINE)
        raise InputError(f"The line is longer than {_LONGEST_LINE:,} bytes.")
    try:
        written = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The line is not JSON: {error}.") from None
    if not isinstance(written, dict):
        raise InputError('The line must be a JSON object, such as {"title": "…"}.')
    request = {key.replace("-", "_"): value for key, value in written.items() if value is not None}
    if unknown := request.keys() - {*_QUERY_KEYS, *_OPTION_KEYS}:
        raise InputError(f"Unknown key {min(unknown)!r}. Use: {', '.join(_QUERY_KEYS + _OPTION_KEYS)}.")
    for key in ("user", "resource", "time"):
        if type(request.get(key)) is int:
            request[key] = str(request[key])
    for key, kind in {"method": str, "parameters": dict, "own_tags": bool, "explain": bool, "time": str}.items():
        if not isinstance(request.get(key, kind()), kind):
            raise InputError(f"{key!r} has the wrong type: it takes a {kind.__name__}.")
    return request | {"time": parse_time(request["time"])} if "time" in request else request
