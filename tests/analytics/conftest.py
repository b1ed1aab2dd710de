from datetime import datetime

import pytest
from building_blocks import collection_of, post, rows

from tagrec_db.analytics import wordnet


@pytest.fixture(autouse=True)
def no_installed_wordnet(monkeypatch, request):
    """Reports are the same on every machine, unless a test asks for the real WordNet."""
    monkeypatch.delenv("TAGREC_WORDNET", raising=False)
    if "real_wordnet" not in request.fixturenames:
        monkeypatch.setattr(wordnet, "_SYSTEM_FOLDERS", [])
        monkeypatch.setattr(wordnet, "_NLTK_FOLDERS", [])
        monkeypatch.delenv("NLTK_DATA", raising=False)


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    """Seven bookmarks and a publication. Tests only read it."""
    collection = collection_of(
        tmp_path_factory.mktemp("small") / "small.duckdb",
        [
            post("ann", "python web", "Python frameworks", "https://a.org/1", time="2020-01-05"),
            post("ann", "python django", "Django for Python", "https://a.org/2", time="2020-01-20"),
            post("bob", "Python web", "Python frameworks", "https://www.a.org/1", time="2020-03-01"),
            post("bob", "python web the news", "Django news", "https://a.org/2", time="2020-03-02"),
            post("bob", "web", "Style", "https://b.org/", time="2021-01-01"),
            post("ann", "web", "Colours", "https://c.org/"),
            post("cat", [], "Unread", "https://a.org/3", time="2021-01-02"),
        ],
    )
    collection.add(title="Snakes", author="A. Writer", user="ann", tags=["python"], time=datetime(2020, 1, 9))
    assert rows(collection, "select count(*) from bibtex") == [(1,)]
    return collection
