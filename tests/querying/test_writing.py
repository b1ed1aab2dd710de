import pandas
import pytest
import sqlalchemy

from tagrec_db import InputError


def counts(collection):
    return {row["tag"]: row["posts"] for row in collection.sql("from tag_frequency")}


def test_a_change_to_the_raw_tables_reaches_counts_and_suggestions(tagrec, small):
    changed = tagrec("sql", "update tas set tag = 'ruby' where tag = 'python'", "--write", "--format", "json")
    assert changed.json == [{"Count": 3}]
    assert counts(small) == {"ruby": 3, "web": 1, "snakes": 1}
    assert small.recommend(method="popular")[0].tag == "ruby"


def test_a_new_stop_word_leaves_the_counts(small):
    words = "select count(*) as n from word_tag_translation where word = 'flask'"
    assert small.sql(words) == [{"n": 2}]
    small.sql("insert into stop_words values ($word)", {"word": "flask"}, write=True)
    assert small.sql(words) == [{"n": 0}]


def test_other_writes_rebuild_nothing(tagrec, small):
    script = "update tagrec_state set changed_posts = 7; create view mine as select count(*) as n from posts"
    outcome = tagrec("sql", script, "--write")
    assert (outcome.status, outcome.out) == (0, "")
    assert small.sql("select n, changed_posts from mine, tagrec_state") == [{"n": 3, "changed_posts": 7}]


def test_a_whole_post_can_be_deleted(small):
    small.sql("insert into proposals values (3, 'zoo', 0.5, 1, 'popular', [], 'pending')", write=True)
    tables = ("tas", "bookmark", "post_records")
    small.sql(";".join(f"delete from {table} where content_id = 3" for table in tables), write=True)
    assert counts(small) == {"python": 2, "web": 1}
    assert small.sql("from proposals") == []


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("insert into tas values ('user1', 'lost', 99, 1, null, false, false)", "parts of posts"),
        ("update tas set \"user\" = 'user3'", "parts of posts"),
        ("delete from bookmark", "parts of posts"),
        ("insert into bookmark from bookmark", "parts of posts"),
        ("update post_records set post_id = 1", "parts of posts"),
        ("drop table tas", "own tables"),
        ("delete from tagrec_state", "own tables"),
        ("delete from tas; select nothing", "nothing"),
        ("delete from tas; commit; select nothing", "one transaction"),
        ("delete from tas; detach tagrec", "DETACH"),
    ],
)
def test_a_harmful_or_failing_script_changes_nothing(small, db, script, reason):
    before = small.sql("from posts order by all"), small.sql("from tas order by all")
    with pytest.raises(InputError, match=reason):
        small.sql(script, write=True)
    assert (small.sql("from posts order by all"), small.sql("from tas order by all")) == before


def test_copies_to_a_file(small, tmp_path):
    small.sql(f"copy (select count(*) as n from tas) to '{tmp_path}/n.csv'", write=True)
    assert (tmp_path / "n.csv").read_text() == "n\n5\n"


def test_pandas_writes_in_a_transaction(small):
    with small.transaction() as connection:
        pandas.DataFrame({"tag": ["web"], "group": ["tech"]}).to_sql("groups", connection, index=False)
        connection.execute(sqlalchemy.text("delete from tas where tag = :tag"), {"tag": "snakes"})
    assert small.sql("from groups") == [{"tag": "web", "group": "tech"}]
    assert counts(small) == {"python": 3, "web": 1}


@pytest.mark.parametrize("ending", ["commit", "rollback"])
def test_a_transaction_cannot_be_ended_early(small, ending):
    with pytest.raises(sqlalchemy.exc.InvalidRequestError), small.transaction() as connection:
        connection.exec_driver_sql("delete from tas")
        getattr(connection, ending)()
    assert small.sql("select count(*) as n from tas") == [{"n": 5}]
