"""An evaluation as a page, which is drawn in the terminal or as HTML."""

from collections.abc import Sequence
from typing import Any

from tagrec_db.evaluation.results import Evaluation, MethodResult
from tagrec_db.evaluation.uncertainty import DRAWS
from tagrec_db.pages.content import Bars, Block, Column, Headline, Page, Plot, Section, Series, Table

_HEADINGS = {
    "challenge_f1": "challenge F1",
    "mrr": "MRR",
    "ndcg": "nDCG",
    "map": "MAP",
    "tag_coverage": "tag coverage",
    "challenge_precision": "challenge precision",
}
_SHORT = {"f1": "F1", "p": "P", "r": "R", "success": "S"}
_CURVES = {"f1": "F1", "p": "Precision", "r": "Recall"}
_GROUP_NAMES = {"bookmark": "bookmarks", "bibtex": "publications"}
_BREAKDOWN_TITLES = {
    "type": "By type",
    "user": "By user, known or new",
    "resource": "By resource, known or new",
    "class": "By class",
}
_CLASS_NOTE = "Tags given, or true tags where none is given. I: 1, II: 2–3, III: 4–6, IV: more."
_PLACES_IN_TABLES = (1, 2, 3, 4, 5, 10)


def _heading(measure: str) -> str:
    """A measure's name as a table shows it: F1@5 for f1_at_5."""
    kind, at, place = measure.partition("_at_")
    return f"{_SHORT[kind]}@{place}" if at else _HEADINGS.get(measure, measure)


def html_page(evaluation: Evaluation) -> Page:
    if not evaluation.results:
        advice = "Add tagged posts with 'tagrec load' or 'tagrec add', and run 'tagrec evaluate' again."
        return Page("Evaluation", "Nothing to evaluate yet.", [Section("Too few posts", [*evaluation.notes, advice])])
    best, results = evaluation.results[0], evaluation.results
    figures = {
        "Training posts": f"{evaluation.training_posts:,}",
        "Test posts": f"{len(evaluation.posts):,}",
        "Best method": best.method,
        f"Its {_heading(evaluation.measure)}": f"{best.measures[evaluation.measure]:.3f}",
    }
    overview: list[Block] = [Headline(figures), *evaluation.notes, _ranking(evaluation), _interval_bars(evaluation)]
    overview.append(_other_measures(evaluation))
    curves: list[Block] = [
        block for kind in _CURVES for block in (curve(evaluation, kind), _table_by_length(evaluation, kind))
    ]
    if len(best.breakdowns["type"]) > 1:
        curves += [curve(evaluation, "f1", post_type) for post_type in best.breakdowns["type"]]
    sections = [
        Section("Methods", overview),
        Section("By list length", curves),
        Section("Breakdowns", _breakdown_bars(evaluation)),
        Section("Calibration", _calibration([result for result in results if result.calibration])),
    ]
    return Page("Evaluation", f"Tested on {evaluation.protocol.describe()}.", sections)


def terminal_overview(evaluation: Evaluation, brief: bool) -> Page:
    counts = f"training posts: {evaluation.training_posts:,}, test posts: {len(evaluation.posts):,}"
    blocks: list[Block] = [_ranking(evaluation)]
    if not brief:
        blocks.append(_other_measures(evaluation))
        if errors := [f"{one.method} {one.calibration_error:.3f}" for one in evaluation.results if one.calibration]:
            blocks.append(f"Calibration error: {', '.join(errors)}.")
    return Page(f"Tested on {evaluation.protocol.describe()} ({counts})", "", [Section("", blocks)])


def terminal_details(evaluation: Evaluation) -> Page:
    blocks: list[Block] = [_table_by_length(evaluation, kind) for kind in _CURVES]
    blocks += [_breakdown_table(evaluation, by) for by in _dividing_breakdowns(evaluation)]
    return Page("In detail", "", [Section("", blocks + _undivided_note(evaluation))])


def _ranking(evaluation: Evaluation) -> Table:
    others = [name for name in ("f1_at_5", "challenge_f1", "p_at_1", "mrr") if name != evaluation.measure][:3]
    rows = [row | {"interval": f"{row['interval_low']:.3f}–{row['interval_high']:.3f}"} for row in evaluation.rows()]
    columns = [*_columns([evaluation.measure]), Column("interval", "95% interval"), Column("p_value", "p")]
    note = (
        f"The interval is a bootstrap of {_heading(evaluation.measure)}. p tests the gap to the best method, "
        f"paired by post. Both use {DRAWS:,} draws."
    )
    return Table("Best first", [*columns, *_columns(others)[1:]], rows, note, wide=True)


