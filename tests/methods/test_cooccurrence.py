from collections import Counter
from math import log2

import pytest
from building_blocks import collection_of, post, rows
from pytest import approx
from seeded_posts import scores, seeded_posts

# Posts: paris 4, tower 3, france 3, night 1, zinc 2, london 1.
PHOTOS = ["paris tower france", "paris tower night", "paris france", "paris france zinc", "tower london", "zinc"]
GIVEN = ["paris", "tower"]


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    return collection_of(tmp_path_factory.mktemp("photos") / "photos.duckdb", [post("ada", tags) for tags in PHOTOS])


def test_sum_adds_conditional_probabilities(photos):
    expected = {"france": 3 / 4 + 1 / 3, "night": 1 / 4 + 1 / 3, "london": 1 / 3, "zinc": 1 / 4}
    assert scores(photos, "sum", tags=GIVEN) == approx(expected)


def test_sum_with_jaccard(photos):
    assert scores(photos, "sum", {"measure": "jaccard"}, tags=GIVEN) == approx(
        {
            "france": 3 / (4 + 3 - 3) + 1 / (3 + 3 - 1),
            "night": 1 / (4 + 1 - 1) + 1 / (3 + 1 - 1),
            "london": 1 / (3 + 1 - 1),
            "zinc": 1 / (4 + 2 - 1),
        }
    )


def test_vote_counts_lists(photos):
    assert scores(photos, "vote", tags=GIVEN) == {"france": 2, "night": 2, "london": 1, "zinc": 1}


def test_equal_votes_go_by_sum_and_then_by_name(photos):
    assert list(scores(photos, "vote", tags=["paris"])) == ["france", "tower", "night", "zinc"]


def test_a_list_holds_m_tags_and_other_given_tags_take_places_in_it(photos):
    # paris: france, tower. tower: paris, then france before london and night by name.
    assert scores(photos, "vote", {"m": 2}, tags=GIVEN) == {"france": 2}
    # By Jaccard, tower's list is paris and london.
    assert scores(photos, "vote", {"m": 2, "measure": "jaccard"}, tags=GIVEN) == {"france": 1, "london": 1}


def test_vote_plus(photos):
    paris, tower = 9 / (9 + 9 - log2(4)), 9 / (9 + 9 - log2(3))
    assert scores(photos, "vote+", tags=GIVEN) == approx(
        {
            "france": (paris * 4 / (4 + 0) + tower * 4 / (4 + 1)) * 11 / (11 + 11 - log2(3)),
            "night": (paris * 4 / (4 + 2) + tower * 4 / (4 + 3)) * 11 / (11 + 11 - log2(1)),
            "london": tower * 4 / (4 + 2) * 11 / (11 + 11 - log2(1)),
            "zinc": paris * 4 / (4 + 3) * 11 / (11 + 11 - log2(2)),
        }
    )


def test_sum_plus_has_no_stability(photos):
    assert scores(photos, "sum+", tags=GIVEN) == approx(
        {
            "france": (3 / 4 * 3 / (3 + 0) + 1 / 3 * 3 / (3 + 1)) * 12 / (12 + 12 - log2(3)),
            "night": (1 / 4 * 3 / (3 + 2) + 1 / 3 * 3 / (3 + 3)) * 12 / (12 + 12 - log2(1)),
            "london": 1 / 3 * 3 / (3 + 2) * 12 / (12 + 12 - log2(1)),
            "zinc": 1 / 4 * 3 / (3 + 3) * 12 / (12 + 12 - log2(2)),
        }
    )


def test_promotion_also_damps_tags_that_are_too_common(photos):
    found = scores(photos, "vote+", {"ks": 1, "kd": 1, "kr": 0}, tags=["paris"])
    assert found["france"] == approx(1 / (1 + (log2(4) - 1)) * 1 / (1 + (log2(3) - 1)))


def test_with_every_promotion_off_the_plus_methods_are_the_plain_ones(photos):
    for method in ("vote", "sum"):
        assert scores(photos, f"{method}+", {"ks": 0, "kd": 0, "kr": 0}, tags=GIVEN) == scores(
            photos, method, tags=GIVEN
        )


def test_spellings_of_one_tag_vote_once_and_unknown_tags_not_at_all(photos):
    assert scores(photos, "vote", tags=["Paris", "PARIS", "unheard"]) == scores(photos, "vote", tags=["paris"])
    assert scores(photos, "vote", title="paris") == {}


def test_reasons_name_the_given_tags_strongest_first(photos):
    [france] = photos.recommend(method="sum", tags=["tower", "paris"], limit=1, explain=True)
    assert france.reasons == ["goes with 'paris' on 3 posts", "goes with 'tower' on 1 post"]


def test_sum_equals_the_view_on_either_side_of_the_cached_length(db):
    collection = collection_of(db, [one | {"tags": [*one["tags"], "every"]} for one in seeded_posts(200)])
    given = ["every", "codea"]
    assert len(rows(collection, "from tag_cooccurrence where tag = 'every'")) > 55
    for measure, column in {"asymmetric": "probability", "jaccard": "jaccard"}.items():
        for m in (3, 49, 50, 55):
            expected = Counter()
            for tag in given:
                best = f"select related_tag, {column} from tag_cooccurrence where tag = ? order by 2 desc, 1 limit {m}"
                expected.update({other: value for other, value in rows(collection, best, tag) if other not in given})
            assert scores(collection, "sum", {"measure": measure, "m": m}, tags=given) == approx(expected)
