import io
import socket
import subprocess
import sys

import pytest

COUNTS = "select tag, posts from tag_frequency order by posts desc, tag"
ALL_COUNTS = [{"tag": "python", "posts": 3}, {"tag": "snakes", "posts": 1}, {"tag": "web", "posts": 1}]

pytestmark = pytest.mark.usefixtures("small")


def test_prints_each_format(tagrec):
    assert tagrec("sql", COUNTS, "--format", "json").json == ALL_COUNTS
    assert tagrec("sql", COUNTS, "--format", "csv").out == "tag,posts\npython,3\nsnakes,1\nweb,1\n"
    assert tagrec("sql", COUNTS).out.splitlines()[2].split() == ["python", "3"]


def test_no_rows_keep_their_header(tagrec):
    query = "select tag from tas where false"
    assert tagrec("sql", query, "--format", "json").json == []
    assert tagrec("sql", query, "--format", "csv").out == "tag\n"
    assert tagrec("sql", query).out.split()[0] == "tag"


def test_reads_a_file_or_standard_input(tagrec, tmp_path, monkeypatch):
    script = f"\ufeff-- Counts\r\nselect 1;\r\n{COUNTS};\r\n-- The end".encode()
    (tmp_path / "counts.sql").write_bytes(script)
    assert tagrec("sql", "--file", tmp_path / "counts.sql", "--format", "json").json == ALL_COUNTS
    for arguments in ([], ["-"]):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(script)))
        assert tagrec("sql", *arguments, "--format", "json").json == ALL_COUNTS


def test_refuses_what_is_no_script(tagrec, tmp_path):
    (tmp_path / "latin.sql").write_bytes("select 'é'".encode("latin-1"))
    assert "not UTF-8" in tagrec("sql", "--file", tmp_path / "latin.sql").error
    assert "No such file" in tagrec("sql", "--file", tmp_path / "none.sql").error
    assert "not both" in tagrec("sql", "select 1", "--file", tmp_path / "latin.sql").error
    assert "no SQL" in tagrec("sql", "; -- nothing").error
    assert "no database" in tagrec("sql", "select 1", "--db", tmp_path / "none.duckdb").error


def test_the_text_reaches_duckdb_unchanged(tagrec):
    query = "select '1'::int as a, regexp_extract('xy', '(?:x)(y)', 1) as b, ':c 100% %s ?;' as c"
    assert tagrec("sql", query, "--format", "json").json == [{"a": 1, "b": "y", "c": ":c 100% %s ?;"}]


def test_columns_of_one_name_are_all_kept(tagrec):
    rows = tagrec("sql", "select 1 as a, 2 as a, 3 as a_1", "--format", "json").json
    assert rows == [{"a": 1, "a_2": 2, "a_1": 3}]


def test_pivots_plans_and_temporary_tables_need_no_write(tagrec):
    pivot = "pivot (from assignments where tag = 'python') on user_name using count(*) group by tag"
    assert tagrec("sql", pivot, "--format", "json").json == [{"tag": "python", "user1": 2, "user2": 1}]
    assert tagrec("sql", "create temp table t as select 7 as n; from t", "--format", "json").json == [{"n": 7}]
    assert "Projection" in tagrec("sql", "explain select 1").out


def test_an_error_points_at_its_place_in_the_script(tagrec):
    outcome = tagrec("sql", "select 'é';\nselect\n  titel from posts")
    message, line, marker = outcome.err.splitlines()
    assert outcome.status == 1
    assert '"titel" not found' in message
    assert line.startswith("LINE 3:")
    assert marker.index("^") == line.index("titel")


def test_an_error_in_the_middle_of_the_rows_is_explained(tagrec):
    outcome = tagrec("sql", "select if(range < 300000, 1, error('late')) from range(300001)", "--format", "csv")
    assert "late" in outcome.error


def test_values_and_errors_are_inert(tagrec):
    assert tagrec("sql", "select '[red]' || chr(27) || '[2J' as text").out.split()[-1] == "[red]\ufffd[2J"
    assert "\x1b" not in tagrec("sql", "select (chr(27) || '[2J')::int").err
    assert tagrec("sql", "select '=1+1' as text", "--format", "csv").out == "text\n'=1+1\n"


@pytest.mark.parametrize(
    "statement",
    ["delete from tas", "create view mine as select 1", "copy tas to '{}'", "export database '{}'", "attach '{}' as a"],
)
def test_writing_needs_the_flag(tagrec, tmp_path, db, statement):
    before = db.read_bytes()
    assert "--write" in tagrec("sql", statement.format(tmp_path / "out")).error
    assert db.read_bytes() == before
    assert not (tmp_path / "out").exists()


def test_reaches_for_no_server(tagrec):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}"
        assert "installs no extensions" in tagrec("sql", f"install httpfs from '{address}'", "--write").error
        script = f"set autoinstall_extension_repository = '{address}'; from '{address}/a.csv'"
        assert "httpfs" in tagrec("sql", script).err
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_long_table_loses_no_row(tagrec):
    lines = tagrec("sql", "select 'row' || range as name from range(1001)").out.split()
    assert [line for line in lines if line.startswith("row")] == [f"row{number}" for number in range(1001)]


@pytest.mark.parametrize("output", ["table", "json", "csv"])
def test_an_endless_result_streams_and_a_closed_pipe_is_no_error(db, output):
    command = [
        sys.executable,
        "-c",
        "from tagrec_db.commands.main import main; main()",
        "sql",
        "from range(1e15::long)",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*command, "--db", db, "--format", output], **pipes) as process:
        try:
            assert b"range" in process.stdout.read(100)
            process.stdout.close()
            assert (process.wait(60), process.stderr.read()) == (0, b"")
        finally:
            process.kill()
