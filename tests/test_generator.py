import duckdb
import numpy as np
import pytest

import tagrec_db
from benchmarks import generate
from benchmarks.folksonomy import spell
from tagrec_db.evaluation.result_files import score


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_the_files_depend_on_the_seed_alone(tmp_path, monkeypatch):
    generate.write_challenge(tmp_path / "one", 0.002, seed=1)
    generate.write_challenge(tmp_path / "other", 0.002, seed=2)
    monkeypatch.setattr(generate, "_POSTS_AT_ONCE", 100)
    generate.write_challenge(tmp_path / "in_parts", 0.002, seed=1)
    assert contents(tmp_path / "one") == contents(tmp_path / "in_parts") != contents(tmp_path / "other")


def test_a_hundredth_of_the_challenge_has_its_size_and_text_that_predicts_tags(tmp_path, db):
    generate.write_challenge(tmp_path, 0.01)
    collection = tagrec_db.open(db)
    summary = collection.load(tmp_path / "train")
    assert (summary.posts, summary.users, summary.rejected) == (4_200, 36, 0)
    assert summary.assignments == pytest.approx(14_000, rel=0.02)
    [tags] = collection.sql("select count(*) as n, max(posts) / median(posts) as skew from tag_frequency")
    assert tags["n"] == 900
    assert tags["skew"] > 50
    scores = {}
    for method in ("document", "popular"):
        collection.predict(tmp_path / "test", tmp_path / method, method=method)
        scores[method] = score(tmp_path / "truth", tmp_path / method).measures
    assert scores["document"]["posts"] == 430
    assert scores["document"]["p_at_1"] > 2 * scores["popular"]["p_at_1"]


def test_photos_have_the_papers_proportions(tmp_path):
    generate.write_photos(tmp_path, 0.0001)
    sizes = "select count(*), sum(len(tags)), len(list_distinct(flatten(list(tags)))) from read_parquet($files)"
    found = duckdb.connect().execute(sizes, {"files": f"{tmp_path}/*.parquet"}).fetchone()
    assert found == (5_200, pytest.approx(18_800, rel=0.02), 370)


def test_words_are_distinct():
    ids = np.concatenate([np.arange(60_000), np.arange(2_500_000, 2_600_000)])
    assert len(set(spell(ids).tolist())) == len(ids)
