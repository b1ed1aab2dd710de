"""Opens the database on another core while the rest is imported. A wrong guess at the file costs only time."""

import os
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise

from tagrec_db.errors import TagrecError
from tagrec_db.storage.database import DEFAULT_PATH, Database
from tagrec_db.storage.session import Session


def warm_up(arguments: Sequence[str]) -> Database:
    """Start reading what every lookup needs. It is remembered for as long as the caller keeps the result."""
    path = dict(pairwise(arguments)).get("--db") or os.environ.get("TAGREC_DB") or DEFAULT_PATH
    database = Database.at(path)

    def in_background(read: Callable[[Database, Session], object]) -> None:
        def run() -> None:
            # The command meets the same fault, and reports it.
            with suppress(TagrecError, OSError), database.reading(wait=False) as session:
                read(database, session)

        threading.Thread(target=run).start()

    in_background(lambda *_: None)
    if "--method" not in arguments:
        from tagrec_db.methods.learned.method import read_model

        in_background(read_model)
    return database
