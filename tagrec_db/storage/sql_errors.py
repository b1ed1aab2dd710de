"""Errors in SQL that a user wrote."""

import re

from tagrec_db.errors import InputError

_PLACE = re.compile(r"\n+(?=LINE \d+:)")


class SqlError(InputError):
    """A statement failed. `place` holds the line of SQL and a marker under the fault, where DuckDB knows them."""

    def __init__(self, report: str) -> None:
        message, *place = _PLACE.split(report, maxsplit=1)
        super().__init__(" ".join(message.split()))
        self.place = place[0].rstrip() if place else ""
