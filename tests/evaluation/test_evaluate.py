import csv
import io
from dataclasses import dataclass

import numpy as np
import pytest
from building_blocks import collection_of, post, rows
from evaluation.dumps import TOPICS, day

from tagrec_db import InputError
from tagrec_db.methods.base import Candidates, Method


@dataclass(frozen=True)
class Topic(Method):
    """The title's last word, which is always right, with probability 0.75."""

    gives_probabilities = True

    def score(self, batch):
        posts = np.arange(len(batch.posts))
        return Candidates(posts, posts, np.full(len(posts), 0.75), [one.title.split()[-1] for one in batch.posts])


def test_with_no_options_it_compares_the_main_methods_and_changes_nothing(tagrec, topical, db):
    before = db.read_bytes()
    found = tagrec("evaluate", "--format", "json").json
    assert (found["training_posts"], found["posts"]) == (48, 12)
    scores = {row["method"]: row["f1_at_5"] for row in found["methods"]}
    assert scores.keys() == {"learned", "hybrid", "hybrid-em", "bll", "popular-mix", "popular"}
    assert list(scores.values()) == sorted(scores.values(), reverse=True)
    assert scores["hybrid"] == round(2 * (2 / 5) * 1 / (2 / 5 + 1), 4)
    assert [row["method"] for row in found["methods"] if row["calibration_error"] is not None] == ["learned"]
    assert db.read_bytes() == before


@pytest.mark.parametrize(("method", "limit"), [("learned", "auto"), ("hybrid-em", "3")])
def test_a_test_set_gives_what_predict_and_score_give(tagrec, topical, test_set, db, tmp_path, method, limit):
    with topical.database.writing() as session:
        session.connection.execute(
            "delete from em_iterations; delete from em_translations; create table mine (a int primary key); "
            "create table gone (a int); create view broken as from gone; drop table gone"
        )
    before, (test, truth), how = db.read_bytes(), test_set, ["--method", method, "--limit", limit]
    [evaluated] = tagrec("evaluate", "--test", test, "--truth", truth, *how, "--format", "json").json["methods"]
    assert db.read_bytes() == before
    tagrec("predict", test, "--output", tmp_path / "out", *how)
    scored = tagrec("score", truth, tmp_path / "out", "--format", "json").json
    shared_names = scored.keys() & evaluated.keys()
    assert {"posts", "f1_at_5", "challenge_f1", "p_at_1"} < shared_names
    assert {name: evaluated[name] for name in shared_names} == {name: scored[name] for name in shared_names}


def test_breakdowns_and_single_posts(tagrec, topical, test_set):
    how = ["evaluate", "--test", test_set[0], "--truth", test_set[1], "--method", "hybrid", "--limit", "2"]
    posts = tagrec(*how, "--per-post", "--format", "json").json
    assert [(row["content_id"], row["user"], row["resource"], row["class"], row["r_at_2"]) for row in posts] == [
        (901, "known", "known", "II", 1),
        (902, "new", "new", "II", 1 / 2),
        (903, "known", "new", "I", 1),
    ]
    groups = csv.DictReader(io.StringIO(tagrec(*how, "--by", "user", "--format", "csv").out))
    assert [(row["user"], row["posts"], row["r_at_5"]) for row in groups] == [
        ("known", "2", "1.0"),
        ("new", "1", "0.5"),
    ]


def test_a_users_own_methods(topical):
    def knowing(training, queries):
        assert rows(training, "select count(*) from posts") == [(48,)]
        assert not any(query.tags for query in queries)
        return [[topic, TOPICS[topic]] for topic in (query.title.split()[-1] for query in queries)]

    found = topical.evaluate([Topic(), knowing, "hybrid:site_weight=0.5"], measure="challenge_f1")
    assert [result.method for result in found.results] == ["knowing", "Topic", "hybrid:site_weight=0.5"]
    assert found["knowing"].intervals["challenge_f1"] == (1, 1)
    assert (found["knowing"].p_value, found["knowing"].measures["tag_coverage"]) == (None, 1)
    assert found["Topic"].measures["challenge_f1"] == round(2 * 1 * (1 / 2) / (1 + 1 / 2), 4)
    assert (found["Topic"].calibration_error, found["Topic"].measures["tag_coverage"]) == (1 - 0.75, 1 / 2)
    assert found["Topic"].p_value < 0.01
    assert found["hybrid:site_weight=0.5"].parameters["site_weight"] == 0.5
    with pytest.raises(InputError, match="mine must return one list"):
        topical.evaluate({"mine": lambda training, queries: [["a"]]})


