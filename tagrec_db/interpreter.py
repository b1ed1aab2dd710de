"""Settings for a process that runs nothing but tagrec. The library leaves its caller's alone."""

import gc
import os
import sys


def tune_interpreter() -> None:
    """Call before numpy is imported."""
    # The work makes many small objects and few cycles. The usual threshold costs a tenth of its time.
    gc.set_threshold(200_000)
    # No matrix here gains from more threads, and idle ones spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A thread in DuckDB or numpy needs the interpreter for a moment after each step, and would wait 5 ms for it.
    sys.setswitchinterval(0.001)
