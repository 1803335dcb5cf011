"""Flags for the options that the families declare."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import typer
from typer.core import TyperCommand

from puzzlesmith.generators.options import Option, shared_help
from puzzlesmith.generators.registry import every_option

GIVEN = "puzzlesmith.options"  # their key in the context


class WithFamilyFlags(TyperCommand):
    """A command that also has a flag for each option of each family. `family_options` gives their values."""

    def parse_args(self, context: Any, args: list[str]) -> list[str]:
        """Add the flags that are used, since each takes a while to build; or all, for help or for a suggestion."""
        options, own = every_option(), {name for param in self.params for name in param.opts}
        used = {arg.partition("=")[0] for arg in args if arg.startswith("--") or arg == "-h"} - own
        names = {flag.removeprefix("--").replace("-", "_") for flag in used}
        self.params += [flag_for(options[name]) for name in options if name in names or not names <= options.keys()]
        return super().parse_args(context, args)


def flag_for(by_family: Mapping[str, Option]) -> Any:
    """Return the one flag for the options of one name. Typer builds it, from a command that has no other."""
    option = list(by_family.values())[-1]

    def keep(context: typer.Context, value: Any) -> None:
        context.meta.setdefault(GIVEN, {})[option.name] = value

    spelled = option.name.replace("_", "-")
    names = f"--{spelled}/--no-{spelled}" if option.on else f"--{spelled}"
    declared = typer.Option(
        None, names, metavar=option.metavar or None, help=shared_help(by_family), expose_value=False, callback=keep
    )

    def with_value(value: str | None = declared) -> None: ...

    def with_switch(value: bool | None = declared) -> None: ...

    app = typer.Typer(add_completion=False)
    app.command()(with_value if option.metavar else with_switch)
    flag = typer.main.get_command(app).params[0]
    flag.name = option.name
    return flag


def family_options(context: typer.Context) -> dict[str, Any]:
    """Return the value of each such flag, or None where it was not given."""
    return {name: context.meta.get(GIVEN, {}).get(name) for name in every_option()}
