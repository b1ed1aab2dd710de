"""The methods by name. A method's module is imported only when it is asked for, to keep lookups quick."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from tagrec_db.errors import InputError
from tagrec_db.methods.base import Method

DEFAULT_METHOD = "learned"


@dataclass(frozen=True)
class Entry:
    """A name for a method class, written `module.Class`, with some parameters preset."""

    where: str
    about: str
    presets: Mapping[str, Any] = field(default_factory=dict)


METHODS: dict[str, Entry] = {
    "learned": Entry(
        "learned.method.Learned", "A ranker trained on the collection's own past. Scores are probabilities."
    ),
    "popular": Entry("popular.Popular", "The commonest tags of the whole collection."),
    "popular-user": Entry("popular.PopularUser", "The user's commonest tags."),
    "popular-resource": Entry("popular.PopularResource", "The resource's commonest tags."),
    "popular-mix": Entry("popular.PopularMix", "A mix of the user's and the resource's commonest tags."),
}


def method_named(name: str) -> Method:
    """The method with its published parameters."""
    if name not in METHODS:
        raise InputError(f"Unknown method {name!r}. Choose from: {', '.join(METHODS)}.")
    module, _, class_name = METHODS[name].where.rpartition(".")
    method: Method = getattr(import_module(f"tagrec_db.methods.{module}"), class_name)()
    return method.with_parameters(METHODS[name].presets)
