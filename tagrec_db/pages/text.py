"""Makes users' text safe to display."""

import re

# Control characters, and the marks that reverse the direction of the text around them.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def inert(text: str) -> str:
    """The text on one line, with nothing in it that a terminal would act on."""
    return _ACTIVE.sub(lambda found: " " if found[0] in "\t\r\n" else "\ufffd", text)
