import os
import subprocess
import sys
from pathlib import Path

import pytest
from building_blocks import collection_of, post
from hypothesis import given, settings
from hypothesis import strategies as st

from tagrec_db.index.words import split_words

ONE_TAG = [
    ["semantic_web", "semantic-web", "SemanticWeb", "Semantic Web", " semantic\u00a0web "],
    ["café", "cafe\u0301", "CAFÉ"],
    ["sql", "ＳＱＬ"],
    ["データベース", "ﾃﾞｰﾀﾍﾞｰｽ"],
    ["パン", "ﾊﾟﾝ"],
    ["Straße", "STRASSE"],
    ["ﬁle", "file"],
    ["λόγος", "ΛΌΓΟΣ"],
    ["Москва", "москва"],
    ["❤", "❤\ufe0f"],
]
DIFFERENT_TAGS = ["c", "c++", "c#", "c--", "net", ".net", "cafe", "café", "東京", "हिन्दी", "🙂", "🙃", "-", "_"]
POSTS = [
    *[post("ann", "semantic_web rdf")] * 3,
    post("ann", "SemanticWeb rdf"),
    post("bob", "Semantic-Web owl"),
    post("cy", "tea"),
    post("di", DIFFERENT_TAGS),
    post("ed", "Tea tea TEA"),
]


@pytest.fixture(scope="module")
def collection(tmp_path_factory):
    return collection_of(tmp_path_factory.mktemp("tags") / "tags.duckdb", POSTS)


def suggested(collection, method="popular", **fields):
    return [one.tag for one in collection.recommend(method=method, limit=100, **fields)]


def words(collection, **fields):
    """The method `document` suggests exactly a post's words."""
    return {tag.lower() for tag in suggested(collection, "document", **fields)}


@pytest.mark.parametrize("spellings", ONE_TAG, ids=lambda spellings: spellings[0])
def test_spellings_of_one_tag_have_one_key(collection, spellings):
    assert len(collection.sql("select distinct tag_key(unnest($tags))", {"tags": spellings})) == 1


def test_symbols_accents_scripts_and_emoji_keep_tags_apart(collection):
    assert sorted(suggested(collection, "popular-user", user="di")) == sorted(DIFFERENT_TAGS)


def test_spellings_share_their_counts_and_a_post_counts_a_tag_once(collection):
    counts = collection.sql("select tag_key, posts, users from tag_frequency where tag_key in ('semanticweb', 'tea')")
    assert sorted(tuple(row.values()) for row in counts) == [("semanticweb", 5, 2), ("tea", 2, 2)]


def test_a_given_tag_in_a_new_spelling_is_evidence_and_is_not_suggested(collection):
    assert suggested(collection, "sum", tags=["SEMANTIC WEB"]) == ["rdf", "owl"]


@pytest.mark.parametrize("method", ["learned", "hybrid", "popular"])
@pytest.mark.parametrize(
    ("user", "spelling"),
    [("ann", "semantic_web"), ("bob", "Semantic-Web"), ("cy", "semantic_web"), ("stranger", "semantic_web")],
)
def test_a_tag_comes_once_in_the_users_own_spelling_else_the_commonest(collection, method, user, spelling):
    tags = suggested(collection, method, user=user, title="SemanticWeb")
    assert [tag for tag in tags if tag.lower().startswith("semantic") and tag.lower().endswith("web")] == [spelling]


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Bread, butter—and JAM!", "bread butter jam"),
        ("snake_case or kebab-case", "snake case kebab"),
        ("Cre\u0300me brûlée", "crème brûlée"),
        ("हिन्दी समाचार", "हिन्दी समाचार"),
        ("C++, C# and .NET", "c++ c# .net"),
        ("Issue #7 ends.Next page#top", "issue 7 ends next page top"),
        ("The AI of the web in R and Go", "ai web r go"),
        ("東京の天気", "東京 京の の天 天気"),
        ("Intro\n.NET", "intro .net"),
        ("Python入门", "python 入门"),
        (f"Commit {'a1' * 32}", "commit"),
    ],
)
def test_a_title_is_split_into_words(collection, title, expected):
    assert words(collection, title=title) == set(expected.split())


def test_a_url_gives_its_words_without_the_boilerplate(collection):
    url = "https://www.bakery.com/rye-bread/cr%C3%A8me.html?utm_source=feed"
    assert words(collection, url=url) == {"bakery", "rye", "bread", "crème"}


def test_stored_posts_are_split_as_queries_are(db):
    title = "The Cre\u0300me of C++ in 東京都, हिन्दी"
    collection = collection_of(db, [post("ann", "misc", title)])
    stored = {row["word"] for row in collection.sql("select word from word_tag_translation")}
    assert stored == words(collection, title=title) == {"crème", "c++", "東京", "京都", "हिन्दी"}


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*"ac1é東京#.- \n", "++", "net"]), max_size=12).map("".join))
def test_a_text_has_the_words_of_its_pieces(text):
    """The index cuts texts at spaces first, and a query does not."""
    assert split_words(text) == [word for piece in text.split(" ") for word in split_words(piece)]


def test_a_stop_word_can_be_a_tag_and_the_list_can_be_extended(db):
    collection = collection_of(db, [post("ann", "it", "Homepage")])
    collection.sql("insert into stop_words values ('Homepage')", write=True)
    assert words(collection, title="It has a homepage today") == {"today"}
    assert suggested(collection) == ["it"]


@pytest.mark.parametrize("output", ["table", "json", "csv"])
def test_a_pipe_gets_utf_8_whatever_the_locale(collection, output):
    command = [Path(sys.executable).with_name("tagrec"), "search", "net", "--db", collection.path]
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252", "COLUMNS": "200"}
    printed = subprocess.run([*command, "--format", output], env=narrow, capture_output=True, check=True).stdout
    assert "café" in printed.decode() and "🙂" in printed.decode()
