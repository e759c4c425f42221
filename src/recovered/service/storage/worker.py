"""Takes runs from the queue, and takes over those of a process that has died."""

import logging
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress

from dbos import DBOS, DBOSPortableJSONSerializer
from dbos import error as dbos_errors
from sqlalchemy import select

from recovered.errors import EngineError
from recovered.service.storage import lifecycle
from recovered.service.storage.errors import NotFoundError, StorageError
from recovered.service.storage.execution import as_failure, execute, store_preview
from recovered.service.storage.presence import MISSED_BEATS, repeating
from recovered.service.storage.queue import APPLICATION, QUEUE, VERSION, WORKFLOW
from recovered.service.storage.settings import uses_model
from recovered.service.storage.steps import StoredSteps
from recovered.service.storage.store import Store
from recovered.service.storage.tables import processes, tasks

SLOTS = 8
POLL_SECONDS = 0.5
RETRY_SECONDS = 1
SHUTDOWN_SECONDS = 20
# A run that kills its worker (by using all the memory, say) must not go on to kill every other.
MAX_STARTS = 5

logger = logging.getLogger("recovered.service")


def _is_news(record: logging.LogRecord) -> bool:
    """DBOS takes the end of a run that was erased in flight for a fault."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, dbos_errors.DBOSNonExistentWorkflowError)


logging.getLogger("dbos").addFilter(_is_news)


class Worker:
    """DBOS is a singleton, so a process has one worker at a time."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._launched = False
        self._stopped = threading.Event()
        self._active: set[str] = set()
        self._slots = store.settings.concurrency or SLOTS
        self._free = threading.Semaphore(self._slots)
        self._threads = ThreadPoolExecutor(self._slots)
        self._begun: set[Future[None]] = set()

    @contextmanager
    def working(self) -> Iterator[None]:
        try:
            with repeating(self._tend, self._store.settings.takeover_seconds / MISSED_BEATS):
                yield
        finally:
            self._store.queue.taker, deadline = None, time.monotonic() + SHUTDOWN_SECONDS
            seconds = SHUTDOWN_SECONDS if self._active else 0
            DBOS.destroy(destroy_registry=True, workflow_completion_timeout_sec=seconds)
            self._threads.shutdown(wait=False)
            wait(self._begun.copy(), deadline - time.monotonic())
            self._stopped.set()

    def _tend(self) -> None:
        if not self._store.presence.is_connected:
            return
        if not self._launched:
            self._launch()
        self._take_over()

    def _launch(self) -> None:
        store = self._store
        store.queue.connect()
        DBOS.destroy(destroy_registry=True)  # What an earlier attempt left.
        DBOS(
            config={
                "name": APPLICATION,
                "system_database_url": store.database.url.render_as_string(hide_password=False),
                "sys_db_pool_size": 5,
                "application_version": VERSION,
                "executor_id": store.presence.id,
                "serializer": DBOSPortableJSONSerializer(),
                "run_migrations": False,
                "log_level": "WARNING",
            }
        )

        @DBOS.workflow(name=WORKFLOW, max_recovery_attempts=None)
        def run(task_id: str) -> None:
            self._active.add(task_id)
            try:
                self._see_through(task_id)
            finally:
                self._active.discard(task_id)
                store.endings.announce(task_id)
                self.nudge()

        DBOS.launch()
        DBOS.register_queue(
            QUEUE,
            worker_concurrency=self._slots,
            polling_interval_sec=POLL_SECONDS * min(1, self._slots / SLOTS),
            on_conflict="always_update",
        )
        self._launched, store.endings.are_quick = True, not uses_model()
        store.queue.taker = self
        store.eraser.finish()  # One that a process died in the middle of.

    def nudge(self) -> None:
        """A fetch costs a fifth of a run, so runs that wait on no model are fetched together."""
        if not self._active or uses_model():
            with suppress(dbos_errors.DBOSException):  # It may be shutting down.
                DBOS.wake_queue(QUEUE)

    def would_begin(self) -> bool:
        """The queue adds a fifth to a run with no model, but it shares runs among processes.

        A database server may also commit a run and lose its reply, and then nobody would begin it.
        """
        has_room = len(self._active) + len(self._begun) < self._slots
        is_local = self._store.database.file is not None and self._store.presence.is_alone
        return has_room and is_local and not uses_model()

    def begin(self, task_id: str, user_id: str | None) -> None:
        def run() -> None:
            try:
                self._see_through(task_id, is_started=True)
            finally:
                self._store.endings.announce(task_id)

        self._store.endings.due[task_id] = user_id
        with suppress(RuntimeError):  # It is shutting down, and the run will be taken over.
            self._begun.add(running := self._threads.submit(run))
            running.add_done_callback(self._begun.discard)

    def _see_through(self, task_id: str, is_started: bool = False) -> None:
        """Return only once the outcome is on record. DBOS stores what is raised, so nothing is."""
        with self._free:
            while not self._stopped.is_set():
                try:
                    if started := (1, False) if is_started else self._start(task_id):
                        self._attempt(task_id, *started)
                    return
                except StorageError:
                    is_started = False
                    self._stopped.wait(RETRY_SECONDS)

    def _start(self, task_id: str) -> tuple[int, bool] | None:
        with self._store.database.writing() as connection:
            return lifecycle.start_queued(connection, task_id)

    def _attempt(self, task_id: str, starts: int, resumed: bool) -> None:
        database, history = self._store.database, self._store.history
        try:
            if starts > MAX_STARTS:
                raise EngineError(f"it was interrupted {MAX_STARTS} times; resume it to try again.")
            job, slow = self._store.take_job(task_id), uses_model()
            earlier = history.steps(task_id) if resumed else []
            runner = StoredSteps(database, task_id, earlier, slow=slow)
            if slow:
                store_preview(job, runner)
            execute(job, runner)
        except StorageError:
            raise
        except NotFoundError:
            return
        except Exception as error:
            with database.writing() as connection:
                lifecycle.fail(connection, task_id, as_failure(error))

    def _take_over(self) -> None:
        store = self._store
        # In this order: a process is present before it holds a run, so none is missed by a race.
        pending = DBOS.list_workflows(status="PENDING", load_input=False, load_output=False)
        unqueued = select(tasks.c.task_id, tasks.c.process_id).where(
            tasks.c.status == "running", tasks.c.process_id.is_not(None)
        )
        with store.database.reading() as connection:
            held = connection.execute(unqueued).all()
            alive = {store.presence.id, *connection.scalars(select(processes.c.process_id))}
        if dead := {run.executor_id for run in pending if run.executor_id} - alive:
            taken = DBOS.recover_workflows(sorted(dead))
            logger.info("Took over %d queued runs from a process that stopped", len(taken))
        for task_id, process_id in held:
            if process_id not in alive:
                with store.database.writing() as connection:
                    store.queue.put_back(connection, task_id, "running")
