import csv
import json

import pytest
from building_blocks import collection_of, post

from tagrec_db.evaluation.pooling import score_pool


def always(*tags):
    return lambda training, queries: [list(tags)] * len(queries)


@pytest.fixture(scope="module")
def pooled(tmp_path_factory):
    """Two posts, of classes I and II, for which two methods share one tag."""
    folder = tmp_path_factory.mktemp("pool")
    collection = collection_of(folder / "pool.duckdb", [post("u", tags, "=1+1 é") for tags in ("x", "x", "x y")])
    methods = {"first": always("bad", "Good-1", "=good"), "second": always("good1", "poor")}
    return collection.pool(folder / "sheet.csv", methods, split="date", share=0.7, hide=0)


def read(sheet):
    with sheet.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def judged(pooled):
    return [row | {"good": "Yes" if "good" in row["tag"].lower() else "no"} for row in read(pooled.sheet)]


def save(path, rows, encoding="utf-8", above="", **dialect):
    with path.open("w", encoding=encoding, newline="") as stream:
        stream.write(above)
        writer = csv.DictWriter(stream, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return path


def test_the_sheet_is_merged_blind_and_inert(pooled):
    rows = read(pooled.sheet)
    assert sorted(row["tag"] for row in rows) == sorted(["bad", "good1", "'=good", "poor"] * 2)
    assert {(row["title"], row["given_tags"]) for row in rows} == {("'=1+1 é", "x"), ("'=1+1 é", "x, y")}
    assert not any(name in pooled.sheet.read_text(encoding="utf-8") for name in pooled.methods)


@pytest.mark.parametrize(
    "how",
    [
        {},
        {"delimiter": ";", "encoding": "cp1252"},
        {"delimiter": "\t", "above": "Round 1\n\n"},
        {"quoting": csv.QUOTE_ALL},
    ],
)
def test_scores_from_a_sheet_however_it_was_sorted_and_saved(pooled, tmp_path, how):
    rows = sorted(judged(pooled), key=lambda row: row["tag"])
    scored = score_pool(save(tmp_path / "judged.csv", rows, **how), pooled.key)
    assert [tuple(row.values()) for row in scored.rows] == [
        (method, group, posts, *measures)
        for method, measures in {"first": (1 / 2, 0, 1, 2 / 5), "second": (1, 1, 1, 1 / 5)}.items()
        for group, posts in (("all", 2), ("I", 1), ("II", 1))
    ]


def test_a_partly_judged_post_is_left_out(tagrec, pooled, tmp_path):
    rows = judged(pooled)
    rows[0]["good"] = ""
    outcome = tagrec("pool", "score", save(tmp_path / "judged.csv", rows), "--key", pooled.key, "--format", "json")
    assert {(row["class"], row["posts"]) for row in outcome.json} == {("all", 1), ("II", 1)}
    assert "left out" in outcome.err


def test_sheets_that_cannot_be_scored(tagrec, pooled, tmp_path):
    def refusal(rows, key=pooled.key):
        return tagrec("pool", "score", save(tmp_path / "judged.csv", rows), "--key", key).error

    first, *rest = rows = judged(pooled)
    assert "wholly judged" in refusal(read(pooled.sheet))
    assert "line 2: cannot read the judgement 'maybe'" in refusal([first | {"good": "maybe"}, *rest])
    assert "both good and not good" in refusal([first | {"good": "y"}, first | {"good": "n"}])
    assert "its key lacks" in refusal([first | {"item": "t0"}])
    assert "no header" in refusal([{"a": 1}])
    assert "no key" in refusal(rows, tmp_path / "absent")
    assert "not the key" in refusal(rows, pooled.sheet)


def test_the_command_shuffles_by_seed_and_overwrites_nothing(tagrec, topical, tmp_path):
    sheets = [tmp_path / name for name in ("a.csv", "b.csv")]
    for sheet in sheets:
        assert tagrec("pool", "write", sheet, "--method", "hybrid,popular", "--posts", 6).status == 0
    assert sheets[0].read_bytes() == sheets[1].read_bytes()
    posts = json.loads((tmp_path / "a.key.json").read_text())["posts"]
    ranked = [item for one in posts for item in one["lists"]["hybrid"]]
    shown = [row["item"] for row in read(sheets[0]) if row["item"] in ranked]
    assert len(posts) == 6 and shown != ranked and sorted(shown) == sorted(ranked)
    assert "exists" in tagrec("pool", "write", sheets[0]).error
