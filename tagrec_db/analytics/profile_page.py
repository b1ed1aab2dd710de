"""Lays a profile out as a page."""

from collections.abc import Sequence
from itertools import zip_longest

from tagrec_db.analytics.activity import activity_block
from tagrec_db.analytics.profiles import Profile, did_you_mean
from tagrec_db.analytics.translations import NOT_FITTED
from tagrec_db.pages.content import Block, Column, Headline, Page, Row, Section, Table

_TITLES = {
    "tag": ["Words that lead to it", "Sites that lead to it", "Who uses it", "Authors that lead to it"],
    "user": ["Typical words", "Top sites", "", "Top authors"],
    "site": ["Typical words", "", "Who saves it", ""],
    "word": ["", "Sites that have it", "Whose posts have it", "Authors that have it"],
}


def profile_page(profile: Profile, limit: int = 10) -> Page:
    summary = profile.summary
    figures = {"posts": f"{summary['posts']:,}"}
    if profile.kind != "user" and summary["users"]:
        figures["users"] = f"{summary['users']:,}"
    if summary["untagged_posts"]:
        figures["untagged"] = f"{summary['untagged_posts'] / summary['posts']:.1%}"
    figures["tags a post"] = f"{summary['assignments'] / summary['posts']:.1f}"
    if summary["first_day"]:
        figures |= {"first": summary["first_day"], "last": summary["last_day"]}
    blocks: list[Block] = [Headline(figures), _tags(profile, limit)]
    lists = {"word": profile.words, "site": profile.sites, "user": profile.users, "author": profile.authors}
    for title, (heading, rows) in zip(_TITLES[profile.kind], lists.items(), strict=True):
        if rows:
            columns = [Column("name", heading), Column("posts"), Column("share", "of its posts", ".1%")]
            blocks.append(Table(title, columns, rows, "Source: contexts_with()."))
    blocks.append(activity_block(profile.activity, "activity_of()"))
    if profile.near_misses:
        blocks.append(f"This {profile.kind} is rare. {did_you_mean(profile.near_misses)}")
    return Page(f"{profile.kind.capitalize()} {profile.name}", "", [Section("", blocks)])


def best(rows: Sequence[Row], measure: str, limit: int) -> list[Row]:
    """The rows that score most under one of their measures. Ties go by name."""
    return sorted((row for row in rows if row[measure]), key=lambda row: (-row[measure], row["tag"]))[:limit]


def _tags(profile: Profile, limit: int) -> Table:
    if profile.kind == "tag":
        measures = {"probability": "P(tag | this)", "jaccard": "Jaccard"}
        return _side_by_side("Related tags", profile.tags, measures, limit, "Source: related_tags().")
    if profile.kind == "word":
        measures = {"cooccurrence_probability": "by co-occurrence", "em_probability": "by EM"}
        note = "P(tag | word). Source: word_tags()."
        if profile.tags[0]["em_probability"] is None:
            del measures["em_probability"]
            note = f"{note} {NOT_FITTED}"
        return _side_by_side("Translations", profile.tags, measures, limit, note)
    columns = [Column("tag"), Column("posts"), Column("probability", f"P(tag | {profile.kind})")]
    return Table("Top tags", columns, profile.tags, f"Source: {profile.kind}_tags().")


def _side_by_side(title: str, tags: Sequence[Row], measures: dict[str, str], limit: int, note: str) -> Table:
    columns = []
    for measure, heading in measures.items():
        columns += [
            Column(f"{measure} tag", "tag"),
            Column(f"{measure} posts", "posts"),
            Column(f"{measure} {measure}", heading),
        ]
    rows = [
        {
            f"{measure} {key}": row and row[key]
            for measure, row in zip(measures, ranked_alike, strict=True)
            for key in ("tag", "posts", measure)
        }
        for ranked_alike in zip_longest(*(best(tags, measure, limit) for measure in measures))
    ]
    return Table(title, columns, rows, note)
