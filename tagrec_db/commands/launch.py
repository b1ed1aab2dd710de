"""Sets a new process up for one command, and runs it."""

import gc
import io
import os
import sys
from contextlib import suppress

from tagrec_db.errors import TagrecError
from tagrec_db.interpreter import tune_interpreter


def launch() -> None:
    tune_interpreter()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Files and pipes get UTF-8 whatever the locale. A terminal gets what it can show.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")
    database = None
    if sys.argv[1:2] in (["recommend"], ["predict"]):
        from tagrec_db.commands.warm_up import warm_up

        with suppress(TagrecError):
            database = warm_up(sys.argv)
    from tagrec_db.commands.main import main

    try:
        main()
    except SystemExit as stop:
        # These have flushed their output and left nothing to put away.
        if not stop.code and (sys.argv[1:2] in (["load"], ["add"]) or (database and not database.has_spilled())):
            os._exit(0)
        raise
    finally:
        # Spares the interpreter a last search for garbage.
        gc.freeze()
