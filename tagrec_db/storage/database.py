"""One database file: opened for each piece of work, written in whole transactions, and let go when idle."""

import atexit
import os
import tempfile
import threading
import time
import weakref
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import duckdb

from tagrec_db.errors import DatabaseError, DatabaseLockedError, InputError
from tagrec_db.storage import locks, schema, torn_blocks
from tagrec_db.storage.resources import HELPER_MEMORY, Resources, default_memory
from tagrec_db.storage.session import Session

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")

DEFAULT_PATH = Path("tagrec.duckdb")

# Lookups in quick succession share one attachment, and so DuckDB's cache of the file.
_LINGER_SECONDS = 0.05
# DuckDB gives each row group to one thread, so a small table needs small ones. They would bloat a large file.
_SMALL_ROW_GROUP, _USUAL_ROW_GROUP = 8192, 122_880
_SMALL_FILE_BYTES = 100_000_000
_BYTES_A_POST = 1000

# The operating system keeps file locks by process, so all users of a file in this process share one object.
_open_databases: weakref.WeakValueDictionary[Path, "Database"] = weakref.WeakValueDictionary()
_registry_lock = threading.Lock()


class Database:
    """Get one with `Database.at(path)`. It is safe to share between threads, which take turns."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.resources = Resources()
        self._lock = threading.RLock()
        self._connection: duckdb.DuckDBPyConnection | None = None
        self._attached = False
        self._writable = False
        self._depth = 0
        self._cursors = 0
        self._last_used = 0.0
        self._watcher: threading.Thread | None = None
        self._closed = threading.Event()
        self._creating: Future[None] | None = None
        self._signature: Hashable = None
        self._memory: dict[Hashable, Any] = {}

    @classmethod
    def at(cls, path: Path | str, resources: Resources | None = None) -> "Database":
        real_path = Path(path).expanduser().resolve()
        with _registry_lock:
            database = _open_databases.setdefault(real_path, cls(real_path))
        if resources and resources != database.resources:
            database.close()
            database.resources = resources
        return database

    def __reduce__(self) -> tuple[Callable[..., "Database"], tuple[Path, Resources]]:
        """A helping process opens the file for itself."""
        return Database.at, (self.path, replace(self.resources, memory=HELPER_MEMORY))

    @property
    def is_writing(self) -> bool:
        return self._writable

    @property
    def threads(self) -> int:
        return self.resources.threads or os.cpu_count() or 1

    @contextmanager
    def reading(self, *, wait: bool = True) -> Iterator[Session]:
        """A consistent view of the file. Inside `writing`, it is that transaction's view."""
        with self._lock, self._explaining_failures():
            if not self._depth:
                self._attach(write=False, wait=wait)
            self._depth += 1
            try:
                yield Session(self._connect())
            finally:
                self._depth -= 1
                self._linger()

    @contextmanager
    def writing(self, *, create: bool = False, new_posts: int = 0) -> Iterator[Session]:
        """One transaction: all of it is stored, or none. Nested calls join the outer one.

        `new_posts` is about how many it will add, if they may be many.
        """
        with self._lock, self._explaining_failures():
            if self._depth and self._writable:
                self.forget()
                yield Session(self._connect())
                self.forget()
                return
            if self._creating:
                self._creating.exception()
            if create and not self.path.exists():
                self._create()
            self._attach(write=True, new_posts=new_posts)
            session = Session(self._connect())
            self._depth += 1
            self.forget()
            try:
                torn_blocks.note_risk(session, self.path)
                session.connection.begin()
                yield session
                session.run("storage/next_revision")
                session.connection.commit()
            finally:
                self._depth -= 1
                # Closing rolls back what is unfinished, drops temporary tables and returns the memory.
                self.close()
                if not self._attached:
                    torn_blocks.mend(self.path)

    @contextmanager
    def preparing(self) -> Iterator[Session]:
        """A session without the file, whose temporary tables a `writing` inside the block can use.

        Other processes have the file until then. If it is missing, another thread lays it out meanwhile.
        """
        from concurrent.futures import ThreadPoolExecutor

        with self._lock, self._explaining_failures(), ThreadPoolExecutor(1) as helper:
            self._let_go_to_write()
            # If that fails, `writing` tries again and says why.
            self._creating = None if self.path.exists() else helper.submit(self._create)
            try:
                yield Session(self._connect())
            finally:
                self.close()

    @contextmanager
    def cursor(self) -> Iterator[duckdb.DuckDBPyConnection]:
        """A read-only connection of its own for ad hoc SQL. The file stays locked until the block ends."""
        with self._lock, self._explaining_failures():
            self._attach(write=False)
            cursor = self._connect().cursor()
            Session(cursor).run("storage/use")
            self._cursors += 1
        try:
            yield cursor
        finally:
            with self._lock:
                cursor.close()
                self._cursors -= 1
                self._release()

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Inside `reading`: the result of `compute`, kept until the file changes."""
        if key not in self._memory:
            self._memory[key] = compute()
        return self._memory[key]  # type: ignore[no-any-return]

    def has_spilled(self) -> bool:
        return _spill_folder(self.resources, self.path).exists()

    def forget(self) -> None:
        self._memory.clear()

    def close(self) -> None:
        """Let go of the file and of memory. The next piece of work opens it again."""
        with self._lock:
            if self._depth or self._cursors:
                return
            if self._connection is not None:
                self._connection.close()
            self._connection, self._attached, self._writable = None, False, False
            self._closed.set()
            self._watcher = None
            self.forget()

    def _connect(self) -> duckdb.DuckDBPyConnection:
        if self._connection is None:
            self._connection = connect(self.resources, self.path)
        return self._connection

    def _create(self) -> None:
        """Lay the file out under another name first, so that no half-made database is ever seen."""
        with tempfile.TemporaryDirectory(prefix=f".{self.path.name}.", dir=self.path.parent) as folder:
            draft = Path(folder) / "draft.duckdb"
            with connect(self.resources, draft) as connection:
                session = Session(connection)
                session.run("storage/attach_new", path=str(draft))
                connection.begin()
                schema.create(session)
                connection.commit()
                session.run("storage/checkpoint")
            try:
                os.link(draft, self.path)
            except FileExistsError:
                pass  # Another process made it meanwhile.
            except OSError:
                draft.rename(self.path)  # The file system has no hard links.

    def _attach(self, *, write: bool, wait: bool = True, new_posts: int = 0) -> None:
        if write:
            self._let_go_to_write()
        elif self._attached and locks.writer_is_waiting(self.path):
            self._release()
        if self._attached:
            return
        if not self.path.is_file():
            raise DatabaseError(f"There is no database at {self.path}. Make one with 'tagrec load', or use --db.")
        session = Session(self._connect())
        statement = "storage/attach_to_write" if write else "storage/attach_to_read"
        is_small = self.path.stat().st_size + new_posts * _BYTES_A_POST < _SMALL_FILE_BYTES

        def attach() -> None:
            torn_blocks.mend(self.path)
            session.run(
                statement, path=str(self.path), row_group_size=_SMALL_ROW_GROUP if is_small else _USUAL_ROW_GROUP
            )

        locks.attach_in_turn(self.path, attach, write=write, seconds=locks.patience() if wait else 0)
        self._attached, self._writable = True, write
        try:
            signature = (schema.read_revision(session, self.path), self.path.stat().st_mtime_ns)
        except BaseException:
            self._release()
            raise
        if signature != self._signature:
            self._signature = signature
            self.forget()

    def _let_go_to_write(self) -> None:
        self._release()
        if self._attached:
            raise DatabaseLockedError(f"{self.path} is being read by this program. Close its SQL connections first.")

    def _release(self) -> None:
        if self._attached and not self._depth and not self._cursors:
            self._attached = self._writable = False
            Session(self._connect()).run("storage/detach")

    def _linger(self) -> None:
        self._last_used = time.monotonic()
        if self._watcher is None and not self._depth:
            # Not a daemon: one that dies at exit inside DuckDB aborts the process.
            self._closed = threading.Event()
            self._watcher = threading.Thread(target=self._release_when_idle, args=[self._closed])
            self._watcher.start()

    def _release_when_idle(self, closed: threading.Event) -> None:
        while not closed.wait(_LINGER_SECONDS / 2):
            if time.monotonic() - self._last_used < _LINGER_SECONDS:
                continue
            with self._lock, suppress(duckdb.Error):
                if not closed.is_set() and time.monotonic() - self._last_used >= _LINGER_SECONDS:
                    self._watcher = None
                    self._release()
                    return

    @contextmanager
    def _explaining_failures(self) -> Iterator[None]:
        try:
            yield
        except (duckdb.OutOfMemoryException, MemoryError) as error:
            raise DatabaseError(
                "Out of memory; nothing was changed. Allow more with --memory, use fewer --threads, "
                "or name a --spill folder with free space."
            ) from error
        except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
            raise DatabaseError(f"Cannot use {self.path}: {first_line(error)}") from error
        except duckdb.Error as error:
            if "Corrupt database file" not in str(error):
                raise
            raise DatabaseError(f"{self.path} is damaged, so restore a copy. {first_line(error)}") from error


def first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]


def connect(resources: Resources, path: Path) -> duckdb.DuckDBPyConnection:
    """An in-memory DuckDB that attaches files and never reaches for the network."""
    config: dict[str, Any] = {
        "autoinstall_known_extensions": False,
        "autoload_known_extensions": False,
        "python_enable_replacements": False,
        # Up to this many wanted keys are looked up in an index, not found by a scan.
        "dynamic_or_filter_threshold": 1000,
        "temp_directory": str(_spill_folder(resources, path)),
    }
    config["memory_limit"] = resources.memory or default_memory()
    if resources.threads:
        config["threads"] = resources.threads
    try:
        return duckdb.connect(config=config)
    except duckdb.Error as error:
        raise InputError(f"Cannot use these resources (memory is written as 4GB): {first_line(error)}") from error


def _spill_folder(resources: Resources, path: Path) -> Path:
    """Several readers may spill at once, and must not share a folder."""
    return Path(resources.spill or path.parent) / f"{path.name}.{os.getpid()}.tmp"


@atexit.register
def _close_all() -> None:
    for database in list(_open_databases.values()):
        database.close()
