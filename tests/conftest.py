import json
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from tagrec_db.commands.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def error(self):
        """The one line of a refusal."""
        assert self.status == 1, self.out + self.err
        [line] = self.err.splitlines()
        return line


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch):
    # Setting them, even to nothing, makes pytest undo what a command's options do to them.
    for name in ("TAGREC_MEMORY", "TAGREC_THREADS", "TAGREC_SPILL", "TAGREC_WAIT"):
        monkeypatch.setenv(name, "")
    monkeypatch.delenv("TAGREC_DB", raising=False)


@pytest.fixture
def db(tmp_path):
    return tmp_path / "test.duckdb"


@pytest.fixture
def tagrec(db, capsys, monkeypatch, clean_environment):
    """Runs the command in this process, on the `db` fixture unless told otherwise."""
    monkeypatch.setenv("TAGREC_DB", str(db))

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def shared():
    if not SHARED.is_dir():
        pytest.skip("the real data is not beside this checkout")
    return SHARED
