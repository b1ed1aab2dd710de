"""The tags that are never suggested."""

import re
from collections.abc import Callable

from tagrec_db.storage.database import Database
from tagrec_db.storage.session import Session


def blocked_test(database: Database, session: Session) -> Callable[[str], bool]:
    """A test of whether a tag key is on the never-suggest list, or was merged into another tag."""

    def load() -> Callable[[str], bool]:
        rows = session.rows("lookup/blocked_patterns")
        keys = {key for key, _ in rows}
        patterns = [key for key, has_wildcards in rows if has_wildcards and "*" in key]
        wildcards = re.compile("|".join(".*".join(map(re.escape, key.split("*"))) for key in patterns), re.DOTALL)
        return lambda key: key in keys or wildcards.fullmatch(key) is not None

    return database.remember("blocked tags", load)
