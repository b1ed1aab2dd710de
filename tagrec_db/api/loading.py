"""Loading files, and exporting them again."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from tagrec_db.api.base import CollectionBase

if TYPE_CHECKING:
    from tagrec_db.exporting.summary import ExportFormat, ExportSummary
    from tagrec_db.loading.summary import LoadSummary


class Loading(CollectionBase):
    """Loading files, and exporting them again."""

    def load(
        self,
        *paths: Path | str,
        user: str | None = None,
        encoding: str = "utf-8",
        columns: Mapping[str, str] | None = None,
        tag_separator: str | None = None,
        date_format: str | None = None,
    ) -> "LoadSummary":
        """Load files, folders and archives, all or nothing, and leave the collection ready to recommend.

        `user` owns the posts that name no owner, and is `me` by default. `columns` says which column holds a field,
        as in `{"tags": "Labels"}`. `tag_separator` is what stands between tags, and `date_format` a strptime
        pattern; both are needed only where a file leaves them in doubt.
        """
        from tagrec_db.loading.load import load
        from tagrec_db.readers.staging import ReadOptions

        options = ReadOptions(
            user=user, encoding=encoding, columns=columns or {}, tag_separator=tag_separator, date_format=date_format
        )
        return load(self.database, paths, options)

    def export(
        self,
        path: Path | str,
        *,
        format: "ExportFormat | None" = None,
        user: str | None = None,
        include_private: bool = False,
        overwrite: bool = False,
    ) -> "ExportSummary":
        """Write the posts of everyone, or of one `user`, with their tags after merges.

        Without a `format`, the extension decides, and a name without one is a dump's folder. What is private is left
        out of a format that cannot mark it, unless `include_private` is set.
        """
        from tagrec_db.exporting.export import export

        return export(self.database, Path(path).expanduser(), format, user, include_private, overwrite)
