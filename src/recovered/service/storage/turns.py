"""Threads that compute at once share one core and slow each other, so they take turns."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

TURN_SECONDS = 0.25


class Turns:
    """In order of arrival. Work that outlasts its turn goes on, and holds nobody up."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._last: tuple[threading.Event, threading.Event] | None = None

    @contextmanager
    def taken(self) -> Iterator[None]:
        begun, done = threading.Event(), threading.Event()
        with self._lock:
            ahead, self._last = self._last, (begun, done)
        try:
            if ahead:
                ahead[0].wait()
                ahead[1].wait(TURN_SECONDS)
            begun.set()
            yield
        finally:
            begun.set()
            done.set()


turns = Turns()
