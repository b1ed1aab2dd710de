"""Has the EM translation model ready for the tables that show it."""

from contextlib import suppress

from tagrec_db.errors import DatabaseError
from tagrec_db.storage.database import Database

NOT_FITTED = "EM is not fitted yet. Add --fit-em to fit it and store it in the database."

# A few seconds of fitting.
_MOST_LINKS_UNASKED = 10_000_000


def prepare_em(database: Database, fit_em: bool | None) -> None:
    """Fit and store the model if asked. With None, only if that is quick and the file can be written."""
    if fit_em is None:
        with database.reading() as session:
            if (
                session.value("methods/em_is_fitted")
                or not 0 < session.value("methods/em_link_count") <= _MOST_LINKS_UNASKED
            ):
                return
        with suppress(DatabaseError, OSError):
            prepare_em(database, fit_em=True)
    elif fit_em:
        from tagrec_db.methods.em import ensure_fitted

        ensure_fitted(database)
