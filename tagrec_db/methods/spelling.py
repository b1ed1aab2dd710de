"""Turns tags' keys back into tags: as the asking user spells them, else as most people do."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from tagrec_db.methods.batch import NO_USER, Batch

_USERS_REMEMBERED = 1000


def own_spellings(batch: Batch, users: set[int]) -> Mapping[int, Mapping[str, str]]:
    """For each of these user ids, the spelling they use for each of their tags."""
    known: defaultdict[int, dict[str, str]] = batch.database.remember("own spellings", lambda: defaultdict(dict))
    if missing := users - known.keys() - {NO_USER}:
        if len(known) > _USERS_REMEMBERED:
            known.clear()
            missing = users
        known.update({user_id: {} for user_id in missing})
        for user_id, key, tag in batch.session.rows("lookup/own_spellings", user_ids=list(missing)):
            known[user_id][key] = tag
    return known


def spell(batch: Batch, wanted: Sequence[tuple[int, str]]) -> list[str]:
    """The tag for each user id and key. A key that is no tag yet stays as it is."""
    own = own_spellings(batch, {user_id for user_id, _ in wanted})
    common: dict[str, str] = batch.database.remember("common spellings", dict)
    if missing := {key for user_id, key in wanted if key not in own[user_id] and key not in common}:
        common.update(batch.session.rows("lookup/common_spellings", tag_keys=list(missing)))
    return [own[user_id].get(key) or common.get(key, key) for user_id, key in wanted]
