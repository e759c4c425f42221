"""What every command shares: groups of flags, and one plain sentence for bad input."""

import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import wraps
from typing import Any

import typer

from recovered.cli.output import printable
from recovered.errors import RecoveredError

BAD_INPUT = 2


def _for_typer(function: Callable[..., None]) -> Callable[..., None]:
    """Each dataclass parameter becomes one flag a field."""
    parameters = inspect.signature(function).parameters.values()
    groups: dict[str, Any] = {
        p.name: p.annotation for p in parameters if is_dataclass(p.annotation)
    }
    flat = [
        flag.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        for p in parameters
        for flag in (
            inspect.signature(p.annotation).parameters.values() if p.name in groups else [p]
        )
    ]

    @wraps(function)
    def run(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(**{field.name: values.pop(field.name) for field in fields(group)})
        try:
            function(**values)
        except RecoveredError as error:
            typer.echo(printable(str(error)), err=True)
            raise typer.Exit(BAD_INPUT) from None

    vars(run)["__signature__"] = inspect.Signature(flat)
    run.__annotations__ = {flag.name: flag.annotation for flag in flat}
    return run


class Commands(typer.Typer):
    def command(self, *args: Any, **options: Any) -> Callable[[Any], Any]:
        register = super().command(*args, **options)
        return lambda function: register(_for_typer(function))
