import csv
import json
import shutil
import subprocess
import sys
from datetime import datetime, timedelta, timezone
from pathlib import Path

import duckdb
import numpy as np
import pytest
from building_blocks import collection_of, post
from pytest import approx

import tagrec_db
from tagrec_db import DatabaseError, DatabaseLockedError, InputError, Query
from tagrec_db.storage.schema import FORMAT_VERSION

# Of the 12 assignments python has 6, web 3, rust 2 and tea 1.
POSTS = [
    *[post("ann", "python web", "Flask", f"https://flask.example/{number}") for number in range(3)],
    post("ann", "python tea", "Kettles", "https://tea.example/"),
    *[post("bob", "python rust", "Bindings", f"https://rust.example/{number}") for number in range(2)],
]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    with collection_of(tmp_path_factory.mktemp("recommend") / "original.duckdb", POSTS) as collection:
        return collection.path


@pytest.fixture
def recommend(tagrec, original, db):
    shutil.copy(original, db)
    return lambda *arguments: tagrec("recommend", *arguments)


@pytest.fixture
def tags(recommend):
    return lambda *arguments: [row["tag"] for row in recommend(*arguments, "--format", "json").json]


def test_each_format_has_the_same_tags_and_scores(recommend):
    asked = ("--method", "popular", "--limit", 2)
    assert recommend(*asked, "--format", "json").json == [
        {"tag": "python", "score": approx(6 / 12)},
        {"tag": "web", "score": approx(3 / 12)},
    ]
    assert recommend(*asked, "--format", "csv").out == "tag,score\npython,0.5\nweb,0.25\n"
    header, _, *lines = recommend(*asked).out.splitlines()
    assert [line.split() for line in (header, *lines)] == [["tag", "score"], ["python", "0.500"], ["web", "0.250"]]


def test_each_format_explains(recommend):
    asked = ("--method", "popular-user", "--user", "ann", "--limit", 1, "--explain")
    expected = {"reasons": ["you used it on 4 posts"], "parts": {"user": 1}}
    assert recommend(*asked, "--format", "json").json == [{"tag": "python", "score": 4 / 8, **expected}]
    [row] = csv.DictReader(recommend(*asked, "--format", "csv").out.splitlines())
    assert {name: json.loads(row[name]) for name in expected} == expected
    assert "user 100%; you used it on 4 posts" in recommend(*asked).out


def test_the_command_gives_the_librarys_answer_and_leaves_the_file_alone(recommend, db):
    before = db.read_bytes()
    fields = {"user": "bob", "url": "https://flask.example/9", "title": "Flask", "text": "Kettles"}
    options = [word for name, value in fields.items() for word in (f"--{name}", value)]
    printed = recommend(*options, "--tag", "web", "--time", "2024-01-31T15:30+01:00", "--format", "json").json
    expected = tagrec_db.open(db).recommend(**fields, tags=["web"], time=datetime(2024, 1, 31, 14, 30))
    assert printed == [{"tag": one.tag, "score": one.score} for one in expected] != []
    assert db.read_bytes() == before


def test_an_automatic_list_ends_under_a_share_of_the_best_score(tags):
    # rust has a third of python's score, just under the 0.35 that it needs.
    assert tags("--method", "popular", "--limit", "auto") == ["python", "web"]


@pytest.mark.parametrize(
    ("scores", "length"), [([0.9, 0.8, 0.05, 0.02], 2), ([0.9, 0.1, 0.1], 1), ([0.9] * 7, 5), ([0.01], 1)]
)
def test_an_automatic_list_of_probabilities_stops_where_they_fall(original, scores, length):
    class Fixed(tagrec_db.Method):
        gives_probabilities = True

        def score(self, batch):
            places = np.arange(len(scores))
            return tagrec_db.Candidates(places * 0, places, np.array(scores), "abcdefg")

    assert len(tagrec_db.open(original).recommend(method=Fixed(), limit="auto")) == length


def test_min_score_keeps_a_tag_that_just_reaches_it(tags):
    assert tags("--method", "popular", "--min-score", 0.25) == ["python", "web"]
    assert tags("--method", "popular", "--min-score", 0.3, "--limit", "auto") == ["python"]


def test_saying_nothing_is_no_error(recommend):
    outcomes = [recommend("--min-score", 2, "--format", name) for name in ("table", "json", "csv")]
    assert [(one.status, one.out) for one in outcomes] == [(0, ""), (0, "[]\n"), (0, "tag,score\n")]
    assert outcomes[0].err == "No suggestions.\n"


def test_own_tags_are_the_asking_users(tags, recommend):
    assert "web" in tags("--user", "bob", "--title", "Flask")
    assert set(tags("--user", "bob", "--title", "Flask", "--own-tags")) == {"python", "rust"}
    assert tags("--user", "stranger", "--title", "Flask", "--own-tags") == []
    assert "needs --user" in recommend("--title", "Flask", "--own-tags").err


