"""Predicting test sets, and comparing methods."""

from tagrec_db.api.base import CollectionBase


class Evaluating(CollectionBase):
    """Predicting test sets, and comparing methods."""
