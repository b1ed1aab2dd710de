"""A seeded collection in which words, hosts, resources, users and tags all say something about each other."""

import random
from datetime import datetime, timedelta

from building_blocks import post

USERS = ["ada", "bo", "cy", "di"]
TOPICS = [[f"{stem}{letter}" for letter in "abcdefghijkl"] for stem in ("code", "cook", "hike", "song", "star")]


def seeded_posts(count, seed=0, users=USERS):
    draw = random.Random(seed)
    posts = []
    for number in range(count):
        topic = draw.randrange(len(TOPICS))
        tags = draw.choices(TOPICS[topic], [1 / rank for rank in range(1, 13)], k=draw.randint(1, 4))
        words = [f"about{tag}" for tag in tags] + draw.choices([*TOPICS[topic], "guide", "news", "tips"], k=3)
        user = draw.choice(users)
        posts.append(
            post(
                user,
                dict.fromkeys(tags + [f"{user}reads"] * (draw.random() < 0.3)),
                title=" ".join(words),
                url=f"https://site{topic}.example/page{draw.randrange(12)}",
                time=datetime(2020, 1, 1) + timedelta(hours=7 * number),
            )
        )
    return posts


def scores(collection, method, parameters=None, **fields):
    """Every suggested tag's score, best first."""
    suggestions = collection.recommend(method=method, parameters=parameters, limit=1000, **fields)
    return {suggestion.tag: suggestion.score for suggestion in suggestions}
