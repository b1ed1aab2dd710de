"""What users see of `learned`. Nothing here depends on its features or its weights."""

import re

import pytest
from building_blocks import collection_of, post
from seeded_posts import seeded_posts

from tagrec_db import Query

# No title, path or second tag is shared, so the site is all that links a new post with these.
SITE_POSTS = [
    post("ann", "recipes" if number < 7 else f"odd{number}", f"dish{number}", f"https://10.example/p{number}")
    for number in range(9)
]
FILLER = [post("ann", f"other{number}", f"thing{number}", f"https://s{number}.test/") for number in range(20)]


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    return lambda posts: collection_of(tmp_path_factory.mktemp("default") / "posts.duckdb", posts)


@pytest.fixture(scope="module")
def one_post(build):
    return build([post("ann", "python web", "Flask tutorial", "https://flask.example/start")])


@pytest.fixture(scope="module")
def small(build):
    papers = [post("ann", "zymurgy" + " yeast" * (number < 3), f"Fermenting batch{number}") for number in range(4)]
    unspaced = [post("ann", [tag], "Notes") for tag in ("機械学習", "東京", "数据库", "猫", "machine-learning")]
    return build([*SITE_POSTS, *papers, *unspaced, *FILLER])


@pytest.fixture(scope="module")
def trained(build):
    return build(seeded_posts(400))


def tags(collection, **fields):
    return [one.tag for one in collection.recommend(**fields)]


def reasons(collection, tag, **fields):
    return {one.tag: one.reasons for one in collection.recommend(explain=True, limit=50, **fields)}[tag]


def test_it_is_the_default(one_post):
    assert one_post.recommend(title="Flask") == one_post.recommend(title="Flask", method="learned") != []


def test_one_post_lends_its_tags_to_a_like_one(one_post):
    assert set(tags(one_post, title="Another Flask tutorial")[:2]) == {"python", "web"}
    assert tags(one_post, title="Python packaging")[0] == "python"
    assert tags(one_post, tags=["python"]) == ["web"]


def test_one_post_is_surer_of_a_like_post_than_of_an_unlike_one(one_post):
    like, unlike = (
        {one.tag: one.score for one in one_post.recommend(title=title)} for title in ("Flask tutorial", "Gardening")
    )
    assert like["python"] > unlike.get("python", 0)


def test_a_title_word_that_was_never_a_tag_is_suggested_but_no_stop_word(one_post):
    assert reasons(one_post, "kubernetes", title="The Kubernetes") == ["in the title"]
    assert "the" not in tags(one_post, title="The Kubernetes", limit=50)


def test_a_user_who_coins_tags_from_titles_gets_the_new_word_first(build):
    names = [f"{first}{second}ix" for first in "bcdfghjklmnpqrstvwxz" for second in ("al", "em", "ir", "on", "us")]
    collection = build([post("ann", [name], f"Introducing {name}") for name in names])
    assert tags(collection, title="Introducing Kubernetes")[0] == "kubernetes"


@pytest.mark.parametrize(
    ("title", "tag"),
    [
        ("はじめての機械学習入門", "機械学習"),
        ("東京の天気", "東京"),
        ("分布式数据库系统", "数据库"),
        ("私の猫です", "猫"),
        ("Machine learning for bakers", "machine-learning"),
    ],
)
def test_a_known_tag_is_found_in_a_title_whatever_the_spaces(small, title, tag):
    assert tag in tags(small, title=title, limit=2)
    assert "in the title" in reasons(small, tag, title=title)


def test_reasons_count_the_posts_from_a_site(small):
    assert "you used it on 7 of 9 posts from this site" in reasons(small, "recipes", url="https://10.example/new")


def test_reasons_count_the_posts_with_a_word(small):
    assert "you used it on 3 of 4 posts with the word `fermenting`" in reasons(small, "yeast", title="Fermenting")


def test_reasons_count_the_posts_with_a_given_tag(small):
    assert "goes with `zymurgy`: you used it on 3 of 4 posts" in reasons(small, "yeast", tags=["zymurgy"])


def test_reasons_never_say_you_of_other_peoples_posts(small):
    given = reasons(small, "recipes", user="stranger", url="https://10.example/new")
    assert "on 7 of 9 posts from this site" in given
    assert not any("you" in reason for reason in given)


def test_reasons_follow_an_add_at_once(build):
    collection = build([*SITE_POSTS, *FILLER])
    collection.add(url="https://10.example/p10", tags=["recipes"])
    assert "you used it on 8 of 10 posts from this site" in reasons(collection, "recipes", url="https://10.example/new")


@pytest.mark.parametrize("size", ["one_post", "small", "trained"])
def test_scores_are_probabilities_and_counts_are_possible(request, size):
    queries = [
        Query(),
        Query(title="Python Flask Fermenting aboutcodea " * 200, url="https://10.example/p1", user="ada"),
        Query(title="東京 🙂", text="aboutcooka", tags=["zymurgy", "hikea", "web"], author="Doe, J."),
    ]
    lists = request.getfixturevalue(size).recommend_many(queries, limit=100, explain=True)
    assert all(lists)
    for one in (one for suggestions in lists for one in suggestions):
        assert 0 <= one.score <= 1
        for part, whole in re.findall(r"(\d+) of (?:\w+ )*?(\d+)", " | ".join(one.reasons)):
            assert 0 < int(part) <= int(whole), one


def test_it_learns_which_words_lead_to_which_tags(trained):
    [best] = trained.recommend(user="ada", title="aboutcookb guide", url="https://site1.example/new", limit=1)
    assert best.tag == "cookb" and best.score > 0.5


def test_min_score_keeps_it_silent_on_a_post_without_evidence(trained):
    assert tags(trained, user="stranger", min_score=0.7) == []


def test_a_form_of_a_given_tag_is_a_candidate(db):
    collection = collection_of(db, [post("ada", "ontologies"), post("bo", "ontology"), post("bo", "bread")])
    best = collection.recommend(tags=["ontologies"], explain=True)[0]
    assert (best.tag, best.reasons[-1]) == ("ontology", "a form of `ontologies`")


def test_with_one_post_a_title_word_beats_its_unrelated_tags(db):
    collection = collection_of(db, [post("ada", "python web", title="Flask")])
    assert collection.recommend(title="Kubernetes")[0].tag == "kubernetes"


def test_reasons_spell_tags_as_the_user_does(db):
    collection = collection_of(db, [post("ada", "Org-Mode emacs")] * 3)
    [emacs] = collection.recommend(tags=["orgmode"], explain=True)
    assert "goes with `Org-Mode`: you used it on 3 of 3 posts" in emacs.reasons
