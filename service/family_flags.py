"""Flags for the options that the families declare."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from puzzlesmith.generators.family import FAMILIES


def with_family_options(function: Callable[..., None]) -> Callable[..., None]:
    """Give the command a flag for each option of each family, in place of its `**options`."""
    signature = inspect.signature(function, eval_str=True)
    parameters = {name: each for name, each in signature.parameters.items() if each.kind != each.VAR_KEYWORD}
    helps: dict[str, dict[str, str]] = {}
    for family in FAMILIES.names():
        for option in FAMILIES[family].options:
            (own := helps.setdefault(option.name, {}))[family] = option.help
            shared = len(own) > 1 and len(set(own.values())) == 1
            told = option.help if shared else " ".join(f"{name}: {text}" for name, text in own.items())
            spelled = option.name.replace("_", "-")
            names = f"--{spelled}/--no-{spelled}" if option.on else f"--{spelled}"
            flag = typer.Option(names, metavar=option.metavar or None, help=told)
            annotation = Annotated[str | None, flag] if option.metavar else Annotated[bool | None, flag]
            parameters[option.name] = inspect.Parameter(
                option.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
            )

    def extended(**given: Any) -> None:
        function(**given)

    extended.__doc__ = function.__doc__
    extended.__annotations__ = {name: each.annotation for name, each in parameters.items()}
    extended.__signature__ = signature.replace(parameters=list(parameters.values()))  # type: ignore[attr-defined]
    return extended
