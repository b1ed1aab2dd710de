"""Tables, views and macros that a user made in the database survive every command."""

import io
import re

import duckdb

from tagrec_db.commands.main import COMMANDS
from tagrec_db.shipped_files import SAMPLE_FOLDER, SQL_FOLDER

OWN_OBJECTS = """
    create view my_posts as select content_id, title from posts;
    create view my_tags as select tag, posts from tag_frequency;
    create macro shout(text) as upper(text);
    create schema mine;
    create table mine.tas as select 'mine' as note;
"""
RUNS = [
    ["load", SAMPLE_FOLDER, "links.html"],
    ["recommend", "--title", "Python", "--method", "hybrid-em"],
    ["add", "--title", "Sourdough", "--tag", "baking", "--user", "newcomer"],
    ["merge", "baking", "bread"],
    ["never-suggest", "add", "toread"],
    ["propose"],
    ["review"],
    ["review", "--accept-above", 0.1],
    ["search", "bread"],
    ["export", "all.jsonl"],
    ["predict", SAMPLE_FOLDER, "--output", "result"],
    ["score", SAMPLE_FOLDER / "demo-sample" / "tas", "result"],
    ["evaluate", "--method", "popular"],
    ["pool", "write", "sheet.csv", "--method", "popular", "--posts", 3],
    ["tune", "--method", "popular-mix", "--save"],
    ["methods"],
    ["report"],
    ["show", "tag", "bread"],
    ["schema"],
    ["sql", "--write", "delete from tas where tag = 'baking'"],
    ["demo"],
    ["refit"],
    ["remove", "--url", "https://a.org"],
    ["remove", "--user", "newcomer"],
]


def names_of_work_tables():
    """The likeliest to be hit: a statement meant for a temporary table finds the user's if that one is missing."""
    sql = " ".join(path.read_text(encoding="utf-8") for path in SQL_FOLDER.rglob("*.sql"))
    ours = {path.stem for folder in ("tables", "derived", "views") for path in (SQL_FOLDER / folder).glob("*.sql")}
    return sorted({"terms", "names", *re.findall(r"\btemp (?:table|view) (?:if not exists )?(\w+)", sql)} - ours)


def test_every_command_is_run():
    assert {run[0] for run in RUNS} == {name for names in COMMANDS.values() for name in names}


def test_they_survive_every_command(tagrec, db, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO("1\nu\ns\nq\n"))
    (tmp_path / "links.html").write_text('<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DT><A HREF="https://a.org">Python</A>')
    tables = names_of_work_tables()
    tagrec("add", "--title", "First", "--tag", "first")
    with duckdb.connect(db) as client:
        client.execute(OWN_OBJECTS + "".join(f"create table {name} as from mine.tas;" for name in tables))

    for run in RUNS:
        outcome = tagrec(*run)
        assert outcome.status == 0, (run, outcome.err)

    with duckdb.connect(db, read_only=True) as client:
        for name in [*tables, "mine.tas"]:
            assert client.execute(f"select shout(note) from {name}").fetchall() == [("MINE",)]
        assert client.execute("select title from my_posts where title = 'First'").fetchall() == [("First",)]
        assert client.execute("select tag from my_tags where tag = 'first'").fetchall() == [("first",)]
