"""The report's numbers. Each field is the rows of one view or table macro."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tagrec_db import progress
from tagrec_db.analytics import wordnet as wordnets
from tagrec_db.analytics.profiles import Rows, check_limit, check_name, not_found
from tagrec_db.analytics.translations import prepare_em
from tagrec_db.errors import InputError
from tagrec_db.storage.database import Database
from tagrec_db.storage.session import Session

TAGS_PER_ROW = 5
_SAMPLE_WORDS = 6


@dataclass(frozen=True)
class Report:
    """docs/analytics.md names the source of each field. `wordnet_categories` is None where there is no WordNet."""

    name: str
    core_level: int
    size: Rows
    core_size: Rows
    activity: Rows
    head_and_tail: dict[str, Any]
    posts_per_tag: Rows
    tags_per_post: Rows
    power_laws: Rows
    classes: Rows
    wordnet_categories: Rows | None
    top_tags: Rows
    stop_word_tags: Rows
    site_tags: Rows
    translations: Rows
    spelling_duplicates: Rows
    context_duplicates: Rows


def build_report(
    database: Database,
    *,
    limit: int,
    core: int,
    words: Sequence[str],
    wordnet: Path | str | None,
    fit_em: bool | None,
    db_option: Path | str | None,
) -> Report:
    check_limit(limit)
    if not 1 <= core < 2**31:
        raise InputError(f"The post-core's level must be a whole number from 1, not {core}.")
    for word in words:
        check_name(word)
    # First, so that a wrong path fails before any long work.
    categories = _categories(database, wordnet or wordnets.find_wordnet())
    prepare_em(database, fit_em)
    with database.reading() as session:

        def rows(name: str, **values: Any) -> Rows:
            progress.report(f"Analysing: {name.replace('_', ' ')}")
            return session.records(f"analytics/{name}", limit=limit, **values)

        return Report(
            name=database.path.stem,
            core_level=core,
            size=rows("size", min_posts=0),
            core_size=rows("size", min_posts=core),
            activity=rows("activity"),
            head_and_tail=rows("head_and_tail")[0],
            posts_per_tag=rows("posts_per_tag"),
            tags_per_post=rows("tags_per_post"),
            power_laws=rows("power_laws"),
            classes=rows("classes"),
            wordnet_categories=categories,
            top_tags=rows("top_tags"),
            stop_word_tags=rows("stop_word_tags"),
            site_tags=_site_tags(session, rows("top_sites")),
            translations=_translations(session, words),
            spelling_duplicates=_with_commands(rows("spelling_duplicates"), db_option),
            context_duplicates=_with_commands(rows("context_duplicates"), db_option),
        )


def merge_command(tag: str, target: str, db_option: Path | str | None = None) -> str:
    """The command for a POSIX shell that merges one tag into another, whatever characters they hold."""
    options = ["--into", target, *(["--db", str(db_option)] if db_option else [])]
    return shlex.join(["tagrec", "merge", *([*options, "--", tag] if tag.startswith("-") else [tag, *options])])


def _categories(database: Database, source: Path | str | None) -> Rows | None:
    if source is None:
        return None
    progress.report("Looking tags up in WordNet")
    with wordnets.unpacked(source) as folder, database.reading() as session:
        return session.records("analytics/wordnet_categories", folder=str(folder))


def _site_tags(session: Session, sites: Rows) -> Rows:
    return [
        {"host": site["host"], "host_posts": site["posts"], **row}
        for site in sites
        for row in session.records("analytics/site_tags", name=site["host"], limit=TAGS_PER_ROW)
    ]


def _translations(session: Session, words: Sequence[str]) -> Rows:
    words = words or [word for (word,) in session.rows("analytics/sample_words", limit=_SAMPLE_WORDS)]
    rows: Rows = []
    for word in dict.fromkeys(words):
        if not (found := session.records("analytics/word_tags", name=word, limit=TAGS_PER_ROW)):
            raise not_found(session, "word", word)
        rows += [{"word": word, **row} for row in found]
    return rows


def _with_commands(pairs: Rows, db_option: Path | str | None) -> Rows:
    return [pair | {"command": merge_command(pair["tag"], pair["target"], db_option)} for pair in pairs]
