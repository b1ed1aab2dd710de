"""Prints the median seconds of one lookup: `python -m benchmarks.lookups library|batch|vote+ DATABASE [TEST]`."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import median
from typing import TypeVar

import tagrec_db
from benchmarks.timing import TAGREC
from tagrec_db import Query
from tagrec_db.loading.test_sets import read_test_set

T = TypeVar("T")

_LOOKUPS = 300
_SOME_PHOTOS = """
select list(tag order by tag) as tags
from post_tags
where post_id % (select count(*) // $posts + 1 from post_records) = 0
group by post_id
order by post_id
"""


def median_seconds(look_up: Callable[[T], object], posts: Sequence[T]) -> float:
    """Each post is asked about once, so that no answer can come from a cache."""
    seconds = []
    for post in posts:
        started = time.perf_counter()
        look_up(post)
        seconds.append(time.perf_counter() - started)
    return median(seconds)


def in_batch(db: str, posts: Sequence[Query]) -> float:
    command = [TAGREC, "recommend", "--batch", "--db", db]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def look_up(line: str) -> None:
            assert process.stdin and process.stdout
            print(line, file=process.stdin, flush=True)
            if "error" in (answer := json.loads(process.stdout.readline())):
                sys.exit(answer["error"])

        return median_seconds(look_up, [json.dumps(asdict(post), default=str) for post in posts])


def main(way: str, db: str, test: str = "") -> float:
    with tagrec_db.open(db) as collection:
        if way == "vote+":
            photos = collection.sql(_SOME_PHOTOS, {"posts": _LOOKUPS})
            return median_seconds(lambda photo: collection.recommend(method="vote+", **photo), photos)
        posts = [post for _, post in read_test_set(Path(test))[:_LOOKUPS]]
        return in_batch(db, posts) if way == "batch" else median_seconds(collection.recommend, posts)


if __name__ == "__main__":
    print(main(*sys.argv[1:]))
