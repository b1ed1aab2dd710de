"""Small collections and test sets for the evaluation's tests."""

import random
from datetime import datetime, timedelta

from building_blocks import post

DATE = "2020-01-01 00:00:00"
TOPICS = {"python": "code", "bread": "food", "jazz": "music", "alps": "travel"}


def day(number):
    return datetime(2020, 1, 1) + timedelta(days=number)


def topical_posts(count):
    """Posts of three users, a day apart, whose titles tell their two tags."""
    draw = random.Random(1)
    topics = [draw.choice(list(TOPICS)) for _ in range(count)]
    return [
        post(f"user{n % 3}", [topic, TOPICS[topic]], f"About {topic}", f"https://{topic}.example/{n % 7}", time=day(n))
        for n, topic in enumerate(topics)
    ]


def write_tas(path, posts):
    """`posts` maps a content id to its user, content type and tags."""
    rows = [(user, tag, id_, kind, DATE) for id_, (user, kind, tags) in posts.items() for tag in tags]
    path.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows), encoding="utf-8")
    return path


def write_test_set(folder, posts):
    """`posts` maps a content id to its user, URL, title, given tags and true tags. Answers with test and truth."""
    test = folder / "test"
    test.mkdir()
    write_tas(test / "tas", {id_: (user, 1, given or ["null"]) for id_, (user, _, _, given, _) in posts.items()})
    lines = [f"{id_}\thash{id_}\t{url}\t{title}\t\t{DATE}\n" for id_, (_, url, title, _, _) in posts.items()]
    (test / "bookmark").write_text("".join(lines), encoding="utf-8")
    return test, write_tas(folder / "truth", {id_: (user, 1, true) for id_, (user, *_, true) in posts.items()})
