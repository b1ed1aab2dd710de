"""The one path from queries to suggestions, shared by lookups, predictions and evaluations."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from tagrec_db import processes, progress
from tagrec_db.errors import InputError
from tagrec_db.methods.base import Candidates, Method
from tagrec_db.methods.batch import Batch
from tagrec_db.methods.blocked import blocked_test
from tagrec_db.methods.registry import DEFAULT_METHOD, method_named
from tagrec_db.methods.spelling import own_spellings, spell
from tagrec_db.queries import Limit, Query, Suggestion
from tagrec_db.storage.database import Database
from tagrec_db.storage.resources import most_processes

# The challenge counts the first five tags, so a longer automatic list cannot score better.
_LONGEST_AUTO_LIST = 5
_RECALL_WEIGHT = 1.25
# For methods whose scores are not probabilities, an automatic list ends below this share of the best score.
_AUTO_SHARE_OF_BEST = 0.35
# Scores that agree to this many binary places are tied, so that the order of a sum cannot decide a rank.
_SCORE_BITS = 36
_SPARE_DEPTH = 10
# Fewer would not repay the start of a process.
POSTS_FOR_A_PROCESS = 5000
_POSTS_IN_A_STRETCH = 250


@dataclass(frozen=True, kw_only=True)
class Options:
    """How to recommend. `parameters` override a method's published and tuned values."""

    method: str | Method = DEFAULT_METHOD
    parameters: Mapping[str, Any] = field(default_factory=dict)
    limit: Limit = 5
    min_score: float | None = None
    own_tags: bool = False
    explain: bool = False

    def __post_init__(self) -> None:
        if self.limit != "auto" and (type(self.limit) is not int or self.limit < 1):
            raise InputError(f"The limit must be a whole number from 1, or auto, not {self.limit!r}.")
        if self.min_score is not None and not (isinstance(self.min_score, int | float) and abs(self.min_score) < 1e300):
            raise InputError(f"The minimum score must be a number, not {self.min_score!r}.")


def resolve_method(database: Database, method: str | Method, parameters: Mapping[str, Any] | None = None) -> Method:
    """The method with its published parameters, then the database's tuned ones, then these."""
    if isinstance(method, str):
        name, method = method, method_named(method)
        if method.parameters():
            with database.reading() as session:
                tuned = database.remember("tuned settings", lambda: session.rows("lookup/tuned_settings"))
            method = method.with_parameters({key: value for owner, key, value in tuned if owner == name})
    return method.with_parameters(parameters or {})


