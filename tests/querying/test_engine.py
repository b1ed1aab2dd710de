import subprocess
import sys

import pandas
import pytest
import sqlalchemy

import tagrec_db


def another_process_can_write(db):
    script = "import duckdb, sys; duckdb.connect(sys.argv[1]).close()"
    return subprocess.run([sys.executable, "-c", script, db], capture_output=True).returncode == 0


def test_reflects_every_table_and_view(small):
    metadata = sqlalchemy.MetaData()
    metadata.reflect(small.engine, views=True)
    described = {one.name: one for one in small.schema() if one.kind in ("table", "view")}
    assert metadata.tables.keys() == described.keys()
    for name, table in metadata.tables.items():
        assert table.columns.keys() == [column.name for column in described[name].columns]
    assert metadata.tables["tas"].c.user.comment == "Who gave the tag."


def test_runs_core_queries(small):
    tas = sqlalchemy.Table("tas", sqlalchemy.MetaData(), autoload_with=small.engine)
    query = sqlalchemy.select(tas.c.user, sqlalchemy.func.count()).where(tas.c.tag == "python").group_by(tas.c.user)
    with small.engine.connect() as connection:
        assert sorted(connection.execute(query)) == [("user1", 2), ("user2", 1)]


def test_pandas_reads_queries_and_views(small):
    assert pandas.read_sql("select sum(posts)::int as n from tag_frequency", small.engine)["n"].tolist() == [5]
    posts = pandas.read_sql("posts", small.engine).sort_values("content_id")
    assert posts["tags"].tolist() == [["python", "web"], ["python"], ["python", "snakes"]]


def test_cannot_write(small):
    with pytest.raises(sqlalchemy.exc.DBAPIError, match="read-only"), small.engine.begin() as connection:
        connection.exec_driver_sql("delete from tas")


def test_locks_the_file_only_while_a_connection_is_open(small, db):
    with small.engine.connect():
        assert not another_process_can_write(db)
    assert another_process_can_write(db)


def test_lookups_go_on_while_rows_stream(small):
    with small.stream_sql("from range(10000)") as result:
        first = next(result.rows)
        assert small.recommend(method="popular")[0].tag == "python"
        assert [first, *result.rows] == [{"range": number} for number in range(10_000)]


def test_sees_later_writes_and_says_when_it_is_in_their_way(small):
    with small.engine.connect(), pytest.raises(tagrec_db.DatabaseLockedError, match="Close its SQL connections"):
        small.sql("delete from tas", write=True)
    small.sql("delete from tas where tag = 'python'", write=True)
    assert len(pandas.read_sql("tas", small.engine)) == 2


def test_values_are_bound(small):
    assert small.sql("select $text as text", {"text": "'; drop table tas; --"}) == [{"text": "'; drop table tas; --"}]
    with pytest.raises(tagrec_db.InputError, match="text"):
        small.sql("select $text")


def test_a_lookup_does_not_import_sqlalchemy():
    script = "import sys, tagrec_db.commands.recommend; sys.exit('sqlalchemy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
