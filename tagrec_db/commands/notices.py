"""Wording that the commands for daily use share."""

from tagrec_db import Collection
from tagrec_db.commands.output import say


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def shortened(text: str, length: int = 100) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def say_if_refit_is_due(collection: Collection) -> None:
    if collection.refit_is_due():
        say("A refit is due: many posts have changed since the ranker was trained. Run 'tagrec refit'.")


def say_if_empty(collection: Collection) -> None:
    if collection.is_empty():
        say(f"{collection.path} holds no posts. Run 'tagrec load', again if it was interrupted, or name another --db.")
