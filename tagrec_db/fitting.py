"""Refitting the models, which unlike the counts do not follow each edit."""

from tagrec_db.index import building
from tagrec_db.storage.database import Database

_DUE_SHARE = 0.1
_DUE_AT_LEAST = 25


def rebuild_and_fit(database: Database, *, is_new: bool = False) -> None:
    """Derive everything from the raw tables anew, in the caller's transaction if there is one."""
    with database.writing() as session:
        building.rebuild(session, is_new=is_new)
        fit(database)


def fit(database: Database) -> None:
    """Train the learned ranker on a freshly rebuilt index. Unless it is quick, EM is fitted on its first use."""
    from tagrec_db.methods import em
    from tagrec_db.methods.learned import training

    with database.writing() as session:
        training.train(database, session)
        em.fit_if_quick(database)
        session.run("storage/note_fit")


def refit_is_due(database: Database) -> bool:
    """Whether enough posts have changed since the last fit for a new one to be worth its time."""
    with database.reading() as session:
        [(fitted, changed)] = session.rows("storage/fit_state")
    return bool(changed >= max(_DUE_SHARE * fitted, _DUE_AT_LEAST))
