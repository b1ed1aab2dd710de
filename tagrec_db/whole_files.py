"""Output files that are written whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from tagrec_db.errors import InputError


@contextmanager
def replacing(path: Path | str) -> Iterator[TextIO]:
    """A UTF-8 stream whose text becomes the file when the block ends well. Until then the old file stays."""
    path = Path(path).expanduser()
    if path.exists() and not path.is_file():
        # A pipe or a device cannot be replaced, and a folder is refused by `open`.
        with path.open("w", encoding="utf-8", newline="") as stream:
            yield stream
        return
    target = path.resolve()
    draft = target.with_name(f".tagrec-{secrets.token_hex(8)}.part")
    try:
        stream = draft.open("x", encoding="utf-8", newline="")
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    try:
        with stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
