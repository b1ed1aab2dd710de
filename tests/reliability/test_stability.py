import pytest
from reliability.processes import THOROUGH

import tagrec_db
from benchmarks.generate import write_challenge
from tagrec_db.loading.test_sets import read_test_set
from tagrec_db.methods.registry import DEFAULT_METHOD

METHODS = [DEFAULT_METHOD, "hybrid", "hybrid-em", "bll", "folkrank", "popular-mix", "vote+"]


def test_one_thread_and_two_give_the_same_scores(tmp_path):
    # DuckDB shares out a table only past 122,880 rows, which the thorough size has several times over.
    write_challenge(tmp_path, scale=0.1 if THOROUGH else 0.004)
    posts = [post for _, post in read_test_set(tmp_path / "test")[:200]]
    posts += [tagrec_db.Query(tags=post.tags) for _, post in read_test_set(tmp_path / "train")[:50]]
    answers = []
    for threads in (1, 2):
        with tagrec_db.open(tmp_path / f"{threads}.duckdb", tagrec_db.Resources(threads=threads)) as collection:
            collection.load(tmp_path / "train")
            answers.append({method: collection.recommend_many(posts, method=method) for method in METHODS})
    for method in METHODS:
        assert any(answers[0][method])
        assert answers[0][method] == answers[1][method], method


@pytest.mark.parametrize("adds", [1000 if THOROUGH else 12])
def test_adds_do_not_bloat_the_file(sample, generated, tmp_path, adds):
    """The yardstick is a file that got the same posts at once."""
    known = [post for _, post in read_test_set(generated)]
    posts = [
        tagrec_db.Query(user="user1", title=f"Python {post.title}", tags=["python", *post.tags])
        for post in (known * 3)[:adds]
    ]
    at_once = tmp_path / "at_once.duckdb"
    at_once.write_bytes(sample.read_bytes())
    tagrec_db.open(at_once).add_many(posts)
    sizes = []
    for post in posts:
        tagrec_db.open(sample).add(post)
        sizes.append(sum(file.stat().st_size for file in tmp_path.glob(f"{sample.name}*")))
    assert max(sizes) <= 2 * at_once.stat().st_size
