import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from reliability.processes import THOROUGH, run

import tagrec_db
from tagrec_db import progress

WRITERS = 3
POSTS_EACH = 20 if THOROUGH else 2


def test_no_acknowledged_post_is_lost_and_readers_see_whole_posts(sample):
    def write(writer):
        acknowledged = []
        for number in range(POSTS_EACH):
            title = f"post {number} of writer {writer}"
            ending = run("add", "--user", "user1", "--title", title, "--tag", "left", "--tag", "right", "--db", sample)
            if ending.status:
                assert "TAGREC_WAIT" in ending.error
            else:
                acknowledged.append(title)
        return acknowledged

    def read(*arguments):
        answers = []
        while not answers or not all(writer.done() for writer in writers):
            ending = run(*arguments, "--db", sample, "--format", "json")
            if ending.status:
                assert "TAGREC_WAIT" in ending.error
            else:
                answers.append(json.loads(ending.output))
        return answers

    in_step = """
        select (select count(*) from posts where title like '%of writer%') as posts, coalesce(sum(posts), 0) as uses
        from tag_frequency where tag in ('left', 'right')
    """
    with ThreadPoolExecutor(WRITERS + 2) as threads:
        writers = [threads.submit(write, writer) for writer in range(WRITERS)]
        counts = threads.submit(read, "sql", in_step)
        lookups = threads.submit(read, "recommend", "--title", "Sourdough bread", "--user", "user6")
    acknowledged = sorted(title for writer in writers for title in writer.result())
    stored = tagrec_db.open(sample).sql("select title from posts where tags = ['left', 'right'] order by title")
    assert acknowledged
    assert [row["title"] for row in stored] == acknowledged
    assert all(row["uses"] == 2 * row["posts"] for [row] in counts.result())
    assert all("bread" in [row["tag"] for row in answer] for answer in lookups.result())


def test_a_writer_that_cannot_get_in_is_advised_and_can_try_again(tagrec, sample, monkeypatch):
    monkeypatch.setenv("TAGREC_WAIT", "0.1")
    idle = "import duckdb, sys; held = duckdb.connect(sys.argv[1], read_only=True); print(flush=True); sys.stdin.read()"
    add = ["add", "--user", "user1", "--title", "Late", "--tag", "late"]
    with subprocess.Popen(
        [sys.executable, "-c", idle, sample], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as client:
        client.stdout.readline()
        assert "locked by another program" in tagrec(*add).error
    assert tagrec(*add).status == 0


def test_others_may_write_while_a_load_reads_its_files(sample, tmp_path):
    (links := tmp_path / "links.csv").write_text("url,title,tags\nhttps://a.example,Loaded,late\n")
    endings = []

    def add_meanwhile(step, *_):
        if step.startswith("Reading") and not endings:
            endings.append(run("add", "--user", "user1", "--title", "Added", "--tag", "late", "--db", sample))

    with tagrec_db.open(sample) as collection, progress.listening(add_meanwhile):
        collection.load(links)
        assert [ending.status for ending in endings] == [0]
        assert sorted(hit.title for hit in collection.search("late")) == ["Added", "Loaded"]
