import csv
import shlex

import pytest
from building_blocks import collection_of, post, rows

from tagrec_db.analytics import translations
from tagrec_db.analytics.activity import activity_block
from tagrec_db.analytics.report import merge_command

COUNTS = ["posts", "users", "resources", "tags", "assignments"]


@pytest.fixture(scope="module")
def report(small):
    return small.report(words=["Django"])


def picked(table, *keys):
    return [tuple(row[key] for key in keys) for row in table]


def test_size_counts_each_user_and_tag_once_in_all(report):
    assert picked(report.size, "type", *COUNTS, "untagged_share") == [
        ("bookmark", 7, 3, 5, 5, 2 + 2 + 2 + 4 + 1 + 1, 1 / 7),
        ("bibtex", 1, 1, 1, 1, 1, 0),
        ("all", 8, 3, 6, 5, 13, 1 / 8),
    ]


def test_the_core_keeps_the_two_shared_pages_and_their_two_common_tags(report, small):
    assert picked(report.core_size, *COUNTS) == [(4, 2, 2, 2, 4 + 3), (0, 0, 0, 0, 0), (4, 2, 2, 2, 7)]
    assert rows(small, "select count(*) from post_core(2)") == [(7,)]


def test_activity_has_a_row_for_undated_posts(report):
    assert picked(report.activity, "month", "posts", "untagged_posts", "users") == [
        ("2020-01", 3, 0, 1),
        ("2020-03", 2, 0, 1),
        ("2021-01", 2, 1, 1),
        (None, 1, 0, 1),
    ]


def test_distributions_classes_head_and_tail(report):
    assert picked(report.posts_per_tag, "posts", "tags", "rank") == [(1, 3, 5), (5, 2, 2)]
    assert picked(report.tags_per_post, "tags", "posts", "rank") == [(1, 3, 7), (2, 3, 4), (4, 1, 1)]
    assert picked(report.classes, "class", "share") == [("I", 3 / 7), ("II", 3 / 7), ("III", 1 / 7), ("IV", 0)]
    # One tag makes 5 of 13 assignments, and two make 10.
    assert list(report.head_and_tail.values()) == [5, 2, 2 / 5, 3, 3 / 5]
    assert report.power_laws == []


def test_the_2009_tables(report):
    assert picked(report.top_tags, "tag", "posts", "probability")[:2] == [("python", 5, 5 / 13), ("web", 5, 5 / 13)]
    assert report.stop_word_tags == [{"tag": "the", "posts": 1, "share": 1 / 13}]
    assert picked(report.site_tags, "host", "host_posts", "tag", "probability")[:2] == [
        ("a.org", 5, "python", 4 / 10),
        ("a.org", 5, "web", 3 / 10),
    ]
    assert picked(report.translations, "tag", "cooccurrence_probability")[:2] == [("python", 2 / 6), ("django", 1 / 6)]
    assert sum(row["em_probability"] for row in report.translations) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("width", [80, 140])
def test_the_terminal_report_fits_and_has_every_section(tagrec, small, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    out = tagrec("report", "--db", small.path).out
    for expected in ["publications", "core: all", "log-log", "III: 4-6", "wordnet-sense-index", "by EM", "Tag hygiene"]:
        assert expected in out
    assert all(len(line) <= width for line in out.splitlines() if "tagrec merge" not in line)


def test_json_and_csv_hold_the_same_numbers(tagrec, small):
    numbers = tagrec("report", "--db", small.path, "--format", "json", "--limit", 1).json
    assert (numbers["size"][2]["posts"], len(numbers["top_tags"]), numbers["wordnet_categories"]) == (8, 1, None)
    lines = list(csv.reader(tagrec("report", "--db", small.path, "--format", "csv").out.splitlines()))
    assert lines[0] == ["table", "row", "column", "value"]
    assert ["size", "3", "posts", "8"] in lines


@pytest.mark.parametrize(
    ("posts", "expected"),
    [([], "The collection is empty"), ([post("me", [])], "No post has a tag"), ([post("me", "one")], "Tag hygiene")],
)
def test_the_smallest_collections(tagrec, db, posts, expected):
    collection_of(db, posts)
    assert expected in tagrec("report").out
    assert tagrec("report", "--format", "json").json["size"][2]["posts"] == len(posts)


def test_a_large_em_model_is_fitted_only_when_asked(db, monkeypatch):
    collection = collection_of(db, [post("me", "snake", "python")])
    with collection.database.writing() as session:
        session.connection.execute("delete from em_iterations; delete from em_translations")
    assert collection.report(fit_em=False).translations[0]["em_probability"] is None
    monkeypatch.setattr(translations, "_MOST_LINKS_UNASKED", 0)
    assert collection.show("word", "python").tags[0]["em_probability"] is None
    assert collection.show("word", "python", fit_em=True).tags[0]["em_probability"] == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--limit", 0], "limit must be"),
        (["--core", 0], "level must be"),
        (["--word", "djnago"], "Did you mean 'django'?"),
        (["--wordnet", "nowhere"], "is not a WordNet"),
        (["--html", "nowhere/page.html"], "a folder that exists"),
    ],
)
def test_bad_options_get_one_line(tagrec, small, arguments, message):
    assert message in tagrec("report", "--db", small.path, *arguments).error


def test_the_page_replaces_only_a_page_of_ours(tagrec, db, tmp_path):
    collection_of(db, [])
    export = tmp_path / "bookmarks.html"
    export.write_text("<!DOCTYPE NETSCAPE-Bookmark-file-1>")
    for precious in (export, db):
        before = precious.read_bytes()
        assert "Choose another name" in tagrec("report", "--html", precious).error
        assert precious.read_bytes() == before
    assert [tagrec("report", "--html", tmp_path / "page.html").status for _ in range(2)] == [0, 0]


def test_months_without_posts_count_as_zero_and_long_spans_go_by_year():
    def block(*months):
        return activity_block([{"month": month, "posts": 2} for month in months], "")

    assert block("2019-12", "2020-02").values == {"posts": [2, 0, 2]}
    assert block("2019-12", "2020-07").series[0].y == [2, *[0] * 6, 2]
    assert block("1970-01", "2020-01", "2020-02").series[0].y == [2, *[0] * 49, 4]
    assert block("9999-01", "9999-12").series[0].x == [9999]
    assert "2 with no date" in block("2020-01", None).note


@pytest.mark.parametrize("tag", ["-rf", "it's $(odd); a b"])
def test_a_merge_command_works_whatever_the_tags_hold(tagrec, db, tag):
    collection = collection_of(db, [post("me", [tag]), post("me", ["--good"])])
    assert tagrec(*shlex.split(merge_command(tag, "--good", db))[1:]).status == 0
    assert rows(collection, "select tag, posts from tag_frequency") == [("--good", 2)]
