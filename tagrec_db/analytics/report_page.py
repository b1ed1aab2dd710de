"""Lays the report out as a page, for the terminal and the browser alike."""

import math
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from tagrec_db.analytics.activity import activity_block
from tagrec_db.analytics.profile_page import best
from tagrec_db.analytics.report import TAGS_PER_ROW, Report
from tagrec_db.analytics.translations import NOT_FITTED
from tagrec_db.analytics.wordnet import HOW_TO_GET
from tagrec_db.pages.content import Bars, Block, Column, Headline, Page, Plot, Row, Section, Series, Table

_COUNTS = ["posts", "users", "resources", "tags", "assignments"]
_TYPES = {"bookmark": "bookmarks", "bibtex": "publications", "all": "all"}
_VERDICTS = {
    "good": "a good fit",
    "rough": "a rough fit: close, but measurably off",
    "unclear": "unclear: a geometric tail fits about as well",
    "poor": "a poor fit",
}
_POINTS_PER_DECADE = 60


def report_page(report: Report, limit: int = 10) -> Page:
    whole = report.size[-1]
    sections = [_size(report)]
    if whole["tags"]:
        sections += [_distributions(report), _wordnet(report), _vocabulary(report, limit), _hygiene(report)]
    return Page(f"Tagging report: {report.name}", "Each table and plot names the view or macro behind it.", sections)


def _size(report: Report) -> Section:
    whole = report.size[-1]
    figures = {key: f"{whole[key]:,}" for key in _COUNTS}
    if not whole["posts"]:
        return Section(
            "Size", [Headline(figures), "The collection is empty. Fill it with 'tagrec load' or 'tagrec add'."]
        )
    figures["untagged"] = f"{whole['untagged_share']:.1%}"
    blocks: list[Block] = [Headline(figures), _size_table(report), activity_block(report.activity, "monthly_activity")]
    if not whole["tags"]:
        blocks.append("No post has a tag yet, so there is no more to report.")
    return Section("Size", blocks)


def _size_table(report: Report) -> Table:
    types = [row["type"] for row in report.size[:-1] if row["posts"]]
    types += ["all"] * (len(types) > 1)
    rows = [row | {"type": _TYPES[row["type"]]} for row in report.size if row["type"] in types]
    rows += [
        row | {"type": f"core: {_TYPES[row['type']]}", "untagged_share": None}
        for row in report.core_size
        if row["type"] in types
    ]
    columns = [*map(Column, ["type", *_COUNTS]), Column("untagged_share", "untagged", ".1%")]
    level = report.core_level
    note = (
        f"The post-core is what is left after repeatedly removing the users, tags and resources that have fewer than "
        f"{level} posts. Source: collection_size() and collection_size({level})."
    )
    return Table(f"The whole collection, and its post-core at level {level}", columns, rows, note, wide=True)


def _distributions(report: Report) -> Section:
    ends = report.head_and_tail
    fits = {fit["distribution"]: fit for fit in report.power_laws}
    summary = (
        f"The head, which makes half of all assignments, is {ends['head_tags']:,} of {ends['tags']:,} tags "
        f"({ends['head_share']:.1%}). Tags used once: {ends['tags_used_once']:,} ({ends['used_once_share']:.1%}). "
        "Source: head_and_tail."
    )
    fit_columns = [
        Column("distribution"),
        Column("exponent", format=".2f"),
        Column("standard_error", "±", ".2f"),
        Column("x_min", "from"),
        Column("tail_share", "covers", ".0%"),
        Column("ks_distance", "KS"),
        Column("fit"),
    ]
    fit_note = (
        "Fitted by maximum likelihood to the values from the given one up. KS is the largest gap between the fitted "
        "and the real cumulative share. A fit needs 50 values, 4 of them different. Source: power_laws."
    )
    classes = Bars(
        "Posts by class",
        [f"{row['class']}: {row['tags']} tag{'s' * (row['tags'] != '1')}" for row in report.classes],
        {"share": [row["share"] for row in report.classes]},
        ".1%",
        "Shares of the tagged posts. Source: post_classes.",
    )
    return Section(
        "Distributions",
        [
            summary,
            _rank_plot("Tag frequency", report.posts_per_tag, "posts", "tag", fits.get("posts per tag")),
            _rank_plot("Tags per post", report.tags_per_post, "tags", "post", fits.get("tags per post")),
            Table("Power laws", fit_columns, report.power_laws, fit_note),
            classes,
        ],
    )


