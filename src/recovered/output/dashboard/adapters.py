"""Output adapters: from the engine's result to the shape that a caller wants."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from pydantic import BaseModel

from recovered.contract.compact import CompactDashboard
from recovered.contract.dashboard import Dashboard
from recovered.contract.registry import Identified, Registry, settled
from recovered.contract.result import EngineOutput
from recovered.diary.phrases import listed
from recovered.engine.outgoing import guarded_output
from recovered.errors import InputError
from recovered.output.dashboard.compact import compact


@dataclass(frozen=True)
class OutputContext:
    objective: str
    target_format: str
    dashboard: Dashboard
    """The standard dashboard, with the checked answer, for an adapter to build on."""
    intake_metadata: Mapping[str, Any]
    app_context: Mapping[str, str | None]


class OutputAdapter(Identified, Protocol):
    @property
    def output_schema(self) -> type[BaseModel]: ...

    def can_handle(self, context: OutputContext, /) -> bool: ...

    def transform(self, output: EngineOutput, context: OutputContext, /) -> Any:
        """Plain or async. Returns what `output_schema` accepts, or that under the key `output`."""


@dataclass(frozen=True)
class _FunctionAdapter:
    id: str
    name: str
    description: str
    output_schema: type[BaseModel]
    can_handle: Callable[[OutputContext], bool]
    transform: Callable[[EngineOutput, OutputContext], Any]


def create_output_adapter(
    *,
    id: str,
    output_schema: type[BaseModel],
    transform: Callable[[EngineOutput, OutputContext], Any],
    can_handle: Callable[[OutputContext], bool] | None = None,
    name: str | None = None,
    description: str = "",
) -> OutputAdapter:
    """Build an adapter from a function. By default it handles the target format named `id`."""
    handles = can_handle or (lambda context: context.target_format == id)
    return _FunctionAdapter(id, name or id, description, output_schema, handles, transform)


output_adapter_registry: Registry[OutputAdapter] = Registry("recovered.output_adapters")
_OWN = (
    create_output_adapter(
        id="dashboard",
        name="Dashboard",
        description="The answer, findings, trends and support.",
        output_schema=Dashboard,
        transform=lambda _, context: context.dashboard,
    ),
    create_output_adapter(
        id="compact",
        name="Compact dashboard",
        description="A smaller dashboard, with plain strings for recommendations.",
        output_schema=CompactDashboard,
        transform=lambda _, context: compact(context.dashboard),
    ),
)
for _adapter in _OWN:
    output_adapter_registry.register(_adapter)


def may_read_engine_output() -> bool:
    """Our own adapters read the dashboard alone."""
    return any(adapter not in _OWN for adapter in output_adapter_registry)


def output_adapter_for(context: OutputContext) -> OutputAdapter:
    for adapter in output_adapter_registry:
        if adapter.can_handle(context):
            return adapter
    known = listed(sorted(adapter.id for adapter in output_adapter_registry), "or")
    raise InputError(f"No output adapter handles that targetFormat; use {known}.")


def render(output: EngineOutput, context: OutputContext) -> BaseModel:
    adapter = output_adapter_for(context)
    result = settled(adapter.transform(output, context))
    if isinstance(result, Mapping) and "output" not in adapter.output_schema.model_fields:
        result = result.get("output", result)
    return guarded_output(adapter.output_schema.model_validate(result))
