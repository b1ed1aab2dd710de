"""Reads a plain command line from the command's own signature.

Typer imports pydantic to do that, which is a sixth of a lookup's time. Whatever is not plain is left to Typer.
"""

import inspect
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from typer.models import ArgumentInfo

_SINGLE: dict[object, Callable[[str], object]] = {str: str, str | None: str, Path: Path}
_REPEATABLE: dict[object, Callable[[str], object]] = {list[str] | None: str, list[Path]: Path}
_UNNAMED = "an argument"


def plain_options(command: Callable[..., None], arguments: Sequence[str]) -> dict[str, Any] | None:
    """The command's keyword arguments, or None unless each word is a known flag, an option's text or an argument."""
    parameters = inspect.signature(command).parameters
    options = {}
    values: dict[str, Any] = {}
    for name, parameter in parameters.items():
        kind, option = parameter.annotation.__origin__, parameter.annotation.__metadata__[0]
        options[_UNNAMED if isinstance(option, ArgumentInfo) else option.default] = name, kind
        if option.envvar and os.environ.get(option.envvar):
            values[name] = _SINGLE[kind](os.environ[option.envvar])
    words = iter(arguments)
    for word in words:
        is_option = word.startswith("-")
        name, kind = options.get(word if is_option else _UNNAMED, ("", None))
        text = next(words, "") if is_option and kind is not bool else word
        if kind is bool:
            values[name] = True
        elif kind in _REPEATABLE and text:
            values[name] = [*values.get(name, []), _REPEATABLE[kind](text)]
        elif kind in _SINGLE and text and (is_option or name not in values):
            values[name] = _SINGLE[kind](text)
        elif text in getattr(kind, "__args__", ()):
            values[name] = text
        else:
            return None
    is_complete = all(name in values or one.default is not one.empty for name, one in parameters.items())
    return values if is_complete else None
