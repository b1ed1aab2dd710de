"""After any sequence of edits, every derived table says what a rebuild from the raw tables says."""

import shutil
from contextlib import suppress
from datetime import datetime

import pytest
from building_blocks import collection_of, post, rows
from hypothesis import example, given, settings
from hypothesis import strategies as st

import tagrec_db
from tagrec_db import InputError, Query
from tagrec_db.editing import changes, merging
from tagrec_db.index import building

START = [
    post("ann", "web Python", "Python on the web", "https://a.org/1", time=datetime(2020, 1, 1)),
    post("ann", "semantic_web secret", "Web of data data", "https://b.org/2", private=True),
    post("ann", "", "Untagged data", "https://a.org/3"),
    post("bob", "python Semantic-Web js", "Python data", "http://www.a.org/1/", time=datetime(2021, 1, 1)),
]

# Ids differ between builds, so each table is read through the names that they stand for.
BY_NAME = {
    "tag_index": "select * exclude (tag_id) from tag_index",
    "post_tags": """
        select post_id, name, tag_key, post_tags.tag, shared
        from post_tags left join tag_index using (tag_id) left join context_index on user_id = context_id""",
    "post_contexts": """
        select post_id, users.name, c.kind, c.name, occurrences, size, shared
        from post_contexts left join context_index as c using (context_id)
        left join context_index as users on user_id = users.context_id""",
    "context_tags": """
        select kind, name, tag_key, shared, context_tags.posts, occurrences
        from context_tags left join context_index using (context_id) left join tag_index using (tag_id)""",
    "context_index": """
        select * exclude (context_id, best_tags, keys), [(best >> 32, keys[best & 4294967295]) for best in best_tags]
        from context_index, (select map(list(tag_id::bigint), list(tag_key)) as keys from tag_index)""",
    "post_index": """
        select
            post_id, content_id, name, posted_at, resource, host,
            list_sort([keys[id] for id in tag_ids]), list_sort([keys[id] for id in shared_tag_ids])
        from post_index left join context_index on user_id = context_id,
            (select map(list(tag_id), list(tag_key)) as keys from tag_index)""",
    "tagrec_state": "select several_users from tagrec_state",
}

tag = st.sampled_from(["web", "python", "Python", "semantic web", "semantic_web", "js", "secret", "c++", "数据"])
tags = st.lists(tag, max_size=3)
user = st.sampled_from(["ann", "bob", "cy"])
nth_post = st.integers(0, 7)
query = st.builds(
    Query,
    user=user,
    url=st.sampled_from([None, "https://a.org/1", "https://b.org/2", "https://c.org/new"]),
    title=st.sampled_from(["Python data", "web web js", "数据科学"]),
    author=st.sampled_from([None, None, "Ada Lovelace and Babbage, C."]),
    time=st.sampled_from([None, datetime(2019, 1, 1)]),
    tags=tags,
)
edit = st.one_of(
    st.tuples(st.just("add"), st.lists(query, min_size=1, max_size=3), st.booleans()),
    st.tuples(st.just("tag"), nth_post, tags),
    st.tuples(st.just("untag"), nth_post, tag),
    st.tuples(st.just("remove"), nth_post),
    st.tuples(st.just("merge"), st.lists(tag, min_size=1, max_size=2), tag),
    st.tuples(st.just("unmerge"), tag),
    st.tuples(st.just("remove user"), user),
)


def apply(collection, step):
    ids = [number for (number,) in rows(collection, "select content_id from post_records order by all")] or [0]
    match step:
        case "add", queries, private:
            collection.add_many(queries, private=private)
        case "tag", place, new_tags:
            collection.tag(ids[place % len(ids)], new_tags)
        case "untag", place, old_tag:
            collection.remove(ids[place % len(ids)], tags=[old_tag])
        case "remove", place:
            collection.remove(ids[place % len(ids)])
        case "merge", old_tags, target:
            collection.merge(*old_tags, into=target)
        case "unmerge", old_tag:
            collection.unmerge(old_tag)
        case "remove user", name:
            collection.remove(user=name)
        case _:
            raise AssertionError(step)


def derived(collection):
    return {table: sorted(rows(collection, select), key=repr) for table, select in BY_NAME.items()}


def assert_equal_to_a_rebuild(collection):
    updated = derived(collection)
    with collection.database.writing() as session:
        building.rebuild(session)
    assert updated == derived(collection)


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    path = tmp_path_factory.mktemp("start") / "start.duckdb"
    collection_of(path, START).close()
    return path


@settings(max_examples=10)
@given(steps=st.lists(edit, min_size=3, max_size=8))
@example(steps=[("remove", 3), ("add", [Query(user="cy", title="data", tags=["secret"])], False)])
@example(steps=[("merge", ["js"], "web"), ("merge", ["web"], "js"), ("unmerge", "web"), ("untag", 3, "js")])
@example(steps=[("remove", 0)] * 4 + [("add", [Query(title="web", tags=["web"])], True)])
def test_counts_equal_a_fresh_build(start, steps):
    path = shutil.copy(start, start.with_name("edited.duckdb"))
    with pytest.MonkeyPatch.context() as patch, tagrec_db.open(path) as collection:
        # Short caches overflow, as those of a real collection do.
        patch.setattr(building, "BEST_TAGS", 2)
        patch.setattr(building, "LATEST_POSTS", 2)
        collection.refit()
        for step in steps:
            with suppress(InputError):
                apply(collection, step)
        assert_equal_to_a_rebuild(collection)


def test_an_edit_of_very_many_posts_rebuilds(db, monkeypatch):
    collection = collection_of(db, START)
    for module in (changes, merging):
        monkeypatch.setattr(module, "MOST_POSTS_UPDATED", 0)
    assert collection.merge("python", into="web").posts == 2
    assert rows(collection, "select changed_posts from tagrec_state") == [(0,)]
    assert_equal_to_a_rebuild(collection)


def test_compacting_drops_replaced_rows_and_changes_no_count(db):
    collection = collection_of(db, START)
    title = " ".join(f"word{number}" for number in range(300))
    collection.add(user="ann", title=title, tags=["long"])
    assert rows(collection, "select replaced_rows > 300 from tagrec_state") == [(True,)]
    collection.add(user="ann", title=title, tags=["longer"])
    assert rows(collection, "select replaced_rows from tagrec_state") == [(0,)]
    assert ("context_index",) in rows(collection, "select table_name from duckdb_indexes()")
    collection.add(user="bob", title="word7", tags=["short"])
    assert_equal_to_a_rebuild(collection)


def test_a_build_in_small_parts_gives_the_same_tables(tmp_path, monkeypatch):
    whole = collection_of(tmp_path / "whole.duckdb", START)
    monkeypatch.setattr(building, "_PIECES_AT_ONCE", 2)
    monkeypatch.setattr(building, "_POSTS_LISTED_AT_ONCE", 1)
    in_parts = collection_of(tmp_path / "parts.duckdb", START)
    for query in BY_NAME.values():
        assert rows(in_parts, f"{query} order by all") == rows(whole, f"{query} order by all") != []
