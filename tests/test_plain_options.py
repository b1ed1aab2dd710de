"""The short cut past Typer's parser must read a command line as Typer does."""

import functools
import inspect
from importlib import import_module

import pytest
import typer

from tagrec_db.commands.plain_options import plain_options


def command_named(name):
    return import_module(f"tagrec_db.commands.{name}").command


def as_typer_reads(command, arguments):
    seen, app = {}, typer.Typer()
    app.command()(functools.wraps(command)(lambda **options: seen.update(options)))
    app(arguments, standalone_mode=False)
    return seen


@pytest.mark.parametrize("environment", ["", "from the environment.duckdb"])
@pytest.mark.parametrize(
    "arguments",
    [
        ["recommend"],
        ["load", "a.html", "--db", "b.duckdb", "an argument"],
        ["predict", "--output", "result", "test", "--limit", "3"],
        ["add", "--title", "-x", "--tag", "a"],
        ["recommend", "--title", "A b", "--url", "http://a.example", "--user", "ada", "--text", "--explain"],
        ["recommend", "--tag", "a", "--explain", "--tag", "b c", "--own-tags", "--set", "m=3", "--method", "vote"],
        ["recommend", "--db", "one.duckdb", "--db", "two.duckdb", "--format", "json", "--limit", "auto"],
    ],
)
def test_plain_options_are_read_as_typer_reads_them(arguments, environment, monkeypatch):
    monkeypatch.setenv("TAGREC_DB", environment)
    command, arguments = command_named(arguments[0]), arguments[1:]
    defaults = {name: parameter.default for name, parameter in inspect.signature(command).parameters.items()}
    assert defaults | plain_options(command, arguments) == as_typer_reads(command, arguments)


@pytest.mark.parametrize(
    "line",
    [
        "recommend --help",
        "recommend --title",
        "recommend --title=a",
        "recommend stray",
        "recommend --format xml",
        "recommend --min-score x",
        "load",
        "predict test",
        "predict one two --output result",
    ],
)
def test_anything_else_is_left_to_typer(line):
    name, *arguments = line.split()
    assert plain_options(command_named(name), arguments) is None
