"""Predicting test sets, and comparing methods."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from tagrec_db.api.base import CollectionBase
from tagrec_db.methods.base import Method
from tagrec_db.methods.registry import DEFAULT_METHOD
from tagrec_db.queries import Limit
from tagrec_db.recommending import Options
from tagrec_db.storage.database import Database

if TYPE_CHECKING:
    from tagrec_db.evaluation.contenders import Methods
    from tagrec_db.evaluation.pooling import Pool
    from tagrec_db.evaluation.result_files import Prediction
    from tagrec_db.evaluation.results import Evaluation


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

    def evaluate(
        self,
        methods: "Methods | None" = None,
        *,
        limit: Limit = 5,
        min_score: float | None = None,
        own_tags: bool = False,
        measure: str | None = None,
        **protocol: Any,
    ) -> "Evaluation":
        """Compare methods, by default the main ones on a split by date. The database does not change.

        A method is a name, a `Method`, or a function of the training posts and a list of queries that returns a
        list of tags for each. A mapping gives them labels. `protocol` takes the fields of `Protocol`.
        """
        from tagrec_db.evaluation.comparing import compare
        from tagrec_db.evaluation.protocol import Protocol

        options = Options(limit=limit, min_score=min_score, own_tags=own_tags)
        return compare(self.database, methods, Protocol(**protocol), options, measure, self._open_training)

    def pool(self, sheet: Path | str, methods: "Methods | None" = None, *, posts: int = 100, **protocol: Any) -> "Pool":
        """Write the methods' merged, shuffled suggestions for people to judge, and a key beside them.

        By default the posts are drawn at random and held out, and all their tags are given.
        """
        from tagrec_db.evaluation import comparing, pooling
        from tagrec_db.evaluation.protocol import Protocol

        given: dict[str, Any] = {name: value for name, value in protocol.items() if value is not None}
        if not given.keys() & {"test", "split"}:
            given = {"split": "random", "hide": 0} | given
        held_out = Protocol(**given, sample=posts)
        pooling.check_unwritten(Path(sheet))
        trial = comparing.run_trial(self.database, methods, held_out, Options(), self._open_training)
        return pooling.write_pool(self.database, trial, Path(sheet), held_out.seed)

    def _open_training(self, training: Database) -> Self:
        return type(self)(training.path, training.resources)
