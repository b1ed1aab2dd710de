"""A kill inside the write of one block is too rare to wait for, so these tests put its result together."""

import duckdb
import pytest
from reliability.processes import state

import tagrec_db


def tear(db, pages):
    """Leave the file as if a write had got this many pages into its first metadata block. Answers with the note."""
    note = db.with_name(db.name + ".writing")
    before = bytearray(db.read_bytes())
    with tagrec_db.open(db).transaction() as connection:
        noted = note.read_text()
        connection.exec_driver_sql("insert into never_suggest values ('torn')")
    assert not note.exists()
    start = int(noted.split()[0])
    written = slice(start, start + pages * 4096)
    before[written] = db.read_bytes()[written]
    db.write_bytes(before)
    note.write_text(noted)
    return note


@pytest.mark.parametrize("pages", [1, 8])
def test_a_torn_block_is_mended(sample, pages):
    before = state(sample)
    note = tear(sample, pages)
    with pytest.raises(duckdb.Error, match="checksum"), duckdb.connect(sample, read_only=True) as plain:
        plain.execute("from posts").fetchall()
    assert state(sample) == before
    assert not note.exists()


def test_damage_that_no_write_explains_is_reported_and_left_alone(tagrec, sample):
    tear(sample, pages=1).unlink()
    damaged = sample.read_bytes()
    assert "Corrupt" in tagrec("recommend", "--title", "Python").error
    assert sample.read_bytes() == damaged
