"""`tagrec refit`"""

from typing import Annotated

import typer

import tagrec_db
from tagrec_db.commands import options as shared
from tagrec_db.commands.output import showing_progress


def command(
    if_due: Annotated[bool, typer.Option("--if-due", help="Do nothing unless many posts have changed.")] = False,
    db: shared.Db = shared.DEFAULT_DB,
) -> None:
    """Train the ranker and EM on the collection as it is now. Counts never need this."""
    with tagrec_db.open(db) as collection:
        if if_due and not collection.refit_is_due():
            print("No refit is due.")
            return
        with showing_progress():
            collection.refit()
    print("Refitted.")
