"""Reports and lookups."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tagrec_db.api.base import CollectionBase

if TYPE_CHECKING:
    from tagrec_db.analytics.profiles import Kind, Profile
    from tagrec_db.analytics.report import Report


class Analysing(CollectionBase):
    """Reports and lookups."""

    def report(
        self,
        *,
        limit: int = 10,
        core: int = 2,
        words: Sequence[str] = (),
        wordnet: Path | str | None = None,
        fit_em: bool | None = None,
        html: Path | str | None = None,
        db_option: Path | str | None = None,
    ) -> "Report":
        """Describe the collection, and with `html` write that as a page too.

        `words` are the words to translate, and `core` is the post-core's level. The EM model is fitted and stored
        if `fit_em` is true, or if it is None and that is quick. `db_option` is the `--db` of the merge commands.
        """
        from tagrec_db.analytics.report import build_report

        if html is not None:
            from tagrec_db.analytics.report_page import report_page
            from tagrec_db.pages.html import check_destination, write_html

            check_destination(html)
        words = [words] if isinstance(words, str) else words
        report = build_report(
            self.database, limit=limit, core=core, words=words, wordnet=wordnet, fit_em=fit_em, db_option=db_option
        )
        if html is not None:
            write_html(report_page(report, limit), html)
        return report

    def show(self, kind: "Kind", name: str | None = None, *, limit: int = 10, fit_em: bool | None = None) -> "Profile":
        """Describe a `tag`, `user`, `site` or `word`. An unknown name is an `InputError` that offers the nearest."""
        from tagrec_db.analytics.profiles import build_profile

        return build_profile(self.database, kind, name, limit=limit, fit_em=fit_em)