def recommend(database: Database, queries: Sequence[Query], options: Options) -> list[list[Suggestion]]:
    """Each query's suggestions, best first. Equal scores go by the tag's key."""
    method = resolve_method(database, options.method, options.parameters)
    method.prepare(database)
    # A user's posts go together, so that their history is read once.
    order = sorted(range(len(queries)), key=lambda number: queries[number].user or "")
    # The file stays locked meanwhile, so every process reads the same collection.
    with database.reading():
        count = min(len(queries) // POSTS_FOR_A_PROCESS, usable_processes(database, method))
        shares = _shares(order, max(count, 1))
        jobs = [
            partial(_recommend_share, database, [queries[number] for number in share], method, options, len(shares))
            for share in shares
        ]
        answers = processes.in_processes(jobs)
    results = dict(zip(chain(*shares), chain(*answers), strict=True))
    return [results[number] for number in range(len(queries))]


def usable_processes(database: Database, method: Method) -> int:
    """Another process would not see a caller's own method or unfinished write, nor keep to their memory limit."""
    if not type(method).__module__.startswith("tagrec_db.") or database.is_writing or database.resources.memory:
        return 1
    return min(database.threads, most_processes())


def _shares(order: list[int], count: int) -> list[list[int]]:
    """Dealt in stretches, as some users' posts take longer than others'."""
    stretches = [order[start : start + _POSTS_IN_A_STRETCH] for start in range(0, len(order), _POSTS_IN_A_STRETCH)]
    return [list(chain(*stretches[first::count])) for first in range(count)]


def _recommend_share(
    database: Database, queries: list[Query], method: Method, options: Options, shares: int
) -> list[list[Suggestion]]:
    results: list[list[Suggestion]] = []
    with database.reading() as session:
        for start in range(0, len(queries), method.posts_at_once):
            if len(queries) > 1:
                progress.report("Recommending", start * shares, len(queries) * shares)
            batch = Batch.prepare(database, session, queries[start : start + method.posts_at_once])
            results += _recommend_batch(replace(batch, threads=database.threads // shares), method, options)
    return results


def _recommend_batch(batch: Batch, method: Method, options: Options) -> list[list[Suggestion]]:
    limit = _LONGEST_AUTO_LIST if options.limit == "auto" else options.limit
    own_tags = own_spellings(batch, {post.user_id for post in batch.posts})
    is_blocked = blocked_test(batch.database, batch.session)
    depth = limit + _SPARE_DEPTH + max(len(post.tag_keys) for post in batch.posts)
    for tried_depth in [None] if options.own_tags else [depth, None]:
        candidates = method.score(replace(batch, depth=tried_depth))
        keys = candidates.tag_keys
        chosen, deep_enough = [], True
        for number, (post, ranked) in enumerate(
            zip(batch.posts, _ranked_rows(candidates, len(batch.posts)), strict=True)
        ):
            allowed = own_tags[post.user_id] if options.own_tags else None
            rows, seen = _first_usable(candidates, ranked, limit, post.tag_keys, allowed, is_blocked)
            deep_enough &= tried_depth is None or seen + (len(rows) < limit) <= tried_depth
            if options.limit == "auto" and rows:
                total = candidates.score[ranked].sum() if candidates.totals is None else candidates.totals[number]
                rows = rows[: _best_length(candidates.score[rows], total, method)]
            chosen.append(
                [row for row in rows if options.min_score is None or candidates.score[row] >= options.min_score]
            )
        if deep_enough:
            break
    wanted = [
        (post.user_id, keys[candidates.tag[row]])
        for post, rows in zip(batch.posts, chosen, strict=True)
        for row in rows
    ]
    tags = iter(spell(batch, wanted))

    def suggestion(tag: str, row: int) -> Suggestion:
        score = float(candidates.score[row])
        if not options.explain:
            return Suggestion(tag, score)
        parts = {name: float(part[row]) / score for name, part in candidates.parts.items() if part[row] and score}
        return Suggestion(tag, score, parts, candidates.reasons(row) if candidates.reasons else ())

    return [[suggestion(next(tags), row) for row in rows] for rows in chosen]


def _ranked_rows(candidates: Candidates, posts: int) -> Iterator[Any]:
    """For each post, its rows from best to worst."""
    tags, tag_places = np.unique(candidates.tag, return_inverse=True)
    keys = [candidates.tag_keys[tag] for tag in tags.tolist()]
    name_ranks = np.argsort(np.array(sorted(range(len(keys)), key=keys.__getitem__), int))
    scores = [-_rounded(values) for values in (candidates.tie_break, candidates.score) if values is not None]
    order = np.lexsort((name_ranks[tag_places], *scores, candidates.post))
    bounds = np.searchsorted(candidates.post[order], np.arange(posts + 1)).tolist()
    return (order[bounds[post] : bounds[post + 1]] for post in range(posts))


def _rounded(scores: Any) -> Any:
    mantissas, exponents = np.frexp(scores.astype(float))
    return np.ldexp(np.round(np.ldexp(mantissas, _SCORE_BITS)), exponents - _SCORE_BITS)


def _first_usable(
    candidates: Candidates,
    ranked: Any,
    limit: int,
    given: Sequence[str],
    allowed: Mapping[str, str] | None,
    is_blocked: Callable[[str], bool],
) -> tuple[list[int], int]:
    """The best rows that may be suggested, and how many rows it took to find them."""
    rows: list[int] = []
    for seen, row in enumerate(ranked, 1):
        key = candidates.tag_keys[candidates.tag[row]]
        if key not in given and (allowed is None or key in allowed) and not is_blocked(key):
            rows.append(int(row))
            if len(rows) == limit:
                return rows, seen
    return rows, len(ranked)


def _best_length(scores: Any, expected_tags: float, method: Method) -> int:
    """The length that maximises expected precision plus weighted expected recall."""
    if not method.gives_probabilities:
        return max(int(np.sum(scores >= _AUTO_SHARE_OF_BEST * scores[0])), 1)
    precision = np.cumsum(scores) / np.arange(1, len(scores) + 1)
    recall = np.cumsum(scores / (1 + expected_tags - scores))
    return int(np.argmax(precision + _RECALL_WEIGHT * recall)) + 1
