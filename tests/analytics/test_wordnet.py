import zipfile
from pathlib import Path

import pytest
from building_blocks import collection_of, post, rows

from tagrec_db import InputError
from tagrec_db.analytics import wordnet

SENSES = "goose%1:05:00:: 00000001 1 0\nrome%1:15:00:: 00000002 1 3\nrome%1:14:00:: 00000003 2 0\n"
CATEGORIES = {
    "London": "location",
    "new york": "location",
    "SanFrancisco": "location",
    "cities": "location",
    "bridges": "artefact or object",
    "beaches": "artefact or object",
    "children": "person or group",
    "fishermen": "person or group",
    "wedding": "action or event",
    "explore": "action or event",
    "winter": "time",
    "dog": "other",
    "beautiful": "other",
    "css": "unclassified",
    "nikon": "unclassified",
}


@pytest.fixture
def real_wordnet():
    senses = Path("/usr/share/wordnet/index.sense")
    if not (senses.is_file() and senses.with_name("noun.exc").is_file()):
        pytest.skip("Debian's wordnet-sense-index and wordnet-base are not installed")
    return senses


@pytest.fixture(scope="module")
def tagged(tmp_path_factory):
    posts = [post("me", "Rome geese"), post("me", "rome xyzzy")]
    return collection_of(tmp_path_factory.mktemp("tagged") / "tagged.duckdb", posts)


def categories(collection, **options):
    return {row["category"]: row["assignment_share"] for row in collection.report(**options).wordnet_categories}


def test_the_real_wordnet(db, real_wordnet):
    collection = collection_of(db, [post("me", list(CATEGORIES))])
    assert dict(rows(collection, "select tag, category from tag_categories()")) == CATEGORIES
    assert categories(collection)["location"] == 4 / 15


def test_nltks_zip_file_is_found(tagged, tmp_path, monkeypatch):
    (tmp_path / "corpora").mkdir()
    with zipfile.ZipFile(tmp_path / "corpora" / "wordnet.zip", "w") as archive:
        archive.writestr("wordnet/index.sense", SENSES)
        archive.writestr("wordnet/noun.exc", "geese goose\n")
    assert wordnet.find_wordnet() is None
    monkeypatch.setenv("NLTK_DATA", str(tmp_path))
    assert categories(tagged) == {"location": 2 / 4, "other": 1 / 4, "unclassified": 1 / 4}


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_given_folder_needs_no_list_of_plurals_and_may_have_other_line_ends(tagged, tmp_path, line_end):
    folder = tmp_path / "net[3]" / "dict"
    folder.mkdir(parents=True)
    (folder / "index.sense").write_text(SENSES, encoding="utf-8-sig", newline=line_end)
    assert categories(tagged, wordnet=folder.parent) == {"location": 2 / 4, "unclassified": 2 / 4}


@pytest.mark.parametrize("content", [b"", b"\xff\xfe some other file", b"PK\x05\x06" + bytes(18)])
def test_another_file_is_refused(tagged, tmp_path, content):
    (tmp_path / "other").write_bytes(content)
    with pytest.raises(InputError, match="is not a WordNet"):
        tagged.report(wordnet=tmp_path / "other")
