"""Runs and their records: accept, do, resume and erase."""

import logging
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from typing import Any, Self
from uuid import uuid4

from sqlalchemy import Connection, func, select

from recovered import workflow
from recovered.contract.dashboard import Dashboard
from recovered.contract.steps import Step
from recovered.errors import InputError
from recovered.service.storage import lifecycle
from recovered.service.storage.database import Database
from recovered.service.storage.diaries import StoredDiaries
from recovered.service.storage.endings import Endings
from recovered.service.storage.erasure import Eraser
from recovered.service.storage.errors import (
    ErasedError,
    NotFoundError,
    QueueFullError,
    RequestError,
    StorageError,
    no_such_run,
)
from recovered.service.storage.execution import execute
from recovered.service.storage.held import HeldUploads
from recovered.service.storage.history import History, task_row
from recovered.service.storage.job import Job
from recovered.service.storage.keys import Keys
from recovered.service.storage.presence import MISSED_BEATS, Presence, repeating
from recovered.service.storage.profiles import StoredProfiles
from recovered.service.storage.queue import Queue
from recovered.service.storage.settings import StorageSettings, uses_model
from recovered.service.storage.shares import Shares
from recovered.service.storage.sql import checked_id, hashed, older
from recovered.service.storage.steps import StoredSteps, log_errors
from recovered.service.storage.tables import diaries, tasks
from recovered.service.storage.views import UNFINISHED

RETENTION_CHECK_SECONDS = 3600
JOBS_AT_HAND = 64
_ASKED = ("objective", "options_json", "previous_task_id")
_WAITING = select(func.count()).select_from(tasks).filter_by(status="queued")

logger = logging.getLogger("recovered.service")


def _rows(job: Job) -> tuple[dict[str, Any], dict[str, Any] | None]:
    return job.task_row(), None if job.shares_diary else job.diary_row()


def _accepted_before(connection: Connection, hashes: Mapping[str, str]) -> str | None:
    query = select(tasks.c.task_id, tasks.c.request_hash)
    same_key = query.filter_by(idempotency_hash=hashes["idempotency_hash"])
    for task_id, request_hash in connection.execute(same_key).all():
        if request_hash != hashes["request_hash"]:
            raise RequestError("That Idempotency-Key was used for another request; send a new key.")
        return str(task_id)
    return None


