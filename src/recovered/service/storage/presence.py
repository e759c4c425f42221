"""Noticing that a process has died, which DBOS leaves to us."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from uuid import uuid4

from sqlalchemy import select

from recovered.errors import RecoveredError
from recovered.service.storage.database import Database
from recovered.service.storage.errors import StorageError
from recovered.service.storage.sql import upsert
from recovered.service.storage.tables import processes

MISSED_BEATS = 10

logger = logging.getLogger("recovered.service")


@contextmanager
def repeating(work: Callable[[], object], seconds: float) -> Iterator[None]:
    """Do `work` now, and then in the background. Each spell of trouble is logged once."""
    stopped, troubled = threading.Event(), False

    def attempt() -> None:
        nonlocal troubled
        try:
            work()
            troubled = False
        except Exception as error:
            if not troubled and isinstance(error, RecoveredError):
                logger.warning("%s", error)
            elif not troubled:
                logger.exception("Background work failed, and will be tried again")
            troubled = True

    def keep_going() -> None:
        while not stopped.wait(seconds):
            attempt()

    attempt()
    thread = threading.Thread(target=keep_going, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()


class Presence:
    """Each process counts up in a row of its own, and removes a row that stands still.

    Stillness is measured in the watcher's own beats and not by a clock, so neither machines whose
    clocks differ nor a database that was away for a while makes a live process look dead.
    """

    def __init__(self, database: Database) -> None:
        self.id = str(uuid4())
        self.is_connected = False
        self.is_alone = False
        """Whether no other process was using the database at the last beat."""
        self._database = database
        self._beats = 0
        self._first_seen: dict[tuple[str, int], int] = {}

    def beat(self) -> None:
        beat = self._beats + 1
        try:
            with self._database.writing() as connection:
                write = upsert(connection.dialect.name, processes, ("beats",))
                connection.execute(write, {"process_id": self.id, "beats": beat})
                seen = [(name, count) for name, count in connection.execute(select(processes))]
                self._first_seen = {row: self._first_seen.get(row, beat) for row in seen}
                for (name, count), since in self._first_seen.items():
                    if beat - since >= MISSED_BEATS:
                        still = processes.delete().filter_by(process_id=name, beats=count)
                        connection.execute(still)
        except StorageError:
            self.is_connected = False
            raise
        self._beats, self.is_connected, self.is_alone = beat, True, len(seen) == 1

    def leave(self) -> None:
        """So that what this process leaves unfinished is taken over at once."""
        with suppress(StorageError), self._database.writing() as connection:
            connection.execute(processes.delete().filter_by(process_id=self.id))
