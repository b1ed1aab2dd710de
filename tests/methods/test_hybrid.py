from collections import Counter

import pytest
from building_blocks import collection_of, post, rows
from pytest import approx
from seeded_posts import scores, seeded_posts

from tagrec_db import Query
from tagrec_db.methods import translation
from tagrec_db.methods.registry import PAPER_VARIANTS

# The URLs hold only stop words, so that the titles are the documents.
POSTS = [
    post("ada", "java build", title="ant ant tool", url="http://www.the.com/"),
    post("ada", "java", title="eclipse tool"),
    post("bo", "insect", title="ant"),
]
CORPUS = {"java": 2 / 4, "build": 1 / 4, "insect": 1 / 4}
ADA = {"java": 2 / 3, "build": 1 / 3}
# ant occurs twice with java, twice with build and once with insect. tool occurs with java in two posts.
ANT = {"java": 2 / 5, "build": 2 / 5, "insect": 1 / 5}
TOOL = {"java": 2 / 3, "build": 1 / 3, "insect": 0}
TITLE = "Ant and ant tool: Java"
TRANSLATED = {tag: 2 / 4 * ANT[tag] + 1 / 4 * TOOL[tag] for tag in CORPUS}


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    return collection_of(tmp_path_factory.mktemp("hybrid") / "small.duckdb", POSTS)


@pytest.fixture(scope="module")
def larger(tmp_path_factory):
    return collection_of(tmp_path_factory.mktemp("hybrid") / "larger.duckdb", seeded_posts(120))


def test_document_is_the_share_of_the_words_without_stop_words(small):
    assert scores(small, "document", title=TITLE) == approx({"ant": 2 / 4, "java": 1 / 4, "tool": 1 / 4})


def test_translation_sums_over_the_words(small):
    assert scores(small, "translation", title=TITLE) == approx(TRANSLATED)


def test_smoothed_translation_gives_the_corpus_the_weight_of_one_word(small):
    expected = {tag: 4 / 5 * TRANSLATED[tag] + 1 / 5 * CORPUS[tag] for tag in CORPUS}
    assert scores(small, "translation-smoothed", title=TITLE) == approx(expected)


def test_language_model_with_user(small):
    assert scores(small, "language-model", title=TITLE, user="ada") == approx(
        {
            "java": 0.5 * 1 / 4 + 0.3 * 2 / 4 + 0.2 * 2 / 3,
            "ant": 0.5 * 2 / 4,
            "build": 0.3 * 1 / 4 + 0.2 * 1 / 3,
            "tool": 0.5 * 1 / 4,
            "insect": 0.3 * 1 / 4,
        }
    )


@pytest.mark.parametrize(("method", "site"), [("hybrid", 0.1 * 1 / 2), ("hybrid-no-site", 0)])
def test_full_model(small, method, site):
    assert scores(small, method, title=TITLE, user="ada", url="https://the.com/of") == approx(
        {
            "java": 0.05 * 2 / 4 + 0.1 * 2 / 3 + 0.15 * 1 / 4 + 0.7 * TRANSLATED["java"] + site,
            "build": 0.05 * 1 / 4 + 0.1 * 1 / 3 + 0.7 * TRANSLATED["build"] + site,
            "insect": 0.05 * 1 / 4 + 0.7 * TRANSLATED["insect"],
            "ant": 0.15 * 2 / 4,
            "tool": 0.15 * 1 / 4,
        }
    )


@pytest.mark.parametrize("fields", [{"url": "http://of.the.com/"}, {"url": "http://the.com/", "type": "bibtex"}])
def test_another_host_and_a_publication_get_no_domain_expansion(small, fields):
    assert scores(small, "hybrid", title=TITLE, **fields) == scores(small, "hybrid-no-site", title=TITLE)


def test_explanation_names_each_part_and_its_evidence(small):
    [java] = small.recommend(method="hybrid", title=TITLE, user="ada", url="http://the.com", explain=True, limit=1)
    assert {name: share * java.score for name, share in java.parts.items()} == approx(
        {
            "corpus": 0.05 * 2 / 4,
            "user": 0.1 * 2 / 3,
            "document": 0.15 * 1 / 4,
            "translation": 0.7 * TRANSLATED["java"],
            "site": 0.1 * 1 / 2,
        }
    )
    assert java.reasons == [
        "a word of the post",
        "goes with the word 'ant'",
        "used on 1 post from this site",
        "you used it on 2 posts",
    ]


@pytest.mark.parametrize("method", PAPER_VARIANTS)
def test_without_words_the_priors_decide(small, method):
    corpus, user = (0.3, 0.2) if method == "language-model" else (0.05, 0.1)
    expected = {tag: corpus * CORPUS[tag] + user * ADA.get(tag, 0) for tag in CORPUS}
    assert scores(small, method, title="the", user="ada") == approx(expected)


def test_words_without_translations_are_offered_beside_the_priors(small):
    expected = {"gradle": 0.15} | {tag: 0.05 * share for tag, share in CORPUS.items()}
    assert scores(small, "hybrid", title="Gradle") == approx(expected)


def test_candidates_are_cut_but_their_scores_are_whole(small):
    # tool's one best translation is java. ant's is a tie of java and build, and insect is left out.
    assert scores(small, "translation", {"candidates": 1}, title="tool") == approx({"java": 2 / 3})
    cut = scores(small, "translation", {"candidates": 1}, title=TITLE)
    assert cut == approx({"java": TRANSLATED["java"], "build": TRANSLATED["build"]})


def test_a_word_counts_for_the_tag_it_was_merged_into(db):
    collection = collection_of(db, [post("ada", "js"), post("ada", "JavaScript")])
    collection.merge("js", into="JavaScript")
    assert scores(collection, "document", title="js javascript news") == approx({"JavaScript": 2 / 3, "news": 1 / 3})


@pytest.mark.parametrize(
    ("method", "column"), [("hybrid", "cooccurrence_probability"), ("hybrid-em", "em_probability")]
)
def test_scores_equal_the_formula_over_the_views(larger, method, column):
    words = Counter(["site1", "example", "guide", "guide", "cooka", "aboutcookb", "aboutstara", "unseen"])
    title = "guide guide cooka aboutcookb aboutstara unseen"
    found = scores(larger, method, {"candidates": 1000}, user="bo", url="http://site1.example", title=title)
    expected = Counter({word: 0.15 * count / 8 for word, count in words.items()})
    for word, tag, probability in rows(larger, f"select word, tag, {column} from word_tag_translation"):
        expected[tag] += 0.7 * probability * words[word] / 8
    for weight, view in [
        (0.05, "tag_frequency"),
        (0.1, "user_priors where user_name = 'bo'"),
        (0.1, "domain_tags where host = 'site1.example'"),
    ]:
        for tag, probability in rows(larger, f"select tag, probability from {view}"):
            expected[tag] += weight * probability
    assert len(found) > 20
    assert found == approx({tag: expected[tag] for tag in found})
    assert list(found)[:10] == sorted(expected, key=lambda tag: (-round(expected[tag], 12), tag))[:10]


def test_reading_the_words_in_parts_changes_nothing(larger, monkeypatch):
    queries = [Query(title=one["title"]) for one in seeded_posts(5, seed=1)]
    whole = larger.recommend_many(queries, method="hybrid", explain=True)
    monkeypatch.setattr(translation, "_ROWS_AT_ONCE", 100)
    assert larger.recommend_many(queries, method="hybrid", explain=True) == whole
