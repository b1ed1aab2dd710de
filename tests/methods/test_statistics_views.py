import duckdb
import pytest
from building_blocks import collection_of, post

POSTS = [
    post("ada", "Java build", title="ant ant", url="http://www.the.com/"),
    post("ada", "Java", title="ant", url="https://the.com/of", private=True),
    post("bo", "java insect"),
    post("bo", "", title="untagged ant", url="http://the.com/and"),
]


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """A plain DuckDB connection. The views show the whole file, private posts included."""
    collection = collection_of(tmp_path_factory.mktemp("views") / "views.duckdb", POSTS)
    collection.close()
    with duckdb.connect(collection.path, read_only=True) as connection:
        yield lambda query: connection.execute(query).fetchall()


def test_tag_frequency(client):
    assert client("select tag, posts, users, probability, rank from tag_frequency order by rank") == [
        ("Java", 3, 2, 3 / 5, 1),
        ("build", 1, 1, 1 / 5, 2),
        ("insect", 1, 1, 1 / 5, 3),
    ]


def test_tag_cooccurrence(client):
    assert client("select tag, related_tag, posts, jaccard, probability from tag_cooccurrence order by all") == [
        ("Java", "build", 1, 1 / (3 + 1 - 1), 1 / 3),
        ("Java", "insect", 1, 1 / (3 + 1 - 1), 1 / 3),
        ("build", "Java", 1, 1 / (1 + 3 - 1), 1 / 1),
        ("insect", "Java", 1, 1 / (1 + 3 - 1), 1 / 1),
    ]


def test_word_tag_translation(client):
    assert client("select * exclude (em_probability) from word_tag_translation order by all") == [
        ("ant", "Java", 2, 2 + 1, 3 / 5),
        ("ant", "build", 1, 2, 2 / 5),
    ]


def test_domain_tags(client):
    assert client("from domain_tags order by all") == [("the.com", "Java", 2, 2 / 3), ("the.com", "build", 1, 1 / 3)]


def test_user_priors_keep_their_denominator_under_a_filter(client):
    assert client("from user_priors where tag = 'Java' order by all") == [
        ("ada", "Java", 2, 2 / 3),
        ("bo", "Java", 1, 1 / 2),
    ]
