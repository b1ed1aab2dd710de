import shutil

import pytest
from building_blocks import collection_of
from evaluation.dumps import topical_posts, write_test_set

import tagrec_db


@pytest.fixture(scope="session")
def topical_file(tmp_path_factory):
    with collection_of(tmp_path_factory.mktemp("topical") / "topical.duckdb", topical_posts(60)) as collection:
        return collection.path


@pytest.fixture
def topical(topical_file, db):
    """Sixty posts of three users, in the `db` fixture."""
    with tagrec_db.open(shutil.copy(topical_file, db)) as collection:
        yield collection


@pytest.fixture
def test_set(tmp_path):
    return write_test_set(
        tmp_path,
        {
            901: ("user0", "https://python.example/0", "About python", [], ["python", "code"]),
            902: ("stranger", "https://new.example/", "About bread", [], ["Bread", "sourdough"]),
            903: ("user1", "https://jazz.example/99", "About jazz", ["jazz"], ["music"]),
        },
    )
