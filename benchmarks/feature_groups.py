"""What each group of the ranker's evidence adds, on cuts of `train/` alone: `python -m benchmarks.feature_groups`."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import tagrec_db
from benchmarks.accuracy import DATA, SETS
from tagrec_db.methods.learned import features

GROUPS = ["text", "contexts", "own contexts", "variants", "neighbours", "user", "corpus"]
# The other sets are cut by date.
CUTS = {
    "bibsonomy-core": {"split": "latest"},
    "lastfm": {"split": "latest"},
    "mulan-bibtex": {"split": "random"},
    "photos": {"split": "random", "hide": 0.5},
}


@contextmanager
def without(group: str) -> Iterator[None]:
    """The group neither proposes candidates nor describes them."""
    collect_votes, describe = features.collect_votes, features.Sheet

    def muted(*arguments):
        return [replace(one, pull=one.pull * (one.group != group)) for one in collect_votes(*arguments)]

    def blanked(*arguments):
        sheet = describe(*arguments)
        sheet.values[[name.startswith(f"{group}:") for name in sheet.names]] = 0
        return sheet

    with patch.object(features, "collect_votes", muted), patch.object(features, "Sheet", blanked):
        yield


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA, help="the sets' folder")
    data = parser.parse_args().data
    rows: dict[str, list[str]] = {name: [] for name in ["everything", *GROUPS]}
    for name in SETS:
        with TemporaryDirectory() as scratch, tagrec_db.open(Path(scratch) / "set.duckdb") as collection:
            collection.load(data / name / "train")
            scores = {}
            for group in rows:
                with without(group):
                    scores[group] = collection.evaluate("learned", **CUTS.get(name, {}))["learned"].measures["f1_at_5"]
        rows["everything"].append(f"{scores['everything']:.3f}".removeprefix("0"))
        for group in GROUPS:
            rows[group].append(f"{100 * (scores['everything'] - scores[group]):+.1f}")
    for label, cells in {"": SETS, "---": ["---:"] * len(SETS), **rows}.items():
        print(f"| {' | '.join([label, *cells])} |")


if __name__ == "__main__":
    main()