def test_only_a_replay_learns_a_tag_that_is_held_out(db):
    collection = collection_of(db, [post("u", "old" if n < 4 else "new", time=day(n)) for n in range(8)])
    frozen = collection.evaluate("popular-user", share=0.5)
    replayed = collection.evaluate("popular-user", share=0.5, split="replay", step=1)
    assert [one.results[0].measures["success_at_5"] for one in (frozen, replayed)] == [0, 3 / 4]


def test_given_tags_bring_in_the_methods_that_need_them(topical):
    found = topical.evaluate(split="completion")
    assert found["sum"].measures["p_at_1"] == 1
    assert list(found["sum"].breakdowns["class"]) == ["I"]


def test_saved_settings_apply_and_are_mentioned(topical):
    with topical.database.writing() as session:
        session.connection.execute("insert into tuned_settings values ('bll', 'decay', '0.9')")
    found = topical.evaluate("bll,popular")
    assert found["bll"].parameters["decay"] == 0.9
    assert any(note.startswith("Saved settings apply to bll.") for note in found.notes)


def test_threads_change_nothing(tagrec, topical):
    how = ["evaluate", "--split", "completion", "--method", "hybrid,folkrank", "--format", "json"]
    assert tagrec("--threads", "1", *how).json == tagrec("--threads", "2", *how).json


@pytest.mark.parametrize("limit", ["1", "100"])
def test_the_terminal_report_fits_80_columns(tagrec, topical, monkeypatch, limit):
    monkeypatch.setenv("COLUMNS", "80")
    out = tagrec("evaluate", "--method", "translation-em-smoothed,popular", "--limit", limit).out
    assert all(part in out for part in ("95% interval", "F1 at k", "B popular", "Recall by list length"))
    assert max(map(len, out.splitlines())) <= 80
    assert all("·" in line or "┤" in line for line in out.split("F1 at k\n")[1].split("└")[0].splitlines()[:-1])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--method nope", "Unknown method"),
        ("--method bll,bll", "Two methods"),
        ("--method bll:decay", "NAME=VALUE"),
        ("--method bll:decay=x", "decay must be"),
        ("--measure f1_at_9", "Unknown measure"),
        ("--share nan", "above 0"),
        ("--hide 0", "nothing to find"),
        ("--limit 101", "up to 100"),
        ("--step 3", "Only a replay"),
        ("--seed -1", "seed must be"),
        ("--task 3", "tasks 1 and 2"),
        ("--test somewhere", "--truth"),
        ("--test somewhere --split date", "neither"),
        ("--db absent.duckdb", "no database"),
        ("--html absent/page.html", "Cannot write"),
    ],
)
def test_bad_options_get_one_line(tagrec, topical, arguments, cause):
    assert cause in tagrec("evaluate", *arguments.split()).error


def test_a_truth_of_other_posts_is_refused(tagrec, topical, test_set):
    test, truth = test_set
    truth.write_text(truth.read_text().replace("902", "77"))
    assert "such as 77" in tagrec("evaluate", "--test", test, "--truth", truth).error


@pytest.mark.parametrize("posts", [0, 1])
def test_too_few_posts_are_explained(tagrec, db, posts):
    collection_of(db, [post("u", "a")] * posts)
    outcome = tagrec("evaluate", "--format", "json")
    assert (outcome.json["posts"], outcome.json["methods"]) == (0, [])
    assert "takes two tagged posts" in outcome.err
