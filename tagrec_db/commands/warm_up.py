"""Reads ahead for a lookup on another core while the rest is imported. A wrong guess at the options costs only time."""

import os
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise

from tagrec_db.errors import TagrecError
from tagrec_db.storage.database import DEFAULT_PATH, Database


def warm_up(arguments: Sequence[str]) -> Database:
    """What was read is remembered for as long as the caller keeps the result."""
    options = dict(pairwise(arguments))
    database = Database.at(options.get("--db") or os.environ.get("TAGREC_DB") or DEFAULT_PATH)

    def in_background(work: Callable[[], object]) -> None:
        def run() -> None:
            # The command meets the same fault, and reports it.
            with suppress(TagrecError, OSError), database.reading(wait=False):
                work()

        threading.Thread(target=run).start()

    in_background(lambda: None)
    if not any(argument.startswith("--method") for argument in arguments):
        # Imported on this thread, as two must not import at once.
        from tagrec_db.methods.learned.method import read_ahead

        in_background(lambda: read_ahead(database, options.get("--user")))
    return database