def test_the_only_user_need_not_be_named(tagrec, db):
    collection = collection_of(db, POSTS[:4])
    asked = ("recommend", "--method", "popular-user", "--own-tags", "--format", "json")
    assert tagrec(*asked).json == tagrec(*asked, "--user", "ann").json != []
    assert tagrec(*asked, "--user", "stranger").json == []
    collection.add(user="bob", tags=["rust"])
    assert tagrec(*asked).json == []


def test_an_unknown_user_gets_everyones_tags(tags):
    assert set(tags("--user", "stranger", "--title", "Flask")[:2]) == {"python", "web"}


@pytest.mark.parametrize(
    "option", [("--url", "http://www.tea.example/?utm_source=feed"), ("--resource", "https://tea.example/")]
)
def test_a_resource_is_known_however_its_address_is_written(tags, option):
    assert tags("--method", "popular-resource", *option) == ["python", "tea"]


def test_a_parameter_is_set_for_one_call(tags):
    asked = ("--method", "popular-mix", "--user", "bob", "--url", "https://tea.example/")
    assert tags(*asked, "--set", "user-weight=0") == ["python", "tea"]
    assert tags(*asked) == ["python", "rust", "tea"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--method", "best"], "Unknown method 'best'. Choose from: learned, hybrid"),
        (["--limit", "0"], "from 1"),
        (["--limit", "many"], "whole number or auto"),
        (["--min-score", "nan"], "must be a number"),
        (["--time", "yesterday"], "Write it as 2024-01-31"),
        (["--set", "weight"], "NAME=VALUE"),
        (["--method", "popular-mix", "--set", "weight=1"], "This method has: user_weight"),
        (["--method", "popular-mix", "--set", "user_weight=2"], "from 0 to 1"),
    ],
)
def test_a_bad_option_gets_one_line(recommend, arguments, words):
    assert words in recommend(*arguments).error


def test_a_query_checks_its_fields_and_keeps_time_in_utc(original):
    assert Query(time=datetime(2024, 1, 1, tzinfo=timezone(timedelta(hours=2)))).time == datetime(2023, 12, 31, 22)
    for fields in ({"tags": "python"}, {"title": 7}, {"time": "2024-01-01"}, {"type": "photo"}):
        with pytest.raises(InputError, match=next(iter(fields))):
            Query(**fields)
    with pytest.raises(InputError, match="not both"):
        tagrec_db.open(original).recommend(Query(), title="Flask")


def test_a_missing_database_is_named_and_not_made(tagrec, db):
    assert f"There is no database at {db}" in tagrec("recommend").error
    assert list(db.parent.iterdir()) == []


def test_another_kind_of_file_is_refused(tagrec, db):
    duckdb.connect(db).close()
    assert "not a tagrec database" in tagrec("recommend").error
    db.write_text("url,tags\n" * 1000)
    assert str(db) in tagrec("recommend").error


def test_a_newer_database_is_neither_read_nor_written(recommend, tagrec, db):
    with duckdb.connect(db) as connection:
        connection.execute("update tagrec_state set format_version = format_version + 1")
    before = db.read_bytes()
    assert f"format version {FORMAT_VERSION + 1}" in recommend().error
    assert "Upgrade" in tagrec("add", "--tag", "new").error
    with pytest.raises(DatabaseError):
        tagrec_db.open(db).recommend()
    assert db.read_bytes() == before


def test_a_locked_database_gets_advice_and_answers_once_it_is_free(recommend, db, monkeypatch):
    monkeypatch.setenv("TAGREC_WAIT", "0")
    script = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    with subprocess.Popen([sys.executable, "-c", script, db], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        assert "locked by another program" in recommend().error
        with pytest.raises(DatabaseLockedError):
            tagrec_db.open(db).recommend()
    assert "python" in recommend().out


def test_what_a_killed_first_load_leaves_is_called_empty(tagrec, db, tmp_path):
    with pytest.raises(KeyboardInterrupt), tagrec_db.open(db).database.writing(create=True):
        raise KeyboardInterrupt
    for command in (["recommend", "--title", "Flask"], ["propose"], ["search", "web"], ["export", tmp_path / "a.csv"]):
        outcome = tagrec(*command)
        assert outcome.status == 0 and "holds no posts. Run 'tagrec load'" in outcome.err, command
    tagrec("add", "--tag", "web")
    assert tagrec("recommend").err == ""


def test_the_launcher_runs_from_any_folder(original, tmp_path):
    launcher = Path(__file__).parents[1] / "cli.py"
    arguments = ["recommend", "--db", original, "--method", "popular", "--limit", "1", "--format", "json"]
    done = subprocess.run([sys.executable, launcher, *arguments], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr, json.loads(done.stdout)) == (0, "", [{"tag": "python", "score": 0.5}])


def test_importing_the_library_loads_nothing_that_a_lookup_can_do_without():
    script = "import sys, tagrec_db; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert not loaded & {"typer", "rich", "scipy", "matplotlib", "tagrec_db.evaluation", "tagrec_db.readers"}