def _other_measures(evaluation: Evaluation) -> Table:
    columns = _columns(["success_at_1", "success_at_5", "ndcg", "map", "coverage", "tag_coverage"])
    note = "Coverage: posts with a suggestion. Tag coverage: distinct true tags that were found at least once."
    return Table("More measures", columns, evaluation.rows(), note)


def curve(evaluation: Evaluation, kind: str, post_type: str | None = None) -> Plot:
    places = list(range(1, evaluation.results[0].hits.depth + 1))
    series = []
    for result in evaluation.results:
        measures = result.breakdowns["type"][post_type] if post_type else result.measures
        series.append(Series(result.method, places, [measures[f"{kind}_at_{k}"] for k in places]))
    title = f"{_CURVES[kind]} at k" + (f", {_GROUP_NAMES[post_type]}" if post_type else "")
    return Plot(title, series, "k, the number of tags counted", _CURVES[kind])


def _table_by_length(evaluation: Evaluation, kind: str) -> Table:
    depth = evaluation.results[0].hits.depth
    places = sorted({k for k in _PLACES_IN_TABLES if k <= depth} | {depth})
    return Table(f"{_CURVES[kind]} by list length", _columns([f"{kind}_at_{k}" for k in places]), evaluation.rows())


def _breakdown_table(evaluation: Evaluation, by: str) -> Table:
    groups = evaluation.results[0].breakdowns[by]
    rows: list[dict[str, Any]] = [
        {"method": result.method} | {group: result.breakdowns[by][group][evaluation.measure] for group in groups}
        for result in evaluation.results
    ]
    rows.append({"method": "(posts)"} | {group: measures["posts"] for group, measures in groups.items()})
    columns = [Column("method"), *(Column(group, _GROUP_NAMES.get(group, group)) for group in groups)]
    title = f"{_BREAKDOWN_TITLES[by]}: {_heading(evaluation.measure)}"
    return Table(title, columns, rows, _CLASS_NOTE if by == "class" else "")


def _dividing_breakdowns(evaluation: Evaluation) -> list[str]:
    """The breakdowns in which the posts fall into more than one group."""
    return [by for by, groups in evaluation.results[0].breakdowns.items() if len(groups) > 1]


def _undivided_note(evaluation: Evaluation) -> list[Block]:
    """What all test posts have in common, in place of breakdowns with one group."""
    phrases = {"type": "are {}", "user": "have a {} user", "resource": "have a {} resource", "class": "are in class {}"}
    shared = [
        phrases[by].format(_GROUP_NAMES.get(group, group))
        for by, groups in evaluation.results[0].breakdowns.items()
        if len(groups) == 1
        for group in groups
    ]
    return [f"All test posts {', '.join(shared[:-1])}{' and ' * (len(shared) > 1)}{shared[-1]}."] if shared else []


def _interval_bars(evaluation: Evaluation) -> Bars:
    name, results = _heading(evaluation.measure), evaluation.results
    return Bars(
        f"{name}, with its 95% interval",
        [result.method for result in results],
        {name: [result.measures[evaluation.measure] for result in results]},
        intervals={name: [result.intervals[evaluation.measure] for result in results]},
    )


def _breakdown_bars(evaluation: Evaluation) -> list[Block]:
    blocks = _undivided_note(evaluation)
    for by in _dividing_breakdowns(evaluation):
        table = _breakdown_table(evaluation, by)
        *methods, posts = table.rows
        groups = table.columns[1:]
        labels = [f"{group.label} ({posts[group.key]:,})" for group in groups]
        values = {row["method"]: [row[group.key] for group in groups] for row in methods}
        blocks.append(Bars(table.title, labels, values, note=f"Posts are in brackets. {table.note}".strip()))
    return blocks


def _calibration(results: Sequence[MethodResult]) -> list[Block]:
    if not results:
        return ["No method here gives probabilities, so there is nothing to calibrate."]
    series = [
        Series(result.method, [one.mean_score for one in bins], [one.share_right for one in bins])
        for result in results
        for bins in [result.calibration]
    ]
    series.append(Series("perfect", [0.0, 1.0], [0.0, 1.0], "guide"))
    note = "On the diagonal, of the tags scored 0.7, 70% are right."
    blocks: list[Block] = [Plot("Are scores probabilities?", series, "mean score", "share that is right", note=note)]
    columns = [Column("mean_score"), Column("share_right"), Column("suggestions")]
    for result in results:
        title = f"{result.method}: calibration error {result.calibration_error:.3f}"
        blocks.append(
            Table(title, columns, [vars(one) for one in result.calibration], "Each row is a tenth of the scale.")
        )
    return blocks


def _columns(measures: Sequence[str]) -> list[Column]:
    return [Column("method"), *(Column(name, _heading(name)) for name in measures)]
