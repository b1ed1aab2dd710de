"""Ad hoc SQL."""

from tagrec_db.api.base import CollectionBase


class Querying(CollectionBase):
    """Ad hoc SQL."""
