"""The writes that take a run from accepted to finished."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import uuid4

from pydantic import BaseModel
from sqlalchemy import Connection, bindparam, func, select

from recovered.contract.result import AgentCall, StepError
from recovered.contract.steps import Step
from recovered.engine.agents import Agent
from recovered.errors import RecoveredError
from recovered.service.storage.errors import ErasedError
from recovered.service.storage.schema import profile_id
from recovered.service.storage.sql import as_json, milliseconds, now
from recovered.service.storage.steps import log_errors
from recovered.service.storage.tables import Moment, diaries, outputs, stored, tasks
from recovered.service.storage.views import UNFINISHED

# Built once: building a statement takes longer than running it.
_OURS = tasks.c.task_id == bindparam("id")
_CHANGE = tasks.update().where(_OURS, tasks.c.status.in_(bindparam("statuses", expanding=True)))
_START = _CHANGE.values(
    status="running",
    times_started=tasks.c.times_started + 1,
    started_at=func.coalesce(tasks.c.started_at, bindparam("now", type_=Moment)),
).returning(tasks.c.times_started, tasks.c.started_at)
_STARTED = select(tasks.c.started_at).where(_OURS)
_NEW_DIARY, _NEW_TASK, _NEW_OUTPUT = diaries.insert(), tasks.insert(), outputs.insert()


def change(connection: Connection, task_id: str, statuses: Sequence[str], **values: Any) -> bool:
    """Changes the run only if it is in one of these states, so the first of two writers wins."""
    return bool(
        connection.execute(_CHANGE, {"id": task_id, "statuses": statuses, **values}).rowcount
    )


def create(
    connection: Connection, task: Mapping[str, Any], diary: Mapping[str, Any] | None
) -> None:
    if task.get("origin") == "stored":  # As a foreign key would: the answer quotes the diary.
        theirs = select(stored.c.user_id).filter_by(user_id=task["user_id"])
        if connection.scalar(theirs) is None:
            raise ErasedError("The diary was erased meanwhile.")
    if diary:
        connection.execute(_NEW_DIARY, diary)
    fresh = {"status": "queued", "times_queued": 0, "times_started": 0, "created_at": now()}
    connection.execute(_NEW_TASK, {**fresh, **task})


def started_by(process_id: str) -> dict[str, Any]:
    """For a run that a process does at once, outside the queue."""
    return {"status": "running", "process_id": process_id, "times_started": 1, "started_at": now()}


def start_queued(connection: Connection, task_id: str) -> tuple[int, bool] | None:
    """How often it has now been started since it was accepted or resumed, and whether it ever was
    before. None if it has finished or was erased.
    """
    bound = {"id": task_id, "statuses": UNFINISHED, "now": now()}
    row = connection.execute(_START, bound).first()
    return (row[0], row[1] != bound["now"]) if row else None


def _end(connection: Connection, task_id: str, *statuses: str, **values: Any) -> int | None:
    """The run's duration, or None if someone else ended it first."""
    ended = now()
    duration = milliseconds(connection.scalar(_STARTED, {"id": task_id}), ended) or 0
    values |= {"completed_at": ended, "duration_ms": duration}
    return duration if change(connection, task_id, statuses, **values) else None


def succeed(
    connection: Connection,
    task_id: str,
    result: BaseModel,
    writer: Agent = Agent.ANSWER,
    call: AgentCall | None = None,
    query: dict[str, Any] | None = None,
) -> None:
    """`call` is the writer's, if a model was asked."""
    values = {"query_json": query and as_json(query), "preview_json": None, "error_message": None}
    duration = _end(connection, task_id, *UNFINISHED, "failed", status="success", **values)
    if duration is None:
        return
    output = {
        "id": str(uuid4()),
        "reasoning_task_id": task_id,
        "agent_id": writer.value,
        "agent_profile_id": call and profile_id(writer, call.profile_version),
        "output_json": as_json(result),
        "duration_ms": duration,
        "created_at": now(),
    }
    connection.execute(_NEW_OUTPUT, output)


def fail(
    connection: Connection,
    task_id: str,
    error: RecoveredError,
    step: Step | None = None,
    support: BaseModel | None = None,
) -> None:
    values = {"error_message": str(error)} | ({"preview_json": as_json(support)} if support else {})
    if _end(connection, task_id, *UNFINISHED, status="failed", **values) is None:
        return
    step = step or Step.RESULT
    failure = StepError(step=step, message=str(error), type=type(error).__name__, severity="ERROR")
    log_errors(connection, task_id, step, [failure])
