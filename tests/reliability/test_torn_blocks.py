"""A kill inside the write of one block is too rare to wait for, so these tests put its result together."""

import duckdb
import pytest
from reliability.processes import state

import tagrec_db


def tear(db, pages):
    """Leave the file as if a write had got this many pages into a metadata block. Gives the note and state."""
    note = db.with_name(db.name + ".writing")
    torn = pages * 4096
    # Not every write changes a block in place.
    for attempt in range(10):
        before, expected = bytearray(db.read_bytes()), state(db)
        with tagrec_db.open(db).transaction() as connection:
            noted = note.read_text()
            connection.exec_driver_sql(f"insert into never_suggest values ('torn{attempt}')")
        assert not note.exists()
        after = db.read_bytes()
        for start, size in (map(int, line.split()) for line in noted.splitlines()):
            rest = slice(start + torn, start + size)
            if after[rest] and after[rest] != before[rest]:
                before[start : start + torn] = after[start : start + torn]
                db.write_bytes(before)
                note.write_text(noted)
                return note, expected
    raise AssertionError("no metadata block was rewritten")


@pytest.mark.parametrize("pages", [1, 8])
def test_a_torn_block_is_mended(sample, pages):
    note, before = tear(sample, pages)
    with pytest.raises(duckdb.Error, match="checksum"), duckdb.connect(sample, read_only=True) as plain:
        plain.execute("from posts").fetchall()
    assert state(sample) == before
    assert not note.exists()


def test_damage_that_no_write_explains_is_reported_and_left_alone(tagrec, sample):
    tear(sample, pages=1)[0].unlink()
    damaged = sample.read_bytes()
    assert "Corrupt" in tagrec("recommend", "--title", "Python").error
    assert sample.read_bytes() == damaged
