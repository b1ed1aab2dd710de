import pytest
from building_blocks import rows
from loading.read_files import write

import tagrec_db

DAY = "2009-01-31 14:30:00"


def html(*bookmarks):
    return "".join(f'<DT><A HREF="{url}" TAGS="{tags}">{title}</A>\n' for url, title, tags in bookmarks)


def dump(url):
    return {"tas": f"7\tx\t1\t1\t{DAY}\n7\ty\t1\t1\t{DAY}\nbroken\n", "bookmark": f"1\t\\N\t{url}\tA\t\t{DAY}\n"}


@pytest.fixture
def load(db, tmp_path):
    def run(name, content, **options):
        write(tmp_path / name, content) if isinstance(content, dict) else write(tmp_path, {name: content})
        summary = tagrec_db.open(db).load(tmp_path / name, **options)
        return summary.new, summary.updated, summary.unchanged

    return run


def test_the_same_data_twice_changes_nothing_and_other_ids_never_collide(load, db):
    assert load("one", dump("http://a.org")) == (1, 0, 0)
    before = db.read_bytes()
    assert load("copy", dump("http://a.org")) == (0, 0, 1)
    assert db.read_bytes() == before
    assert load("two", dump("http://b.org")) == (1, 0, 0)
    collection = tagrec_db.open(db)
    assert rows(collection, "select content_id, original_id from post_records") == [(1, "1"), (1_000_000_001, "1")]
    assert rows(collection, "select file, line, record from rejected_rows") == [("tas", 3, "broken")]


def test_a_newer_export_updates_deletes_nothing_and_keeps_accepted_tags(load, db):
    load("old.html", html(("http://a.org", "A", "a,b"), ("http://b.org", "B", "b"), ("http://c.org/", "C", "c")))
    collection = tagrec_db.open(db)
    with collection.database.writing() as session:
        session.connection.execute("insert into tas values ('me', 'kept', 1000000001, 1, null, false, true)")
    newer = html(("http://a.org", "A2", "a,Kept,z"), ("https://www.c.org?utm_source=x", "C", ""), ("d.org", "D", "d"))
    assert load("new.html", newer) == (1, 2, 0)
    assert rows(collection, "select title, tags from posts order by content_id") == [
        ("A2", ["a", "kept", "z"]),
        ("B", ["b"]),
        ("C", ["c"]),
        ("D", ["d"]),
    ]
    assert load("new.html", newer) == (0, 0, 3)
    assert load("new.html", newer, user="ann") == (3, 0, 0)


def test_entries_match_through_a_new_key_or_a_corrected_title_but_not_by_key_alone(load, db):
    entry = "@misc{{{}, title = {{{}}}, author = {{Ng}}, keywords = {{x}}}}\n".format
    load("old.bib", entry("a", "Graphs") + entry("b", "Deep lerning") + entry("c", "Trees") + entry("d", "Twice") * 2)
    newer = entry("a2", "Graphs") + entry("b", "Deep learning") + entry("c", "Compilers") + entry("d", "Twice") * 2
    assert load("new.bib", newer) == (1, 2, 2)
    assert rows(tagrec_db.open(db), "select list(bibtexKey || ' ' || title order by content_id) from bibtex") == [
        (["a2 Graphs", "b Deep learning", "c Trees", "d Twice", "d Twice", "c Compilers"],)
    ]


def test_a_format_that_cannot_say_private_leaves_it(load, db):
    load("pins.json", '[{"href": "a.org", "description": "A", "extended": "Note", "shared": "no", "tags": "a .dot"}]')
    assert load("links.csv", "url,tags\na.org,b\n") == (0, 1, 0)
    assert rows(tagrec_db.open(db), "select title, text, private, tags from posts") == [
        ("A", "Note", True, [".dot", "b"])
    ]


def test_a_failed_load_leaves_things_as_they_were(tagrec, db, tmp_path):
    write(
        tmp_path, {"good.csv": "url,tags\na.org,x\n", "more.csv": "url,tags\nb.org,y\n", "bad.csv": "url,tags\n1,2,3\n"}
    )
    assert "bad.csv was refused" in tagrec("load", tmp_path / "good.csv", tmp_path / "bad.csv").error
    assert "nowhere does not exist" in tagrec("load", tmp_path / "nowhere").error
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bad.csv", "good.csv", "more.csv"]
    tagrec("load", tmp_path / "good.csv")
    before = db.read_bytes()
    assert "bad.csv was refused" in tagrec("load", tmp_path / "more.csv", tmp_path / "bad.csv").error
    assert db.read_bytes() == before


def test_the_command_says_what_it_read_and_is_ready_to_recommend(tagrec, tmp_path):
    write(tmp_path, {"a.csv": "url,Topics\na.org,x\na.org,y\nb.org,\n\x1b[31m,2,3\n"})
    outcome = tagrec("load", tmp_path / "a.csv", "--column", "tags=Topics")
    assert "Posts: 2 (2 new, 0 updated, 0 unchanged). Untagged: 1. Tag assignments: 2. Users: 1." in outcome.out
    assert "a.csv, line 5: it has 3 fields, not 2." in outcome.err
    summary = tagrec("load", tmp_path / "a.csv", "--column", "tags=Topics", "--format", "json").json
    assert [summary[count] for count in ("read", "loaded", "merged", "rejected", "unchanged")] == [4, 2, 1, 1, 2]
    assert {row["tag"] for row in tagrec("recommend", "--url", "a.org", "--format", "json").json} >= {"x", "y"}
