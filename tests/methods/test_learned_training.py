"""What a training example may see, and the network that learns from it."""

import numpy as np
import pytest
from building_blocks import collection_of, post
from hypothesis import given
from hypothesis import strategies as st
from seeded_posts import seeded_posts

from tagrec_db import Query
from tagrec_db.methods.batch import Batch
from tagrec_db.methods.learned.arrays import best_of_groups
from tagrec_db.methods.learned.descent import Sample, fit_network
from tagrec_db.methods.learned.evidence import gather
from tagrec_db.methods.learned.features import describe
from tagrec_db.methods.learned.folds import plan_folds, seeing_only
from tagrec_db.methods.learned.network import first_guess, probabilities, sigmoid
from tagrec_db.methods.learned.text import find_tags
from tagrec_db.methods.learned.training import replay
from tagrec_db.methods.learned.vocabulary import TagCounts, TagNames

POSTS = seeded_posts(120)


def features_of(batch, hidden_from=None):
    """Each candidate's features by name, for the batch's first post."""
    names = TagNames.read(batch.session)
    evidence = gather(batch, names, TagCounts.read(batch.session, names), find_tags(batch.posts, names), hidden_from)
    sheet = describe(evidence, range(1))
    filled = np.flatnonzero(sheet.pull[0])
    keys = evidence.key_of(np.zeros(len(filled), int), sheet.tag[0, filled])
    return {
        key: dict(zip(sheet.names, sheet.values[:, 0, column].tolist(), strict=True))
        for key, column in zip(keys, filled, strict=True)
    }


def as_example(collection, fold, place):
    asked = POSTS[fold.examples[place] - 1]
    query = Query(**{field: asked[field] for field in ("user", "url", "title", "time")})
    with collection.database.writing() as session:
        batch = Batch.prepare(collection.database, session, [query])
        with seeing_only(session, fold):
            return features_of(batch, fold.hidden_from[place : place + 1])


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return collection_of(tmp_path_factory.mktemp("learned") / "original.duckdb", POSTS)


@pytest.fixture(scope="module")
def folds(original):
    with original.database.reading() as session:
        return plan_folds(session, np.random.default_rng(0))


def test_no_fold_counts_an_example_or_its_users_later_posts(folds):
    assert len(folds) == 5
    for fold in folds:
        for example, hidden_from in zip(fold.examples, fold.hidden_from, strict=True):
            user = POSTS[example - 1]["user"]
            assert POSTS[hidden_from - 1]["user"] == user
            assert max(seen for seen in fold.visible if POSTS[seen - 1]["user"] == user) < hidden_from <= example


@pytest.mark.parametrize("number", [0, 2], ids=["cut by user", "cut by date"])
@pytest.mark.parametrize("up_to_date", [False, True])
def test_no_feature_changes_with_what_is_hidden(original, folds, tmp_path, number, up_to_date):
    fold = folds[number]
    place = np.flatnonzero((fold.hidden_from == fold.examples) == up_to_date)[-1]
    example = POSTS[fold.examples[place] - 1]
    words = example["title"].split()
    # The likeliest leaks: the example's words, joined words and initials become tags, on posts that look like it.
    bait = [*words, words[0] + words[1], words[0][:5], words[0][0] + words[1][0], "codea", "unheard"]

    def is_hidden(post_id, one):
        is_own_past = one["user"] == example["user"] and post_id < fold.hidden_from[place]
        return post_id not in fold.visible and not is_own_past

    changed = [
        one | {"tags": list(dict.fromkeys(bait)), "title": example["title"], "url": example["url"]}
        if is_hidden(post_id, one)
        else one
        for post_id, one in enumerate(POSTS, 1)
    ]
    before = as_example(original, fold, place)
    after = as_example(collection_of(tmp_path / "changed.duckdb", changed), fold, place)
    assert len(before) > 20
    assert after.keys() == before.keys()
    for key in before:
        assert after[key] == pytest.approx(before[key], abs=1e-5), key


def test_features_do_change_with_what_is_counted(original, folds, tmp_path):
    changed = [POSTS[0] | {"tags": ["codea", "cooka", "hikea", "unheard"]}, *POSTS[1:]]
    after = as_example(collection_of(tmp_path / "changed.duckdb", changed), folds[0], 0)
    assert after != as_example(original, folds[0], 0)


def test_given_tags_are_never_among_the_hidden(original):
    with original.database.writing() as session:
        examples = [one for _, examples in replay(original.database, session) for one in examples]
    with_given = [one for one in examples if one.post.tag_keys]
    assert with_given
    assert all(one.hidden_keys and one.hidden_keys.isdisjoint(one.post.tag_keys) for one in with_given)


def test_features_by_hand(db):
    posts = [
        post("ada", "python web", title="flask", url="https://a.example/1"),
        post("ada", "python", title="flask", url="https://a.example/2"),
        post("ada", "web", title="forms", url="https://a.example/3"),
        post("bo", "python", title="flask", url="https://a.example/4"),
    ]
    database = collection_of(db, posts).database
    with database.reading() as session:
        query = Query(user="ada", title="flask", url="https://a.example/9")
        found = features_of(Batch.prepare(database, session, [query]))
    expected = {
        "contexts: title best": (3 / (3 + 1)) ** 0.5,
        "contexts: host best": (3 / (4 + 1)) ** 0.5,
        "own contexts: title best": (2 / (2 + 1)) ** 0.5,
        "own contexts: host best": (2 / (3 + 1)) ** 0.5,
        "user: uses": np.log(1 + 2),
        "user: posts since last use": 10 - np.log(2),
        "corpus: users": np.log(1 + 2),
        "corpus: share": (3 / 5) ** 0.5,
        "text: new word": 0,
    }
    assert {name: found["python"][name] for name in expected} == pytest.approx(expected)
    assert found["flask"]["text: new word"] == found["flask"]["text: word in title found"] == 1


@pytest.mark.parametrize("rows", [20_000, 110_000], ids=["several networks", "one network"])
def test_the_network_recovers_known_probabilities(rows):
    random = np.random.default_rng(1)
    values = np.column_stack([random.uniform(5, 9, rows), random.integers(0, 2, rows), np.full(rows, 3)])
    values, pull = values.astype(np.float32), np.full(rows, 0.5, np.float32)
    truth = sigmoid((values[:, 0] - 7) * (2 * values[:, 1] - 1))
    weights = fit_network(Sample(values.copy(), first_guess(pull), random.random(rows) < truth, np.ones(rows)))
    found = probabilities(weights, values.T[:, None, :].copy(), pull[None])[0]
    assert np.abs(found - truth).mean() < 0.025


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 9), st.integers(0, 50)), unique=True), st.integers(1, 4))
def test_best_of_groups_agrees_with_sorting(rows, most):
    expected = []
    for group in range(6):
        best = sorted((-score, item) for own, score, item in rows if own == group)[:most]
        expected += [(group, place, -score, item) for place, (score, item) in enumerate(best)]
    found = best_of_groups(*np.array(rows, np.int64).reshape(-1, 3).T, most)
    assert list(zip(*found, strict=True)) == expected
