"""The short cut past Typer's parser must read a command line as Typer does."""

import functools
import inspect

import pytest
import typer

from tagrec_db.commands.plain_options import plain_options
from tagrec_db.commands.recommend import command


def as_typer_reads(arguments):
    seen, app = {}, typer.Typer()
    app.command()(functools.wraps(command)(lambda **options: seen.update(options)))
    app(arguments, standalone_mode=False)
    return seen


@pytest.mark.parametrize("environment", ["", "from the environment.duckdb"])
@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["--title", "A b", "--url", "http://a.example", "--user", "ada", "--text", "--explain"],
        ["--tag", "a", "--explain", "--tag", "b c", "--own-tags", "--set", "m=3", "--method", "vote"],
        ["--db", "one.duckdb", "--db", "two.duckdb", "--format", "json", "--limit", "auto", "--time", "2020-01-01"],
    ],
)
def test_plain_options_are_read_as_typer_reads_them(arguments, environment, monkeypatch):
    monkeypatch.setenv("TAGREC_DB", environment)
    defaults = {name: parameter.default for name, parameter in inspect.signature(command).parameters.items()}
    assert defaults | plain_options(command, arguments) == as_typer_reads(arguments)


@pytest.mark.parametrize(
    "arguments", [["--help"], ["--title"], ["--title=a"], ["stray"], ["--format", "xml"], ["--min-score", "x"]]
)
def test_anything_else_is_left_to_typer(arguments):
    assert plain_options(command, arguments) is None
