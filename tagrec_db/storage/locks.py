"""Taking turns at the file. DuckDB admits one writer or many readers, and makes nobody wait."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import duckdb

from tagrec_db.errors import DatabaseLockedError, InputError

_SIGNS_OF_A_LOCK = ("Could not set lock", "already attached", "used by another process")
_RETRY_SECONDS = 0.01
# A waiting writer renews its flag on every retry, so an older flag was left by a killed process.
_FLAG_SECONDS = 0.5


def patience() -> float:
    """Seconds to wait for another process."""
    try:
        return float(os.environ.get("TAGREC_WAIT") or 10)
    except ValueError:
        raise InputError("TAGREC_WAIT must be a number of seconds.") from None


def writer_is_waiting(path: Path) -> bool:
    try:
        return abs(time.time() - _flag(path).stat().st_mtime) < _FLAG_SECONDS
    except OSError:
        return False


def attach_in_turn(path: Path, attach: Callable[[], object], *, write: bool, seconds: float) -> None:
    """Retry `attach` while the file is locked. Readers let a waiting writer go first, or it would starve."""
    started = time.monotonic()
    while not write and writer_is_waiting(path) and time.monotonic() - started < _FLAG_SECONDS * 2:
        time.sleep(_RETRY_SECONDS)
    try:
        while not _succeeds(attach):
            if time.monotonic() - started > seconds:
                raise DatabaseLockedError(
                    f"{path} is locked by another program. Close it or let it finish, then try again; "
                    "TAGREC_WAIT sets how many seconds to wait."
                )
            if write:
                with suppress(OSError):
                    _flag(path).touch()
            time.sleep(_RETRY_SECONDS)
    finally:
        if write:
            with suppress(OSError):
                _flag(path).unlink()


def _succeeds(attach: Callable[[], object]) -> bool:
    try:
        attach()
    except duckdb.Error as error:
        if any(sign in str(error) for sign in _SIGNS_OF_A_LOCK):
            return False
        raise
    return True


def _flag(path: Path) -> Path:
    return path.with_name(path.name + ".waiting")
