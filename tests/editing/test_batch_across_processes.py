"""`recommend --batch` stays open in one process while others write."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from building_blocks import collection_of, post

LAUNCHER = Path(__file__).parents[2] / "cli.py"
# Only ends a test that would otherwise hang on an answer that was never flushed.
PATIENCE_SECONDS = 120


@pytest.fixture
def ask(db):
    collection_of(db, [post("me", "python web", "Flask"), post("me", "python data", "Pandas")]).close()
    command = [sys.executable, LAUNCHER, "recommend", "--batch", "--db", db]
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server,
        ThreadPoolExecutor() as pool,
    ):

        def ask(line):
            server.stdin.write((line if isinstance(line, bytes) else json.dumps(line).encode()) + b"\n")
            server.stdin.flush()
            return json.loads(pool.submit(server.stdout.readline).result(PATIENCE_SECONDS))

        yield ask
        server.stdin.close()
    assert server.returncode == 0


def test_it_sees_each_edit_of_another_process(ask, tagrec):
    def tags():
        return [row["tag"] for row in ask({"title": "Sourdough", "tags": ["web"]})]

    assert "baking" not in tags()
    assert tagrec("add", "--title", "Sourdough", "--tag", "baking").status == 0
    assert "baking" in tags()
    assert tagrec("merge", "baking", "bread").status == 0
    assert "bread" in tags() and "baking" not in tags()
    assert tagrec("never-suggest", "add", "python").status == 0
    assert tagrec("refit").status == 0
    assert "python" not in tags()
    assert tagrec("remove", 1_000_000_001).status == 0
    assert "bread" not in tags()


def test_a_busy_stream_does_not_block_add(ask, tagrec):
    ask({"title": "Flask"})
    with ThreadPoolExecutor() as pool:
        adding = pool.submit(tagrec, "add", "--title", "Sourdough", "--tag", "baking")
        while not adding.done():
            assert "web" in [row["tag"] for row in ask({"title": "Flask"})]
    assert adding.result().status == 0
    assert "baking" in [row["tag"] for row in ask({"title": "Sourdough"})]


def test_a_bad_line_gets_an_error_line_and_the_stream_goes_on(ask):
    bad_lines = [
        b"not json",
        b"",
        b"\xff\xfe",
        b"[" * 100_000,
        b'{"title": "\\ud800"}',
        ["a list"],
        {"titel": "Flask"},
        {"title": 5},
        {"tags": "web"},
        {"tags": [None]},
        {"time": "soon"},
        {"type": ["bookmark"]},
        {"limit": 0},
        {"min_score": "high"},
        {"min_score": 10**400},
        {"method": "nothing"},
        {"method": "hybrid", "parameters": {"nothing": 1}},
    ]
    for number, line in enumerate(bad_lines, 1):
        answer = ask(line)
        assert answer["line"] == number and answer["error"], line
    assert ask({"method": "popular", "limit": 1}) == [{"tag": "python", "score": pytest.approx(2 / 4)}]
