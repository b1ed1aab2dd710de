"""Compares methods on one split."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from tagrec_db import progress
from tagrec_db.errors import InputError
from tagrec_db.evaluation import measures, uncertainty
from tagrec_db.evaluation.contenders import Contender, Methods, answer, contenders, longest_list, main_methods
from tagrec_db.evaluation.measures import Hits
from tagrec_db.evaluation.protocol import Protocol
from tagrec_db.evaluation.results import BREAKDOWNS, Evaluation, MethodResult
from tagrec_db.evaluation.splits import Split, TooFewPostsError, identify, splitting
from tagrec_db.methods.batch import NO_USER
from tagrec_db.queries import Query, Suggestion
from tagrec_db.recommending import Options
from tagrec_db.storage.database import Database

_FEW_POSTS = 100


@dataclass(frozen=True)
class Trial:
    """Each contender's list for each post of a split, and each post's group in every breakdown."""

    split: Split
    contenders: list[Contender]
    lists: list[list[list[Suggestion]]]
    groups: dict[str, list[str]]


def run_trial(
    database: Database,
    methods: Methods | None,
    protocol: Protocol,
    options: Options,
    as_collection: Callable[[Database], Any],
) -> Trial:
    """`as_collection` makes what a user's function is given of the training posts."""
    longest_list(options)
    named = None if methods is None else contenders(database, methods)
    with splitting(database, protocol, fit=named is None or any(one.needs_ranker for one in named)) as split:
        named = named or main_methods(database, split)
        lists: list[list[list[Suggestion]]] = [[] for _ in named]
        groups: dict[str, list[str]] = {"type": [], "user": [], "resource": []}
        for queries in split.rounds():
            for by, of_round in _groups(split.database, queries).items():
                groups[by] += of_round
            for contender, answers in zip(named, lists, strict=True):
                answers += answer(contender, split.database, queries, options, as_collection)
        with split.database.reading() as session:
            counts = [len(set(post.query.tags or post.true_tags)) for post in split.posts]
            groups["class"] = [name for (name,) in session.rows("evaluation/post_classes", tag_counts=counts)]
    return Trial(split, named, lists, groups)


def compare(
    database: Database,
    methods: Methods | None,
    protocol: Protocol,
    options: Options,
    measure: str | None,
    as_collection: Callable[[Database], Any],
) -> Evaluation:
    """Rank the methods by `measure`: by default f1_at_5, or challenge_f1 where they choose their lists' length."""
    depth = longest_list(options)
    measure = _checked_measure(measure or ("challenge_f1" if options.limit == "auto" else "f1_at_5"), depth)
    if protocol.test and not protocol.truth:
        raise InputError("A test set needs its true tags. Name them with --truth.")
    if not protocol.hidden_share:
        raise InputError("With no tags hidden there is nothing to find. Give --hide a share above 0.")
    try:
        trial = run_trial(database, methods, protocol, options, as_collection)
    except TooFewPostsError as error:
        return Evaluation(protocol, measure, notes=[str(error)])
    progress.report("Measuring")
    split = trial.split
    return Evaluation(
        protocol=protocol,
        measure=measure,
        results=_results(trial, depth, measure, protocol.seed),
        training_posts=split.training_posts,
        held_out=split.held_out,
        notes=_notes(trial, protocol),
        posts=split.posts,
        groups=trial.groups,
    )


def _checked_measure(measure: str, depth: int) -> str:
    names = [name for name in measures.measure(Hits.of([[]], [[]], depth)) if name != "posts"]
    if measure not in names:
        raise InputError(f"Unknown measure {measure!r}. Choose from: {', '.join(names)}.")
    return measure


def _groups(training: Database, queries: Sequence[Query]) -> dict[str, list[str]]:
    with training.reading() as session:
        posts = identify(training, session, queries)
        resources = [post.resource for post in posts if post.resource]
        known = {name for (name,) in session.rows("evaluation/known_resources", resources=resources)}
    return {
        "type": [BREAKDOWNS["type"][query.content_type - 1] for query in queries],
        "user": ["new" if post.user_id == NO_USER else "known" for post in posts],
        "resource": ["known" if post.resource in known else "new" for post in posts],
    }


def _results(trial: Trial, depth: int, measure: str, seed: int) -> list[MethodResult]:
    hits = [trial.split.hits(lists, depth) for lists in trial.lists]
    overall = [measures.measure(one) for one in hits]
    order = sorted(range(len(hits)), key=lambda number: -overall[number][measure])
    intervals, p_values = uncertainty.intervals(hits, seed), uncertainty.p_values(hits, order[0], measure, seed)
    results = []
    for number in order:
        contender, lists, marked = trial.contenders[number], trial.lists[number], hits[number]
        bins = _calibration(lists, marked) if contender.gives_probabilities else []
        results.append(
            MethodResult(
                method=contender.label,
                parameters=contender.parameters,
                measures=overall[number] | {"tag_coverage": _tag_coverage(trial.split, lists, marked)},
                intervals=intervals[number],
                p_value=None if number == order[0] else p_values[number],
                calibration_error=measures.calibration_error(bins),
                calibration=bins,
                breakdowns={by: by_group(marked, groups, BREAKDOWNS[by]) for by, groups in trial.groups.items()},
                suggestions=lists,
                hits=marked,
            )
        )
    return results


def by_group(hits: Hits, groups: Sequence[str | None], names: Sequence[str]) -> dict[str, dict[str, float]]:
    """The measures of each named group that has a post."""
    of_post = np.array(groups, object)
    return {name: measures.measure(hits[of_post == name]) for name in names if name in groups}


def _calibration(lists: list[list[Suggestion]], hits: Hits) -> list[measures.CalibrationBin]:
    scores = np.array([suggestion.score for suggestions in lists for suggestion in suggestions], float)
    return measures.calibration(scores, hits.found[np.arange(hits.depth) < hits.offered[:, None]])


def _tag_coverage(split: Split, lists: list[list[Suggestion]], hits: Hits) -> float:
    found = {split.key(lists[post][place].tag) for post, place in np.argwhere(hits.found).tolist()}
    true = {split.key(tag) for post in split.posts for tag in post.true_tags}
    return round(len(found) / len(true), measures.DECIMALS)


def _notes(trial: Trial, protocol: Protocol) -> list[str]:
    split, notes = trial.split, []
    if len(split.posts) < split.held_out:
        notes.append(f"Of the {split.held_out:,} posts held out, {len(split.posts):,} were tested.")
    if len(split.posts) < _FEW_POSTS:
        notes.append(f"With fewer than {_FEW_POSTS} test posts, the figures and their intervals are rough.")
    if split.step:
        notes.append(f"The replay learned in steps of {split.step:,}. The ranker's weights and EM were fitted once.")
    if not protocol.test and (tuned := [one.label for one in trial.contenders if one.tuned]):
        notes.append(f"Saved settings apply to {', '.join(tuned)}. If they were tuned on these posts, they flatter.")
    has_evidence = any(query.tags or query.title or query.text or query.url for query in split.queries)
    if not (protocol.test or has_evidence or "known" in trial.groups["user"] + trial.groups["resource"]):
        notes.append("These posts have nothing to go on but their own tags. Try --split completion.")
    return notes
