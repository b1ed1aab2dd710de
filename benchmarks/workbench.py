"""Generated sets and their databases, each made once in a scratch folder."""

import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import Command, Run, module, print_row, run, tagrec

# Files, database and spilled work at scale 1, with room to spare.
_DISK_GB = {"challenge": 3, "photos": 65}


@dataclass
class LoadedSet:
    """A folder with train/, test/ and truth, and a database for it in `scratch`."""

    files: Path
    scratch: Path

    @cached_property
    def load(self) -> Run:
        return run(tagrec(self.scratch / "set.duckdb", "load", self.files / "train"))

    @property
    def db(self) -> Path:
        _ = self.load
        return self.scratch / "set.duckdb"

    @cached_property
    def predict(self) -> Run:
        return run(tagrec(self.db, "predict", self.files / "test", "--output", self.scratch / "result"))

    @cached_property
    def common(self) -> dict[str, list[str]]:
        """The commonest users, tags and sites of the first posts: the dearest ones to look up."""
        values = {"user": self._column("tas", 0), "tag": self._column("tas", 1)}
        values["site"] = [url.split("/")[2].removeprefix("www.") for url in self._column("bookmark", 2)]
        return {name: [value for value, _ in Counter(found).most_common(10)] for name, found in values.items()}

    def post(self, number: int, *, busiest_user: bool = False) -> list[str]:
        """The options that describe one of the test bookmarks."""
        ids, urls, titles = (self._column("bookmark", column, "test") for column in (0, 2, 3))
        owners = dict(zip(self._column("tas", 2, "test", None), self._column("tas", 0, "test", None), strict=True))
        number %= len(urls)
        user = self.common["user"][0] if busiest_user else owners[ids[number]]
        return ["--url", urls[number], "--title", titles[number], "--user", user]

    @contextmanager
    def copy(self) -> Iterator[Path]:
        """A database that may be changed."""
        with TemporaryDirectory(dir=self.scratch) as folder:
            yield Path(shutil.copy(self.db, folder))

    def _column(self, table: str, column: int, part: str = "train", most: int | None = 20_000) -> list[str]:
        with (self.files / part / table).open(encoding="utf-8") as lines:
            return [line.split("\t")[column] for line in islice(lines, most)]


def generate(kind: str, scale: float, folder: Path) -> float:
    """Write a set into `folder`. Answers with its scale, which is less than asked if the disk is too small."""
    free_gb = shutil.disk_usage(folder.parent).free / 1e9
    if scale * _DISK_GB[kind] > free_gb:
        scale = free_gb / _DISK_GB[kind]
        print_row("disk", None, f"Only {free_gb:.0f} GB is free, so this runs at scale {scale:.3f}.")
    run(module("generate", kind, folder, "--scale", scale))
    return scale


def imports_only() -> Command:
    return [sys.executable, "-c", "import duckdb, numpy, typer, rich.table"]
