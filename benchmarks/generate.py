"""Writes seeded synthetic collections: `python -m benchmarks.generate challenge FOLDER --scale 0.1`."""

import argparse
from collections.abc import Iterator
from hashlib import md5
from itertools import pairwise
from pathlib import Path

import duckdb
import numpy as np

from benchmarks.folksonomy import CHALLENGE, PHOTOS, STOP_WORDS, Folksonomy, Ids, Posts, spell

_POSTS_AT_ONCE = 50_000
_PHOTOS_IN_A_FILE = 1_000_000
_PUBLICATION_SHARE = 0.376
_NULL = r"\N"

_WRITE_PHOTOS = """
copy (
    with tag_lists as (
        select assignments.post, list_sort(list(names.name::varchar)) as tags
        from assignments
        inner join names on assignments.tag = names.tag
        group by assignments.post
    )
    select 'user' || posts.owner as user, 'photo' || posts.post as resource, posts.time, tag_lists.tags
    from posts
    inner join tag_lists on posts.post = tag_lists.post
    order by posts.post
) to $path (format parquet, compression zstd)
"""


def write_challenge(folder: Path, scale: float = 1, seed: int = 1) -> None:
    """Bookmarks and publications in the challenge's layout: `train/`, `test/` and `truth`."""
    world = Folksonomy(CHALLENGE.times(scale), seed)
    dump = _Dump(world)
    cut, end = world.size.posts, world.size.posts + world.size.test_posts
    for part, first, stop in [("train", 0, cut), ("test", cut, end)]:
        (folder / part).mkdir(parents=True, exist_ok=True)
        for start in range(first, stop, _POSTS_AT_ONCE):
            posts = world.posts(start, min(start + _POSTS_AT_ONCE, stop), shared_share=0.2)
            tables = {f"{part}/bookmark": dump.bookmarks(posts), f"{part}/bibtex": dump.publications(posts)}
            if part == "train":
                tables["train/tas"] = dump.assignments(posts)
            else:
                tables |= {"test/tas": dump.assignments(posts, hidden=True), "truth": dump.assignments(posts)}
            for name, lines in tables.items():
                with (folder / name).open("w" if start == first else "a", encoding="utf-8", newline="") as file:
                    file.writelines(lines)


def write_photos(folder: Path, scale: float = 1, seed: int = 1) -> None:
    """Photos without text as Parquet files, one post a row: user, resource, time and a list of tags."""
    world = Folksonomy(PHOTOS.times(scale), seed)
    folder.mkdir(parents=True, exist_ok=True)
    with duckdb.connect() as connection:
        connection.register("spelled", {"tag": np.arange(world.all_tags), "name": world.tag_names().astype(object)})
        connection.execute("create table names as from spelled")
        for part, first in enumerate(range(0, world.size.posts, _PHOTOS_IN_A_FILE)):
            posts = world.posts(first, min(first + _PHOTOS_IN_A_FILE, world.size.posts), shared_share=0)
            post, tag = world.assignments(posts)
            connection.register("assignments", {"post": posts.number[post], "tag": tag})
            times = posts.time.astype("datetime64[us]")
            connection.register("posts", {"post": posts.number, "owner": posts.user + 1, "time": times})
            connection.execute(_WRITE_PHOTOS, {"path": str(folder / f"photos-{part:03}.parquet")})


