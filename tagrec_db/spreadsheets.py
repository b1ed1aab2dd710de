"""Keeps text from being run as a formula when a CSV file is opened in a spreadsheet."""

import re

# Leading apostrophes are part of the pattern, so that a reader can undo `defuse` for every text.
FORMULA = re.compile(r"'*(?:[\t\r]| *[=+\-@])")


def defuse(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    return "'" + text if FORMULA.match(text) else text
