import os
import select
import subprocess
import sys
import time
from dataclasses import dataclass
from functools import partial

import pytest
from building_blocks import collection_of
from seeded_posts import seeded_posts

import tagrec_db
from tagrec_db import Query, Resources, TagrecError, processes, recommending
from tagrec_db.methods.popular import Popular
from tagrec_db.processes import in_processes
from tagrec_db.storage.resources import most_processes

POSTS = seeded_posts(200)
QUERIES = [Query(user=one["user"], url=one["url"], title=one["title"], tags=one["tags"][:1]) for one in POSTS[:45]]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    with collection_of(tmp_path_factory.mktemp("processes") / "posts.duckdb", POSTS) as collection:
        return collection.path


@pytest.fixture
def processes_used(monkeypatch):
    """Makes a few posts enough to share, and notes the processes of each call."""
    used = []
    monkeypatch.setattr(recommending, "POSTS_FOR_A_PROCESS", 10)
    monkeypatch.setattr(recommending, "_POSTS_IN_A_STRETCH", 4)
    monkeypatch.setattr(recommending, "most_processes", lambda: 4)
    monkeypatch.setattr(processes, "in_processes", lambda jobs: used.append(len(jobs)) or in_processes(jobs))
    return used


@pytest.mark.parametrize("method", ["learned", "hybrid", "vote+"])
def test_several_processes_answer_as_one_does(path, processes_used, method):
    answers = []
    for threads in (1, 3):
        with tagrec_db.open(path, Resources(threads=threads)) as collection:
            answers.append(collection.recommend_many(QUERIES, method=method, explain=True))
    assert processes_used == [1, 3]
    assert any(answers[0]) and answers[0] == answers[1]


def test_work_that_another_process_could_not_do_stays_here(path, processes_used):
    @dataclass(frozen=True)
    class Own(Popular):
        pass

    with tagrec_db.open(path, Resources(threads=2)) as collection:
        collection.recommend_many(QUERIES, method=Own())
        with collection.database.writing():
            collection.recommend_many(QUERIES)
    with tagrec_db.open(path, Resources(threads=2, memory="1GB")) as collection:
        collection.recommend_many(QUERIES)
    assert processes_used == [1, 1, 1]


def test_results_come_in_order_whatever_is_printed():
    here, printed, there = in_processes([os.getpid, partial(print, "noise"), os.getpid])
    assert (here, printed) == (os.getpid(), None) and there != here


def test_modules_in_the_current_folder_are_not_run(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit('planted')")
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if entry])
    monkeypatch.chdir(tmp_path)
    assert in_processes([int, partial(abs, -2)]) == [0, 2]


@pytest.mark.parametrize(
    ("job", "cause"), [(partial(int, "x"), "ValueError: invalid literal"), (partial(os._exit, 9), "status 9")]
)
def test_a_failure_is_one_line_with_its_cause(job, cause):
    with pytest.raises(TagrecError, match=rf"\A.*--threads 1.*{cause}.*\Z"):
        in_processes([int, job])


def test_a_failure_here_stops_the_others():
    with pytest.raises(ValueError, match="invalid literal"):
        in_processes([partial(int, "x"), partial(time.sleep, 3600)])


@pytest.mark.skipif(sys.platform == "win32", reason="needs a named pipe")
def test_no_process_outlives_a_killed_parent(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    hold = f"import time; pipe = open({str(pipe)!r}, 'wb', 0); pipe.write(b'!'); time.sleep(60); pipe.write(b'alive')"
    script = """if True:
        import functools, sys, time
        from tagrec_db.processes import in_processes
        in_processes([functools.partial(time.sleep, 60), functools.partial(exec, sys.argv[1])])
    """
    # Opened without waiting, so that a helper that never starts fails the test and does not hang it.
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as held:
        with subprocess.Popen([sys.executable, "-c", script, hold]) as parent:
            select.select([held], [], [], 60)
            parent.kill()
        os.set_blocking(held.fileno(), True)
        assert held.read() == b"!"


def test_an_embedding_program_is_not_started_again(monkeypatch):
    monkeypatch.setattr(sys, "executable", "/usr/bin/uwsgi")
    assert most_processes() == 1
