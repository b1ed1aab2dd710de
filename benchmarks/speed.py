"""Measures speed and memory, and prints Markdown as it goes: `python -m benchmarks.speed [PART...]`."""

import argparse
import compileall
import json
import os
import platform
import sys
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import tagrec_db
from benchmarks import every_command
from benchmarks.timing import TAGREC, Run, RunError, medians, module, print_header, print_row, run, tagrec
from benchmarks.workbench import LoadedSet, generate, imports_only

_SMALL_SCALE = 20_000 / 420_000
_REPEATS = 15
_SHORT_RACES = 5


class Benchmark:
    def __init__(self, settings: argparse.Namespace, scratch: Path) -> None:
        self.settings = settings
        self.scratch = scratch

    @cached_property
    def large(self) -> LoadedSet:
        return self._generated(self.settings.scale)

    @cached_property
    def small(self) -> LoadedSet:
        return self._generated(_SMALL_SCALE * self.settings.scale)

    def parts(self) -> dict[str, list[tuple[str, Callable[[], None]]]]:
        def at_both_sizes(title: str, measure: Callable[[LoadedSet], None]) -> list[tuple[str, Callable[[], None]]]:
            return [
                (f"{title} at 20,000 posts", lambda: measure(self.small)),
                (f"{title} at challenge size", lambda: measure(self.large)),
            ]

        return {
            "challenge": [("Challenge size", lambda: self.against_peer(self.large))],
            "real": [(f"`{name}`", partial(self.real_set, name)) for name in ("bookmarks", "lastfm")],
            "lookups": at_both_sizes("Lookups", lookups),
            "daily": at_both_sizes("`add`, `show` and `report`", daily_commands),
            "commands": at_both_sizes("Every other command", every_command.time_commands),
            "readers": at_both_sizes("Exports and readers", every_command.time_readers),
            "tenfold": [("Ten times challenge size", self.tenfold)],
            "photos": [("The 2008 paper's size", self.photos)],
        }

    def against_peer(self, *copies: LoadedSet) -> None:
        """With several copies of a set, the two take turns, and each shows its median run."""
        peers = {}
        for loaded in copies:
            _ = loaded.predict
            if self.settings.peer:
                peers[run(module("peer", loaded.files, loaded.scratch / "peer"))] = loaded
        ours = load_and_predict(sorted(copies, key=lambda one: (one.load + one.predict).seconds)[len(copies) // 2])
        if peers:
            peer = sorted(peers, key=lambda one: one.seconds)[len(peers) // 2]
            ratio = f"{peer.seconds / ours.seconds:.2f}x tagrec's time"
            print_row("omikuji", peer, f"{ratio}; {accuracy(peers[peer], 'peer')}")

    def real_set(self, name: str) -> None:
        if self.settings.data:
            files = self.settings.data.resolve() / name
            self.against_peer(*(LoadedSet(files, Path(mkdtemp(dir=self.scratch))) for _ in range(_SHORT_RACES)))
        else:
            print_row("skipped", None, "--data names the folder of the real sets.")

    def tenfold(self) -> None:
        once = self.large.load + self.large.predict
        with TemporaryDirectory(dir=self.scratch) as folder:
            loaded = LoadedSet(Path(folder) / "files", Path(folder))
            times = generate("challenge", 10 * self.settings.scale, loaded.files) / self.settings.scale
            ours = load_and_predict(loaded)
        print_row("the same at challenge size", once, f"{times:.3g}x the size took {ours.seconds / once.seconds:.1f}x")

    def photos(self) -> None:
        with TemporaryDirectory(dir=self.scratch) as folder:
            files, db = Path(folder) / "files", Path(folder) / "photos.duckdb"
            generate("photos", self.settings.scale * self.settings.photos_scale, files)
            load = run(tagrec(db, "load", files, "--format", "json"))
            size = "{posts:,} posts, {assignments:,} assignments".format_map(json.loads(load.output))
            print_row("`load` from Parquet", load, f"{size}; {file_size(db)}")
            asking = run(module("lookups", "vote+", db))
            print_row("one `vote+` lookup, median of 300", Run(float(asking.output), asking.peak_gb))
            report = run(tagrec(db, "report"))
            print_row("`report`", report)
            print_row("all three", load + asking + report)

    def _generated(self, scale: float) -> LoadedSet:
        folder = Path(mkdtemp(dir=self.scratch))
        generate("challenge", scale, folder / "files")
        return LoadedSet(folder / "files", folder)


def load_and_predict(loaded: LoadedSet) -> Run:
    print_row("`load`", loaded.load, file_size(loaded.db))
    print_row("`predict`", loaded.predict)
    print_row("`load` + `predict`", loaded.load + loaded.predict, accuracy(loaded, "result"))
    return loaded.load + loaded.predict


def lookups(loaded: LoadedSet) -> None:
    series = {
        f"`recommend` as a new process{whom}": [
            tagrec(loaded.db, "recommend", *loaded.post(number, busiest_user=bool(whom))) for number in range(_REPEATS)
        ]
        for whom in ("", ", for the busiest user")
    }
    imports, *runs = medians([imports_only()] * _REPEATS, *series.values())
    print_row("importing duckdb, numpy, typer and rich", imports)
    for name, lookup in zip(series, runs, strict=True):
        print_row(name, lookup, f"{lookup.seconds / imports.seconds:.2f}x the imports")
    for way, work in {"library": "one lookup in an open library", "batch": "one lookup in `--batch`"}.items():
        asking = run(module("lookups", way, loaded.db, loaded.files / "test"))
        print_row(f"{work}, median", Run(float(asking.output), asking.peak_gb))


def daily_commands(loaded: LoadedSet) -> None:
    tags = [word for tag in loaded.common["tag"][:3] for word in ("--tag", tag)]
    shown = {kind: loaded.common[kind][0] for kind in ("tag", "user", "site")} | {"word": loaded.common["tag"][0]}
    with loaded.copy() as db:
        series = {
            "recommend": [tagrec(db, "recommend", *loaded.post(number)) for number in range(_REPEATS)],
            "add": [tagrec(db, "add", *loaded.post(number), *tags) for number in range(_REPEATS)],
        }
        series |= {f"show {kind}": [tagrec(db, "show", kind, name)] * _REPEATS for kind, name in shown.items()}
        runs = medians(*series.values())
    for name, measured in zip(series, runs, strict=True):
        print_row(f"`{name}`", measured, f"{measured.seconds / runs[0].seconds:.2f}x a lookup")
    print_row("`report`", run(tagrec(loaded.db, "report")))


def accuracy(loaded: LoadedSet, result: str) -> str:
    scored = run([TAGREC, "score", loaded.files / "truth", loaded.scratch / result, "--format", "json"])
    return f"`f1_at_5` {json.loads(scored.output)['f1_at_5']:.3f}"


def file_size(db: Path) -> str:
    return f"a file of {db.stat().st_size / 1e6:,.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    names = list(Benchmark(argparse.Namespace(), Path()).parts())
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(names)}; by default all")
    parser.add_argument("--data", type=Path, help="the folder that holds the real sets bookmarks and lastfm")
    parser.add_argument("--scale", type=float, default=1, help="multiplies every generated size")
    parser.add_argument("--photos-scale", type=float, default=1, help="multiplies the 2008 paper's size")
    parser.add_argument("--no-peer", dest="peer", action="store_false", help="leave out omikuji")
    parser.add_argument("--scratch", type=Path, help="where to put the files, which are removed afterwards")
    settings = parser.parse_args()
    if unknown := set(settings.parts) - set(names):
        parser.error(f"no such part: {min(unknown)}")
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 1e9
    print("# Speed" + (f", with every generated size times {settings.scale:g}" if settings.scale != 1 else "") + "\n")
    print(f"{os.cpu_count()} cores, {memory:.0f} GB, {platform.machine()}, Python {platform.python_version()}.")
    # An installed package is compiled, and so are the imports that it is compared with.
    compileall.compile_dir(Path(tagrec_db.__file__).parent, quiet=1)
    failed = False
    with TemporaryDirectory(prefix="tagrec-speed-", dir=settings.scratch) as scratch:
        parts = Benchmark(settings, Path(scratch).resolve()).parts()
        for title, measure in [section for name in settings.parts or names for section in parts[name]]:
            print_header(title)
            try:
                measure()
            except RunError as error:
                print_row("FAILED", None, str(error))
                failed = True
    sys.exit(failed)


if __name__ == "__main__":
    main()
