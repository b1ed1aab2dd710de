import csv
import io
import shutil
from datetime import datetime, timedelta

import pytest
from building_blocks import collection_of, post, rows
from pytest import approx
from seeded_posts import scores, seeded_posts

import tagrec_db
from tagrec_db.methods.registry import METHODS, method_named
from tagrec_db.tuning.search import LADDERS, climb
from tagrec_db.tuning.validation import tunable


def habits():
    """Each user always gives their own one tag, whatever the resource has. The resource's commonest is a stranger's."""
    start = datetime(2020, 1, 1)
    posts = [post(f"early{number}", "aaa", resource=f"page{number}", time=start) for number in range(30)]
    for number in range(30):
        user = f"user{number % 3}"
        posts.append(post(user, f"tag{user}", resource=f"page{number}", time=start + timedelta(days=number + 1)))
    return posts


@pytest.fixture(scope="module")
def habits_file(tmp_path_factory):
    with collection_of(tmp_path_factory.mktemp("tune") / "habits.duckdb", habits()) as collection:
        return collection.path


@pytest.fixture
def collection(habits_file, db):
    return tagrec_db.open(shutil.copy(habits_file, db))


MIX = ("tune", "--method", "popular-mix", "--measure", "p_at_1")


def test_climb_reaches_the_top_and_tries_nothing_twice():
    tried = []

    def height(values):
        tried.append((values["m"], values["kr"]))
        return -abs(values["m"] - 7) - abs(values["kr"] - values["m"] - 1)

    assert climb({"m": 25, "kr": 4.0, "other": "kept"}, ["m", "kr"], height) == {"m": 7, "kr": 8, "other": "kept"}
    assert len(tried) == len(set(tried))


def test_climb_stays_put_for_a_gain_that_is_too_small():
    assert climb({"m": 10}, ["m"], lambda values: values["m"] / 1000, least_gain=0.1) == {"m": 10}
    assert climb({"m": 10}, ["m"], lambda values: values["m"] / 1000) == {"m": 100}


def test_tuning_keeps_a_variant_what_it_is():
    assert tunable("language-model") == ["document_weight", "user_weight", "corpus_weight", "candidates"]
    assert tunable("translation-em") == ["candidates"]
    assert tunable("sum+") == ["m", "kr", "kd", "ks"]


@pytest.mark.parametrize("name", METHODS)
def test_every_value_tried_is_allowed(name):
    for parameter in tunable(name):
        for value in LADDERS[parameter]:
            assert method_named(name).with_parameters({parameter: value}).parameters()[parameter] == value


def test_shows_before_and_after_and_leaves_the_file_alone(collection, tagrec):
    content = collection.path.read_bytes()
    [result] = tagrec(*MIX, "--format", "json").json
    # At 0.5 the user's tag ties with aaa, which wins by name. The latest 12 of the 60 posts are held out.
    assert (result["before"], result["after"]) == ({"user_weight": 0.5}, {"user_weight": 0.6})
    assert result["search"] == {"posts": 8, "before": 0, "after": 1}
    assert result["check"] == {"posts": 4, "before": 0, "after": 1}
    assert collection.path.read_bytes() == content


def test_saved_values_are_used_listed_overridden_and_reset(collection, tagrec):
    def own_tag(parameters=None):
        return scores(collection, "popular-mix", parameters, user="user0")["taguser0"]

    outcome = tagrec(*MIX, "--save")
    assert "p_at_1, 4 posts kept from the search" in outcome.out
    assert rows(collection, "from tuned_settings") == [("popular-mix", "user_weight", "0.6")]
    collection.refit()
    assert (own_tag(), own_tag({"user_weight": 0.2})) == approx((0.6, 0.2))
    assert "user_weight=0.6 (saved)" in tagrec("methods", "--format", "csv").out
    assert collection.tune("popular-mix", measure="p_at_1")[0].before == {"user_weight": 0.6}
    assert tagrec("tune", "--reset").status == 0
    assert own_tag() == approx(0.5)


def test_saving_replaces_only_that_methods_values(collection):
    collection.save_parameters("sum", {"m": 3, "measure": "jaccard"})
    collection.save_parameters("vote", {"m": "4"})
    collection.save_parameters("sum", {"m": 5})
    with pytest.raises(tagrec_db.InputError, match="whole number"):
        collection.save_parameters("sum", {"m": 0})
    assert rows(collection, "from tuned_settings order by all") == [("sum", "m", "5"), ("vote", "m", "4")]


def test_by_default_both_papers_are_tuned_each_on_its_own_task(db, tagrec):
    collection_of(db, seeded_posts(60))
    results = tagrec("tune", "--sample", 6, "--format", "json").json
    assert [(one["method"], "hidden" in one["split"]) for one in results] == [
        ("hybrid", False),
        ("vote+", True),
        ("sum+", True),
    ]
    assert all(one["search"]["after"] >= one["search"]["before"] for one in results)


def test_without_a_post_of_two_tags_only_hybrid_is_tuned(collection, tagrec):
    table = list(csv.DictReader(io.StringIO(tagrec("tune", "--sample", 1, "--format", "csv").out)))
    assert {row["method"] for row in table} == {"hybrid"}
    assert table[-1]["name"] == "f1_at_5, 1 post searched"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--method", "magic"], "Unknown method 'magic'"),
        (["--reset", "--method", "magic"], "Unknown method 'magic'"),
        (["--method", "popular"], "popular has no parameters to tune"),
        (["--measure", "joy"], "Cannot tune for 'joy'"),
        (["--split", "replay"], "cannot use a replay"),
        (["--method", "vote", "--hide", "1"], "works from given tags"),
        (["--method", "vote"], "No held-out post has two tags"),
        (["--save", "--reset"], "not both"),
        (["--db", "missing.duckdb"], "There is no database"),
    ],
)
def test_refusals(collection, tagrec, arguments, message):
    assert message in tagrec("tune", *arguments).error
