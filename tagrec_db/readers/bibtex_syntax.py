"""The entries of a BibTeX file. bibtexparser finds the blocks, and this works out their values."""

import logging
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from bibtexparser import model
from bibtexparser.entrypoint import parse_string

from tagrec_db.limits import MAX_FIELD_BYTES
from tagrec_db.readers.staging import MAX_HELD_CHARACTERS

_MONTH_NAMES = "January February March April May June July August September October November December"
MONTHS = {name[:3].lower(): name for name in _MONTH_NAMES.split()}
NAME = re.compile(r"""[^\s"#%'(),={}\\@]+""")

_MARK = re.compile(r'(?<!\\)[{}"]')
_COMMENT = re.compile(r"\s*+(?:%.*+\s*+)*+")
_JOIN = re.compile(r"#\s*")
_STRAY_FIELD = re.compile(r"""[,\s]*+[\w-]++\s*+=\s*+[{"\d]""")
_STRAY_ENTRY = re.compile(r"^[ \t]*+@(?!comment)\w", re.MULTILINE | re.IGNORECASE)

# Each broken entry is reported as a rejected record, so the libraries' own warnings would only repeat that.
for _library in ("bibtexparser", "pylatexenc"):
    logging.getLogger(_library).addHandler(logging.NullHandler())


@dataclass
class Entry:
    """`fields` holds each name, its LaTeX, and its value as it can be written in a file that lacks the macros."""

    line: int
    text: str
    type: str = ""
    key: str = ""
    fields: list[tuple[str, str, str]] = field(default_factory=list)
    problem: str | None = None


def parse(text: str) -> list[Entry]:
    entries: list[Entry] = []
    macros = dict(MONTHS)
    # Macros that are made of macros can multiply a small file without end.
    allowance = MAX_HELD_CHARACTERS + 10 * len(text)
    for line, raw, block in _blocks(text):
        entry = Entry(line, raw)
        try:
            if allowance < 0:
                raise ValueError("the file's @string macros expand too far")
            if isinstance(block, model.String):
                macros[block.key.lower()] = value_of(block.value, macros)
                allowance -= len(macros[block.key.lower()])
                continue
            if isinstance(block, model.ImplicitComment) and entries and _STRAY_FIELD.match(raw):
                entries[-1].text += "\n" + raw
                entries[-1].problem = entries[-1].problem or "a brace closes it before its last field"
            if not _holds_entry(block, entry):
                continue
            _fill(entry, block, macros)
            allowance -= sum(len(latex) for _, latex, _ in entry.fields)
        except ValueError as error:
            entry.problem = str(error)
        entries.append(entry)
    return entries


def value_of(written: str, macros: Mapping[str, str]) -> str:
    """The LaTeX of a value: its braced, quoted and named parts, joined. An unknown macro stands for its own name."""
    parts, position, size = [], 0, 0
    while position < len(written):
        if name := NAME.match(written, position):
            parts.append(macros.get(name[0].lower(), name[0]))
            end = name.end()
        else:
            end = _end_of_text(written, position)
            parts.append(written[position + 1 : end - 1])
        if (size := size + len(parts[-1])) > MAX_FIELD_BYTES:
            raise ValueError(f"a field is longer than the limit of {MAX_FIELD_BYTES:,} bytes")
        position = _skip(_COMMENT, written, end)
        if position < len(written) and written[position] != "#":
            raise ValueError(f"a comma is missing before {written[position : position + 20]!r}")
        position = _skip(_JOIN, written, position)
    return "".join(parts)


def _blocks(text: str) -> Iterator[tuple[int, str, model.Block]]:
    """bibtexparser's own line numbers miss each line that ends in a backslash."""
    line, position = 1, 0
    for block in parse_string(text, parse_stack=[]).blocks:
        raw = block.raw or ""
        start = max(text.find(raw, position), position)
        line += text.count("\n", position, start)
        yield line, raw, block
        line += text.count("\n", start, start + len(raw))
        position = start + len(raw)


def _holds_entry(block: model.Block, entry: Entry) -> bool:
    if isinstance(block, model.ImplicitComment):
        stray = _STRAY_ENTRY.search(entry.text)
        entry.line += entry.text.count("\n", 0, stray.start()) if stray else 0
        return stray is not None
    return not re.match(r"@(comment|preamble|string)", entry.text, re.IGNORECASE)


def _fill(entry: Entry, block: model.Block, macros: Mapping[str, str]) -> None:
    # A repeated key or field makes a failed block, with the whole entry inside it.
    while isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block is not None:
        block = block.ignore_error_block
    if not isinstance(block, model.Entry):
        raise ValueError("a brace, a quote, a comma or the key is missing")
    entry.type, entry.key = block.entry_type, block.key
    for one in block.fields:
        name = one.key[_skip(_COMMENT, one.key, 0) :]
        if not NAME.fullmatch(name):
            raise ValueError(f"{name[:40]!r} is not the name of a field")
        latex = value_of(one.value, macros)
        stays_a_name = NAME.fullmatch(one.value) and (one.value.lower() in MONTHS or one.value.lower() not in macros)
        entry.fields.append((name, latex, one.value if stays_a_name else "{" + latex + "}"))


def _end_of_text(written: str, start: int) -> int:
    closing = {"{": "}", '"': '"'}.get(written[start])
    depth = 0
    for mark in _MARK.finditer(written, start + 1) if closing else ():
        if not depth and mark[0] == closing:
            return mark.end()
        depth += {"{": 1, "}": -1}.get(mark[0], 0)
        if depth < 0:
            break
    raise ValueError(f"the braces or quotes of {written[start : start + 20]!r} do not match")


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position
