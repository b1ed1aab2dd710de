import json
import random
import subprocess
import sys

import pytest
from building_blocks import collection_of, post
from evaluation.dumps import write_tas, write_test_set

from tagrec_db.evaluation import result_files


@pytest.fixture
def truth(tmp_path):
    return write_tas(tmp_path / "truth", {1: ("u", 1, ["a", "b"]), 2: ("u", 2, ["C++"]), 3: ("u", 1, ["d"])})


def test_score_by_type_and_with_a_missing_line(tagrec, truth, tmp_path):
    (tmp_path / "result").write_bytes(b"1\tx A\r\n2\tv w x y z c\n\n9\ta\n2\tc")
    outcome = tagrec("score", truth, tmp_path / "result", "--format", "json")
    scored, recall = outcome.json, (1 / 2 + 1) / 3
    assert scored["f1_at_5"] == round(2 * (2 / 15) * recall / (2 / 15 + recall), 4)
    assert (scored["posts"], scored["challenge_f1"], scored["p_at_1"]) == (3, 0.5, round(1 / 3, 4))
    assert {name: row["r_at_5"] for name, row in scored["by_type"].items()} == {"bookmark": 1 / 4, "bibtex": 1}
    assert (scored["posts_without_line"], scored["unknown_ids"]) == (1, 1)
    assert "'9'" in outcome.err
    assert all(word in tagrec("score", truth, tmp_path / "result").out for word in ("publications", "both", "0.500"))
    assert tagrec("score", truth, tmp_path / "result", "--format", "csv").out.count("\n") == 4


@pytest.mark.parametrize(
    ("content", "cause"), [(b"7\ta\n", "No id"), (b"1 a b\n", "a tab"), (b"", "No id"), (b"1\t\xff", "UTF-8")]
)
def test_score_refuses_a_file_that_is_no_result(tagrec, truth, tmp_path, content, cause):
    (tmp_path / "result").write_bytes(content)
    assert cause in tagrec("score", truth, tmp_path / "result").error


def test_score_names_a_missing_file(tagrec, truth, tmp_path):
    assert "absent" in tagrec("score", truth, tmp_path / "absent").error
    assert "absent" in tagrec("score", tmp_path / "absent", truth).error


@pytest.mark.parametrize("seed", range(4))
def test_score_equals_the_independent_scorer(shared, tmp_path, seed):
    draw = random.Random(seed)
    tags = ["c", "C++", "c#", "web_2", "Web2", "ｗeb2", "İ", "ß", "ss", "🙂", "!!", "null", "日本", "x²", "a\u00a0b"]
    only_true = ["", "two words", "\\N", "a\\\tb", " c "]
    posts = {id_: ("u", 1 + id_ % 2, draw.choices(tags + only_true, k=draw.randint(1, 7))) for id_ in range(1, 81)}
    truth, result = write_tas(tmp_path / "truth", posts), tmp_path / "result"
    ends = ["\n", "\r\n", "\r", " \n", "\n\n"]
    lines = [f"{draw.randint(1, 90)}\t{' '.join(draw.choices(tags, k=draw.randint(0, 7)))}" for _ in range(100)]
    result.write_bytes("".join(line + draw.choice(ends) for line in [*lines, "5", "06\tc"]).encode())
    theirs = json.loads(subprocess.check_output([sys.executable, shared / "tools" / "score.py", truth, result]))
    ours = result_files.score(truth, result).measures
    assert {name: ours[name] for name in theirs} == theirs


def test_predict_writes_a_line_a_post_and_stores_nothing(tagrec, db, tmp_path):
    posts = [post("u", ["machine learning", "ai"]), post("u", ["machine learning", "null"]), post("v", "ai")]
    collection_of(db, posts).close()
    before = db.read_bytes()
    test, _ = write_test_set(
        tmp_path, {7: ("u", "", "", [], ["x"]), 5: ("u", "", "", ["AI"], ["x"]), 6: ("new", "", "", [], ["x"])}
    )
    written = tagrec("predict", test, "--output", tmp_path / "out", "--method", "popular-user", "--format", "json")
    assert (tmp_path / "out").read_text() == "7\tmachine_learning ai null\n5\tmachine_learning null\n6\t\n"
    assert written.json == {"posts": 3, "posts_without_tags": 1, "tags": 5}
    assert db.read_bytes() == before


@pytest.mark.parametrize("failure", [KeyboardInterrupt, MemoryError])
def test_a_failed_prediction_keeps_the_earlier_file(topical, test_set, tmp_path, monkeypatch, failure):
    def fail(*_):
        yield []
        raise failure

    (tmp_path / "out").write_text("earlier")
    files = set(tmp_path.iterdir())
    monkeypatch.setattr(result_files, "recommend", fail)
    with pytest.raises(failure):
        topical.predict(test_set[0], tmp_path / "out", method="popular")
    assert (tmp_path / "out").read_text() == "earlier"
    assert set(tmp_path.iterdir()) == files


def test_predict_writes_through_a_link(topical, test_set, tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "real")
    topical.predict(test_set[0], tmp_path / "link", method="hybrid", limit=1)
    assert (tmp_path / "real").read_text().splitlines()[2] == "903\tmusic"


def test_predict_never_overwrites_its_inputs_or_the_truth(tagrec, topical, test_set, db, tmp_path):
    test, truth = test_set
    for output in (db, test / "tas"):
        assert "one of the inputs" in tagrec("predict", test, "--output", output).error
    before = truth.read_bytes()
    assert "not a result file" in tagrec("predict", test, "--output", truth).error
    assert truth.read_bytes() == before
    assert "Cannot write" in tagrec("predict", test, "--output", tmp_path / "no" / "out").error
    assert "Unknown method" in tagrec("predict", test, "--output", tmp_path / "out", "--method", "x").error
    assert not (tmp_path / "out").exists()
