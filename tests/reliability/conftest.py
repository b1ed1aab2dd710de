import shutil

import pytest

import tagrec_db
from benchmarks.generate import write_challenge
from tagrec_db.sample import SAMPLE


@pytest.fixture(scope="session")
def sample_file(tmp_path_factory):
    """The sample with one post added since the fit, so that a refit changes something."""
    with tagrec_db.open(tmp_path_factory.mktemp("sample") / "sample.duckdb") as collection:
        collection.load(SAMPLE)
        collection.add(user="user1", title="Python wheels", tags=["python", "packaging"])
    return collection.path


@pytest.fixture
def sample(sample_file, db):
    shutil.copy(sample_file, db)
    return db


@pytest.fixture(scope="session")
def generated(tmp_path_factory):
    """A dump of 420 posts."""
    folder = tmp_path_factory.mktemp("generated")
    write_challenge(folder, scale=0.001)
    return folder / "train"
