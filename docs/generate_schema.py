"""Writes schema.md from the comments in a new database: `python docs/generate_schema.py`."""

import tempfile
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import tagrec_db
from tagrec_db.storage.catalog import SchemaObject

PAGE = Path(__file__).with_name("schema.md")

_INTRODUCTION = """# Schema

Every view, macro and table, as `tagrec schema` lists them. [SQL](sql.md) shows how to query them.
`python docs/generate_schema.py` writes this page from the `COMMENT ON` statements in `sql/`."""


def render() -> str:
    with tempfile.TemporaryDirectory() as folder, tagrec_db.open(Path(folder) / "new.duckdb") as collection:
        with collection.database.writing(create=True):
            pass
        objects = collection.schema()
    blocks = [_INTRODUCTION]
    for kind, of_kind in groupby(objects, lambda one: one.kind):
        blocks.append(f"## {kind.capitalize()}s")
        blocks += [block for one in of_kind for block in _blocks(one)]
    return "\n\n".join(blocks) + "\n"


def _blocks(one: SchemaObject) -> Iterator[str]:
    yield f"### `{one.signature}`"
    yield _escaped(one.meaning)
    if not one.kind.endswith("macro"):
        rows = [f"| `{column.name}` | `{column.type}` | {_escaped(column.meaning)} |" for column in one.columns]
        yield "\n".join(["| column | type | meaning |", "|---|---|---|", *rows])


def _escaped(text: str | None) -> str:
    return (text or "").translate({ord(mark): "\\" + mark for mark in "|*<"})


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8")
