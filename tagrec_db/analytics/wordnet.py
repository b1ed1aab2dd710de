"""Finds a WordNet on this machine, and puts its files where SQL can read them."""

import os
import re
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tagrec_db.errors import InputError

HOW_TO_GET = (
    "No WordNet was found. Install Debian's with 'apt install wordnet-sense-index', or NLTK's with "
    "'python -m nltk.downloader wordnet', or name a copy with --wordnet."
)

_SENSES, _PLURALS = "index.sense", "noun.exc"
_LARGEST_FILE = 64 * 2**20
_SYSTEM_FOLDERS = [Path("/usr/share/wordnet"), Path("/usr/local/share/wordnet")]
_NLTK_FOLDERS = [
    os.path.expanduser("~/nltk_data"),  # noqa: PTH111 (Path's own fails where there is no home)
    os.path.expandvars("%APPDATA%/nltk_data"),
    *(
        f"{prefix}/{under}nltk_data"
        for prefix in (sys.prefix, "/usr/local", "/usr")
        for under in ("", "share/", "lib/")
    ),
]


def find_wordnet() -> Path | None:
    """The first of the usual places that holds one."""
    nltk_folders = map(Path, filter(None, [*os.environ.get("NLTK_DATA", "").split(os.pathsep), *_NLTK_FOLDERS]))
    places = [folder / _SENSES for folder in _SYSTEM_FOLDERS]
    places += [folder / "corpora" / name for folder in nltk_folders for name in (f"wordnet/{_SENSES}", "wordnet.zip")]
    return next((place for place in places if os.access(place, os.R_OK)), None)


@contextmanager
def unpacked(source: Path | str) -> Iterator[Path]:
    """A temporary folder for `tag_categories`, from a WordNet's folder, its `index.sense` or its zip file."""
    source = Path(source).expanduser()
    try:
        files = _read_zip(source) if zipfile.is_zipfile(source) else _read_plain(source)
    except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise InputError(f"Cannot unpack {source}: {error}.") from None
    senses = files.get(_SENSES, b"")
    if not re.search(rb"(?m)^\S+%[1-5]:\d\d:\S* \d+ \d+ \d+", senses[:10_000]) or len(senses) > _LARGEST_FILE:
        raise InputError(f"{source} is not a WordNet. Name its {_SENSES}, or the folder or zip file that holds it.")
    with tempfile.TemporaryDirectory(prefix="tagrec-wordnet-") as folder:
        for name, content in files.items():
            lines = content.decode("utf-8-sig", "replace").splitlines()
            Path(folder, name).write_text("\n".join(lines), encoding="utf-8")
        yield Path(folder)


def _read_plain(source: Path) -> dict[str, bytes]:
    senses = next((path for path in (source, source / _SENSES, source / "dict" / _SENSES) if path.is_file()), None)
    files = {}
    for name, path in ({_SENSES: senses, _PLURALS: senses.with_name(_PLURALS)} if senses else {}).items():
        if path.is_file():
            with path.open("rb") as file:
                files[name] = file.read(_LARGEST_FILE + 1)
    return files


def _read_zip(source: Path) -> dict[str, bytes]:
    files = {}
    with zipfile.ZipFile(source) as archive:
        members = {member.rpartition("/")[2]: member for member in archive.namelist()}
        for name in members.keys() & {_SENSES, _PLURALS}:
            with archive.open(members[name]) as file:
                files[name] = file.read(_LARGEST_FILE + 1)
    return files
