"""What an export did."""

from dataclasses import dataclass
from typing import Literal

ExportFormat = Literal["html", "bibtex", "csv", "jsonl", "dump"]


@dataclass(frozen=True)
class ExportSummary:
    """`dropped` says, in plain words, all that the file does not hold."""

    file: str
    format: ExportFormat
    posts: int
    left_out: int
    dropped: list[str]
