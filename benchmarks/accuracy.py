"""Loads, predicts and scores the benchmark sets: `python -m benchmarks.accuracy [--check] [--write]`."""

import argparse
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import tagrec_db
from tagrec_db.evaluation.result_files import score
from tagrec_db.methods.registry import PAPER_VARIANTS
from tagrec_db.queries import Limit

ROOT = Path(__file__).parents[1]
DATA = ROOT.parent / "shared" / "benchmarks"
PAGE = ROOT / "docs" / "accuracy.md"
SETS = ["bookmarks", "questions", "publications", "bibsonomy-core", "lastfm", "mulan-bibtex", "photos"]
SETS_WITH_TEXT = ["bookmarks", "questions", "publications", "lastfm", "mulan-bibtex"]


@dataclass(frozen=True)
class Figure:
    """One number to measure. A measure such as `user/new` is f1_at_5 over that group of the test posts."""

    set_name: str
    method: str
    measure: str = "f1_at_5"
    limit: Limit = 5


# A table has a cell for each row and column: a figure to measure, a figure from elsewhere, or nothing.
Table = dict[str, dict[str, Figure | float | None]]


def measured(method: str, measure: str = "f1_at_5", limit: Limit = 5, sets: Sequence[str] = SETS) -> dict:
    return {name: Figure(name, method, measure, limit) for name in sets}


def given(*values: float | None) -> dict:
    return dict(zip(SETS, values, strict=True))


F1_FLOORS = given(0.378, 0.415, 0.322, 0.415, 0.293, 0.420, 0.198)
AUTO_FLOORS = given(0.475, 0.545, 0.362, 0.505, 0.343, 0.565, 0.236)
TAGREC_BLL = given(None, None, None, 0.366, 0.260, None, None)
TAGREC_FOLKRANK = given(None, None, None, 0.345, 0.247, None, None)

# The range that each checked figure must lie in.
BOUNDS: dict[Figure, tuple[float, float]] = {
    **{Figure(name, "learned"): (floor, 1) for name, floor in F1_FLOORS.items()},
    **{Figure(name, "learned", "challenge_f1", "auto"): (floor, 1) for name, floor in AUTO_FLOORS.items()},
    Figure("bookmarks", "hybrid"): (0.26, 1),
    Figure("questions", "hybrid"): (0.36, 1),
    Figure("publications", "hybrid"): (0.21, 1),
    Figure("photos", "sum"): (0.171, 0.191),
    Figure("photos", "vote"): (0.159, 0.179),
    Figure("photos", "vote+"): (0.150, 0.170),
    **{
        Figure(name, method): (round(theirs - 0.015, 3), 1)
        for method, figures in {"bll": TAGREC_BLL, "folkrank": TAGREC_FOLKRANK}.items()
        for name, theirs in figures.items()
        if theirs
    },
}

TABLES: dict[str, Table] = {
    "five-tags": {
        "`learned`": measured("learned"),
        "floor": F1_FLOORS,
        "target": given(0.405, 0.440, 0.360, 0.445, 0.318, 0.450, 0.214),
        "omikuji": given(0.301, 0.400, 0.229, 0.393, 0.264, 0.401, None),
        "fastText": given(0.200, 0.309, 0.159, 0.306, 0.223, 0.294, None),
        "TagRec, best method": given(0.110, 0.246, 0.205, 0.366, 0.260, None, None),
    },
    "own-length": {
        "`learned`": measured("learned", "challenge_f1", "auto"),
        "floor": AUTO_FLOORS,
        "target": given(0.510, 0.580, 0.405, 0.545, 0.378, 0.615, 0.260),
    },
    "calibration": {"calibration error": measured("learned", "calibration_error")},
    "baselines": {
        **{f"`{name}`": measured(name) for name in ("popular", "popular-user", "popular-resource", "popular-mix")},
        "`bll`": measured("bll"),
        "TagRec's BLLac+MPr": TAGREC_BLL,
        "`folkrank`": measured("folkrank"),
        "TagRec's FolkRank": TAGREC_FOLKRANK,
    },
    "ranking-at-5": {f"`{name}`": measured(name, sets=SETS_WITH_TEXT) for name in PAPER_VARIANTS},
    "ranking-at-1": {f"`{name}`": measured(name, "f1_at_1", sets=SETS_WITH_TEXT) for name in ("hybrid", "hybrid-em")},
    "ranking-by-user": {
        f"`{name}`, {group} users": measured(name, f"user/{group}", sets=["questions", "publications"])
        for group in ("known", "new")
        for name in ("translation", "translation-em")
    },
    "cooccurrence": {
        f"`{method}`": {name: Figure("photos", method, name) for name in ("f1_at_5", "p_at_1", "mrr", "success_at_5")}
        for variant in ("", ":measure=jaccard")
        for method in (name + variant for name in ("vote", "sum", "vote+", "sum+"))
    },
}


