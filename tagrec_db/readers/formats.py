"""Recognises each file, and hands it to its reader."""

from collections.abc import Sequence

from tagrec_db.errors import InputError
from tagrec_db.readers import dump
from tagrec_db.readers.files import InputFile
from tagrec_db.readers.staging import Staging


def read_files(staging: Staging, files: Sequence[InputFile]) -> list[str]:
    """Stage the posts of these files. Returns the names of those that hold none."""
    dumps = dump.find_dumps(files)
    if not dumps:
        raise InputError("Found no file named tas.")
    for tables in dumps:
        dump.read(staging, tables)
    return [str(file.name) for file in files if not any(file in tables.values() for tables in dumps)]
