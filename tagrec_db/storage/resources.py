"""How much of the machine the product may use."""

import os
import sys
from dataclasses import dataclass, field
from pathlib import Path

from tagrec_db.errors import InputError

# DuckDB would fill most of the machine with cached blocks and dropped tables, and be no quicker for it.
_DEFAULT_MEMORY_BYTES = 4_000_000_000
_SHARE_OF_MACHINE = 0.6
_MOST_PROCESSES = 4
# A helping process only reads, so DuckDB needs little there. Python's arrays come on top.
HELPER_MEMORY = "1GB"
_HELPER_BYTES = 2_000_000_000


def default_memory() -> str:
    return f"{min(_DEFAULT_MEMORY_BYTES, _usable_bytes())}B"


def most_processes() -> int:
    # In a frozen or embedded program, the executable is that program.
    if not Path(sys.executable or "").name.lower().startswith("python"):
        return 1
    return min(_MOST_PROCESSES, 1 + max(_usable_bytes() - _DEFAULT_MEMORY_BYTES, 0) // _HELPER_BYTES)


def _usable_bytes() -> int:
    machine = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") if hasattr(os, "sysconf") else 1e15
    return int(_SHARE_OF_MACHINE * machine)


def _threads_from_environment() -> int | None:
    threads = os.environ.get("TAGREC_THREADS")
    if threads and not threads.isdecimal():
        raise InputError(f"TAGREC_THREADS must be a whole number, not {threads!r}.")
    return int(threads) if threads else None


@dataclass(frozen=True)
class Resources:
    """Memory (as in `4GB`), threads and the spill folder. What is not given comes from the environment."""

    memory: str | None = field(default_factory=lambda: os.environ.get("TAGREC_MEMORY") or None)
    threads: int | None = field(default_factory=_threads_from_environment)
    spill: Path | str | None = field(default_factory=lambda: os.environ.get("TAGREC_SPILL") or None)

    def __post_init__(self) -> None:
        if self.threads is not None and self.threads < 1:
            raise InputError("The number of threads must be at least 1.")