def measure_all(figures: Iterable[Figure], data: Path) -> dict[Figure, float | None]:
    """Load each set once, and predict once for each method and list length."""
    values = {}
    in_order = sorted(set(figures), key=lambda one: (SETS.index(one.set_name), one.method, str(one.limit)))
    for set_name, of_set in groupby(in_order, lambda figure: figure.set_name):
        with TemporaryDirectory() as scratch, tagrec_db.open(Path(scratch) / "set.duckdb") as collection:
            collection.load(data / set_name / "train")
            for (method, limit), group in groupby(of_set, lambda figure: (figure.method, figure.limit)):
                print(f"{set_name}: {method}, limit {limit}", file=sys.stderr)
                wanted = list(group)
                found = run(collection, data / set_name, method, limit, {figure.measure for figure in wanted})
                values |= {figure: found.get(figure.measure) for figure in wanted}
    return values


def run(collection: tagrec_db.Collection, files: Path, method: str, limit: Limit, wanted: set[str]) -> dict:
    name, *settings = method.split(":")
    result = collection.path.with_name("result")
    parameters = dict(setting.split("=") for setting in settings)
    collection.predict(files / "test", result, method=name, parameters=parameters, limit=limit)
    found: dict[str, float | None] = {**score(files / "truth", result).measures}
    # A result file has neither scores nor users, so calibration and breakdowns take an evaluation.
    if wanted - found.keys():
        evaluated = collection.evaluate(method, test=files / "test", truth=files / "truth", limit=limit)[method]
        found["calibration_error"] = evaluated.calibration_error
        found |= {f"user/{group}": measures["f1_at_5"] for group, measures in evaluated.breakdowns["user"].items()}
    return found


def markdown(table: Table, values: Mapping[Figure, float | None], earlier: str = "") -> str:
    """A figure that was not measured now keeps its cell from the earlier table."""
    old = [[cell.strip() for cell in line.split("|")[1:-1]] for line in earlier.strip().splitlines()]
    kept = {(row[0], column): cell for row in old[2:] for column, cell in zip(old[0], row, strict=True)}

    def text(row: str, column: str) -> str:
        cell = table[row][column]
        if isinstance(cell, Figure) and cell not in values:
            return kept.get((row, column), "")
        value = values[cell] if isinstance(cell, Figure) else cell
        return "–" if value is None else f"{value:.3f}".removeprefix("0")

    columns = list(next(iter(table.values())))
    lines = [["", *columns], ["---", *["---:"] * len(columns)]]
    lines += [[row, *(text(row, column) for column in columns)] for row in table]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def rewritten(page: str, values: Mapping[Figure, float | None]) -> str:
    """The page, with each table between `<!-- table NAME -->` and `<!-- end -->` brought up to date."""
    return re.sub(
        r"(<!-- table (\S+) -->\n)(.*?)(<!-- end -->)",
        lambda found: f"{found[1]}\n{markdown(TABLES[found[2]], values, found[3])}\n{found[4]}",
        page,
        flags=re.DOTALL,
    )


def check(values: Mapping[Figure, float | None]) -> bool:
    """Print each bounded figure beside its bounds, and answer whether all lie within them."""
    passed = True
    for figure, (least, most) in BOUNDS.items():
        if figure in values:
            value = values[figure] or 0.0
            within = least <= value <= most
            bounds = f"at least {least}" if most == 1 else f"from {least} to {most}"
            name = f"{figure.set_name:15} {figure.method:9} {figure.measure:13}"
            print(f"{'ok  ' if within else 'FAIL'} {name} {value:.4f}  {bounds}")
            passed &= within
    return passed


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA, help="the sets' folder")
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS, metavar="SET", help="only these sets")
    parser.add_argument("--methods", nargs="+", metavar="METHOD", help="only these methods")
    parser.add_argument("--check", action="store_true", help="measure only what has a floor, and fail below any")
    parser.add_argument("--write", action="store_true", help="put the figures into docs/accuracy.md")
    asked = parser.parse_args(arguments)

    cells = [cell for table in TABLES.values() for row in table.values() for cell in row.values()]
    figures = [cell for cell in (BOUNDS if asked.check else cells) if isinstance(cell, Figure)]
    figures = [figure for figure in figures if figure.set_name in asked.sets]
    if asked.methods:
        figures = [figure for figure in figures if figure.method.partition(":")[0] in asked.methods]
    if not figures:
        parser.error("nothing is measured for these sets and methods")
    if missing := [name for name in asked.sets if not (asked.data / name / "train").is_dir()]:
        parser.error(f"{asked.data} lacks {', '.join(missing)}: name the sets' folder with --data")

    values = measure_all(figures, asked.data)
    if not asked.check:
        for name, table in TABLES.items():
            if any(cell in values for row in table.values() for cell in row.values()):
                print(f"### {name}\n\n{markdown(table, values)}")
    if asked.write:
        PAGE.write_text(rewritten(PAGE.read_text(encoding="utf-8"), values), encoding="utf-8")
    return 0 if check(values) or not asked.check else 1


if __name__ == "__main__":
    sys.exit(main())
