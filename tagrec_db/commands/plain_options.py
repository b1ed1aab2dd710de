"""Reads a plain command line from the command's own signature.

Typer imports pydantic to do that, which is a sixth of a lookup's time. Whatever is not plain is left to Typer.
"""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, get_type_hints

_CONVERSIONS: dict[object, Callable[[str], object]] = {str: str, str | None: str, Path: Path}
_REPEATABLE = list[str] | None


def plain_options(command: Callable[..., None], arguments: Sequence[str]) -> dict[str, Any] | None:
    """The command's keyword arguments, or None unless every word is a known flag, or an option and its text."""
    options = {}
    values: dict[str, Any] = {}
    for name, hint in get_type_hints(command, include_extras=True).items():
        if name != "return":
            kind, option = hint.__origin__, hint.__metadata__[0]
            options[option.default] = name, kind
            if option.envvar and os.environ.get(option.envvar):
                values[name] = _CONVERSIONS[kind](os.environ[option.envvar])
    words = iter(arguments)
    for word in words:
        name, kind = options.get(word, ("", None))
        value: Any = True if kind is bool else next(words, None)
        if kind == _REPEATABLE and value:
            values[name] = [*values.get(name, []), value]
        elif kind in _CONVERSIONS and value:
            values[name] = _CONVERSIONS[kind](value)
        elif kind is bool or value in _choices(kind):
            values[name] = value
        else:
            return None
    return values


def _choices(kind: object) -> list[str]:
    return [choice for choice in getattr(kind, "__args__", ()) if isinstance(choice, str)]
