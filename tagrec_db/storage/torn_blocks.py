"""Mends the one thing that a killed writer can break.

A checkpoint rewrites DuckDB's metadata blocks in place, changing only their unused parts. A kill in the middle of such
a write leaves every used byte intact but the block's checksum wrong, and DuckDB then refuses the whole file. So a
writer first notes which blocks are at risk, and whoever finds the note corrects the checksums of those alone.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from tagrec_db.storage.session import Session

_HEADER_BYTES = 4096
_FIRST_BLOCK = 3 * _HEADER_BYTES
_CHECKSUM_BYTES = 8


def note_risk(session: Session, path: Path) -> None:
    """Call with the file attached for writing, before anything is committed."""
    # Windows completes a killed process's write.
    if sys.platform != "win32":
        blocks = session.rows("storage/metadata_blocks")
        note_path(path).write_text("".join(f"{_FIRST_BLOCK + block * size} {size}\n" for block, size in blocks))


def mend(path: Path) -> None:
    """Call only while this process has not attached the file, as closing it here drops the process's locks on it."""
    if sys.platform == "win32" or not note_path(path).exists():
        return
    import fcntl

    # If the file is locked, its writer is alive or its readers could open it.
    with suppress(OSError), path.open("r+b") as file:
        fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        header = file.read(_HEADER_BYTES)
        # The file's header shows whether this DuckDB sums as we do.
        if len(header) == _HEADER_BYTES and header.startswith(_checksum(header)):
            *whole_lines, _ = note_path(path).read_text().split("\n")
            for line in whole_lines:
                _mend_block(file, *map(int, line.split()))
        note_path(path).unlink()


def _mend_block(file: BinaryIO, start: int, size: int) -> None:
    block = os.pread(file.fileno(), size, start)
    if len(block) == size and not block.startswith(checksum := _checksum(block)):
        os.pwrite(file.fileno(), checksum, start)
        os.fsync(file.fileno())


def _checksum(block: bytes) -> bytes:
    import numpy as np

    words = np.frombuffer(block, "<u8", offset=_CHECKSUM_BYTES) * np.uint64(0xBF58476D1CE4E5B9)
    return (int(np.bitwise_xor.reduce(words)) ^ 5381).to_bytes(_CHECKSUM_BYTES, "little")


def note_path(path: Path) -> Path:
    return path.with_name(path.name + ".writing")
