import re
from pathlib import Path

import pytest
import typer.main

from tagrec_db.commands.main import build_app

ROOT = Path(__file__).parents[1]
DOCS = " ".join(" ".join(page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]).split())


def leaves(name, command):
    for word, subcommand in getattr(command, "commands", {}).items():
        yield f"{name} {word}", subcommand
        yield from leaves(f"{name} {word}", subcommand)


COMMANDS = dict(leaves("tagrec", typer.main.get_command(build_app())))


@pytest.mark.parametrize("name", COMMANDS)
def test_the_command_and_its_options_are_in_the_docs(name):
    options = [one for parameter in COMMANDS[name].params for one in parameter.secondary_opts or parameter.opts]
    wanted = [name, *(option for option in options if option.startswith("--"))]
    assert [words for words in wanted if not re.search(rf"{words}(?![\w-])", DOCS)] == []
