"""Writes BibTeX. An entry that came from a BibTeX file keeps its fields as they were; any other text is escaped."""

import json
import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tagrec_db.exporting.writers import Parts
from tagrec_db.readers import bibtex_syntax, latex
from tagrec_db.readers.bibtex import COLUMN_FIELDS, EXPORT_COMMENT
from tagrec_db.whole_files import replacing

Fields = list[tuple[str, str]]

# BibTeX counts even an escaped brace, so braces are written as words.
_ESCAPES = str.maketrans(
    {symbol: "\\" + symbol for symbol in "#$%&_"}
    | {"\\": r"\textbackslash{}", "{": r"\textbraceleft{}", "}": r"\textbraceright{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
)
_CONTROL = re.compile(r"[\x00-\x20\x7f]+")
_STARTS_AN_ENTRY = re.compile(r"\n\s*+(?=@)")


def write_bibtex(path: Path, parts: Parts) -> None:
    with replacing(path) as stream:
        stream.write(EXPORT_COMMENT + "\n")
        for part in parts:
            stream.writelines(_entry(*row) for row in part.rows("exporting/publications"))


def _entry(
    content_id: int, row: dict[str, Any] | None, tags: list[str], time: datetime | None, kept: str | None
) -> str:
    row = row or {}
    fields = [field for field in _kept_fields(kept) or _fields_of(row, time) if field[0].lower() != "keywords"]
    if tags:
        keywords = (_braced(tag) if re.search("[,;]", tag) else _escaped(tag) for tag in tags)
        fields.append(("keywords", "{" + ", ".join(keywords) + "}"))
    kind = row.get("entrytype") or ""
    if not kind.isalpha() or kind.lower().startswith(("comment", "preamble", "string")):
        kind = "misc"
    key = re.sub(r'[\s{}",=\\\x00-\x1f]', "", row.get("bibtexKey") or "") or f"post{content_id}"
    return f"\n@{kind}{{{key},\n" + "".join(f"  {name} = {value},\n" for name, value in fields) + "}\n"


def _kept_fields(kept: str | None) -> Fields:
    """The fields as they were read. They are checked again, as they may have been edited since."""
    with suppress(ValueError, TypeError):
        fields = [(name, _STARTS_AN_ENTRY.sub(" ", value)) for name, value in json.loads(kept or "[]")]
        for _, value in fields:
            bibtex_syntax.value_of(value, {})
        if all(
            bibtex_syntax.NAME.fullmatch(name) and re.fullmatch(r"(?s)\{.*\}|[^\s%]+", value) for name, value in fields
        ):
            return fields
    return []


def _fields_of(row: dict[str, Any], time: datetime | None) -> Fields:
    texts = {names[0]: row[column] for column, names in COLUMN_FIELDS.items() if row.get(column)}
    if misc := row.get("misc"):
        entries = bibtex_syntax.parse(f"@misc{{key, {misc}}}")
        sound = len(entries) == 1 and not entries[0].problem
        others = (
            {name.lower(): latex.to_text(value) for name, value, _ in entries[0].fields} if sound else {"misc": misc}
        )
        texts = others | texts
    if time:
        texts.setdefault("timestamp", time.isoformat())
    return [(name, _address(text) if name in ("url", "doi") else _braced(text)) for name, text in sorted(texts.items())]


def _address(url: str) -> str:
    return "{" + re.sub(r"[{}\\\s\x00-\x1f]", lambda symbol: quote(symbol[0]), url) + "}"


def _braced(text: str) -> str:
    return "{" + _escaped(text) + "}"


def _escaped(text: str) -> str:
    return _CONTROL.sub(" ", text).translate(_ESCAPES)
