"""Oversized input, in processes with a cap on memory, processor time and file size."""

import gzip
import json
import zipfile

import pytest
from reliability.processes import THOROUGH, run, state

import tagrec_db

CAPS = {"data": 2 * 2**30, "cpu": 120 if THOROUGH else 30, "fsize": 2**30}


def capped(*arguments):
    return run("--threads", 2, *arguments, **CAPS)


def write_posts(folder, kind, posts):
    """A file of this kind, or a dump, that holds posts given as (title, tags)."""
    posts = [(number, f"https://a.example/{number}", title, tags) for number, (title, tags) in enumerate(posts, 1)]
    date = "2024-01-01 00:00:00"
    folder.mkdir()
    if kind == "dump":
        (folder / "tas").write_text("".join(f"1\t{tag}\t{n}\t1\t{date}\n" for n, _, _, tags in posts for tag in tags))
        (folder / "bookmark").write_text("".join(f"{n}\t{n}\t{url}\t{title}\t\t{date}\n" for n, url, title, _ in posts))
        return folder
    heading, line = {
        "csv": ("url,title,tags\n", "{url},{title},{spaced}\n"),
        "jsonl": ("", '{{"url": "{url}", "title": "{title}", "tags": {listed}}}\n'),
        "html": ("<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL>\n", '<DT><A HREF="{url}" TAGS="{joined}">{title}</A>\n'),
        "bib": ("", "@misc{{key{n},\n title = {{{title}}},\n keywords = {{{joined}}}\n}}\n"),
    }[kind]
    lines = (
        line.format(n=n, url=url, title=title, spaced="|".join(tags), joined=",".join(tags), listed=json.dumps(tags))
        for n, url, title, tags in posts
    )
    (folder / f"posts.{kind}").write_text(heading + "".join(lines))
    return folder / f"posts.{kind}"


@pytest.mark.parametrize("kind", ["dump", "csv", "jsonl", "html", "bib"])
def test_a_post_of_10000_tags_and_a_50_mb_field_are_rejected_and_the_rest_loads(tmp_path, db, kind):
    hostile = [("Many tags", [f"tag{number}" for number in range(10_000)]), ("word " * 10_000_000, ["long"])]
    # More good rows than bad, as a file that is mostly malformed is refused.
    good = [(f"Post {number}", [f"good{place}" for place in range(400)]) for number in range(30)]
    ending = capped("load", write_posts(tmp_path / "in", kind, good[:15] + hostile + good[15:]), "--db", db)
    assert ending.status == 0, ending.output
    collection = tagrec_db.open(db)
    assert collection.sql("select count(*) as n from posts where len(tags) = 400") == [{"n": 30}]
    assert collection.sql("from posts where len(tags) > 400 or length(title) > 100") == []
    assert len(collection.sql("select distinct reason from rejected_rows where reason like '%limit%'")) == 2


@pytest.mark.parametrize("command", ["add", "recommend"])
def test_commands_refuse_an_oversized_post(sample, command):
    before = state(sample)
    many = [word for number in range(10_000) for word in ("--tag", f"tag{number}")]
    for options in (many, ["--title", "word " * 10_000_000]):
        assert "the limit is" in capped(command, "--user", "user1", *options, "--db", sample).error
    assert state(sample) == before


def test_an_archive_bomb_is_refused(sample, tmp_path):
    """2 GiB in 2 MB, made by repeating one gzip member, and the same inside a zip of a few kB."""
    (tmp_path / "tas.gz").write_bytes(gzip.compress(b"\t" * 2**22) * 2**9)
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(tmp_path / "tas.gz", "tas.gz")
    before = state(sample)
    for bomb in ("tas.gz", "bomb.zip"):
        assert "limit" in capped("load", tmp_path / bomb, "--db", sample).error
    assert state(sample) == before


def test_one_user_who_owns_every_post(tmp_path, db):
    count = 100_000 if THOROUGH else 3_000
    posts = [(f"Topic{n % 50} item{n}", ["everywhere", f"topic{n % 50}", f"rare{n // 3}"]) for n in range(count)]
    assert capped("load", write_posts(tmp_path / "in", "dump", posts), "--db", db).status == 0
    assert capped("add", "--title", "Topic7 again", "--tag", "topic7", "--db", db).status == 0
    answer = capped("recommend", "--title", "Topic7", "--format", "json", "--db", db)
    assert {"everywhere", "topic7"} <= {row["tag"] for row in json.loads(answer.output)}
    assert capped("report", "--db", db).status == 0


@pytest.mark.parametrize("command", ["load", "refit", "sql"])
def test_too_little_memory_gives_advice(sample, generated, command):
    arguments = {"load": [generated], "refit": [], "sql": ["select len(list(range)) from range(10000000)"]}[command]
    before = state(sample)
    assert "--memory" in run("--memory", "5MB", command, *arguments, "--db", sample).error
    assert state(sample) == before
