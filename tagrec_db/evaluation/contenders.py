"""The methods of an evaluation, however they were given, and running them on a split."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tagrec_db import progress
from tagrec_db.errors import InputError
from tagrec_db.evaluation.splits import Split
from tagrec_db.methods.base import Method
from tagrec_db.methods.registry import DEFAULT_METHOD, method_named
from tagrec_db.queries import Query, Suggestion
from tagrec_db.recommending import Options, recommend, resolve_method
from tagrec_db.storage.database import Database

Lists = Sequence[Sequence[str | Suggestion]]
# A user's function takes the training posts, as a Collection, and the queries.
Function = Callable[[Any, list[Query]], Lists]
MethodLike = str | Method | Function
Methods = MethodLike | Sequence[MethodLike] | Mapping[str, MethodLike]

LONGEST_LIST = 100
MAIN_METHODS = [DEFAULT_METHOD, "hybrid", "hybrid-em", "bll", "popular-mix", "popular"]
COMPLETION_METHODS = [DEFAULT_METHOD, "sum", "vote", "sum+", "vote+", "popular"]


@dataclass(frozen=True)
class Contender:
    """A method under its label. `tuned` says that the database's saved settings changed its parameters."""

    label: str
    method: Method | Function
    needs_ranker: bool = True
    tuned: bool = False

    @property
    def parameters(self) -> dict[str, Any]:
        return self.method.parameters() if isinstance(self.method, Method) else {}

    @property
    def gives_probabilities(self) -> bool:
        return bool(getattr(self.method, "gives_probabilities", False))


def contenders(database: Database, methods: Methods) -> list[Contender]:
    """Names may carry parameters, as in `hybrid:site=0.3:translations=10`, and be joined by commas."""
    if isinstance(methods, Mapping):
        found = [replace(_contender(database, method), label=label) for label, method in methods.items()]
    else:
        listed = methods if isinstance(methods, Sequence) and not isinstance(methods, str) else [methods]
        found = [
            _contender(database, method)
            for entry in listed
            for method in ([name.strip() for name in entry.split(",")] if isinstance(entry, str) else [entry])
        ]
    labels = [one.label for one in found]
    if not labels:
        raise InputError("Name at least one method.")
    if repeated := [label for label in labels if labels.count(label) > 1]:
        raise InputError(f"Two methods are named {repeated[0]!r}. Name each once, or give them labels.")
    return found


def main_methods(database: Database, split: Split) -> list[Contender]:
    """The 2008 paper's methods need given tags, so they stand in for the others where most posts have some."""
    completing = 2 * sum(bool(post.query.tags) for post in split.posts) > len(split.posts)
    return contenders(database, COMPLETION_METHODS if completing else MAIN_METHODS)


def longest_list(options: Options) -> int:
    if options.limit == "auto":
        return 5
    if options.limit > LONGEST_LIST:
        raise InputError(f"An evaluation takes lists of up to {LONGEST_LIST} tags, not {options.limit:,}.")
    return options.limit


def answer(
    contender: Contender,
    database: Database,
    queries: list[Query],
    options: Options,
    as_collection: Callable[[Database], Any],
) -> list[list[Suggestion]]:
    progress.report(f"Running {contender.label}")
    if isinstance(contender.method, Method):
        return recommend(database, queries, replace(options, method=contender.method))
    lists = list(contender.method(as_collection(database), list(queries)) or [])
    if len(lists) != len(queries) or any(isinstance(tags, str) for tags in lists):
        raise InputError(f"{contender.label} must return one list of tags for each of the {len(queries):,} queries.")
    return [
        [tag if isinstance(tag, Suggestion) else Suggestion(tag, 0.0) for tag in tags][: longest_list(options)]
        for tags in lists
    ]


def _contender(database: Database, method: MethodLike) -> Contender:
    if not isinstance(method, str):
        if not (isinstance(method, Method) or callable(method)) or isinstance(method, type):
            raise InputError(f"A method is a name, an instance of Method or a function, not {method!r}.")
        return Contender(getattr(method, "__name__", type(method).__name__), method)
    name, *settings = method.split(":")
    if not all("=" in setting for setting in settings):
        raise InputError(f"Write a method's parameters as METHOD:NAME=VALUE, not {method!r}.")
    parameters = dict(setting.split("=", 1) for setting in settings)
    resolved = resolve_method(database, name, parameters)
    tuned = resolved != method_named(name).with_parameters(parameters)
    return Contender(method, resolved, needs_ranker=name == DEFAULT_METHOD, tuned=tuned)
