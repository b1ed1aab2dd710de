"""What a load did."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FileSummary:
    """One file's records: read = loaded + merged + rejected."""

    file: str
    format: str
    read: int
    loaded: int
    merged: int
    rejected: int


@dataclass(frozen=True)
class Rejection:
    file: str
    line: int
    reason: str


@dataclass(frozen=True)
class LoadSummary:
    """The records in all files, and the posts that they made: posts = new + updated + unchanged."""

    read: int
    loaded: int
    merged: int
    rejected: int
    posts: int
    new: int
    updated: int
    unchanged: int
    bookmarks: int
    publications: int
    untagged: int
    users: int
    assignments: int
    files: list[FileSummary]
    skipped: list[str]
    first_rejections: list[Rejection]
    notes: list[str]
