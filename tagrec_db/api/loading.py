"""Loading files, and exporting them again."""

from tagrec_db.api.base import CollectionBase


class Loading(CollectionBase):
    """Loading files, and exporting them again."""
