from collections import Counter

from building_blocks import collection_of, post, rows
from hypothesis import given, settings
from hypothesis import strategies as st


def core_of(collection, level):
    return set(rows(collection, "select content_id, tag from post_core(?)", level))


def naive_core(posts, level):
    left = {number: set(one["tags"]) for number, one in enumerate(posts, 1) if one["tags"]}
    while True:
        users = Counter(posts[number - 1]["user"] for number in left)
        resources = Counter(posts[number - 1]["resource"] or number for number in left)
        tags = Counter(tag for post_tags in left.values() for tag in post_tags)
        kept = {
            number: common
            for number, post_tags in left.items()
            if users[posts[number - 1]["user"]] >= level
            and resources[posts[number - 1]["resource"] or number] >= level
            and (common := {tag for tag in post_tags if tags[tag] >= level})
        }
        if kept == left:
            return {(number, tag) for number, post_tags in left.items() for tag in post_tags}
        left = kept


def test_each_removal_can_cause_the_next(db):
    square = [post(user, "a", resource=resource) for user in "uv" for resource in "xy"]
    # w has one post, so z is left with one, so b is left with one, so the last post has no tag.
    chain = [post("w", "a", resource="z"), post("u", "b", resource="z"), post("v", "b", resource="x")]
    assert core_of(collection_of(db, square + chain), 2) == {(1, "a"), (2, "a"), (3, "a"), (4, "a")}


POSTS = st.builds(
    post,
    st.sampled_from("uvwx"),
    st.sets(st.sampled_from("abcdefg"), max_size=2),
    resource=st.sampled_from([*"pqrs", None]),
)


@settings(max_examples=4)
@given(st.lists(POSTS, min_size=12, max_size=30))
def test_the_core_equals_a_naive_one(tmp_path_factory, posts):
    collection = collection_of(tmp_path_factory.mktemp("core") / "core.duckdb", posts)
    for level in (1, 2, 3):
        assert core_of(collection, level) == naive_core(posts, level)


def test_classes_break_where_the_paper_says(db):
    classes = rows(collection_of(db, []), "select post_class(tags) from range(9) as counts (tags) order by tags")
    assert [name for (name,) in classes] == [None, "I", "II", "II", "III", "III", "III", "IV", "IV"]
