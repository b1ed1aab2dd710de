from math import comb, log2

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagrec_db.evaluation import uncertainty
from tagrec_db.evaluation.measures import Hits, calibration, calibration_error, challenge_key, collection_key, measure


def test_every_measure_against_arithmetic():
    hits = Hits.of([["x", "a", "y", "b"], ["c"], []], [["a", "b", "z"], ["c"], ["d"]])
    precision, recall, offered = (2 / 5 + 1 / 5) / 3, (2 / 3 + 1) / 3, (2 / 4 + 1) / 3
    expected = {
        "posts": 3,
        "p_at_1": 1 / 3,
        "p_at_2": (1 / 2 + 1 / 2) / 3,
        "r_at_2": (1 / 3 + 1) / 3,
        "f1_at_5": 2 * precision * recall / (precision + recall),
        "challenge_f1": 2 * offered * recall / (offered + recall),
        "mrr": (1 / 2 + 1) / 3,
        "success_at_1": 1 / 3,
        "success_at_5": 2 / 3,
        "ndcg": ((1 / log2(3) + 1 / log2(5)) / (1 + 1 / log2(3) + 1 / log2(4)) + 1) / 3,
        "map": ((1 / 2 + 2 / 4) / 3 + 1) / 3,
        "coverage": 2 / 3,
    }
    found = measure(hits, decimals=12)
    assert {name: found[name] for name in expected} == pytest.approx(expected)


def test_a_repeated_tag_takes_a_place_but_is_found_once():
    found = measure(Hits.of([["Web-2.0", "web20"]], [["web2.0", "WEB20"]]))
    assert (found["p_at_2"], found["r_at_2"], found["challenge_precision"]) == (1 / 2, 1, 1 / 2)


def test_the_challenge_counts_five_tags_of_a_longer_list():
    found = measure(Hits.of([list("abcdefg")], [["a", "g"]], depth=7), decimals=12)
    assert (found["challenge_precision"], found["r_at_5"], found["r_at_7"]) == (1 / 5, 1 / 2, 1)
    assert found["map"] == pytest.approx((1 + 2 / 7) / 2)


@pytest.mark.parametrize(("tag", "key"), [("C++", "c"), ("Ｗeb_2", "web2"), ("ﬁn", "fin"), ("x²", "x"), ("🙂", "")])
def test_the_challenge_key(tag, key):
    assert challenge_key(tag) == key


def test_emoji_differ_in_a_collection():
    assert Hits.of([["🙂", "🔥"]], [["🔥"]], key=collection_key).found[0, :2].tolist() == [False, True]


tag_lists = st.lists(st.sampled_from("abcdefgh"), max_size=8)


@given(st.lists(st.tuples(tag_lists, tag_lists.filter(len)), min_size=1, max_size=6))
def test_measures_are_shares_and_the_truth_itself_is_perfect(posts):
    lists, truth = zip(*posts, strict=True)
    found = measure(Hits.of(lists, truth))
    assert all(0 <= value <= 1 for name, value in found.items() if name != "posts")
    assert found["success_at_1"] <= found["mrr"] <= found["success_at_5"] <= found["coverage"]
    perfect = measure(Hits.of([sorted(set(tags)) for tags in truth], truth))
    assert [perfect[name] for name in ("mrr", "ndcg", "map", "challenge_precision")] == [1, 1, 1, 1]


def test_calibration_error_weighs_each_bin_by_its_suggestions():
    bins = calibration(np.array([0.12, 0.18, 0.15, 1.0]), np.array([False, True, False, False]))
    assert [one.suggestions for one in bins] == [3, 1]
    assert calibration_error(bins) == round((3 * (1 / 3 - 0.15) + 1) / 4, 4)
    assert calibration_error([]) is None


def right_on(flags):
    return Hits.of([["a"] if flag else ["b"] for flag in flags], [["a"]] * len(flags))


def test_the_interval_of_a_share_is_close_to_the_normal_one():
    [found] = uncertainty.intervals([right_on([True] * 100 + [False] * 300)], seed=0)
    margin = 1.96 * (0.25 * 0.75 / 400) ** 0.5
    assert found["p_at_1"] == pytest.approx((0.25 - margin, 0.25 + margin), abs=0.006)


def test_the_paired_test_is_close_to_the_exact_sign_test():
    agreed = [True, False] * 20
    best, other = right_on([True] * 8 + [False] * 2 + agreed), right_on([False] * 8 + [True] * 2 + agreed)
    exact = 2 * (comb(10, 0) + comb(10, 1) + comb(10, 2)) / 2**10
    assert uncertainty.p_values([best, other], 0, "p_at_1", seed=0) == pytest.approx([1, exact], abs=0.03)


def test_one_post_proves_nothing():
    assert uncertainty.p_values([right_on([True]), right_on([False])], 0, "f1_at_5", seed=0) == [1, 1]
