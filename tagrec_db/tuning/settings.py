"""The methods' parameters: as published, and as saved in a database."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tagrec_db.methods.registry import DEFAULT_METHOD, METHODS, method_named
from tagrec_db.recommending import resolve_method
from tagrec_db.storage.database import Database


@dataclass(frozen=True)
class Parameter:
    """`value` is the one in force: the saved one if there is one, else `default`."""

    name: str
    value: Any
    default: Any
    allowed: str
    about: str


@dataclass(frozen=True)
class MethodInfo:
    name: str
    about: str
    is_default: bool
    parameters: list[Parameter]


def describe(database: Database, name: str) -> MethodInfo:
    """The method and its parameters. The database need not exist."""
    published = method_named(name)
    in_force = (resolve_method(database, name) if database.path.exists() else published).parameters()
    parameters = [
        Parameter(spec.name, in_force[spec.name], getattr(published, spec.name), _allowed(spec), spec.metadata["about"])
        for spec in dataclasses.fields(published)
        if spec.name in in_force
    ]
    return MethodInfo(name, METHODS[name].about, name == DEFAULT_METHOD, parameters)


def save(database: Database, name: str, values: Mapping[str, Any]) -> None:
    """Replace the method's saved parameters with those of these that differ from the published ones."""
    published = method_named(name)
    checked = published.with_parameters(values).parameters()
    changed = {key: str(value) for key, value in checked.items() if value != getattr(published, key)}
    with database.writing() as session:
        session.run("tuning/save_settings", method=name, parameters=list(changed), settings=list(changed.values()))


def _allowed(spec: dataclasses.Field[Any]) -> str:
    among, least, most = (spec.metadata[key] for key in ("among", "least", "most"))
    if among:
        return " or ".join(among)
    return f"{least:g} or more" if most == float("inf") else f"{least:g} to {most:g}"
