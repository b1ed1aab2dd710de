"""Splits text into words. The text has been through the `fold_text` macro, unless a function says otherwise."""

import re
import unicodedata

_LONGEST_WORD = 40
# Stand-ins from the private use area carry the symbols of c++, c# and .net through the split.
_SYMBOLS = {"++": "\ue000", "#": "\ue001", ".": "\ue002"}
_MEANINGFUL_SYMBOL = re.compile(r"(?<=[a-zA-Z])(?:\+\+|(?<!\w\w)#)(?![^\W\d]|[+#])|(?<!\S)\.(?=[a-zA-Z]{2})")
_LEADING_DOT = re.compile(r"\.(?<!\S\.)")
_UNSPACED_RUN = re.compile("([\u0e00-\u0e7f\u3005\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0002ffff]+)")
_AUTHOR_BREAK = re.compile(r"\s+and\s+|;")


class _Separators(dict[int, str]):
    """A `str.translate` table that keeps letters, marks and numbers, and blanks the rest."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        self[code] = character if unicodedata.category(character)[0] in "LMN" else " "
        return self[code]


_SEPARATORS = _Separators({ord(stand_in): symbol for symbol, stand_in in _SYMBOLS.items()})
_ASCII_SEPARATORS = bytes(ord(_SEPARATORS[code]) for code in range(128)).ljust(256)


def split_runs(text: str) -> list[str]:
    """Runs of letters, marks and numbers, in any case. A stretch of an unspaced script is one run."""
    if "++" in text or "#" in text or ("." in text and _LEADING_DOT.search(text)):
        text = _MEANINGFUL_SYMBOL.sub(lambda symbol: _SYMBOLS[symbol[0]], text)
    if text.isascii():
        # Several times quicker than the same for a string.
        return text.encode().translate(_ASCII_SEPARATORS).decode().split()
    return _UNSPACED_RUN.sub(r" \1 ", text).translate(_SEPARATORS).split()


def is_unspaced(run: str) -> bool:
    """Whether the run is Chinese, Japanese or Thai, which put no spaces between words."""
    return not run.isascii() and _UNSPACED_RUN.match(run) is not None


def split_words(text: str) -> list[str]:
    """The words in order, stop words included. Unspaced scripts give each pair of neighbouring characters."""
    if text.isascii() and text.isalnum():
        return [text]
    runs = split_runs(text)
    if text.isascii() or not _UNSPACED_RUN.search(text):
        return runs
    return [word for run in runs for word in (_pairs(run) if is_unspaced(run) else [run])]


def is_content_word(word: str, stop_words: frozenset[str]) -> bool:
    """Whether the word belongs in a document. Very long ones are hashes and session ids."""
    return word not in stop_words and len(word) <= _LONGEST_WORD


def surnames(authors: str) -> list[str]:
    """The distinct surnames in a BibTeX list of names, written `First Last` or `Last, First`."""
    names = (split_runs(name.partition(",")[0]) for name in _AUTHOR_BREAK.split(authors))
    return list(dict.fromkeys(name[-1] for name in names if name and name != ["others"]))


def _pairs(run: str) -> list[str]:
    return [run[start : start + 2] for start in range(max(len(run) - 1, 1))]
