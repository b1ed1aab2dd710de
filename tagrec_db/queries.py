"""What is asked, and what comes back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal

from tagrec_db.errors import InputError
from tagrec_db.limits import MAX_FIELD_BYTES, MAX_TAG_LENGTH, MAX_TAGS_PER_POST

PostType = Literal["bookmark", "bibtex"]
Limit = int | Literal["auto"]

# Owns the posts that name no owner.
DEFAULT_USER = "me"

_TEXT_FIELDS = ("user", "url", "title", "text", "author", "resource")


@dataclass(frozen=True, kw_only=True)
class Query:
    """A post to find tags for. Every field may be left out.

    `text` is a note or an abstract, and `tags` are those already chosen. `time` is in UTC unless it says otherwise.
    Without a `type`, a post with an `author` is a publication, and any other is a bookmark.
    """

    user: str | None = None
    url: str | None = None
    title: str | None = None
    text: str | None = None
    author: str | None = None
    resource: str | None = None
    time: datetime | None = None
    tags: Sequence[str] = ()
    type: PostType | None = None

    def __post_init__(self) -> None:
        for name in _TEXT_FIELDS:
            if (value := getattr(self, name)) is not None:
                _check_text(name, value)
        if not isinstance(self.tags, list | tuple):
            raise InputError("'tags' must be a list of tags.")
        if len(self.tags) > MAX_TAGS_PER_POST:
            raise InputError(f"A post has {len(self.tags):,} tags, and the limit is {MAX_TAGS_PER_POST:,}.")
        for tag in self.tags:
            if len(_check_text("tags", tag)) > MAX_TAG_LENGTH:
                raise InputError(f"A tag has {len(tag):,} characters, and the limit is {MAX_TAG_LENGTH:,}.")
        if self.type not in (None, "bookmark", "bibtex"):
            raise InputError(f"'type' must be bookmark or bibtex, not {self.type!r}.")
        if self.time is not None and not isinstance(self.time, datetime):
            raise InputError("'time' must be a datetime.")
        object.__setattr__(self, "tags", tuple(self.tags))
        if self.time is not None and self.time.tzinfo is not None:
            object.__setattr__(self, "time", self.time.astimezone(UTC).replace(tzinfo=None))

    @property
    def content_type(self) -> int:
        """The challenge's code: 1 for a bookmark, 2 for a publication."""
        return 2 if self.type == "bibtex" or (self.type is None and self.author) else 1


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A recommended tag. With `explain`, `parts` holds each part's share of the score and `reasons` says why."""

    tag: str
    score: float
    parts: Mapping[str, float] = field(default_factory=dict)
    reasons: Sequence[str] = ()


def parse_time(text: str) -> datetime:
    """An ISO 8601 date or time, or seconds since 1970."""
    try:
        if text.isdecimal() and len(text) > len("20240131"):
            return datetime.fromtimestamp(int(text), UTC)
        time = datetime.fromisoformat(text)
        return time.astimezone(UTC) if time.tzinfo else time
    except (ValueError, OverflowError, OSError):
        raise InputError(f"Cannot read the time {text!r}. Write it as 2024-01-31 or 2024-01-31T14:30:00.") from None


def _check_text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"{name!r} must be text, not {type(value).__name__}.")
    try:
        size = len(value) if value.isascii() else len(value.encode())
    except UnicodeEncodeError:
        raise InputError(f"{name!r} is not valid Unicode text.") from None
    if size > MAX_FIELD_BYTES:
        raise InputError(f"{name!r} has {size:,} bytes, and the limit is {MAX_FIELD_BYTES:,}.")
    return value
