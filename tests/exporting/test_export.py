import csv
import json

import pytest
from building_blocks import rows
from loading.read_files import read_paths, write

import tagrec_db

NASTY = '=1+1 </A><script>"x"</script> }{ \\input{a} 50% & ~^_$#\t\r\n@misc{b,'
BIBTEX = (
    '@string{j = "Journal"}\n@article{M:1, Author = {M{\\"u}ller}, title = {{BibTeX} at 50%}, journal = j # " A",\n'
    " month = jan, year = 2001, x-own = {kept {as} is}, groups = {old}, keywords = {two words, b}}"
)
FILES = {
    "pins.json": json.dumps(
        [
            {"href": "http://a.org/?a&b", "description": NASTY, "extended": "n\0te\nmore", "tags": "a,b .dot old New"},
            {"href": "http://secret.org", "description": "S", "shared": "no", "time": "2020-01-02T03:04:05Z", "x": [1]},
        ]
    ),
    "papers.bib": BIBTEX,
    "papers.jsonl": json.dumps({"title": NASTY, "author": "Ng", "tags": ["x, y", "@z"], "private": False}),
    "dump/tas": "7\tx\t1\t1\t1815-12-10 00:00:00\n7\ty\t2\t2\t\\N\n7\tz\t2\t2\t2009-01-31 14:30:00\n",
    "dump/bookmark": "1\tphoto\t\t\t\\N\t1815-12-10 00:00:00\n",
}
RAW = ["post_records", "bookmark", "bibtex"]


@pytest.fixture(scope="module")
def collection(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    collection = tagrec_db.open(folder / "all.duckdb")
    collection.load(write(folder / "files", FILES))
    with collection.database.writing() as session:
        session.connection.execute("insert into tag_merges values ('old', 'new'); update tas set accepted = tag = 'b'")
    return collection


def test_json_lines_round_trips_everything(collection, tmp_path, db):
    assert collection.export(tmp_path / "a.jsonl").dropped == []
    copy = tagrec_db.open(db)
    copy.load(tmp_path / "a.jsonl")
    for table in RAW:
        assert rows(copy, f"from {table} order by all") == rows(collection, f"from {table} order by all")
    merged = "select * replace (if(tag = 'old', 'new', tag) as tag) from tas where tag <> 'New' order by all"
    assert rows(copy, "from tas order by all") == rows(collection, merged)
    copy.export(tmp_path / "b.jsonl")
    assert (tmp_path / "b.jsonl").read_bytes() == (tmp_path / "a.jsonl").read_bytes()
    assert copy.load(tmp_path / "b.jsonl").unchanged == 6


def test_html_marks_private_posts_and_keeps_text_inert(collection, tmp_path):
    summary = collection.export(tmp_path / "a.html")
    assert (summary.posts, summary.left_out) == (2, 4)
    assert "Private tags left out: 1" in summary.dropped[1]
    assert "<script>" not in (tmp_path / "a.html").read_text()
    back = read_paths(tmp_path / "a.html")
    assert (back["url"], back["private"]) == (["http://a.org/?a&b", "http://secret.org"], [False, True])
    assert (back["title"][0], back["tags"][0]) == (NASTY.replace("\r", ""), ["a,b", "new"])


def test_a_bibtex_entry_keeps_its_key_and_every_field(collection, tmp_path):
    collection.export(tmp_path / "a.bib", user="me")
    text = (tmp_path / "a.bib").read_text()
    assert (
        '@article{M:1,\n  Author = {M{\\"u}ller},\n  title = {{BibTeX} at 50%},\n  journal = {Journal A},\n'
        "  month = jan,\n  year = 2001,\n  x-own = {kept {as} is},\n  groups = {old},\n"
        "  keywords = {new, two words, b},\n}"
    ) in text
    assert "\\input" not in text
    back = read_paths(tmp_path / "a.bib")
    assert (back["title"][1], back["tags"]) == (" ".join(NASTY.split()), [["new", "two words", "b"], ["x, y", "@z"]])


def test_csv_is_inert_in_a_spreadsheet_and_loads_back(collection, tmp_path):
    collection.export(tmp_path / "a.csv", include_private=True)
    with (tmp_path / "a.csv").open(newline="") as stream:
        assert not any(cell.startswith(tuple("=+-@")) for row in csv.reader(stream) for cell in row)
    back = {post["content_id"]: post for post in read_paths(tmp_path / "a.csv").posts}
    for content_id, url, private in rows(collection, "select content_id, nullif(url, ''), private from posts"):
        assert (back[content_id]["url"], back[content_id]["private"]) == (url, private)
    [first] = [post for post in back.values() if post["url"] == "http://a.org/?a&b"]
    assert (first["title"], first["tags"]) == (NASTY.replace("\r", ""), ["a,b", ".dot", "new"])


@pytest.mark.parametrize("name", ["folder", "a.tgz", "a.zip"])
def test_a_dump_leaves_out_what_is_private(collection, tmp_path, name):
    summary = collection.export(tmp_path / name)
    assert (summary.posts, summary.left_out) == (5, 1)
    back = read_paths(tmp_path / name)
    expected = "select content_id, title, text from posts where not private order by all"
    assert sorted(zip(back["content_id"], back["title"], back["text"], strict=True)) == rows(collection, expected)
    assert ".dot" not in [row[1] for row in back.tas]
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize("name", ["a.html", "a.bib", "a.csv", "a.jsonl", "dump"])
def test_loading_an_export_into_its_own_collection_duplicates_and_loses_nothing(collection, tmp_path, db, name):
    collection.export(tmp_path / name, user=None if name in ("a.csv", "a.jsonl", "dump") else "me")
    db.write_bytes(collection.path.read_bytes())
    copy = tagrec_db.open(db)
    assert copy.load(tmp_path / name).new == 0
    for kept in (
        "select private from post_records order by content_id",
        "select tag from tas where private or accepted order by 1",
    ):
        assert rows(copy, kept) == rows(collection, kept)


def test_nothing_is_overwritten_unasked(collection, tagrec, tmp_path):
    def export(*arguments):
        return tagrec("export", *arguments, "--db", collection.path)

    write(tmp_path, {"a.txt": "mine", "dump/tas": "mine"})
    assert "does not say which format" in export(tmp_path / "a.txt").error
    assert "--overwrite" in export(tmp_path / "a.txt", "--as", "csv").error
    assert "--overwrite" in export(tmp_path / "dump").error
    assert "the database itself" in export(collection.path, "--as", "csv", "--overwrite").error
    assert "No post belongs" in export(tmp_path / "b.csv", "--user", "nobody").error
    assert (tmp_path / "a.txt").read_text() == (tmp_path / "dump/tas").read_text() == "mine"
    assert export(tmp_path / "a.txt", "--as", "csv", "--overwrite", "--format", "json").json["posts"] == 6
