"""`tagrec sql`"""

import sys
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import tagrec_db
from tagrec_db.commands import options as shared
from tagrec_db.commands.output import inert, print_rows, say, showing_progress
from tagrec_db.errors import InputError
from tagrec_db.storage.sql_errors import SqlError

if TYPE_CHECKING:
    from tagrec_db.querying import Result

# A table needs all its rows to size its columns, so a long result is drawn as one table after another.
_ROWS_IN_A_TABLE = 1000
# What DuckDB returns for statements such as CREATE and DROP.
_COLUMNS_OF_NO_ANSWER: list[list[str]] = [[], ["Count"], ["Success"]]


def command(
    query: Annotated[str | None, typer.Argument(help="The SQL. Without it, standard input is read.")] = None,
    file: Annotated[Path | None, typer.Option("--file", help="Read the SQL from this file.")] = None,
    write: Annotated[bool, typer.Option("--write", help="Allow changes, in one transaction.")] = False,
    db: shared.Db = shared.DEFAULT_DB,
    output: shared.Format = "table",
) -> None:
    """Run SQL on the database and print the last statement's rows. 'tagrec schema' lists what there is to query."""
    script = _read_script(query, file)
    try:
        with tagrec_db.open(db) as collection, ExitStack() as streaming:
            with showing_progress():
                result = streaming.enter_context(collection.stream_sql(script, write=write))
            _print_result(result, output)
    except SqlError as error:
        for line in [f"Error: {error}", *error.place.splitlines()]:
            say(line)
        raise typer.Exit(1) from error


def _read_script(query: str | None, file: Path | None) -> str:
    if file and query:
        raise InputError("Give the SQL or --file, not both.")
    if query not in (None, "-"):
        return str(query)
    if not file and not query and sys.stdin.isatty():
        raise InputError("Give the SQL as an argument, with --file or on standard input.")
    return (file.read_bytes() if file else sys.stdin.buffer.read()).decode("utf-8-sig", "surrogateescape")


def _print_result(result: "Result", output: shared.OutputFormat) -> None:
    if output != "table":
        print_rows(result.rows, result.columns, output)
    elif result.columns == ["explain_key", "explain_value"]:
        _print_plan(result)
    else:
        rows = list(islice(result.rows, _ROWS_IN_A_TABLE))
        if not rows and result.columns not in _COLUMNS_OF_NO_ANSWER:
            print_rows([], result.columns, output)
        while rows:
            print_rows(rows, result.columns, output)
            rows = list(islice(result.rows, _ROWS_IN_A_TABLE))


def _print_plan(result: "Result") -> None:
    for row in result.rows:
        print(*map(inert, row["explain_value"].splitlines()), sep="\n")
