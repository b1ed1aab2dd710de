"""`tagrec methods`"""

from dataclasses import asdict
from typing import Annotated

import typer

import tagrec_db
from tagrec_db.commands import options as shared
from tagrec_db.commands.output import print_json, print_rows, say
from tagrec_db.methods.registry import PAPER_VARIANTS, method_named
from tagrec_db.tuning.settings import MethodInfo, Parameter


def command(
    name: Annotated[str | None, typer.Argument(help="A method, to see what its parameters mean.")] = None,
    db: shared.Db = shared.DEFAULT_DB,
    output: shared.Format = "table",
) -> None:
    """List the methods, with their parameters."""
    with tagrec_db.open(db) as collection:
        methods = collection.methods(*([name] if name else []))
    if output == "json":
        print_json([asdict(method) for method in methods])
    elif name:
        _print_parameters(methods[0], output)
    else:
        rows = [
            {
                "name": method.name,
                "about": method.about + " The default." * method.is_default,
                "parameters": _settings(method, brief=output == "table"),
            }
            for method in methods
        ]
        print_rows(rows, ["name", "about", "parameters"], output)
        if output == "table":
            say("'tagrec methods NAME' explains a method's parameters, and --set NAME=VALUE changes one.")


def _print_parameters(method: MethodInfo, output: shared.OutputFormat) -> None:
    if output == "table" and not method.parameters:
        print(f"{method.name}: {method.about} It has no parameters.")
        return
    rows = [asdict(one) | {"value": written(one.value), "default": written(one.default)} for one in method.parameters]
    print_rows(rows, ["name", "value", "default", "allowed", "about"], output, title=f"{method.name}: {method.about}")


def _settings(method: MethodInfo, *, brief: bool) -> str:
    if brief and method.name in PAPER_VARIANTS and method.name != "hybrid":
        published = method_named("hybrid").parameters()
        different = [one for one in method.parameters if not one.value == one.default == published[one.name]]
        return "hybrid's, with " + " ".join(map(_setting, different))
    return " ".join(map(_setting, method.parameters))


def _setting(parameter: Parameter) -> str:
    saved = "" if parameter.value == parameter.default else " (saved)"
    return f"{parameter.name}={written(parameter.value)}{saved}"


def written(value: object) -> str:
    """A parameter's value as one would write it after --set."""
    return f"{value:g}" if isinstance(value, float) else str(value)