def _rank_plot(title: str, rows: Sequence[Row], measure: str, item: str, fit: Row | None) -> Plot:
    # Points that would be drawn on top of each other count once.
    points = {
        (round(math.log10(row["rank"]) * _POINTS_PER_DECADE), round(math.log10(row[measure]) * _POINTS_PER_DECADE)): row
        for row in rows
    }.values()
    series = [Series(f"{item}s", [row["rank"] for row in points], [row[measure] for row in points], "points")]
    note = f"Source: {measure}_per_{item}."
    if fit:
        fitted = [row for row in points if (row["fitted_rank"] or 0) >= 1]
        ranks = [row["fitted_rank"] for row in fitted]
        series.append(Series("power law", ranks, [row[measure] for row in fitted], "guide"))
        note = f"Exponent {fit['exponent']:.2f}, slope {fit['rank_slope']:.2f}; {_VERDICTS[fit['fit']]}. {note}"
    return Plot(title, series, f"{item}s, ranked", measure, log_log=True, note=note)


def _wordnet(report: Report) -> Section:
    rows = report.wordnet_categories
    if rows is None:
        return Section("What tags are about", [HOW_TO_GET])
    shares = {
        "of assignments": [row["assignment_share"] for row in rows],
        "of tags": [row["tag_share"] for row in rows],
    }
    note = "Each tag counts under its first sense in WordNet. Source: wordnet_categories()."
    bars = Bars("WordNet categories", [row["category"] for row in rows], shares, ".1%", note)
    columns = [Column("category"), Column("tags"), Column("examples", "commonest")]
    return Section(
        "What tags are about", [bars, Table("Tags by category", columns, rows, "Source: wordnet_categories().")]
    )


def _vocabulary(report: Report, limit: int) -> Section:
    top_columns = [Column("tag"), Column("posts"), Column("users"), Column("probability", "share", ".2%")]
    stop_share = sum(row["share"] for row in report.stop_word_tags)
    stop_note = (
        f"Stop words, which include common parts of URLs, make {stop_share:.2%} of all assignments. "
        "Source: stop_word_tags."
    )
    stop_columns = [Column("tag"), Column("posts"), Column("share", format=".2%")]
    blocks: list[Block] = [
        Table("Top tags", top_columns, report.top_tags, "Shares of all assignments. Source: tag_frequency."),
        Table("Stop words used as tags", stop_columns, report.stop_word_tags[:limit], stop_note),
    ]
    if report.site_tags:
        sites = [
            {"site": host, "posts": posts, "top tags": _listed(list(rows), "probability")}
            for (host, posts), rows in groupby(report.site_tags, itemgetter("host", "host_posts"))
        ]
        note = "With P(tag | site). Source: site_frequency and site_tags()."
        blocks.append(Table("Top tags of the top sites", [*map(Column, sites[0])], sites, note, wide=True))
    if report.translations:
        blocks.append(_translations(report.translations))
    return Section("Vocabulary", blocks)


def _translations(translations: Sequence[Row]) -> Table:
    measures = {"by co-occurrence": "cooccurrence_probability", "by EM (IBM Model 1)": "em_probability"}
    note = "With P(tag | word). Source: word_tags()."
    if translations[0]["em_probability"] is None:
        measures.popitem()
        note = f"{note} {NOT_FITTED}"
    by_word = {word: list(rows) for word, rows in groupby(translations, itemgetter("word"))}
    words = [
        {"word": word} | {heading: _listed(rows, measure) for heading, measure in measures.items()}
        for word, rows in by_word.items()
    ]
    return Table("What words translate to", [*map(Column, words[0])], words, note, wide=True)


def _listed(rows: Sequence[Row], measure: str) -> list[str]:
    """The best tags with their probabilities, but for the later ones that would read 0.00."""
    ranked = enumerate(best(rows, measure, TAGS_PER_ROW))
    return [f"{row['tag']}:{row[measure]:.2f}" for place, row in ranked if place == 0 or row[measure] >= 0.005]


def _hygiene(report: Report) -> Section:
    pair = [
        Column("tag"),
        Column("posts"),
        Column("target", "into"),
        Column("target_posts", "posts"),
        Column("reason", "why"),
    ]
    command = Column("command", "to merge", code=True)
    found = sum({row["reason"]: row["pairs_of_kind"] for row in report.spelling_duplicates}.values())
    shown = len(report.spelling_duplicates)
    spelling_note = (
        f"{f'The commonest of each kind: {shown:,} of {found:,}. ' * (shown < found)}Source: spelling_duplicates."
    )
    context_note = "Tags that go with the same words and tags. Some are only related. Source: context_duplicates()."
    context_columns = [*pair, Column("similarity", "alike", ".2f"), command]
    return Section(
        "Tag hygiene",
        [
            Table(
                "Likely duplicates by spelling", [*pair, command], report.spelling_duplicates, spelling_note, wide=True
            ),
            Table(
                "Likely duplicates by shared context",
                context_columns,
                report.context_duplicates,
                context_note,
                wide=True,
            ),
        ],
    )
