"""After a kill or a full disk, the database opens, and holds the state before or after."""

import random
import shutil
import time
from dataclasses import dataclass
from pathlib import Path

import pytest
from reliability.processes import THOROUGH, Running, run, state

import tagrec_db

COMMANDS = {
    "first load": ["load"],
    "load": ["load"],
    "add": ["add", "--user", "user2", "--title", "Python on the web", "--tag", "python", "--time", "2025-01-01"],
    "merge": ["merge", "dataviz", "--into", "visualization"],
    "refit": ["refit"],
}


@dataclass
class Write:
    """A command, with the states before and after an undisturbed run."""

    arguments: list
    original: Path | None
    before: dict | None = None
    after: dict | None = None
    seconds: float = 0

    def start(self, db, **caps):
        db.parent.mkdir()
        if self.original:
            shutil.copy(self.original, db)
        return Running(*self.arguments, "--db", db, **caps)

    def check(self, db, ending):
        left = state(db)
        assert left == self.after or (left == self.before and ending.status != 0), ending.output
        if db.exists():
            assert run("never-suggest", "add", "later", "--db", db).status == 0
            with tagrec_db.open(db) as collection:
                assert "later" in collection.never_suggested()
        shutil.rmtree(db.parent)
        return left == self.after


@pytest.fixture(scope="module", params=COMMANDS)
def write(request, sample_file, generated, tmp_path_factory):
    arguments = COMMANDS[request.param] + [generated] * request.param.endswith("load")
    write = Write(arguments, None if request.param == "first load" else sample_file)
    db = tmp_path_factory.mktemp("undisturbed") / "run" / "test.duckdb"
    running, started = write.start(db), time.monotonic()
    assert running.wait().status == 0
    write.seconds = time.monotonic() - started
    write.before, write.after = write.original and state(write.original), state(db)
    assert write.before != write.after
    return write


def wait_for_the_commit(db, running):
    log = db.with_name(db.name + ".wal")
    while running.process.is_alive() and not log.exists():
        time.sleep(0.0005)


def test_a_kill(write, tmp_path, record_property):
    chance = random.Random(1)
    db = tmp_path / "run" / "test.duckdb"
    completed = 0
    for moment in range(50 if THOROUGH else 2):
        running = write.start(db)
        # The commit and the checkpoint are brief, so every other kill is aimed at them.
        if moment % 2:
            wait_for_the_commit(db, running)
        time.sleep(chance.random() ** 3 * 0.1 if moment % 2 else chance.random() * write.seconds)
        completed += write.check(db, running.kill())
    record_property("kills that left the state after", completed)


def test_a_full_disk(write, sample_file, tmp_path):
    """No file may grow past a cap: too small for the log, then for the checkpoint."""
    size = sample_file.stat().st_size
    caps = [1000, size, *(random.Random(1).sample(range(2 * size), 10) if THOROUGH else [])]
    db = tmp_path / "run" / "test.duckdb"
    for cap in caps:
        ending = write.start(db, fsize=cap).wait()
        if ending.status or cap == caps[0]:
            assert "too large" in ending.error
        write.check(db, ending)
