"""Tells those who wait on a run that this process has ended it, sooner than they would look."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Endings:
    def __init__(self) -> None:
        self.are_quick = False
        """Whether a worker is here whose runs have nothing to show before they end."""
        self.due: dict[str, str | None] = {}
        """Whose each run is that it has begun without the queue, by task id."""
        self._waiting: dict[Callable[[], object], str] = {}

    @contextmanager
    def awaited(self, task_id: str, tell: Callable[[], object]) -> Iterator[None]:
        """`tell` is called in the worker's thread."""
        self._waiting[tell] = task_id
        try:
            yield
        finally:
            del self._waiting[tell]

    def announce(self, task_id: str) -> None:
        self.due.pop(task_id, None)
        for tell, awaited in self._waiting.copy().items():
            if awaited == task_id:
                tell()
