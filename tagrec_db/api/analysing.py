"""Reports and lookups."""

from tagrec_db.api.base import CollectionBase


class Analysing(CollectionBase):
    """Reports and lookups."""
