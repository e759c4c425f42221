"""The door through which adapters come in, built-in and third-party alike."""

import inspect
import logging
from collections.abc import Awaitable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from importlib.metadata import entry_points
from typing import Generic, Protocol, TypeVar

logger = logging.getLogger("recovered")


class Identified(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def description(self) -> str: ...


Adapter = TypeVar("Adapter", bound=Identified)
Value = TypeVar("Value")


class Registry(Generic[Adapter]):
    """Adapters by id. Those of installed packages, then the latest registered, are asked first."""

    def __init__(self, entry_point_group: str) -> None:
        self._group = entry_point_group
        self._registered: dict[str, Adapter] = {}

    def register(self, adapter: Adapter) -> Adapter:
        """Add an adapter, replacing any registered with the same id."""
        self._registered.pop(adapter.id, None)
        self._registered[adapter.id] = adapter
        return adapter

    def unregister(self, adapter_id: str) -> None:
        self._registered.pop(adapter_id, None)

    def __iter__(self) -> Iterator[Adapter]:
        return iter([*self._installed, *reversed(self._registered.values())])

    @cached_property
    def _installed(self) -> list[Adapter]:
        adapters = []
        for entry_point in entry_points(group=self._group):
            try:
                adapters.append(entry_point.load())
            except Exception as error:  # Someone else's broken plug-in must not stop the rest.
                logger.warning("Adapter %s failed to load: %r", entry_point.name, error)
        return adapters


def settled(result: Value | Awaitable[Value]) -> Value:
    """The value of an adapter's `transform`, which may be a plain or an async function."""
    if not inspect.isawaitable(result):
        return result
    import asyncio

    async def wait() -> Value:
        value: Value = await result
        return value

    # A thread of its own, since the caller's may already be running a loop.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, wait()).result()
