"""The library's front door."""

from tagrec_db.api.analysing import Analysing
from tagrec_db.api.editing import Editing
from tagrec_db.api.evaluating import Evaluating
from tagrec_db.api.loading import Loading
from tagrec_db.api.querying import Querying
from tagrec_db.api.tuning import Tuning


class Collection(Loading, Editing, Evaluating, Tuning, Analysing, Querying):
    """A database of posts, and all that the commands do with it. The file is made by the first `load` or `add`."""
