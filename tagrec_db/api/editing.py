"""Daily use: adding, removing, merging, the backlog and search."""

from tagrec_db.api.base import CollectionBase


class Editing(CollectionBase):
    """Daily use: adding, removing, merging, the backlog and search."""
