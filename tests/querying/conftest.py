import pytest
from building_blocks import collection_of, post


@pytest.fixture
def small(db):
    """Three posts, in which python is used three times, and web and snakes once."""
    posts = [
        post("user1", "python web", "Flask", "https://a.example/1"),
        post("user1", "python", "Typing", "https://a.example/2"),
        post("user2", "python snakes", "Reptiles", "https://b.example/"),
    ]
    with collection_of(db, posts) as collection:
        yield collection
