"""Where the SQL and the sample data live."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds both folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent

SQL_FOLDER = _ROOT / "sql"
SAMPLE_FOLDER = _ROOT / "data"
