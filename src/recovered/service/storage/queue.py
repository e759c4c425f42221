"""The queue of runs, which is DBOS's. Nothing but a task id ever passes through it."""

import threading
from collections.abc import Mapping
from typing import TYPE_CHECKING, Protocol

from sqlalchemy import Connection

from recovered.service.storage import lifecycle
from recovered.service.storage.database import Database, storage_errors
from recovered.service.storage.tables import tasks

if TYPE_CHECKING:
    from dbos import DBOSClient

APPLICATION = "recovered"
QUEUE = "recovered-runs"
WORKFLOW = "recovered-run"
# DBOS hands a run only to the version that queued it. Progress is kept in our own tables, so any
# release can continue any other's run, and this never changes.
VERSION = "1"


def _workflow_id(task_id: str, time_queued: int) -> str:
    """DBOS never reruns a workflow that has ended, so each resume is a new one."""
    return f"{task_id}.{time_queued}"


class Taker(Protocol):
    """This process's worker."""

    def nudge(self) -> None:
        """A run waits in the queue."""

    def would_begin(self) -> bool:
        """Whether it would take a new run at once, with no need of the queue."""

    def begin(self, task_id: str, user_id: str | None) -> None:
        """The run is on record as started by this process."""


class Queue:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._client: DBOSClient | None = None
        self._connecting = threading.Lock()
        self.taker: Taker | None = None

    def nudge(self) -> None:
        if taker := self.taker:
            taker.nudge()

    def connect(self) -> "DBOSClient":
        """Call this before opening the transaction for `put`: the first call migrates."""
        with self._connecting:
            if self._client is None:
                from dbos import DBOS, DBOSClient, DBOSPortableJSONSerializer, error

                self._database.prepare()
                with storage_errors(error.DBOSException):
                    DBOS.migrate(self._database.url.render_as_string(hide_password=False))
                    self._client = DBOSClient(
                        system_database_engine=self._database.engine,
                        serializer=DBOSPortableJSONSerializer(),
                        application_name=APPLICATION,
                        retry_connection_errors=False,
                    )
            return self._client

    def close(self) -> None:
        if self._client:
            self._client.destroy()

    def put_back(self, connection: Connection, task_id: str, status: str) -> bool:
        """Queue the run again, if it has this status."""
        afresh = dict.fromkeys(["process_id", "error_message", "completed_at", "duration_ms"])
        if not lifecycle.change(connection, task_id, (status,), status="queued", **afresh):
            return False
        again = tasks.update().filter_by(task_id=task_id).returning(tasks.c.times_queued)
        starts = 0 if status == "failed" else tasks.c.times_started
        again = again.values(times_queued=tasks.c.times_queued + 1, times_started=starts)
        self.put(connection, task_id, connection.execute(again).scalar_one())
        return True

    def put(self, connection: Connection, task_id: str, times: int) -> None:
        """In the transaction that records the run."""
        self.connect().enqueue_in_transaction(
            connection,
            {
                "queue_name": QUEUE,
                "workflow_name": WORKFLOW,
                "workflow_id": _workflow_id(task_id, times),
                "app_version": VERSION,
            },
            task_id,
        )

    def forget(self, times_queued: Mapping[str, int]) -> None:
        """Delete what DBOS holds of these runs."""
        ids = [
            _workflow_id(task_id, time)
            for task_id, times in times_queued.items()
            for time in range(1, times + 1)
        ]
        if ids:
            client = self.connect()
            with storage_errors():
                client.delete_workflows(ids)
