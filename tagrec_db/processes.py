"""Shares long work between processes, as much of it is Python, in which threads only take turns.

`multiprocessing` would run the caller's script again in each of them, or fork DuckDB's threads.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO, Any, TypeVar

from tagrec_db.errors import TagrecError
from tagrec_db.interpreter import tune_interpreter

Result = TypeVar("Result")


def in_processes(jobs: Sequence[Callable[[], Result]]) -> list[Result]:
    """Do the first job here, and each other one in a new process. They and their results must pickle."""
    with ExitStack() as cleanup:
        helpers = [_start(job, cleanup) for job in jobs[1:]]
        return [jobs[0](), *(_result(*helper) for helper in helpers)]


def _start(job: Callable[[], object], cleanup: ExitStack) -> tuple["subprocess.Popen[bytes]", IO[bytes]]:
    """One nameless file carries the job there and its result back, so that a kill leaves nothing behind."""
    letter = cleanup.enter_context(TemporaryFile())  # noqa: SIM115
    pickle.dump(job, letter)
    letter.seek(0)
    # It imports what this process would, and nothing from the current folder besides.
    helper = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=letter,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
    )
    cleanup.enter_context(helper)
    cleanup.callback(helper.kill)
    return helper, letter


def _result(helper: "subprocess.Popen[bytes]", letter: IO[bytes]) -> Any:
    printed = helper.communicate()[0].decode(errors="replace").strip()
    if helper.returncode:
        cause = printed.rpartition("\n")[2] or f"it ended with status {helper.returncode}"
        raise TagrecError(f"A second process failed, and --threads 1 does without it: {cause}")
    letter.seek(0)
    return pickle.load(letter)


def _help() -> None:
    tune_interpreter()
    threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()
    with open(sys.stdin.fileno(), "r+b") as letter:  # noqa: PTH123
        result = pickle.load(letter)()
        letter.seek(0)
        pickle.dump(result, letter)


def _end_with(parent: int) -> None:
    """An orphan would keep the database locked."""
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


if __name__ == "__main__":
    _help()
