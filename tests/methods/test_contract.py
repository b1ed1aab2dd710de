"""What every registered method must do."""

import math
import re
import shutil
from dataclasses import replace
from datetime import datetime

import numpy as np
import pytest
from building_blocks import collection_of, post
from pytest import approx
from seeded_posts import seeded_posts

import tagrec_db
from tagrec_db import Query
from tagrec_db.methods.registry import METHODS
from tagrec_db.storage.session import Session, sql_text

POSTS = [*seeded_posts(300), post("ada", "codea system:unfiled", title="guide")]
FULL = Query(user="ada", url=POSTS[0]["url"], title=POSTS[0]["title"], tags=POSTS[0]["tags"][:1])
QUERIES = [
    FULL,
    Query(),
    replace(FULL, user="stranger"),
    Query(user="bo", title="Unheard words 東京の天気 🙂 c++ '); --", tags=["unheard", "🙂"], time=datetime(1, 1, 1)),
    Query(user="cy", title="aboutstara guide", author="Doe, J.", resource="nothing", tags=["stara", "starb"]),
    replace(FULL, user="di", tags=["cooka", "hikea", "songa"], time=datetime(9999, 1, 1)),
]

pytestmark = pytest.mark.parametrize("method", METHODS)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("contract")


@pytest.fixture(scope="module")
def collection(folder):
    collection = collection_of(folder / "full.duckdb", POSTS)
    collection.recommend(method="hybrid-em")
    return collection


def copy_of(collection, path, resources=None):
    collection.close()
    return tagrec_db.open(shutil.copy(collection.path, path), resources)


@pytest.fixture(scope="module")
def reopened(collection, folder):
    return copy_of(collection, folder / "reopened.duckdb", tagrec_db.Resources(threads=1))


@pytest.fixture(scope="module")
def edited(collection, folder):
    """The collection after edits and no refit, and the tags that it must no longer suggest."""
    gone = [suggestion.tag for suggestion in collection.recommend(FULL, method="sum", limit=3)]
    edited = copy_of(collection, folder / "edited.duckdb")
    edited.remove(*(number for number, one in enumerate(POSTS, 1) if gone[0] in one["tags"]))
    edited.merge(gone[1], into="renamed")
    edited.never_suggest(gone[2])
    return edited, gone


@pytest.fixture(scope="module")
def empty(folder):
    return collection_of(folder / "empty.duckdb", [])


@pytest.fixture(scope="module")
def one_post(folder):
    return collection_of(folder / "one.duckdb", [post("ada", "python web", title="Flask", url="http://flask.example")])


def tags_of(suggestions):
    return [suggestion.tag for suggestion in suggestions]


def assert_same(found, expected):
    assert tags_of(found) == tags_of(expected)
    assert [one.score for one in found] == approx([one.score for one in expected], rel=1e-5)


def test_lists_are_ranked_distinct_and_free_of_given_and_blocked_tags(collection, method):
    lists = collection.recommend_many(QUERIES, method=method, limit=200)
    assert lists[0]
    for query, suggestions in zip(QUERIES, lists, strict=True):
        tags, scores = tags_of(suggestions), [suggestion.score for suggestion in suggestions]
        assert len(set(tags)) == len(tags)
        assert not {*query.tags, "system:unfiled"} & set(tags)
        assert all(math.isfinite(score) and score >= 0 for score in scores)
        assert scores == approx(sorted(scores, reverse=True))


def test_a_short_list_is_the_start_of_a_long_one(collection, method):
    long, short = (collection.recommend_many(QUERIES, method=method, limit=limit) for limit in (200, 3))
    for found, expected in zip(short, long, strict=True):
        assert_same(found, expected[:3])


def test_a_lookup_equals_its_place_in_a_batch(collection, method):
    for query, expected in zip(QUERIES, collection.recommend_many(QUERIES, method=method), strict=True):
        assert_same(collection.recommend(query, method=method), expected)


def test_a_reopened_file_answers_the_same_on_one_thread(collection, reopened, method):
    assert reopened.recommend_many(QUERIES, method=method) == collection.recommend_many(QUERIES, method=method)


def test_an_unknown_user_is_answered_like_no_user(collection, method):
    stranger, nobody = collection.recommend_many([QUERIES[2], replace(FULL, user=None)], method=method)
    assert_same(stranger, nobody)


def test_explaining_changes_no_score_and_the_parts_sum_to_it(collection, method):
    plain, explained = (collection.recommend_many(QUERIES, method=method, explain=flag) for flag in (False, True))
    for found, expected in zip(explained, plain, strict=True):
        assert_same(found, expected)
    assert all(suggestion.parts or suggestion.reasons for suggestion in explained[0])
    for suggestion in (suggestion for suggestions in explained for suggestion in suggestions if suggestion.parts):
        assert sum(suggestion.parts.values()) == approx(1, rel=1e-4)


def test_own_tags_and_automatic_length(collection, method):
    own = {tag for one in POSTS if one["user"] == "ada" for tag in one["tags"]}
    everything = collection.recommend(FULL, method=method, limit=200)
    expected = [suggestion for suggestion in everything if suggestion.tag in own]
    assert_same(collection.recommend(FULL, method=method, own_tags=True), expected[:5])
    automatic = collection.recommend(FULL, method=method, limit="auto")
    assert_same(automatic, everything[: max(len(automatic), 1)])


def test_removed_merged_and_blocked_tags_go_without_a_refit(edited, method):
    collection, gone = edited
    query = replace(FULL, title=" ".join(f"about{tag}" for tag in gone))
    assert not set(gone) & set(tags_of(collection.recommend(query, method=method, limit=200)))


def test_an_empty_database_offers_at_most_the_posts_words(empty, method):
    titled, blank = empty.recommend_many([Query(title="Flask", user="ada", tags=["web"]), Query()], method=method)
    assert {tag.lower() for tag in tags_of(titled)} <= {"flask"}
    assert blank == []


def test_one_post_is_enough(one_post, method):
    suggestions = one_post.recommend(url="flask.example", title="Python Flask", tags=["web"], method=method, limit=9)
    # In a graph of one post, preferring its user and resource can only take weight from its tags.
    assert "python" in tags_of(suggestions) or (method == "folkrank" and not suggestions)


@pytest.fixture
def rows_in_any_order(monkeypatch):
    """A large result comes from several threads, in an order that a small one never shows."""
    random, columns = np.random.default_rng(0), Session.columns

    def shuffled(session, name, /, **values):
        found = columns(session, name, **values)
        if re.search(r"order by [^()]*;\s*$", sql_text(name)):
            return found
        order = random.permutation(len(next(iter(found.values()))))
        return {column: cells[order] for column, cells in found.items()}

    return lambda: monkeypatch.setattr(Session, "columns", shuffled)


def test_the_order_of_unordered_rows_changes_nothing(collection, method, rows_in_any_order, tmp_path):
    expected = collection.recommend_many(QUERIES, method=method)
    rows_in_any_order()
    with copy_of(collection, tmp_path / "shuffled.duckdb") as shuffled:
        if method in ("learned", "hybrid-em"):
            shuffled.refit()
        for found, wanted in zip(shuffled.recommend_many(QUERIES, method=method), expected, strict=True):
            assert [(one.tag, one.score) for one in found] == [(one.tag, approx(one.score)) for one in wanted]
