"""The model-written sample that ships with the package."""

from pathlib import PurePath

from tagrec_db.api.collection import Collection
from tagrec_db.errors import InputError
from tagrec_db.shipped_files import SAMPLE_FOLDER

SAMPLE = SAMPLE_FOLDER / "demo-sample"


def load_sample(collection: Collection) -> int:
    """Load the sample unless it is there already, but never among other posts. Answers how many posts it has."""
    sources = []
    if collection.path.exists():
        with collection.database.reading() as session:
            sources = session.rows("querying/posts_by_source")
    for source, posts in sources:
        # By name alone, as the package may have moved since.
        if PurePath(source).name == SAMPLE.name:
            return int(posts)
    if sources:
        raise InputError(f"{collection.path} holds other posts, and the sample would mix with them. Name a new --db.")
    return collection.load(SAMPLE).posts