class Store:
    def __init__(self, settings: StorageSettings) -> None:
        self.settings = settings
        self.database = Database(settings.url)
        self.profiles = StoredProfiles(self.database)
        self.diaries = StoredDiaries(self.database)
        self.history = History(self.database, self.profiles, self.diaries)
        self.queue = Queue(self.database)
        self.endings = Endings()
        self.presence = Presence(self.database)
        self.keys, self.shares = Keys(self.database), Shares(self.database)
        self.held = HeldUploads(self.database)
        self.eraser = Eraser(self.database, self.queue)
        self._at_hand: deque[Job] = deque(maxlen=JOBS_AT_HAND)
        self.erasures = 0
        """How many this process has made. Whatever else it keeps in memory goes with each."""

    @classmethod
    @contextmanager
    def open(cls, settings: StorageSettings) -> Iterator[Self]:
        store = cls(settings)
        with ExitStack() as stack:
            stack.callback(store.database.close)
            stack.callback(store.queue.close)
            with suppress(StorageError):  # Every use tries again, and says what is wrong.
                store.database.prepare()
            stack.callback(store.presence.leave)
            beat_seconds = settings.takeover_seconds / MISSED_BEATS
            stack.enter_context(repeating(store.presence.beat, beat_seconds))
            stack.enter_context(repeating(store.held.sweep, beat_seconds))
            if settings.retention_days:
                stack.enter_context(repeating(store.erase_expired, RETENTION_CHECK_SECONDS))
            yield store

    def enqueue(self, job: Job, idempotency_key: str | None = None) -> str:
        """Record the run and queue it, both or neither. Returns the task id.

        With none ahead of it, this process's worker may begin it instead. It is then on record as
        this process's, so it is queued if the process dies.
        """
        task, diary = _rows(job)
        if idempotency_key:
            # A key is one person's own, so that two people cannot collide or probe each other's.
            task["idempotency_hash"] = hashed(task["user_id"], idempotency_key)
            asked = job.as_asked().task_row()
            task["request_hash"] = hashed(diary and diary["diary_json"], *map(asked.get, _ASKED))
        self.queue.connect()
        taker = self.queue.taker
        try:
            with self.database.writing(alone=True) as connection:
                if idempotency_key and (earlier := _accepted_before(connection, task)):
                    return earlier
                ahead = self._check_room(connection)
                at_once = not ahead and taker is not None and taker.would_begin()
                state = lifecycle.started_by(self.presence.id) if at_once else {"times_queued": 1}
                lifecycle.create(connection, task | state, diary)
                if not at_once:
                    self.queue.put(connection, job.task.id, 1)
        except ErasedError:
            raise no_such_run() from None  # The run that this one follows up.
        self._at_hand.append(job)
        if taker and at_once:
            taker.begin(job.task.id, task["user_id"])
        else:
            self.queue.nudge()
        return job.task.id

    def rewrite_upload(self, job: Job) -> None:
        """The questions that follow are about the job's diary as it now is."""
        with self.database.writing() as connection:
            connection.execute(diaries.update().filter_by(diary_id=job.diary_id), job.diary_row())

    def take_job(self, task_id: str) -> Job:
        """One that this process has just accepted is not read back, which saves a tenth."""
        for job in self._at_hand.copy():
            if job.task.id == task_id:
                with suppress(ValueError):
                    self._at_hand.remove(job)
                return job
        return self.history.job(task_id)

    def _check_room(self, connection: Connection) -> int:
        """How many runs are waiting."""
        waiting = connection.execute(_WAITING).scalar_one()
        if waiting >= self.settings.max_queued:
            raise QueueFullError("Too many runs are waiting; try again in a few seconds.")
        return waiting

    def run_now(self, job: Job) -> tuple[workflow.Analysis, StorageError | None]:
        """In this thread. The answer comes even if it cannot be stored, with the reason why."""
        task, diary = _rows(job)
        try:
            with self.database.writing(alone=True) as connection:
                lifecycle.create(connection, task | lifecycle.started_by(self.presence.id), diary)
        except StorageError as error:
            return job.run(), error
        runner = StoredSteps(self.database, job.task.id, slow=uses_model(), keep_going=True)
        analysis = execute(job, runner)
        if runner.trouble:
            with suppress(StorageError), self.database.writing() as connection:
                lifecycle.fail(connection, job.task.id, runner.trouble)
        return analysis, runner.trouble

    def keep_support(self, board: Dashboard, user_id: str | None) -> None:
        """A finished run for someone in danger whose data was unusable, without their words."""
        task = {"task_id": board.task_id, "workflow_id": workflow.ANALYSIS_WORKFLOW}
        task |= {"user_id": user_id} if user_id else {}
        with self.database.writing() as connection:
            lifecycle.create(connection, {**task, "objective": "", "options_json": "{}"}, None)
            log_errors(connection, board.task_id, Step.PREFLIGHT, board.errors)
            lifecycle.succeed(connection, board.task_id, board)

    def resume(self, task_id: str) -> str:
        """Queue a failed run again."""
        self.queue.connect()
        with self.database.writing(alone=True) as connection:
            row = task_row(connection, task_id)
            if row["status"] == "failed":
                self._check_room(connection)
            if not self.queue.put_back(connection, row["task_id"], "failed"):
                status = row["status"]
                raise InputError(
                    f"Only a failed run is resumed, and this one's status is {status}."
                )
        self.queue.nudge()
        return str(row["task_id"])

    def resume_now(self, task_id: str) -> None:
        """Finish a run in this thread: one that failed, or that no worker is left to finish."""
        job, earlier = self.history.job(task_id), self.history.steps(task_id)
        ours = lifecycle.started_by(self.presence.id)
        with self.database.writing() as connection:
            if not lifecycle.change(connection, job.task.id, ("failed", *UNFINISHED), **ours):
                raise InputError("That run has succeeded already, so there is nothing to resume.")
        execute(job, StoredSteps(self.database, job.task.id, earlier, slow=uses_model()))

    def _finish_erasing(self) -> dict[str, int]:
        self.erasures += 1
        self._at_hand.clear()
        self.diaries.forget()
        self.held.sweep()
        return self.eraser.finish()

    def delete(self, task_id: str, conversation: bool = False, only: str | None = None) -> int:
        mark = hashed(checked_id(task_id), only)
        with suppress(NotFoundError):  # It may be gone, and its bytes still there.
            row = self.history.of(only).row(task_id)
            key = "diary_id" if conversation and row["diary_id"] else "task_id"
            deleted = self.eraser.runs(tasks.c[key] == row[key], mark)
            self._finish_erasing()
            return deleted
        if deleted := self._finish_erasing().get(mark, 0):
            return deleted
        raise no_such_run()

    def erase_user(self, user_id: str) -> int:
        """Their keys go last, so that they can ask again if the rest is cut short."""
        deleted = self.eraser.person(user_id, hashed(uuid4()))
        self._finish_erasing()
        if self.eraser.keys(user_id, hashed(uuid4())):
            self.eraser.finish()
        return deleted

    def erase_expired(self) -> None:
        if days := self.settings.retention_days:
            expired = older(tasks, timedelta(days))
            if deleted := self.eraser.runs(expired, hashed("expired")):
                logger.info("Erased %d runs past the retention period", deleted)
                self._at_hand.clear()
            self.eraser.finish()
