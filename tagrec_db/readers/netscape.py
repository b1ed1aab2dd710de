"""Netscape bookmark files.

They only look like HTML. Delicious leaves `<script>` in a title and `&region=` in a URL unescaped, which an HTML parser
takes for markup and for ®. So the file is cut at each item first, and nothing in one item can swallow the next.
"""

import html
import html.entities
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from tagrec_db.readers.files import InputFile
from tagrec_db.readers.posts import Record, stage_records
from tagrec_db.readers.staging import Staging

_SIGNS = re.compile(r"<!doctype netscape-bookmark|<dt>\s*<(?:a|h3)\b|<li><a [^<>]*time_added=", re.IGNORECASE)
_ITEM = re.compile(
    r"(?:<dt\b[^<>]*+>\s*+|^[ \t]*+(?=<h3 |<a [^<>]*add_date=)|<li>(?=<a [^<>]*time_added=))(?=<(?:a|h3)\b)",
    re.IGNORECASE | re.MULTILINE,
)
_OPENING = re.compile(r"""<(a|h3)((?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^<>])*+)>""", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""([\w-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S++)))?""")
_LABEL_END = re.compile(r"</(?:a|h3)\s*>|<dd>|</?dl><p>", re.IGNORECASE)
_NOTE = re.compile(r"<dd>", re.IGNORECASE)
_LIST = re.compile(r"<(/?)dl>", re.IGNORECASE)
# The lists that open or close between a note and the next item. Any others are the note's own markup.
_STRUCTURE_BACKWARDS = re.compile(r"(?:\s++|>(?:ld|p|rh|td|dd|lu|il|ydob|lmth)/?<)*+", re.IGNORECASE)
_LINE_BREAK = re.compile(r"<br\s*/?>|</(?:p|li|dd|dt|div|blockquote)>", re.IGNORECASE)
_MARKUP = re.compile(
    r"</?(?:a|b|i|u|p|em|strong|span|div|code|pre|ul|ol|li|dl|dt|dd|blockquote|img|sub|sup|font|h\d)(?:\s[^<>]*)?/?>",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z]\w{1,30});")
_ROOT_MARKS = {"personal_toolbar_folder", "unfiled_bookmarks_folder"}
_ROOT_FOLDER = re.compile(
    r"((other|mobile|unsorted|unfiled|synced) )?(bookmarks|favou?rites)( ?(bar|toolbar|menu))?|reading list|unsorted"
    r"|imported( from .*| \(\d+\))?|(weitere |mobile )?lesezeichen(leiste|-menü|-symbolleiste)?"
    r"|(barre de|autres) favoris|(barra de|otros) marcadores",
    re.IGNORECASE,
)
_DEEPEST_FOLDER = 100


def is_netscape(head: str) -> bool:
    return head.lstrip().startswith("<") and _SIGNS.search(head) is not None


def read(staging: Staging, file: InputFile) -> None:
    with file.open_text(staging.options.encoding, newline=None) as stream:
        text = stream.read()
    separator = "," if staging.options.separator is None else staging.options.separator
    stage_records(staging, staging.add_file(file, "html"), _records(text, separator), merge_repeats=True)


def _records(text: str, separator: str) -> Iterator[Record]:
    from_pinboard = "<title>pinboard" in text[:1000].lower()
    folders: list[str | None] = []
    for line, item in _items(text):
        opening = _OPENING.match(item)
        if opening is None:
            yield Record(line, item, problem="its opening tag is never closed")
            continue
        attributes = {name.lower(): "".join(value) for name, *value in _ATTRIBUTE.findall(opening[2])}
        label, note, structure = _parts(item[opening.end() :])
        folder = None
        if opening[1].lower() == "h3":
            is_root = attributes.keys() & _ROOT_MARKS or (_ROOT_FOLDER.fullmatch(label) and not any(folders))
            folder = None if is_root else label
        elif not attributes.get("href", "").strip():
            yield Record(line, item, problem="the bookmark has no HREF")
        else:
            post = _post(attributes, label, note, separator)
            post["tags"] = post["tags"] or list(dict.fromkeys(filter(None, folders)))
            if from_pinboard:
                post["assignments"] = [{"tag": tag, "private": True} for tag in post["tags"] if tag.startswith(".")]
            yield Record(line, item, post)
        for closes in _LIST.findall(structure):
            folders = folders[:-1] if closes else [*folders[-_DEEPEST_FOLDER:], folder]
            folder = None


def _items(text: str) -> Iterator[tuple[int, str]]:
    """Each bookmark or folder with its line, and with all that follows it up to the next."""
    line, counted = 1, 0
    marks = [*((found.start(), found.end()) for found in _ITEM.finditer(text)), (len(text), len(text))]
    for (_, start), (end, _) in pairwise(marks):
        line += text.count("\n", counted, start)
        counted = start
        yield line, text[start:end]


def _parts(rest: str) -> tuple[str, str, str]:
    """What follows an opening tag: the title, the note, and the markup that opens and closes folders."""
    label_end = _LABEL_END.search(rest)
    cut = label_end.start() if label_end else len(rest.partition("\n")[0])
    label, rest = _plain(rest[:cut]), rest[cut:]
    if (note := _NOTE.search(rest)) is None:
        return label, "", rest
    structure = _STRUCTURE_BACKWARDS.match(rest[: note.end() - 1 : -1])
    end = len(rest) - (structure.end() if structure else 0)
    return label, _plain(rest[note.end() : end]), rest[: note.start()] + rest[end:]


def _post(attributes: dict[str, str], title: str, note: str, separator: str) -> dict[str, Any]:
    # Tags are split before they are unescaped, so an escaped comma stays in its tag.
    written = attributes.pop("tags", "")
    pieces = re.split(rf"(?<!&amp){re.escape(separator)}", written) if separator else [written]
    private = attributes.pop("private", None)
    return {
        "url": _unescape(attributes.pop("href")).strip(),
        "title": title,
        "text": note or None,
        "tags": list(dict.fromkeys(filter(None, (_unescape(piece).strip() for piece in pieces)))),
        "time": attributes.pop("add_date", None) or attributes.pop("time_added", None),
        "private": None if private is None else private.strip().lower() not in ("", "0", "false", "no"),
        # An icon is a whole picture, and says nothing about the page.
        "extra": {name: _unescape(value) for name, value in attributes.items() if name != "icon"} or None,
    }


def _plain(markup: str) -> str:
    if "<" in markup:
        markup = _MARKUP.sub("", _LINE_BREAK.sub("\n", markup))
    return _unescape(markup.strip())


def _unescape(text: str) -> str:
    return _ENTITY.sub(lambda entity: _character(entity[0]), text)


def _character(entity: str) -> str:
    """`html.unescape` alone would read &notation; as ¬ation;."""
    return html.unescape(entity) if entity[1] == "#" else html.entities.html5.get(entity[1:], entity)
