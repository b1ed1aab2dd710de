"""Under every method, what another user keeps private changes nothing that I am told."""

import random

import pytest
from building_blocks import collection_of, post
from pytest import approx
from seeded_posts import scores, seeded_posts

from tagrec_db import Query, fitting
from tagrec_db.methods.registry import METHODS

PUBLIC = seeded_posts(300)
MINE = post("ada", "diary", title="confession", url="http://home.example/notes", private=True)
SECRET_URL = "http://clinic.example/results"
QUERIES = [
    Query(user=user, **fields)
    for user in ("ada", "stranger")
    for fields in [
        {},
        {"url": PUBLIC[0]["url"], "title": PUBLIC[0]["title"], "tags": PUBLIC[0]["tags"][:1]},
        {"url": PUBLIC[1]["url"], "title": "guide diagnosis", "tags": ["secret"], "time": PUBLIC[-1]["time"]},
        {"url": SECRET_URL, "title": "secret illness diagnosis aboutcodea", "tags": ["cooka"]},
    ]
]


def with_secrets(path):
    """The public posts among others' private ones, which share their words, sites, resources and tags."""
    draw = random.Random(1)
    secrets = [
        one | {"private": True, "title": f"{one['title']} diagnosis", "tags": [*map(str.upper, one["tags"]), "SECRET"]}
        for one in seeded_posts(400, seed=1, users=["bo", "cy", "lurker"])
    ]
    secrets.append(post("bo", "Ill-ness cooka", title="diagnosis", url=SECRET_URL, private=True))
    posts = [*PUBLIC, MINE]
    for secret in secrets:
        posts.insert(draw.randrange(len(posts) + 1), secret)
    collection = collection_of(path, posts)
    with collection.database.writing() as session:
        session.connection.execute(
            """
            insert into tas ("user", tag, content_id, content_type, date, private)
            select user_name, unnest(['.hidden', 'secret', 'codea']), content_id, 1, posted_at, true
            from post_records
            where user_name = 'bo' and not private
            """
        )
        fitting.rebuild_and_fit(collection.database)
    return collection


@pytest.fixture(scope="module")
def collections(tmp_path_factory):
    folder = tmp_path_factory.mktemp("privacy")
    plain, added = (collection_of(folder / f"{name}.duckdb", [*PUBLIC, MINE]) for name in ("plain", "added"))
    added.recommend(method="hybrid-em")
    added.add_many(
        [
            Query(user="bo", url=SECRET_URL, title="guide diagnosis", tags=["SECRET", "COOKA", "Ill-ness"]),
            Query(user="lurker", url=PUBLIC[0]["url"], title=PUBLIC[0]["title"], tags=["secret", *PUBLIC[0]["tags"]]),
        ],
        private=True,
    )
    return {"plain": plain, "loaded": with_secrets(folder / "loaded.duckdb"), "added": added}


@pytest.mark.parametrize("secrets", ["loaded", "added"])
@pytest.mark.parametrize("method", METHODS)
def test_others_private_posts_and_tags_change_no_tag_score_or_reason(collections, method, secrets):
    without, found = (
        [
            one
            for answer in collections[name].recommend_many(QUERIES, method=method, limit=99, explain=True)
            for one in answer
        ]
        for name in ("plain", secrets)
    )
    assert without
    assert [(one.tag, one.reasons) for one in found] == [(one.tag, one.reasons) for one in without]
    assert [one.score for one in found] == approx([one.score for one in without], rel=1e-5)


@pytest.mark.parametrize("method", ["learned", "language-model", "popular-user", "popular-mix", "bll"])
def test_private_posts_still_shape_their_owners_suggestions(collections, method):
    assert "SECRET" in scores(collections["loaded"], method, user="lurker")


@pytest.mark.parametrize("method", METHODS)
def test_with_one_user_private_posts_count_like_any_other(one_user, method):
    query = Query(url=PUBLIC[0]["url"], title=PUBLIC[0]["title"], tags=PUBLIC[0]["tags"][:1])
    public, private = (collection.recommend(query, method=method) for collection in one_user)
    assert private == public != []


@pytest.fixture(scope="module")
def one_user(tmp_path_factory):
    folder = tmp_path_factory.mktemp("one_user")
    return [
        collection_of(folder / f"{private}.duckdb", [one | {"user": "ada", "private": private} for one in PUBLIC[:40]])
        for private in (False, True)
    ]