class _Dump:
    """Spells posts out as the lines of the three tables."""

    def __init__(self, world: Folksonomy) -> None:
        self.world = world
        self.tags = world.tag_names().astype(object)
        # Negative ids count from the end.
        self.words = np.array([*spell(np.arange(world.all_words)).tolist(), *reversed(STOP_WORDS)], object)

    def assignments(self, posts: Posts, *, hidden: bool = False) -> Iterator[str]:
        columns = zip((posts.number + 1).tolist(), self._types(posts).tolist(), _dates(posts), strict=True)
        ends = [f"{number}\t{kind}\t{date}\n" for number, kind, date in columns]
        users = (posts.user + 1).tolist()
        if hidden:
            return (f"{user}\tnull\t{end}" for user, end in zip(users, ends, strict=True))
        post, tag = self.world.assignments(posts)
        return (f"{users[i]}\t{name}\t{ends[i]}" for i, name in zip(post.tolist(), self.tags[tag], strict=True))

    def bookmarks(self, posts: Posts) -> Iterator[str]:
        posts = self._of_type(posts, 1)
        for number, resource, host, path, title, note, date in zip(
            (posts.number + 1).tolist(),
            posts.resource.tolist(),
            self.words[self.world.host(posts.resource)],
            self._texts("path", posts.resource, 2, telling=0.4),
            self._texts("title", posts.resource, 7, telling=0.45),
            self._texts("note", posts.resource, 18, telling=0.25, share=0.4),
            _dates(posts),
            strict=True,
        ):
            url = f"http://www.{host}.example/{path.replace(' ', '-')}/{resource // self.world.topics % 1000}"
            yield f"{number}\t{_hash(url)}\t{url}\t{title.capitalize()}\t{note}\t{date}\n"

    def publications(self, posts: Posts) -> Iterator[str]:
        posts = self._of_type(posts, 2)
        for number, resource, venue, title, abstract, authors in zip(
            (posts.number + 1).tolist(),
            posts.resource.tolist(),
            self._texts("venue", self.world.host(posts.resource) % (4 * self.world.topics), 3, telling=0.4),
            self._texts("title", posts.resource, 9, telling=0.45),
            self._texts("abstract", posts.resource, 130, telling=0.16, share=0.4),
            self._authors(posts.resource),
            strict=True,
        ):
            row = [_NULL] * 35
            row[0], row[1], row[15] = str(number), f"Journal of {venue.title()}", f"key{number}"
            # Real abstracts hold line breaks, which a dump escapes.
            row[26] = abstract.replace(" we ", ".\r\\\nWe ", 1) or _NULL
            row[27:30] = [_hash(str(resource))] * 3
            row[30:33] = "article", title.capitalize(), authors
            row[34] = str(1985 + resource % 23)
            yield "\t".join(row) + "\n"

    def _types(self, posts: Posts) -> Ids:
        return 1 + (self.world.chance("type", posts.resource) < _PUBLICATION_SHARE).astype(np.int64)

    def _of_type(self, posts: Posts, content_type: int) -> Posts:
        chosen = self._types(posts) == content_type
        return Posts(posts.number[chosen], posts.user[chosen], posts.resource[chosen], posts.time[chosen])

    def _texts(self, field: str, resource: Ids, mean_length: int, *, telling: float, share: float = 1) -> list[str]:
        """One text for each resource, empty for all but `share` of them."""
        lengths = np.rint(mean_length * (0.4 + 1.2 * self.world.chance(f"{field} length", resource))).astype(np.int64)
        lengths[self.world.chance(f"has {field}", resource) >= share] = 0
        words = self.words[self.world.words(field, resource, lengths, telling=telling)].tolist()
        return [" ".join(words[start:stop]) for start, stop in pairwise([0, *np.cumsum(lengths).tolist()])]

    def _authors(self, resource: Ids) -> list[str]:
        """Up to three made-up words as surnames, drawn from a community that works on the resource's topic."""
        picks = [self.world.chance(f"author {place}", resource) for place in range(3)]
        names = [self.words[self.world.word_of_topic(resource, pick)] for pick in picks]
        return [
            " and ".join(f"{name[-1].upper()}. {name.capitalize()}" for name in three[: 1 + one % 3])
            for one, *three in zip((resource // self.world.topics).tolist(), *names, strict=True)
        ]


def _dates(posts: Posts) -> list[str]:
    return [date.replace("T", " ") for date in np.datetime_as_string(posts.time).tolist()]


def _hash(text: str) -> str:
    return md5(text.encode(), usedforsecurity=False).hexdigest()


def main() -> None:
    writers = {"challenge": write_challenge, "photos": write_photos}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=writers)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scale", type=float, default=1, help="1 is the size of the challenge, or of the 2008 paper")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    writers[arguments.kind](arguments.folder, arguments.scale, arguments.seed)


if __name__ == "__main__":
    main()
