"""What a database holds, read from its own comments."""

from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

import duckdb

from tagrec_db.errors import InputError
from tagrec_db.storage.session import Session


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    meaning: str | None = None


@dataclass(frozen=True)
class SchemaObject:
    """A table, view or macro. A table macro's columns are explained in its own `meaning`."""

    name: str
    kind: Literal["table", "view", "macro", "table macro"]
    meaning: str | None
    parameters: list[str]
    columns: list[Column]

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})" if self.kind.endswith("macro") else self.name


def describe(session: Session, name: str | None = None) -> list[SchemaObject]:
    """Every object, the user's own included, or only those with this name."""
    objects, names = [], []
    for schema, own_name, kind, meaning, parameters, listed in session.rows("querying/catalog"):
        names.append(own_name if schema == "main" else f"{schema}.{own_name}")
        if name is not None and name.lower() != names[-1].lower():
            continue
        columns = [Column(**column) for column in listed]
        if kind == "table macro":
            columns = _macro_columns(session, schema, own_name, len(parameters))
        objects.append(SchemaObject(names[-1], kind, meaning, parameters, columns))
    if name is not None and not objects:
        near = get_close_matches(name.lower(), names, n=1)
        advice = f"Did you mean {near[0]}?" if near else "'tagrec schema' lists them."
        raise InputError(f"There is no table, view or macro named {name!r}. {advice}")
    return objects


def _macro_columns(session: Session, schema: str, name: str, parameters: int) -> list[Column]:
    """The catalogue lacks them, so a call is planned without being run. Some macros cannot be planned for NULL."""
    quoted = ".".join('"' + part.replace('"', '""') + '"' for part in (schema, name))
    try:
        call = session.connection.sql(f"from {quoted}({', '.join(['null'] * parameters)})")
    except duckdb.Error:
        return []
    return [Column(column, str(kind).lower()) for column, kind in zip(call.columns, call.types, strict=True)]
