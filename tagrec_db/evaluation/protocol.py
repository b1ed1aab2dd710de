"""What an evaluation holds out."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from tagrec_db.errors import InputError

SplitName = Literal["date", "latest", "random", "completion", "replay"]

DEFAULT_SAMPLE = 10_000
REPLAY_STEPS = 20


@dataclass(frozen=True, kw_only=True)
class Protocol:
    """A test set with its truth, or a split of the database: by date unless `split` says otherwise.

    `share` of the tagged posts are held out, and at most `sample` of those are tested. `hide` is the share of a
    tested post's tags that must be found; the rest are given. A replay learns after every `step` posts.
    """

    split: SplitName | None = None
    test: Path | str | None = None
    truth: Path | str | None = None
    share: float = 0.2
    hide: float | None = None
    core: int | None = None
    task: int = 1
    sample: int | None = None
    step: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        if self.split not in (None, *get_args(SplitName)):
            raise InputError(f"The split must be one of {', '.join(get_args(SplitName))}, not {self.split!r}.")
        if self.test and (self.split or self.hide is not None):
            raise InputError("A test set says itself what is held out, so it takes neither --split nor --hide.")
        if self.truth and not self.test:
            raise InputError("The truth belongs to a test set. Name that with --test.")
        if not 0 < self.share < 1:
            raise InputError("The share held out must be above 0 and below 1.")
        if not 0 <= self.hidden_share <= 1:
            raise InputError("The share of tags to hide must be from 0 to 1.")
        if self.task not in (1, 2):
            raise InputError("The challenge has tasks 1 and 2.")
        if self.step is not None and self.split != "replay":
            raise InputError("Only a replay has steps. Add --split replay.")
        for name, least in {"core": 1, "sample": 1, "step": 1, "seed": 0}.items():
            if (value := getattr(self, name)) is not None and not (type(value) is int and least <= value < 2**31):
                raise InputError(f"The {name} must be a whole number from {least} to {2**31 - 1:,}, not {value!r}.")

    @property
    def hidden_share(self) -> float:
        if self.hide is not None:
            return self.hide
        return 0.5 if self.split == "completion" else 1.0

    def describe(self) -> str:
        """The protocol in a few words, as a title."""
        by_date = f"the latest {self.share * 100:g}% of the posts"
        at_random = f"a random {self.share * 100:g}% of the posts (seed {self.seed})"
        held_out = {
            "date": by_date,
            "latest": "each user's latest post",
            "random": at_random,
            "completion": at_random,
            "replay": f"a replay of {by_date}",
        }
        parts = [f"the test set {self.test}" if self.test else held_out[self.split or "date"]]
        if self.hidden_share < 1:
            parts.append(f"with {self.hidden_share * 100:g}% of their tags hidden")
        if self.core:
            parts.append(f"on the post-core at level {self.core}")
        if self.task == 2:
            parts.append("task 2")
        return ", ".join(parts)
