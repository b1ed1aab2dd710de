"""Listing methods, and fitting their parameters."""

from tagrec_db.api.base import CollectionBase


class Tuning(CollectionBase):
    """Listing methods, and fitting their parameters."""
