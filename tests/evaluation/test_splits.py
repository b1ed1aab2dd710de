import tempfile

import pytest
from building_blocks import collection_of, post, rows
from evaluation.dumps import day, topical_posts, write_test_set

from tagrec_db import InputError
from tagrec_db.evaluation.protocol import Protocol
from tagrec_db.evaluation.splits import splitting

COUNTS = """
select kind, name, tag_key, context_tags.posts
from context_tags join context_index using (context_id) join tag_index using (tag_id) order by all
"""


def held_out(collection, **protocol):
    with splitting(collection.database, Protocol(**protocol), fit=False) as split:
        return split.posts


def ids(posts):
    return [one.content_id for one in posts]


def test_posts_go_by_date_then_load_order_with_undated_first_and_untagged_never(db):
    times = [("u", day(5)), ("u", day(1)), ("v", day(5)), ("v", None), ("w", day(2))]
    collection = collection_of(db, [*(post(user, "a", time=time) for user, time in times), post("u", "", time=day(9))])
    assert ids(held_out(collection, share=0.6)) == [5, 1, 3]
    assert ids(held_out(collection, share=0.99)) == [2, 5, 1, 3]
    assert ids(held_out(collection, share=0.01)) == [3]
    assert sorted(ids(held_out(collection, split="latest"))) == [1, 3]


def test_random_draws_follow_the_seed(topical):
    first, again, other = (ids(held_out(topical, split="random", seed=seed)) for seed in (1, 1, 2))
    assert first == again != other
    assert len(first) == 60 * 0.2
    sample = ids(held_out(topical, split="random", seed=1, sample=5))
    assert len(sample) == 5 and set(sample) < set(first)


@pytest.mark.parametrize("name", ["date", "latest", "completion", "replay"])
def test_the_counts_are_those_of_the_training_posts_alone(topical, tmp_path, name):
    with splitting(topical.database, Protocol(split=name), fit=False) as split:
        kept = [one for id_, one in enumerate(topical_posts(60), 1) if id_ not in ids(split.posts)]
        assert rows(split, COUNTS) == rows(collection_of(tmp_path / "kept.duckdb", kept), COUNTS)
        assert rows(split, "select count(*) from bookmark") == [(split.training_posts,)] == [(len(kept),)]


def test_completion_hides_half_and_ignores_machine_tags(db):
    tags = ["a b", "a b c d e", "a system:unfiled", "a b system:unfiled"]
    collection = collection_of(db, [post("u", one, time=day(n)) for n, one in enumerate(tags)])
    posts = held_out(collection, share=0.75, hide=0.5)
    assert [(len(one.query.tags), len(one.true_tags)) for one in posts] == [(3, 2), (1, 1)]
    assert [sorted(one.query.tags + one.true_tags) for one in posts] == [list("abcde"), list("ab")]


def test_a_replay_knows_exactly_the_earlier_steps(topical):
    with splitting(topical.database, Protocol(split="replay", step=5), fit=False) as split:
        seen = [(len(queries), *rows(split, "select max(content_id) from posts")[0]) for queries in split.rounds()]
    assert seen == [(5, 48), (5, 53), (2, 58)]


def core_posts():
    recurring = [post(user, f"a only{user}{name}", resource=name) for name in "rs" for user in "uv"]
    return [*recurring, post("once", "a", resource="r"), post("u", "a", resource="rare")]


def test_the_core_drops_rare_users_resources_and_tags(db):
    collection = collection_of(db, core_posts())
    with splitting(collection.database, Protocol(core=2, share=0.25), fit=False) as split:
        assert [(one.content_id, one.true_tags) for one in split.posts] == [(4, ("a",))]
        assert rows(split, "select content_id, tag from tas order by all") == [(1, "a"), (2, "a"), (3, "a")]
    with pytest.raises(InputError, match="level 3 is empty"):
        held_out(collection, core=3)


def test_task_2_keeps_the_posts_within_the_training_core(db, tmp_path):
    posts = [one | {"url": f"https://{one['resource']}.example/"} for one in core_posts()]
    asked = {11: ("u", "r", "A"), 12: ("once", "r", "a"), 13: ("u", "rare", "a"), 14: ("u", "r", "a onlyur")}
    test, truth = write_test_set(
        tmp_path,
        {id_: (user, f"http://{name}.example", "", [], tags.split()) for id_, (user, name, tags) in asked.items()},
    )
    collection = collection_of(db, posts)
    assert ids(held_out(collection, test=test, truth=truth, task=2)) == [11]
    assert ids(held_out(collection, test=test, truth=truth, task=2, core=2)) == [11]


def test_merges_and_word_lists_carry_over(db):
    collection = collection_of(db, [post("u", "js old"), post("u", "js old")])
    collection.merge("js", into="javascript")
    with collection.database.writing() as session:
        session.connection.execute("insert into never_suggest values ('old')")
    with splitting(collection.database, Protocol(), fit=False) as split:
        assert split.posts[0].true_tags == ("javascript",)
        assert rows(split, "select tags from posts") == [(["javascript", "old"],)]
        assert ("old",) in rows(split, "from never_suggest")


def test_the_scratch_files_go_after_a_failure(topical, tmp_path, monkeypatch):
    (scratch := tmp_path / "it's [here]").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    with pytest.raises(ZeroDivisionError), splitting(topical.database, Protocol(), fit=False):
        assert list(scratch.iterdir())
        raise ZeroDivisionError
    assert not list(scratch.iterdir())
