"""Editing the never-suggest list."""

from collections.abc import Sequence

from tagrec_db.editing.tagging import clean_tags
from tagrec_db.errors import InputError
from tagrec_db.methods.blocked import blocked_test
from tagrec_db.storage.database import Database


def blocked_patterns(database: Database) -> list[str]:
    with database.reading() as session:
        return [pattern for (pattern,) in session.rows("editing/blocked_patterns")]


def block(database: Database, patterns: Sequence[str]) -> list[str]:
    """List these tags, where * is any text, and withdraw their proposals. Answers with those not yet listed."""
    if not (patterns := clean_tags(patterns)):
        raise InputError("Name at least one tag.")
    with database.writing() as session:
        added = [pattern for (pattern,) in session.rows("editing/block", patterns=patterns)]
        is_blocked = blocked_test(database, session)
        proposed = session.rows("editing/note_proposed_tags")
        session.run("editing/withdraw_proposals", tags=[tag for tag, key in proposed if is_blocked(key)])
    return added


def unblock(database: Database, patterns: Sequence[str]) -> None:
    with database.writing() as session:
        identified = session.rows("editing/identify_tags", tags=clean_tags(patterns))
        removed = {key for (key,) in session.rows("editing/unblock", tag_keys=[key for _, key, _ in identified])}
        for pattern, key, _ in identified:
            if key not in removed:
                raise InputError(f"{pattern!r} is not on the list. 'tagrec never-suggest list' shows what is.")
