"""Listing methods, and fitting their parameters."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from tagrec_db.api.base import CollectionBase
from tagrec_db.methods.registry import METHODS

if TYPE_CHECKING:
    from tagrec_db.evaluation.protocol import SplitName
    from tagrec_db.tuning.settings import MethodInfo
    from tagrec_db.tuning.validation import Tuned

TUNING_SAMPLE = 3000


class Tuning(CollectionBase):
    """Listing methods, and fitting their parameters."""

    def methods(self, *names: str) -> list["MethodInfo"]:
        """These methods or all, with their parameters. The database need not exist."""
        from tagrec_db.tuning import settings

        return [settings.describe(self.database, name) for name in names or METHODS]

    def tune(
        self,
        methods: str | Sequence[str] | None = None,
        *,
        measure: str = "f1_at_5",
        split: "SplitName | None" = None,
        share: float = 0.2,
        hide: float | None = None,
        core: int | None = None,
        sample: int = TUNING_SAMPLE,
        seed: int = 0,
        save: bool = False,
    ) -> list["Tuned"]:
        """Fit each method's parameters on held-out posts, split as in `evaluate`. Only `save` changes the database."""
        from tagrec_db.evaluation.protocol import Protocol
        from tagrec_db.tuning import validation

        protocol = Protocol(split=split, share=share, hide=hide, core=core, sample=sample, seed=seed)
        results = validation.tune(self.database, [methods] if isinstance(methods, str) else methods, protocol, measure)
        if save:
            with self.database.writing():
                for result in results:
                    self.save_parameters(result.method, result.after)
        return results

    def save_parameters(self, method: str, parameters: Mapping[str, Any]) -> None:
        """Make these the method's parameters in this database. Any not given go back to the published ones."""
        from tagrec_db.tuning import settings

        settings.save(self.database, method, parameters)

    def reset_parameters(self, *methods: str) -> None:
        """Give these methods, or all, their published parameters again."""
        with self.database.writing():
            for method in methods or METHODS:
                self.save_parameters(method, {})
