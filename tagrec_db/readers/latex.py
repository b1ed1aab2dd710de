"""LaTeX in BibTeX fields, as plain text."""

import re
import unicodedata
from functools import cache

from pylatexenc import latex2text, latexwalker, macrospec

# In a bibliography these are nearly always meant as text, and LaTeX would drop all that follows a %.
_BARE_SYMBOL = re.compile(r"\\.|([%&#])", re.DOTALL)
_DOLLAR = re.compile(r"\\.|(\$)", re.DOTALL)
_ADDRESS = re.compile(r"(?:https?|ftp)://[^\s{}]+")
_TIE = re.compile(r"(?<=[\w.}])~(?=\S)")
_ESCAPED_IN_ADDRESS = re.compile(r"\\(?=[_%&#~$])|(?<=\\~)\{\}")
_WORDS = {
    **{name: name for name in ("TeX", "LaTeX", "BibTeX")},
    "textbraceleft": "{",
    "textbraceright": "}",
    "textasciicircum": "^",
    "textasciitilde": "~",
}
_WRAPPERS = ("url", "texttt", "textsf", "mbox")
# Decoding takes about a second for each 100,000 characters of markup, and no real field comes close.
_LONGEST_DECODED = 50_000


def to_text(latex: str) -> str:
    """`M{\\"u}ller` as `Müller` and `{BibTeX}` as `BibTeX`, on one line."""
    text = _TIE.sub(" ", latex) if "~" in latex and "://" not in latex else latex
    text = _decode(text) if "\\" in text and len(text) <= _LONGEST_DECODED else _without_braces(text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def to_address(latex: str) -> str:
    """A URL, a DOI or a path, in which most of LaTeX's symbols are text."""
    return _without_braces(_ESCAPED_IN_ADDRESS.sub("", latex.replace("\\url{", "{"))).strip()


def _decode(latex: str) -> str:
    guarded = _ADDRESS.sub(lambda address: re.sub(r"\\?~", r"\\textasciitilde{}", address[0]), latex)
    guarded = _BARE_SYMBOL.sub(_escape, guarded)
    if _DOLLAR.findall(guarded).count("$") % 2:
        guarded = _DOLLAR.sub(_escape, guarded)
    decoder, syntax = _decoder()
    try:
        return str(decoder.latex_to_text(guarded, latex_context=syntax))
    except Exception:  # pylatexenc raises all kinds on markup that it half knows, and the words are still worth having.
        return _without_braces(latex)


def _escape(found: re.Match[str]) -> str:
    return "\\" + found[1] if found[1] else found[0]


def _without_braces(text: str) -> str:
    return text.replace("{", "").replace("}", "")


@cache
def _decoder() -> tuple[latex2text.LatexNodes2Text, macrospec.LatexContextDb]:
    syntax = latexwalker.get_default_latex_context_db()
    arguments = [*(macrospec.MacroSpec(name, "{") for name in _WRAPPERS), macrospec.MacroSpec("href", "{{")]
    syntax.add_context_category("bibliography", macros=arguments, prepend=True)
    # Without the specials, -- and '' read the same whether or not their field holds a macro.
    meanings = latex2text.get_default_latex_context_db().filter_context(keep_which=["macros", "environments"])
    texts = {**_WORDS, **dict.fromkeys(_WRAPPERS, "%(1)s"), "href": "%(2)s"}
    macros = [latex2text.MacroTextSpec(name, text) for name, text in texts.items()]
    meanings.add_context_category("bibliography", macros=macros, prepend=True)
    return latex2text.LatexNodes2Text(latex_context=meanings), syntax
