"""Test posts and their true tags. Both are read in memory, and nothing of them is stored."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import gettempdir

from tagrec_db.errors import InputError
from tagrec_db.loading.storing import store_entries
from tagrec_db.queries import Query
from tagrec_db.readers import dump
from tagrec_db.readers.files import unpacked
from tagrec_db.readers.staging import ReadOptions, Staging
from tagrec_db.storage import schema
from tagrec_db.storage.database import connect
from tagrec_db.storage.resources import Resources
from tagrec_db.storage.session import Session


def read_test_set(path: Path | str, encoding: str = "utf-8") -> list[tuple[int, Query]]:
    """Each post of a test folder or archive with its content_id, in the order of `tas`.

    A sole tag `null` is a placeholder. Any other tags are given tags.
    """
    with unpacked([path]) as files, _staging(encoding) as staging:
        dump.read(staging, dump.only_dump(files, path))
        for file, line, reason in staging.session.rows("loading/first_rejections"):
            raise _unreadable(file, line, reason)
        store_entries(staging.session)
        posts = staging.session.rows("loading/test_posts")
    return [
        (
            content_id,
            Query(
                type="bookmark" if content_type == 1 else "bibtex",
                user=user,
                url=url,
                title=title,
                text=text,
                author=author,
                resource=resource,
                time=time,
                tags=tags,
            ),
        )
        for content_id, content_type, user, url, title, text, author, resource, time, tags in posts
    ]


def read_truth(path: Path | str, encoding: str = "utf-8") -> dict[int, tuple[int, list[str]]]:
    """Each post's content_type and true tags as written, from a `tas` table under any name, or a folder with one."""
    truth: dict[int, tuple[int, list[str]]] = {}
    with unpacked([path]) as files, _staging(encoding) as staging:
        tas = files[0] if len(files) == 1 else dump.only_dump(files, path)["tas"]
        staging.session.run("reading/dump_start")
        for _ in dump.split_rows(staging, "tas", tas):
            for line, problem, post, content_type, tag in staging.session.rows("loading/true_tags"):
                if problem:
                    raise _unreadable(tas.name, line, problem)
                truth.setdefault(post, (content_type, []))[1].append(tag)
    return truth


@contextmanager
def _staging(encoding: str) -> Iterator[Staging]:
    with connect(Resources(), Path(gettempdir()) / "tagrec-test-set") as connection:
        session = Session(connection)
        schema.create_for_readers(session)
        for name in ("tables/tas", "tables/post_records", "views/post_texts"):
            session.run(name)
        yield Staging(session, ReadOptions(encoding=encoding))


def _unreadable(file: object, line: int, reason: str) -> InputError:
    """A row that was left out would change a score with no place to say so, so here the first one is an error."""
    return InputError(f"Cannot read {file}, line {line}: {reason}.")
