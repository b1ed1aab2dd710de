"""Keeps the derived tables equal to what the raw tables say: from nothing, or for the posts that changed."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count, islice

import numpy as np

from tagrec_db import progress
from tagrec_db.index.words import is_content_word, split_words, surnames
from tagrec_db.storage import schema
from tagrec_db.storage.session import Session

# What the cache in context_index keeps for each context.
BEST_TAGS = 50
LATEST_POSTS = 300

_PIECES_AT_ONCE = 200_000
_POSTS_LISTED_AT_ONCE = 3_000_000


def rebuild(session: Session, *, is_new: bool = False) -> None:
    """Derive everything anew. Ids change and all models are dropped, so the caller refits."""
    if not is_new:
        schema.reset_derived(session)
    session.run("index/start_rebuild")
    _index_changed_posts(session)
    session.run("index/see_all_posts")
    session.run("index/summarise_tags")
    summarise_visible_contexts(session, store_counts=True)
    session.run("index/create_indexes")
    session.run("index/drop_work_tables")


def update(session: Session, content_ids: Sequence[int]) -> bool:
    """Bring the index in line for these posts, whether they were added, changed or removed.

    Returns True if it had to rebuild instead, because the second user came or went while there are private posts.
    The caller must then refit.
    """
    if session.value("index/privacy_changes"):
        rebuild(session)
        return True
    session.run("index/start_update", content_ids=list(content_ids))
    _count_changed_posts(session, sign=-1)
    session.run("index/remove_changed_posts")
    _index_changed_posts(session)
    _count_changed_posts(session, sign=1)
    session.run("index/apply_count_changes")
    session.run("index/see_all_posts")
    session.run("index/summarise_tags")
    _summarise_contexts(session, first=0, last=np.iinfo(np.int32).max)
    if session.value("index/needs_compacting"):
        _compact_contexts(session)
    session.run("index/drop_work_tables")
    return False


def summarise_visible_contexts(session: Session, *, store_counts: bool) -> None:
    """Fill `context_index` for `wanted_contexts` from `visible_tags`, in parts that bound the memory."""
    session.run("index/count_pairs")
    session.run("index/see_stored_pairs" if store_counts else "index/see_counted_pairs")
    parts = session.rows("index/context_parts")
    for done, (first, last) in enumerate(parts):
        progress.report("Counting tags by context", done, len(parts))
        if store_counts:
            session.run("index/store_pair_counts", first=first, last=last)
        _summarise_contexts(session, first, last)


def stop_words(session: Session) -> frozenset[str]:
    return frozenset(word for (word,) in session.rows("index/stop_words"))


def _summarise_contexts(session: Session, first: int, last: int) -> None:
    session.run("index/summarise_contexts", first=first, last=last, best_tags=BEST_TAGS, latest_posts=LATEST_POSTS)


def _compact_contexts(session: Session) -> None:
    # Making the table anew is several times quicker than emptying it, which takes each row out of its index.
    session.run("index/set_contexts_aside")
    session.run("derived/context_index")
    session.run("index/put_contexts_back")
    session.run("index/create_indexes")


def _count_changed_posts(session: Session, sign: int) -> None:
    if session.value("index/see_changed_posts"):
        session.run("index/count_pairs")
        session.run("index/note_count_changes", sign=sign)


def _index_changed_posts(session: Session) -> None:
    progress.report("Collecting posts and tags")
    session.run("index/collect_posts")
    session.run("index/collect_tags")
    ignored = stop_words(session)
    _split_texts(session, "word", split_words, lambda word: is_content_word(word, ignored))
    _split_texts(session, "author", surnames, lambda _: True)
    progress.report("Indexing posts")
    session.run("index/name_contexts")
    for first, last in session.rows("index/store_posts", posts_at_once=_POSTS_LISTED_AT_ONCE):
        session.run("index/index_tagged_posts", first=first, last=last)
    session.run("index/index_untagged_posts")


def _split_texts(session: Session, kind: str, split: Callable[[str], list[str]], keep: Callable[[str], bool]) -> None:
    """Add the terms of one kind to `batch_terms`, numbered as in `batch_term_names`."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    kept = np.zeros(0, bool)
    total = session.value("index/cut_texts", kind=kind)
    for first in range(0, total, _PIECES_AT_ONCE):
        progress.report(f"Splitting text into {kind}s", first, total)
        pieces = session.columns("index/pieces", first=first, last=first + _PIECES_AT_ONCE - 1)
        flat, lengths = array("i"), []
        for piece in pieces["piece"]:
            words = split(piece)
            flat.extend(map(numbers.__getitem__, words))
            lengths.append(len(words))
        kept = np.append(kept, np.fromiter(map(keep, islice(numbers, len(kept), None)), bool))
        places, terms = np.repeat(pieces["place"], lengths), np.frombuffer(flat, np.intc)
        with session.lending("terms", {"place": places[kept[terms]], "term": terms[kept[terms]]}):
            session.run("index/add_piece_terms")
    if kept.any():
        with session.lending("names", {"term": np.flatnonzero(kept), "name": np.array(list(numbers), object)[kept]}):
            session.run("index/add_terms", kind=kind)
