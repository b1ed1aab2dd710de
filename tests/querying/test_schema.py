import csv
import re
import shutil
from pathlib import Path

import duckdb
import pytest

import tagrec_db
from docs import generate_schema
from tagrec_db.sample import SAMPLE

COOKBOOK = re.findall(
    r"^### (.+?)\n.*?```sql\n(.+?)```", (Path(__file__).parents[2] / "docs/sql.md").read_text("utf-8"), re.M | re.S
)
# By parameter name, a value that the sample has. Any other parameter takes the word python.
ARGUMENTS = {
    "content_type": "1",
    "counts": "(select histogram(posts) from tag_frequency)",
    "long": "'machine learning'",
    "min_posts": "2",
    "owner_name": "'user1'",
    "short": "'ml'",
    "site": "'docs.python.org'",
    "top_tags": "100",
    "url": "'https://docs.python.org/'",
    "wanted_kind": "'tag'",
    **dict.fromkeys(["one", "other", "q", "s", "tag_count", "together"], "2"),
}


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    with tagrec_db.open(tmp_path_factory.mktemp("sample") / "sample.duckdb") as collection:
        collection.load(SAMPLE)
        collection.add_many(
            tagrec_db.Query(user="user1", title=tag, tags=[tag, "the"]) for tag in ("recipes", "pyhton")
        )
        collection.propose()
        yield collection


@pytest.fixture(scope="module")
def plain_client(sample, tmp_path_factory):
    """A copy under another name, opened by DuckDB alone."""
    copy = shutil.copy(sample.path, tmp_path_factory.mktemp("plain") / "renamed.duckdb")
    with duckdb.connect(copy, read_only=True, config={"autoinstall_known_extensions": False}) as connection:
        yield connection


def test_everything_has_a_meaning(sample):
    objects = sample.schema()
    assert {one.kind for one in objects} == {"table", "view", "macro", "table macro"}
    assert [one.name for one in objects if not one.meaning] == []
    relations = [one for one in objects if one.kind in ("table", "view")]
    assert [(one.name, column.name) for one in relations for column in one.columns if not column.meaning] == []


def test_every_view_has_rows_in_a_plain_client(sample, plain_client):
    views = [one.name for one in sample.schema() if one.kind == "view"]
    assert [view for view in views if not plain_client.execute(f"from {view}").fetchall()] == []


def test_every_macro_answers_in_a_plain_client(sample, plain_client, tmp_path):
    (tmp_path / "index.sense").write_text("python%1:05:00:: 01743605 1 0\n")
    (tmp_path / "noun.exc").write_text("geese goose\n")
    values = ARGUMENTS | {"wordnet_folder": f"'{tmp_path}'"}
    for macro in sample.schema():
        call = f"{macro.name}({', '.join(values.get(name, repr('python')) for name in macro.parameters)})"
        if macro.kind == "macro":
            assert plain_client.sql(f"select {call}").fetchall() != [(None,)], call
        elif macro.kind == "table macro":
            result = plain_client.sql(f"from {call}")
            # It finds no duplicates in the sample.
            assert result.fetchall() or macro.name == "context_duplicates", call
            if "wordnet_folder" not in macro.parameters:
                assert [column.name for column in macro.columns] == result.columns, call
            assert "Column" in macro.meaning, call


def test_the_reference_page_is_current():
    assert generate_schema.PAGE.read_text("utf-8") == generate_schema.render(), "Run: python docs/generate_schema.py"


def test_the_cookbook_was_found():
    assert len(COOKBOOK) >= 15


@pytest.mark.parametrize("query", dict(COOKBOOK).values(), ids=dict(COOKBOOK))
def test_a_cookbook_query_gives_the_same_rows_in_both_clients(sample, plain_client, query):
    rows = [tuple(row.values()) for row in sample.sql(query)]
    assert rows
    assert rows == plain_client.execute(query).fetchall()


def test_lists_objects_in_each_format(tagrec, small):
    small.sql("create view mine as select 1 as n; comment on view mine is '[red]Mine'", write=True)
    listed = {one["name"]: one for one in tagrec("schema", "--format", "json").json}
    assert listed["mine"] == {
        "name": "mine",
        "kind": "view",
        "meaning": "[red]Mine",
        "parameters": [],
        "columns": [{"name": "n", "type": "integer", "meaning": None}],
    }
    assert listed["tag_key"]["parameters"] == ["tag"]
    assert ["tas", "table", "user", "varchar", "Who gave the tag."] in csv.reader(
        tagrec("schema", "--format", "csv").out.splitlines()
    )
    printed = tagrec("schema").out
    assert all(name in printed for name in listed)
    assert "[red]Mine" in printed


def test_explains_one_object_or_suggests_a_name(tagrec, small):
    printed = tagrec("schema", "TAS").out
    assert "Who gave the tag." in printed
    assert "bookmark  table" not in printed
    assert "Did you mean tag_frequency?" in tagrec("schema", "tag_frequencies").error
