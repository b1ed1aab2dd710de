import math
from collections import Counter
from itertools import pairwise

import pytest
from building_blocks import collection_of, post, rows
from pytest import approx
from seeded_posts import scores, seeded_posts

import tagrec_db
from tagrec_db.index import building
from tagrec_db.methods import em


def naive_model_1(posts, iterations):
    """P(tag | word) and each round's log-likelihood, straight from the definition."""
    documents = [(Counter(one["title"].split()), one["tags"]) for one in posts if one["title"]]
    uniform = 1 / len({tag for one in posts for tag in one["tags"]})
    model = {(word, tag): uniform for words, tags in documents for word in words for tag in tags}
    likelihoods = []
    for _ in range(iterations):
        expected, totals, likelihood = Counter(), Counter(), 0
        for words, tags in documents:
            for tag in tags:
                whole = sum(model[word, tag] * count for word, count in words.items())
                likelihood += math.log(whole / words.total())
                for word, count in words.items():
                    expected[word, tag] += model[word, tag] * count / whole
                    totals[word] += model[word, tag] * count / whole
        model = {(word, tag): count / totals[word] for (word, tag), count in expected.items()}
        likelihoods.append(likelihood)
    return model, likelihoods


def fitted(collection):
    found = rows(collection, "select word, tag, em_probability from word_tag_translation")
    return {(word, tag): probability for word, tag, probability in found}


def likelihoods(collection):
    return [value for (value,) in rows(collection, "select log_likelihood from em_iterations order by iteration")]


def unfitted(path, posts):
    collection = collection_of(path, posts)
    with collection.database.writing() as session:
        building.rebuild(session)
    return collection


TWO_POSTS = [post("ada", "java build", title="ant tool"), post("ada", "java", title="tool")]


def test_two_rounds_worked_by_hand(db):
    collection = collection_of(db, TWO_POSTS)
    em.fit(collection.database, iterations=1)
    # Each tag of the first post is shared equally between its two words.
    assert fitted(collection) == approx(
        {("ant", "java"): 1 / 2, ("ant", "build"): 1 / 2, ("tool", "java"): 1.5 / 2, ("tool", "build"): 0.5 / 2}
    )
    em.fit(collection.database, iterations=2)
    ant_java, ant_build = (1 / 2) / (1 / 2 + 3 / 4), (1 / 2) / (1 / 2 + 1 / 4)
    tool_java, tool_build = 1 - ant_java + 1, 1 - ant_build
    assert scores(collection, "translation-em", title="ant tool tool")["java"] == approx(
        1 / 3 * ant_java / (ant_java + ant_build) + 2 / 3 * tool_java / (tool_java + tool_build)
    )
    assert likelihoods(collection) == approx([3 * math.log(1 / 2), math.log(5 / 8 * 3 / 8 * 3 / 4)])


@pytest.mark.parametrize(("seed", "links_per_part"), [(0, 10**6), (1, 150), (2, 1)])
def test_equals_a_naive_reference_and_the_likelihood_never_falls(db, monkeypatch, seed, links_per_part):
    posts = [post("bo", "codea wordless"), *(one | {"url": None} for one in seeded_posts(50, seed))]
    collection = collection_of(db, posts)
    monkeypatch.setattr(em, "_LINKS_PER_PART", links_per_part)
    em.fit(collection.database, iterations=25)
    model, expected_likelihoods = naive_model_1(posts, 25)
    assert fitted(collection) == approx({pair: p if p >= em.SMALLEST_STORED else 0 for pair, p in model.items()})
    assert likelihoods(collection) == approx(expected_likelihoods)
    assert all(later > earlier for earlier, later in pairwise(likelihoods(collection)))


def test_is_fitted_once_on_first_use(db):
    collection = unfitted(db, TWO_POSTS)
    collection.recommend(method="hybrid", title="ant")
    assert set(fitted(collection).values()) == {None}
    first = collection.recommend(method="hybrid-em", title="ant")
    assert fitted(collection) == approx(naive_model_1(TWO_POSTS, em.ITERATIONS)[0])
    revision = rows(collection, "select revision from tagrec_state")
    collection.close()
    assert tagrec_db.open(db).recommend(method="hybrid-em", title="ant") == first
    assert rows(collection, "select revision from tagrec_state") == revision
    assert [path.name for path in db.parent.iterdir() if "tmp" in path.name] == []


@pytest.mark.parametrize(("quick_links", "rounds"), [(5, em.ITERATIONS), (4, 0)])
def test_only_a_small_collection_is_fitted_unasked(db, monkeypatch, quick_links, rounds):
    collection = unfitted(db, TWO_POSTS)
    monkeypatch.setattr(em, "_QUICK_LINKS", quick_links)
    em.fit_if_quick(collection.database)
    assert len(likelihoods(collection)) == rounds


def test_waits_for_a_refit_but_forgets_removed_pairs_at_once(db):
    collection = collection_of(db, [*TWO_POSTS, post("ada", "insect", title="ant"), post("ada", "insect", title="bee")])
    assert "insect" in scores(collection, "translation-em", title="ant")
    collection.add(title="ant", tags=["picnic"])
    collection.remove(3)
    assert set(scores(collection, "translation-em", title="ant")) == {"java", "build"}
    collection.refit()
    assert set(scores(collection, "translation-em", title="ant")) == {"java", "build", "picnic"}


def test_a_spill_folder_that_does_not_exist_yet_is_made(db, tmp_path):
    unfitted(db, TWO_POSTS)
    collection = tagrec_db.open(db, tagrec_db.Resources(spill=tmp_path / "new" / "spill"))
    assert list(scores(collection, "translation-em", title="tool")) == ["java", "build"]
