"""Fits methods' parameters on posts held out of the collection."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from tagrec_db import progress
from tagrec_db.errors import InputError
from tagrec_db.evaluation import measures
from tagrec_db.evaluation.protocol import Protocol
from tagrec_db.evaluation.splits import Split, splitting
from tagrec_db.methods.base import Method
from tagrec_db.methods.cooccurrence import Sum
from tagrec_db.methods.registry import method_named
from tagrec_db.recommending import Options, recommend, resolve_method
from tagrec_db.storage.database import Database
from tagrec_db.tuning.search import LADDERS, climb

PAPERS_METHODS = ("hybrid", "vote+", "sum+")
MEASURES = ("f1_at_5", "f1_at_3", "f1_at_1", "p_at_1", "p_at_5", "r_at_5", "mrr", "success_at_5", "ndcg", "map")

# Every third validation post is kept from the search, whose own figure always flatters it.
_CHECK_EVERY = 3
_HIDDEN_SHARE = 0.5
# A gain under this, over the root of the number of posts, is taken for chance.
_NOISE = 0.05


@dataclass(frozen=True)
class Comparison:
    """A measure on some posts, with the parameters before and after."""

    posts: int
    before: float
    after: float


@dataclass(frozen=True)
class Tuned:
    """One method's parameters before and after. `check` is on posts the search never saw, if there were any."""

    method: str
    split: str
    measure: str
    before: dict[str, Any]
    after: dict[str, Any]
    search: Comparison
    check: Comparison | None


def tune(database: Database, names: Sequence[str] | None, protocol: Protocol, measure: str) -> list[Tuned]:
    """Tune each method, starting from its parameters in force. The database is not changed."""
    if measure not in MEASURES:
        raise InputError(f"Cannot tune for {measure!r}. Choose from: {', '.join(MEASURES)}.")
    if protocol.split == "replay":
        raise InputError("Tuning cannot use a replay. Choose the split date, latest, random or completion.")
    names = names or _papers_methods(database)
    sharing: defaultdict[Protocol, list[str]] = defaultdict(list)
    for name in dict.fromkeys(names):
        if not tunable(name):
            raise InputError(f"{name} has no parameters to tune. 'tagrec methods' lists those that do.")
        sharing[_protocol_for(name, protocol)].append(name)
    tuned = {}
    for own_protocol, group in sharing.items():
        with splitting(database, own_protocol, fit=False) as split:
            for name in group:
                tuned[name] = _tune(name, resolve_method(database, name), split, own_protocol, measure)
    return [tuned[name] for name in dict.fromkeys(names)]


def tunable(name: str) -> list[str]:
    """The parameters that are searched. A part that the method leaves out stays out; a sole part keeps its weight."""
    published = method_named(name).parameters()
    weights = [key for key, value in published.items() if key.endswith("_weight") and value]
    free_weights = [] if [published[key] for key in weights] == [1] else weights
    return [key for key in LADDERS if key in published and (key in free_weights or not key.endswith("_weight"))]


def _papers_methods(database: Database) -> Sequence[str]:
    """Where no post has two tags, there is nothing for the 2008 paper's methods to complete."""
    with database.reading() as session:
        return PAPERS_METHODS if session.value("tuning/most_tags") > 1 else PAPERS_METHODS[:1]


def _protocol_for(name: str, protocol: Protocol) -> Protocol:
    """The 2008 paper's methods work from given tags, so their posts keep some."""
    if not isinstance(method_named(name), Sum) or protocol.hidden_share < 1:
        return protocol
    if protocol.hide is not None:
        raise InputError(f"{name} works from given tags, so it cannot be tuned with all of them hidden.")
    return replace(protocol, hide=_HIDDEN_SHARE)


def _tune(name: str, method: Method, split: Split, protocol: Protocol, measure: str) -> Tuned:
    searched = replace(split, posts=[post for at, post in enumerate(split.posts, 1) if at % _CHECK_EVERY])
    checked = replace(split, posts=split.posts[_CHECK_EVERY - 1 :: _CHECK_EVERY])
    trials = count(1)

    def measured(posts: Split, values: dict[str, Any]) -> float:
        progress.report(f"Tuning {name}: trial {next(trials)}")
        with progress.listening(lambda *_: None):
            lists = recommend(posts.database, posts.queries, Options(method=method, parameters=values))
        return measures.measure(posts.hits(lists))[measure]

    def compared(posts: Split) -> Comparison:
        return Comparison(len(posts.posts), measured(posts, before), measured(posts, after))

    method.prepare(split.database)
    before = method.parameters()
    least_gain = _NOISE / len(searched.posts) ** 0.5
    after = climb(before, tunable(name), lambda values: measured(searched, values), least_gain)
    check = compared(checked) if checked.posts else None
    return Tuned(name, protocol.describe(), measure, before, after, compared(searched), check)
