"""Shares numpy's work between threads. Each part is computed alone, so their number changes no result."""

from collections.abc import Callable, Sequence
from typing import TypeVar

Part = TypeVar("Part")
Result = TypeVar("Result")

# Past a few, threads only wait for the interpreter.
_MOST_THREADS = 4


def in_threads(work: Callable[[Part], Result], parts: Sequence[Part], threads: int) -> list[Result]:
    if threads == 1 or len(parts) == 1:
        return [work(part) for part in parts]
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(min(threads, _MOST_THREADS)) as pool:
        return list(pool.map(work, parts))
