"""Renaming and merging tags. A merge is a rule beside the raw tables, so it covers later loads and can be undone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tagrec_db.editing.changes import MOST_POSTS_UPDATED, learn_changes
from tagrec_db.editing.tagging import clean_tags
from tagrec_db.errors import InputError
from tagrec_db.storage.database import Database
from tagrec_db.storage.session import Session


@dataclass(frozen=True)
class Merge:
    """The tag that the others became, and the number of posts that had one of them."""

    tag: str
    posts: int


def merge_tags(database: Database, tags: Sequence[str], into: str) -> Merge:
    """Make `tags` read as `into` everywhere. Naming `into` itself among them fixes its spelling."""
    tags, into = clean_tags(tags), "".join(clean_tags([into]))
    with database.writing() as session:
        rules = merge_rules(session)
        *merged, (target, target_key, _) = session.rows("editing/identify_tags", tags=[*tags, into])
        if not merged or not target_key:
            raise InputError("A merge needs the tags to replace, and the tag that replaces them.")
        for tag, key, in_use in merged:
            if not in_use and key not in rules:
                raise InputError(f"No post has the tag {tag!r}.")
        keys = {key for _, key, _ in merged}
        # Rules never chain: a target that was merged away stands for its own target, unless this reverses that merge.
        if target_key in rules and not keys & {target_key, rules[target_key][1]}:
            target = rules[target_key][0]
        keys |= {key for key, (_, leads_to) in rules.items() if leads_to in keys}
        return Merge(target, _change_rules(database, session, dict.fromkeys(keys, target)))


def unmerge_tags(database: Database, tags: Sequence[str]) -> int:
    """Give these tags back to the posts that had them. Answers how many posts that is."""
    with database.writing() as session:
        rules = merge_rules(session)
        identified = session.rows("editing/identify_tags", tags=clean_tags(tags))
        for tag, key, _ in identified:
            if key not in rules:
                raise InputError(f"The tag {tag!r} was not merged. 'tagrec merge' lists those that were.")
        return _change_rules(database, session, {key: None for _, key, _ in identified})


def merge_rules(session: Session) -> dict[str, tuple[str, str]]:
    """For each old tag's key, the tag that replaces it and that tag's key."""
    return {key: (target, target_key) for key, target, target_key in session.rows("editing/merge_rules")}


def _change_rules(database: Database, session: Session, targets: Mapping[str, str | None]) -> int:
    session.run("editing/change_merge_rules", tag_keys=list(targets), targets=list(targets.values()))
    rows = session.rows("editing/posts_with_written_tags", tag_keys=list(targets), most=MOST_POSTS_UPDATED + 1)
    learn_changes(database, [content_id for content_id, _ in rows])
    return int(rows[0][1]) if rows else 0
