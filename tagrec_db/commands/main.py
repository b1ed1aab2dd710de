"""The `tagrec` command."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from tagrec_db.commands.output import inert
from tagrec_db.commands.plain_options import plain_options
from tagrec_db.errors import TagrecError

_INTERRUPTED = 130
# Start-up is much of their time.
_QUICK_COMMANDS = ("recommend", "add", "load", "predict", "show tag", "show user", "show site", "show word")

# Each command is `command` in the module of its name: a function, or a Typer of subcommands.
COMMANDS = {
    "Start": ["demo", "load", "recommend"],
    "Your collection": ["add", "remove", "merge", "never-suggest", "refit", "propose", "review", "search", "export"],
    "Research": ["predict", "score", "evaluate", "pool", "tune", "methods"],
    "Analysis": ["report", "show", "schema", "sql"],
}


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"tagrec-db {version('tagrec-db')}")
        raise typer.Exit


def _settings(
    memory: Annotated[str | None, typer.Option(help="Memory for DuckDB, as in 4GB. Or set TAGREC_MEMORY.")] = None,
    threads: Annotated[int | None, typer.Option(min=1, help="Threads to use. Or set TAGREC_THREADS.")] = None,
    spill: Annotated[
        Path | None, typer.Option(help="Folder for work that outgrows memory. Or set TAGREC_SPILL.")
    ] = None,
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Tag recommendation and tagging analytics on DuckDB: offline, in your own vocabulary, with reasons."""
    for name, value in {"TAGREC_MEMORY": memory, "TAGREC_THREADS": threads, "TAGREC_SPILL": spill}.items():
        if value is not None:
            os.environ[name] = str(value)


def build_app(arguments: Sequence[str] = ()) -> typer.Typer:
    """The Typer app. If the arguments start with a command, only that one is imported."""
    app = typer.Typer(name="tagrec", no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_settings)
    panels = {name: panel for panel, names in COMMANDS.items() for name in names}
    for name in arguments[:1] if arguments and arguments[0] in panels else panels:
        command = import_module(f"tagrec_db.commands.{name.replace('-', '_')}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, rich_help_panel=panels[name])
        else:
            app.command(name, rich_help_panel=panels[name])(command)
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command, and exit. An error that the user can act on is one line, with exit status 1."""
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        try:
            _run(arguments)
        finally:
            sys.stdout.flush()
    except (BrokenPipeError, SystemExit) as stop:
        # Typer and rich turn a closed pipe into a failing exit.
        if isinstance(stop, SystemExit) and not isinstance(stop.__context__, BrokenPipeError):
            raise
        # The reader has what it wanted. Python would complain once more when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(0)
    except TagrecError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))


def _run(arguments: Sequence[str]) -> None:
    for words in map(str.split, _QUICK_COMMANDS):
        if list(arguments[: len(words)]) != words or "--batch" in arguments:
            continue
        command = getattr(import_module(f"tagrec_db.commands.{words[0]}"), words[1] if words[1:] else "command")
        if (options := plain_options(command, arguments[len(words) :])) is not None:
            try:
                command(**options)
            except KeyboardInterrupt:
                sys.exit(_INTERRUPTED)
            sys.exit(0)
    build_app(arguments)(args=list(arguments), prog_name="tagrec")


def _fail(message: str) -> None:
    print(f"Error: {inert(message)}", file=sys.stderr)
    sys.exit(1)
