"""A database of each format so far must open and work. make_kept_database.py says what they hold."""

import lzma
from pathlib import Path

import pytest

import tagrec_db
from tagrec_db.storage.schema import FORMAT_VERSION


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def kept(request, db):
    db.write_bytes(lzma.decompress(Path(__file__).with_name(f"format_{request.param}.duckdb.xz").read_bytes()))
    with tagrec_db.open(db) as collection:
        yield collection


def check_user_data(kept):
    assert kept.sql("select count(*) as n from posts where user_name <> 'new'") == [{"n": 198 + 71 + 1}]
    assert kept.sql("select title, tags from posts where private") == [{"title": "A secret plan", "tags": ["secret"]}]
    assert kept.merges() == {"dataviz": "visualization"}
    assert "toread" in kept.never_suggested()
    assert kept.proposals()
    assert kept.sql("select line from rejected_rows") == [{"line": 707 + 1}]
    assert kept.sql("from stop_words where word = 'example'")
    assert len(kept.recommend(tags=["python"], method="vote", limit=10)) == 3, "the saved m is 3"
    assert kept.sql("from my_notes") == [{"tag": "python", "note": "Keep this"}]
    assert {"title": "The Python Tutorial"} in kept.sql("from my_unread")


def test_recommends_and_reports_as_it_is(kept, tagrec):
    check_user_data(kept)
    for method in ("learned", "hybrid", "hybrid-em"):
        assert "bread" in [one.tag for one in kept.recommend(title="Sourdough bread", user="user6", method=method)]
    assert tagrec("report").status == 0


def test_keeps_its_user_data_through_an_add_and_a_refit(kept):
    kept.add(user="new", title="Origami", tags=["origami"])
    assert kept.recommend(title="Origami", user="new")[0].tag == "origami"
    kept.refit()
    check_user_data(kept)
