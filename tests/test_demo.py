import shlex

import pytest
from building_blocks import collection_of, post, rows

import tagrec_db
from tagrec_db.sample import SAMPLE


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_sample_loads_whole(db):
    summary = tagrec_db.open(db).load(SAMPLE)
    lines = {name: len((SAMPLE / name).read_bytes().splitlines()) for name in ("tas", "bookmark", "bibtex")}
    assert (summary.posts, summary.assignments) == (lines["bookmark"] + lines["bibtex"], lines["tas"])
    assert not summary.rejected


def test_every_command_that_the_demo_shows_works(tagrec, db, monkeypatch):
    outcome = tagrec("demo")
    assert (outcome.status, outcome.err) == (0, "")
    assert not db.exists(), "TAGREC_DB names the user's own database"
    monkeypatch.setenv("TAGREC_DB", "tagrec-demo.duckdb")
    shown = [shlex.split(line)[1:] for line in outcome.out.splitlines() if line.startswith("  tagrec ")]
    assert len(shown) > 8
    for arguments in shown[: shown.index(["load", "FILE"])]:
        assert tagrec(*arguments).status == 0, arguments


def test_suggests_with_reasons_and_can_be_run_again(tagrec, db):
    first = tagrec("demo", "--db", db, "--format", "json").json
    tags = {row["tag"] for row in first["suggestions"] if row["reasons"] or row["parts"]}
    assert {"sql", "folksonomy", "bread"} <= tags
    written = db.read_bytes()
    assert tagrec("demo", "--db", db, "--format", "json").json["suggestions"] == first["suggestions"]
    assert db.read_bytes() == written


def test_does_not_mix_the_sample_into_a_collection(tagrec, db):
    collection = collection_of(db, [post("me", "mine")])
    assert "holds other posts" in tagrec("demo", "--db", db).error
    assert rows(collection, "select count(*) from posts") == [(1,)]
