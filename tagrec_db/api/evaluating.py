"""Predicting test sets, and comparing methods."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tagrec_db.api.base import CollectionBase
from tagrec_db.methods.base import Method
from tagrec_db.methods.registry import DEFAULT_METHOD
from tagrec_db.queries import Limit
from tagrec_db.recommending import Options

if TYPE_CHECKING:
    from tagrec_db.evaluation.result_files import Prediction


class Evaluating(CollectionBase):
    """Predicting test sets, and comparing methods."""

    def predict(
        self,
        test: Path | str,
        output: Path | str,
        *,
        method: str | Method = DEFAULT_METHOD,
        parameters: Mapping[str, Any] | None = None,
        limit: Limit = 5,
        min_score: float | None = None,
        own_tags: bool = False,
    ) -> "Prediction":
        """Write the challenge's result file for a test set, of which nothing is stored."""
        from tagrec_db.evaluation.result_files import predict

        options = Options(
            method=method, parameters=parameters or {}, limit=limit, min_score=min_score, own_tags=own_tags
        )
        return predict(self.database, Path(test), Path(output), options)
