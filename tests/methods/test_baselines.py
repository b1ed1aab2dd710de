from datetime import datetime, timedelta
from itertools import combinations
from math import e, exp

import numpy as np
import pytest
from building_blocks import collection_of, post, rows
from pytest import approx
from seeded_posts import scores, seeded_posts

from tagrec_db import InputError, Query
from tagrec_db.methods import folkrank, popular


def at(second):
    return datetime(2020, 1, 1) + timedelta(seconds=second)


POSTS = [
    post("ada", "rock jazz", resource="one", time=at(0)),
    post("ada", "rock", resource="two", time=at(75)),
    post("ada", "folk", resource="three", time=at(96)),
    post("bo", "jazz sax", resource="four", time=at(10)),
    post("cy", "sax", resource="four", time=at(20)),
]


@pytest.fixture(scope="module")
def music(tmp_path_factory):
    return collection_of(tmp_path_factory.mktemp("music") / "music.duckdb", POSTS)


def halves(weights):
    return {tag: 0.5 * weight / sum(weights.values()) for tag, weight in weights.items()}


def test_popular_equals_the_view(music):
    found = scores(music, "popular", user="ada")
    assert found == approx({"jazz": 2 / 7, "rock": 2 / 7, "sax": 2 / 7, "folk": 1 / 7})
    assert found == approx(dict(rows(music, "select tag, probability from tag_frequency")))


def test_popular_finds_own_tags_however_rare(music, monkeypatch):
    monkeypatch.setattr(popular, "_MOST_ROWS", 1)
    monkeypatch.setattr(popular, "_LEAST_DEPTH", 1)
    assert list(scores(music, "popular", user="ada", own_tags=True)) == ["jazz", "rock", "folk"]


def test_popular_by_user_and_by_resource(music):
    query = {"user": "ada", "resource": "four"}
    assert scores(music, "popular-user", **query) == approx({"rock": 2 / 4, "folk": 1 / 4, "jazz": 1 / 4})
    assert scores(music, "popular-resource", **query) == approx({"sax": 2 / 3, "jazz": 1 / 3})
    assert scores(music, "popular-mix", {"user_weight": 0.6}, **query) == approx(
        {"rock": 0.6 * 2 / 4, "jazz": 0.6 * 1 / 4 + 0.4 * 1 / 3, "sax": 0.4 * 2 / 3, "folk": 0.6 * 1 / 4}
    )


def test_bll_base_level_fades_with_age(music):
    # At second 99 the ages plus one are 100, 25 and 4.
    expected = halves({"folk": 1 / 2, "rock": 1 / 10 + 1 / 5, "jazz": 1 / 10})
    assert scores(music, "bll", user="ada", time=at(99)) == approx(expected)


def test_bll_adds_association_and_the_resource(music):
    # The resource has sax twice and jazz once. Jaccard is 1/3 for sax and jazz, and for jazz and rock.
    user = halves({"folk": 1 / 2, "rock": (1 / 10 + 1 / 5) * exp(1 * 1 / 3), "jazz": 1 / 10 * exp(2 * 1 / 3)})
    resource = halves({"sax": e**2, "jazz": e})
    expected = user | resource | {"jazz": user["jazz"] + resource["jazz"]}
    assert scores(music, "bll", user="ada", resource="four", time=at(99)) == approx(expected)


def test_bll_counts_from_the_latest_post_without_a_time_and_clamps_ages(music):
    assert scores(music, "bll", user="ada") == scores(music, "bll", user="ada", time=at(96))
    assert scores(music, "bll", user="ada", time=at(-5)) == approx(halves({"rock": 2, "folk": 1, "jazz": 1}))


def test_bll_takes_undated_posts_for_the_oldest(db):
    posts = [post("ada", "old"), post("ada", "dated", time=at(0)), post("ada", "new", time=at(3)), post("bo", "a b")]
    collection = collection_of(db, posts)
    assert scores(collection, "bll", user="ada") == approx(halves({"new": 1, "dated": 1 / 2, "old": 1 / 2}))
    assert scores(collection, "bll", user="bo", time=at(0)) == approx(halves({"a": 1, "b": 1}))


def test_folkrank_one_round_worked_by_hand(db):
    collection = collection_of(db, [post("ada", "rock", resource="one"), post("bo", "jazz", resource="two")])
    # Six nodes with two edges each. ada's preference is 1 + 2 of 8, and every other node's is 1 of 8.
    preferred = 0.7 * (3 / 8 / 2 + 1 / 8 / 2) + 0.3 * 1 / 8
    assert scores(collection, "folkrank", {"iterations": 1}, user="ada") == approx({"rock": preferred - 1 / 6})


def naive_folkrank(posts, user, url):
    assignments = [
        [node for node in [("user", one["user"]), ("url", one["url"]), ("tag", tag)] if node[1]]
        for one in posts
        for tag in one["tags"]
    ]
    nodes = sorted({node for assignment in assignments for node in assignment})
    edges = np.zeros((len(nodes), len(nodes)))
    for assignment in assignments:
        for one, other in combinations(map(nodes.index, assignment), 2):
            edges[[one, other], [other, one]] += 1

    def ranks(*preferred):
        sizes = [sum(other[0] == node[0] for other in nodes) * (node in preferred) for node in nodes]
        weights = preference = (1 + np.array(sizes)) / (len(nodes) + sum(sizes))
        for _ in range(10):
            weights = 0.7 * (edges / edges.sum(axis=0)) @ weights + 0.3 * preference
        return weights

    rises = ranks(("user", user), ("url", url)) - ranks()
    return {name: rise for (kind, name), rise in zip(nodes, rises, strict=True) if kind == "tag" and rise > 0}


def test_folkrank_equals_a_naive_reference(db, monkeypatch):
    posts = [*seeded_posts(60), post("ada", "codea nowhere")]
    collection = collection_of(db, posts)
    monkeypatch.setattr(folkrank, "_CELLS_AT_ONCE", 200)
    asked = [("ada", posts[0]["url"]), ("bo", "http://new.example"), ("stranger", posts[5]["url"])]
    answers = collection.recommend_many([Query(user=user, url=url) for user, url in asked], method="folkrank", limit=99)
    for (user, url), answer in zip(asked, answers, strict=True):
        assert len(answer) >= 3
        assert {one.tag: one.score for one in answer} == approx(naive_folkrank(posts, user, url))


def test_folkrank_refuses_a_graph_past_its_limit(db, monkeypatch):
    monkeypatch.setattr(folkrank, "MOST_ASSIGNMENTS", 6)
    with pytest.raises(InputError, match=r"up to 6 tag assignments\. This collection has 7"):
        collection_of(db, POSTS).recommend(method="folkrank", user="ada")
