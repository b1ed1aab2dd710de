"""Commands in processes of their own, which can be killed or capped, and the state that they leave."""

import contextlib
import io
import multiprocessing
import os
import pkgutil
import resource
import traceback
from dataclasses import dataclass

import tagrec_db
from tagrec_db.commands.main import main

# TAGREC_THOROUGH=1 turns the quick versions into the full ones.
THOROUGH = bool(os.environ.get("TAGREC_THOROUGH"))

# Forked with everything imported, a process starts its real work at once.
_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload([one.name for one in pkgutil.walk_packages(tagrec_db.__path__, "tagrec_db.")])


@dataclass
class Ending:
    status: int
    output: str

    @property
    def error(self):
        """The one line of a refusal."""
        assert self.status == 1, self.output
        [line] = self.output.splitlines()
        assert line.startswith("Error: ")
        return line


class Running:
    """`tagrec` with these arguments. `caps` are resource limits, as in `fsize=4096`."""

    def __init__(self, *arguments, **caps):
        self._pipe, theirs = _context.Pipe()
        self.process = _context.Process(target=_run, args=(theirs, [str(one) for one in arguments], caps), daemon=True)
        self.process.start()
        theirs.close()
        self._pipe.recv()

    def wait(self):
        try:
            return self._pipe.recv()
        except EOFError:
            self.process.join()
            return Ending(self.process.exitcode, "The process died.")
        finally:
            self.process.join()

    def kill(self):
        self.process.kill()
        return self.wait()


def run(*arguments, **caps):
    return Running(*arguments, **caps).wait()


def _run(pipe, arguments, caps):
    for name, cap in caps.items():
        resource.setrlimit(getattr(resource, f"RLIMIT_{name.upper()}"), (cap, cap))
    printed = io.StringIO()
    pipe.send("started")
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        try:
            main(arguments)
        except SystemExit as stop:
            status = stop.code or 0
        except Exception:
            traceback.print_exc()
            status = 2
    pipe.send(Ending(status, printed.getvalue()))


def state(db):
    """A digest of each table's rows, or None if there is no post."""
    if not db.exists():
        return None
    with tagrec_db.open(db) as collection, collection.database.reading() as session:
        query = session.connection.execute
        tables = query("select table_name from duckdb_tables() where database_name = current_database()").fetchall()
        digests = {name: query(f"select count(*), sum(hash(t)) from {name} as t").fetchone() for (name,) in tables}
    return digests if digests["post_records"][0] else None
