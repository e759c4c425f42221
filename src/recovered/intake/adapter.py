"""The adapter interface, and the registry that built-in and third-party adapters share."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from datetime import tzinfo
from typing import Any, Protocol
from zoneinfo import ZoneInfo

from recovered.contract.canonical import CanonicalInput
from recovered.contract.registry import Identified, Registry
from recovered.contract.request import Options
from recovered.diary import Diary
from recovered.intake.result import Intake

Progress = Callable[[float], None]
Transformed = Intake | Diary | CanonicalInput | Mapping[str, Any]


def ignore_progress(_fraction: float) -> None:
    """For callers that show none."""


@dataclass(frozen=True)
class RawIntake:
    """What an adapter's `transform` is given."""

    raw_data: Any = field(repr=False)
    """Parsed JSON, or a table's rows as dictionaries."""
    options: Options = field(default_factory=Options)
    on_progress: Progress = ignore_progress
    keep_rows: bool = False
    """Whether other parts of the diary may come, with which a table is then read again."""

    @property
    def zone(self) -> tzinfo | None:
        return ZoneInfo(self.options.timezone) if self.options.timezone else None


Transform = Callable[[RawIntake], Transformed | Awaitable[Transformed]]


class IntakeAdapter(Identified, Protocol):
    @property
    def can_handle(self) -> Callable[[Any], bool]: ...
    @property
    def transform(self) -> Transform: ...


@dataclass(frozen=True)
class FunctionAdapter:
    id: str
    name: str
    description: str
    can_handle: Callable[[Any], bool]
    transform: Transform


def create_intake_adapter(
    *,
    id: str,
    can_handle: Callable[[Any], bool],
    transform: Transform,
    name: str | None = None,
    description: str = "",
) -> IntakeAdapter:
    """Build an adapter from two functions.

    `can_handle(data)` sees the parsed JSON, or a table's rows as dictionaries. `transform(intake)`
    finds the same in `intake.raw_data`, may be async, and returns a diary, canonical input, or
    `{"input": canonical_input, "metadata": {...}}`.
    """
    return FunctionAdapter(id, name or id, description, can_handle, transform)


intake_adapter_registry: Registry[IntakeAdapter] = Registry("recovered.intake_adapters")
