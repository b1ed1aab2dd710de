"""Times processes, and prints the figures as the rows of a Markdown table.

Linux counts a parent's memory in its child's peak, so nothing heavy may be imported here or by the callers.
"""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil

ROOT = Path(__file__).parents[1]
TAGREC = str(Path(sys.executable).with_name("tagrec"))

_MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024
_LONGEST_SECONDS = 2 * 3600
_SAMPLE_SECONDS = 0.5

Command = Sequence[str | Path | float]


class RunError(Exception):
    """A timed process failed."""


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_gb: float
    output: str = ""

    def __add__(self, other: "Run") -> "Run":
        return Run(self.seconds + other.seconds, max(self.peak_gb, other.peak_gb))


def run(command: Command) -> Run:
    """Wall time and peak resident memory of a new process, with any that it starts."""
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        started = time.perf_counter()
        words = [str(word) for word in command]
        process = subprocess.Popen(words, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=out, stderr=err)
        ended, sampled = threading.Event(), [0]
        threading.Thread(target=_watch, args=[process, ended, sampled]).start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
            process.returncode = os.waitstatus_to_exitcode(status)
        finally:
            ended.set()
            process.kill()
        out.seek(0)
        err.seek(0)
        if process.returncode:
            last_line = " ".join(err.read().strip().splitlines()[-1:])
            raise RunError(
                f"`{' '.join(words[1:3])}` ended with {process.returncode} after {seconds:.0f} s: {last_line}"
            )
        return Run(seconds, max(usage.ru_maxrss * _MAXRSS_BYTES, *sampled) / 1e9, out.read(100_000))


def _watch(process: subprocess.Popen, ended: threading.Event, sampled: list[int]) -> None:
    """The system's own peak is that of the largest process alone, so their sum is sampled."""
    deadline = time.monotonic() + _LONGEST_SECONDS
    while not ended.wait(_SAMPLE_SECONDS):
        with suppress(psutil.Error):
            parent = psutil.Process(process.pid)
            sampled.append(sum(one.memory_info().rss for one in [parent, *parent.children()]))
        if time.monotonic() > deadline:
            process.kill()


def medians(*series: Sequence[Command]) -> list[Run]:
    """The median run of each series. The series take turns, so that a busy moment hits them alike."""
    rounds = [[run(command) for command in commands] for commands in zip(*series, strict=True)]
    return [
        Run(median(one.seconds for one in runs), max(one.peak_gb for one in runs)) for runs in zip(*rounds, strict=True)
    ]


def module(name: str, *arguments: str | Path | float) -> Command:
    return [sys.executable, "-m", f"benchmarks.{name}", *arguments]


def tagrec(db: Path, *arguments: str | Path) -> Command:
    return [TAGREC, *arguments, "--db", db]


def print_header(title: str) -> None:
    print(f"\n## {title}\n\n| work | time | peak memory | notes |\n|---|--:|--:|---|", flush=True)


def print_row(work: str, measured: Run | None, notes: str = "") -> None:
    figures = " | "
    if measured:
        seconds = measured.seconds
        duration = f"{seconds * 1000:.1f} ms" if seconds < 0.1 else f"{seconds:.{2 if seconds < 10 else 1}f} s"
        figures = f"{duration} | {measured.peak_gb:.2f} GB"
    print(f"| {work} | {figures} | {notes} |", flush=True)
