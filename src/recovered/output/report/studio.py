"""Drawing in a process of its own.

The charting library holds the interpreter's lock while it draws, for over a second the first time.
In a server's own process, that would stall every other request.
"""

import json
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from hashlib import sha256
from typing import TypeVar

from recovered.output.report.charts.chart import Chart, frame, layer

Subject = TypeVar("Subject")
Drawing = TypeVar("Drawing")
_MOST_KEPT = 128


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on.
    threading.Thread(target=_leave_with_parent, daemon=True).start()


class Studio:
    """Its process starts when it is first needed, and again if it has died."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None
        self._drawn: dict[bytes, str] = {}

    def open(self) -> ProcessPoolExecutor:
        """Returns at once, while the library loads."""
        with self._lock:
            if self._pool is None:
                spawning = multiprocessing.get_context("spawn")
                self._pool = ProcessPoolExecutor(1, spawning, initializer=_settle_in)
                dot = frame([layer("point", [{}], {})], 10)
                self._pool.submit(Chart("", "", "", dot).svg)
            return self._pool

    def svg(self, chart: Chart) -> str:
        """The latest are kept: a conversation shows its earlier charts again with each answer."""
        key = sha256(json.dumps([chart.title, chart.description, chart.spec]).encode()).digest()
        drawn = self._drawn.get(key) or self.draw(Chart.svg, chart)
        with self._lock:
            self._drawn = dict([*self._drawn.items(), (key, drawn)][-_MOST_KEPT:])
        return drawn

    def draw(self, how: Callable[[Subject], Drawing], subject: Subject) -> Drawing:
        pool = self.open()
        with suppress(BrokenExecutor):
            return pool.submit(how, subject).result()
        with self._lock:
            if self._pool is pool:
                self._pool = None
        return self.open().submit(how, subject).result()
