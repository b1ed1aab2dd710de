"""The methods by name. A method's module is imported only when it is asked for, to keep lookups quick."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from tagrec_db.errors import InputError
from tagrec_db.methods.base import Method

DEFAULT_METHOD = "learned"


@dataclass(frozen=True)
class Entry:
    """A name for a method class, written `module.Class`, with some parameters preset."""

    where: str
    about: str
    presets: Mapping[str, Any] = field(default_factory=dict)


_NO_SITE = {"site_weight": 0}
_BY_EM = {"estimate": "em"}
_NO_PRIORS = _NO_SITE | {"corpus_weight": 0, "user_weight": 0}
_TRANSLATION = _NO_PRIORS | {"document_weight": 0, "translation_weight": 1}
_SMOOTHED = {"smoothing": "corpus"}
_HYBRID = "hybrid.Hybrid"

# The 2009 paper's full model and its ablations.
PAPER_VARIANTS: dict[str, Entry] = {
    "hybrid": Entry(_HYBRID, "The 2009 paper's full model: words, their translations, the site and the priors."),
    "hybrid-em": Entry(_HYBRID, "hybrid, with translations by IBM Model 1.", _BY_EM),
    "hybrid-no-site": Entry(_HYBRID, "hybrid, without domain expansion.", _NO_SITE),
    "hybrid-em-no-site": Entry(_HYBRID, "hybrid-em, without domain expansion.", {**_NO_SITE, **_BY_EM}),
    "document": Entry(
        _HYBRID, "The post's commonest words.", _NO_PRIORS | {"document_weight": 1, "translation_weight": 0}
    ),
    "language-model": Entry(
        _HYBRID,
        "The post's words, smoothed with the corpus's and the user's tags.",
        {"document_weight": 0.5, "corpus_weight": 0.3, "user_weight": 0.2, "translation_weight": 0, **_NO_SITE},
    ),
    "translation": Entry(_HYBRID, "Translation by co-occurrence alone.", _TRANSLATION),
    "translation-em": Entry(_HYBRID, "Translation by IBM Model 1 alone.", {**_TRANSLATION, **_BY_EM}),
    "translation-smoothed": Entry(
        _HYBRID, "translation, smoothed with the corpus's tags.", {**_TRANSLATION, **_SMOOTHED}
    ),
    "translation-em-smoothed": Entry(
        _HYBRID, "translation-em, smoothed with the corpus's tags.", {**_TRANSLATION, **_BY_EM, **_SMOOTHED}
    ),
}

METHODS: dict[str, Entry] = {
    "learned": Entry(
        "learned.method.Learned", "A ranker trained on the collection's own past. Scores are probabilities."
    ),
    **PAPER_VARIANTS,
    "vote": Entry("cooccurrence.Vote", "The 2008 paper's: each given tag votes for the tags most used with it."),
    "sum": Entry("cooccurrence.Sum", "The 2008 paper's: co-occurrence, summed over the given tags."),
    "vote+": Entry("cooccurrence.VotePlus", "vote, promoting stable, descriptive and high-ranked tags."),
    "sum+": Entry("cooccurrence.SumPlus", "sum, promoting stable, descriptive and high-ranked tags."),
    "popular": Entry("popular.Popular", "The commonest tags of the whole collection."),
    "popular-user": Entry("popular.PopularUser", "The user's commonest tags."),
    "popular-resource": Entry("popular.PopularResource", "The resource's commonest tags."),
    "popular-mix": Entry("popular.PopularMix", "A mix of the user's and the resource's commonest tags."),
    "bll": Entry("bll.Bll", "BLLac+MPr: the user's frequent and recent tags, mixed with the resource's."),
    "folkrank": Entry("folkrank.FolkRank", "PageRank on users, tags and resources, preferring the post's own."),
}


def method_named(name: str) -> Method:
    """The method with its published parameters."""
    if name not in METHODS:
        raise InputError(f"Unknown method {name!r}. Choose from: {', '.join(METHODS)}.")
    module, _, class_name = METHODS[name].where.rpartition(".")
    method: Method = getattr(import_module(f"tagrec_db.methods.{module}"), class_name)()
    return method.with_parameters(METHODS[name].presets)
