import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from building_blocks import collection_of, post


@pytest.fixture
def show(tagrec, small):
    return lambda *arguments: tagrec("show", *arguments, "--db", small.path)


def by_name(rows):
    return {row["name"]: (row["posts"], row["share"]) for row in rows}


def test_a_tag_in_any_spelling(show):
    tag = show("tag", "PYTHON", "--format", "json").json
    assert (tag["name"], tag["summary"]["posts"], tag["summary"]["users"]) == ("python", 5, 2)
    assert tag["tags"][:2] == [
        {"tag": "web", "posts": 3, "jaccard": 3 / (5 + 5 - 3), "probability": 3 / 5},
        {"tag": "django", "posts": 1, "jaccard": 1 / 5, "probability": 1 / 5},
    ]
    assert by_name(tag["users"]) == {"ann": (3, 3 / 4), "bob": (2, 2 / 3)}
    assert by_name(tag["sites"]) == {"a.org": (4, 1)}
    assert by_name(tag["authors"]) == {"writer": (1, 1)}
    assert tag["words"][0] == {"name": "python", "posts": 3, "share": 1, "lift": 7 / 5}
    assert [(row["month"], row["posts"]) for row in tag["activity"]] == [("2020-01", 3), ("2020-03", 2)]


def test_each_measure_ranks_for_itself(tagrec, db):
    collection_of(db, [post("me", "a common")] * 3 + [post("me", "a close")] * 2 + [post("me", "common")] * 9)
    lines = [line.split()[:6] for line in tagrec("show", "tag", "a", "--limit", 1).out.splitlines()]
    assert ["common", "3", f"{3 / 5:.3f}", "close", "2", f"{2 / 5:.3f}"] in lines


def test_a_user_a_site_and_a_word(show):
    user = show("user", "ann", "--format", "json").json
    assert user["tags"][0] == {"tag": "python", "posts": 3, "probability": 3 / 6}
    site = show("site", "https://WWW.a.org/any/page", "--format", "json").json
    assert (site["name"], site["summary"]["posts"], site["summary"]["untagged_posts"]) == ("a.org", 5, 1)
    assert site["tags"][0] == {"tag": "python", "posts": 4, "probability": 4 / 10}
    word = show("word", "Style", "--format", "json").json
    assert word["tags"] == [{"tag": "web", "posts": 1, "cooccurrence_probability": 1, "em_probability": 1}]


@pytest.mark.parametrize(
    ("kind", "name", "expected"),
    [
        ("tag", "web", "Who uses it"),
        ("user", "bob", "Top sites"),
        ("user", "cat", "100.0%"),
        ("site", "c.org", "No post has a date"),
        ("word", "django", "by EM"),
    ],
)
def test_the_terminal_layout(show, kind, name, expected):
    assert expected in show(kind, name).out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tag", "pyhton"], "No post has the tag 'pyhton'. Did you mean 'python'?"),
        (["user", "Ann"], "Did you mean 'ann'?"),
        (["site", "a.orgg"], "Did you mean 'a.org'"),
        (["word", "framework"], "Did you mean 'frameworks'?"),
        (["word", "style colours"], "Did you mean 'colours' or 'style'?"),
        (["word", "The"], "is a stop word"),
        (["user"], "Name the user"),
        (["tag", ""], "No post has the tag ''."),
        (["tag", "\udcff"], "not valid UTF-8"),
        (["tag", "x" * 20_000], "at most 10,000"),
    ],
)
def test_a_miss_gets_one_helpful_line(show, arguments, message):
    assert message in show(*arguments).error


def test_merged_tags_rare_slips_and_the_only_user(tagrec, db):
    collection = collection_of(db, [post("me", "python web")] * 10 + [post("me", "pyton"), post("me", "py")])
    collection.merge("py", into="python")
    merged = collection.show("tag", "py")
    assert (merged.name, merged.summary["posts"], merged.tags[0]["probability"]) == ("python", 11, 10 / 11)
    assert "Did you mean 'python'?" in tagrec("show", "tag", "pyton").out
    assert collection.show("user").name == "me"


def test_text_is_inert_in_the_terminal(tagrec, db):
    collection_of(db, [post("\x1b[2Jme", ["[bold]x", "\x1b]0;title\x07", ":smile:"], "words")])
    for command in (["report"], ["show", "tag", ":smile:"], ["show", "user"]):
        out = tagrec(*command).out
        assert "[bold]x" in out
        assert ":smile:" in out
        assert not {"\x1b", "\x07"} & set(out)


def test_the_macros_work_from_a_plain_client(small):
    small.close()
    with duckdb.connect(small.path, read_only=True) as client:
        assert client.sql("select tag from related_tags('Python') limit 1").fetchall() == [("web",)]
        assert client.sql("select tag, posts from user_tags('bob') limit 1").fetchall() == [("web", 3)]
        assert client.sql("select sum(posts) from activity_of('host', 'a.org')").fetchall() == [(5,)]


def test_a_lookup_imports_no_heavy_library(small):
    small.close()
    command = [sys.executable, "-X", "importtime", "cli.py", "show", "tag", "web", "--db", small.path]
    imports = subprocess.run(command, capture_output=True, text=True, check=True, cwd=Path(__file__).parents[2]).stderr
    assert "duckdb" in imports
    assert not any(library in imports for library in ("matplotlib", "scipy", "sqlalchemy"))
