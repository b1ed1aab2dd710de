"""What a method is."""

import dataclasses
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from tagrec_db.errors import InputError
from tagrec_db.methods.batch import Batch
from tagrec_db.storage.database import Database


@dataclass
class Candidates:
    """Scored tags for a batch, one row for each post and tag, in any order.

    `post` indexes the batch's posts and `tag` indexes `tag_keys`. Each of `parts` has a value for each row, and they
    sum to `score`. `reasons(row)` says in plain words why; it is called only for rows that are shown.
    Among equal scores, the higher `tie_break` wins, and then the tag whose key sorts first.
    A method that leaves rows out gives each post's sum of all scores in `totals`.
    """

    post: NDArray[np.integer[Any]]
    tag: NDArray[np.integer[Any]]
    score: NDArray[np.floating[Any]]
    tag_keys: Sequence[str] | NDArray[Any]
    parts: Mapping[str, NDArray[np.floating[Any]]] = field(default_factory=dict)
    reasons: Callable[[int], list[str]] | None = None
    tie_break: NDArray[np.floating[Any]] | None = None
    totals: NDArray[np.floating[Any]] | None = None


def parameter(default: Any, about: str, *, least: float = 0, most: float = math.inf, among: Sequence[str] = ()) -> Any:
    """A field of a method that users can set: a number within bounds, or one of some names."""
    return field(default=default, metadata={"about": about, "least": least, "most": most, "among": among})


@dataclass(frozen=True)
class Method(ABC):
    """Turns a batch of posts into scored candidates. Subclasses are frozen dataclasses of `parameter` fields.

    The recommender does the rest: it drops given and blocked tags, ranks, cuts and spells.
    """

    gives_probabilities: ClassVar[bool] = False
    posts_at_once: ClassVar[int] = 4000

    @abstractmethod
    def score(self, batch: Batch) -> Candidates: ...

    def prepare(self, database: Database) -> None:  # noqa: B027 - most methods need nothing
        """Called before the database is opened for reading, to fit a model on first use."""

    def parameters(self) -> dict[str, Any]:
        return {spec.name: getattr(self, spec.name) for spec in dataclasses.fields(self) if "about" in spec.metadata}

    def with_parameters(self, values: Mapping[str, Any]) -> Self:
        """A copy with these parameters, which may be given as text."""
        specs = {spec.name: spec for spec in dataclasses.fields(self) if "about" in spec.metadata}
        changes = {}
        for written, value in values.items():
            name = written.replace("-", "_")
            if name not in specs:
                raise InputError(f"Unknown parameter {written!r}. This method has: {', '.join(specs) or 'none'}.")
            changes[name] = _checked(specs[name], value)
        return dataclasses.replace(self, **changes)


def _checked(spec: dataclasses.Field[Any], value: Any) -> Any:
    if among := spec.metadata["among"]:
        if value not in among:
            raise InputError(f"{spec.name} must be one of {', '.join(among)}, not {value!r}.")
        return value
    whole = isinstance(spec.default, int)
    least, most = spec.metadata["least"], spec.metadata["most"]
    try:
        number = float(value)
    except (TypeError, ValueError):
        number = math.nan
    if not (math.isfinite(number) and least <= number <= most) or (whole and not number.is_integer()):
        bounds = f"of at least {least:g}" if most == math.inf else f"from {least:g} to {most:g}"
        raise InputError(f"{spec.name} must be a {'whole ' if whole else ''}number {bounds}, not {value!r}.")
    return int(number) if whole else number
