"""The step runner that writes each step down, and never repeats one that finished."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from pydantic import ValidationError
from sqlalchemy import Connection, Insert, bindparam, select

from recovered.contract.base import WireModel
from recovered.contract.result import StepError
from recovered.contract.steps import Step
from recovered.engine import StepLog, StepRecord
from recovered.engine.runner import Output
from recovered.errors import RecoveredError
from recovered.language.knowledge import KnowledgeSettings
from recovered.service.storage.database import Database
from recovered.service.storage.errors import StorageError
from recovered.service.storage.sql import as_json, milliseconds, now, rows, upsert
from recovered.service.storage.tables import errors, step_outputs, steps
from recovered.service.storage.views import StepDetail, StepView

_VIEW = (
    select(
        steps.c.step_name.label("name"),
        steps.c.step_order.label("order"),
        steps.c.error_message.label("error"),
        *steps.c["status", "agent_used", "started_at", "completed_at", "duration_ms", "reason"],
    )
    .where(steps.c.task_id == bindparam("id"))
    .order_by(steps.c.step_order)
)
_DETAIL = _VIEW.add_columns(steps.c.agent_calls_json, step_outputs.c.output_json).outerjoin_from(
    steps,
    step_outputs,
    (step_outputs.c.task_id == steps.c.task_id) & (step_outputs.c.step_name == steps.c.step_name),
)
_LOGGED = select(errors).where(errors.c.task_id == bindparam("id")).order_by(errors.c.id)
_REPLACED = tuple(column.key for column in steps.c if not column.primary_key)


@cache
def _new_outputs(dialect: str) -> Insert:
    return upsert(dialect, step_outputs).returning(step_outputs.c.step_name)


def step_views(connection: Connection, task_id: str) -> list[StepView]:
    return [StepView.model_validate(row) for row in rows(connection, _VIEW, id=task_id)]


def step_details(connection: Connection, task_id: str) -> list[StepDetail]:
    found = rows(connection, _DETAIL, id=task_id)
    logged = rows(connection, _LOGGED, id=task_id) if found else []
    return [
        StepDetail(
            **row,
            output=json.loads(row["output_json"] or "null"),
            calls=json.loads(row["agent_calls_json"]),
            errors=[_error(error) for error in logged if error["step_name"] == row["name"]],
        )
        for row in found
    ]


def _error(row: Mapping[str, Any]) -> StepError:
    step = Step.named(row["step_name"])
    return StepError(
        step=step, message=row["message"], type=row["error_type"], severity=row["severity"]
    )


def _key(task_id: str, step: Step) -> dict[str, Any]:
    return {"task_id": task_id, "step_name": step.long_name, "step_order": step.order}


def log_errors(
    connection: Connection, task_id: str, step: Step, found: Sequence[StepError]
) -> None:
    for error in found:
        text = {"error_type": error.type, "severity": error.severity, "message": error.message}
        connection.execute(errors.insert(), {**_key(task_id, step), **text, "created_at": now()})


def as_record(step: Step, shape: type[Output], stored: StepDetail) -> StepRecord[Output] | None:
    """None for a step that did not finish, or whose output a later release cannot read."""
    if stored.status != "run" and stored.status != "skipped":
        return None
    try:
        output = shape.model_validate(stored.output)
    except ValidationError:
        return None
    # An ERROR stopped an earlier attempt. It stays in the log, and is no part of this one.
    log = StepLog(step, [e for e in stored.errors if e.severity != "ERROR"], list(stored.calls))
    times = stored.started_at, stored.completed_at
    return StepRecord(log, output, stored.status, *times, stored.reason)


class StoredSteps:
    """A `StepRunner`. With `keep_going`, trouble with the database is noted and not raised.

    A `slow` run waits on a model, and commits each step as it ends. So is an outside search
    committed. Other steps are cheap and safe to repeat, and are committed with the run's outcome.
    """

    def __init__(
        self,
        database: Database,
        task_id: str,
        earlier: Sequence[StepDetail] = (),
        *,
        slow: bool,
        keep_going: bool = False,
    ) -> None:
        self._database, self._task_id = database, task_id
        self._earlier = {stored.name: stored for stored in earlier}
        self.slow, self._keep_going = slow, keep_going
        self.records: dict[Step, StepRecord[WireModel]] = {}
        self._unwritten: list[StepRecord[WireModel]] = []
        self.failed_at: Step | None = None
        self.trouble: StorageError | None = None

    def __call__(
        self, step: Step, shape: type[Output], work: Callable[[], StepRecord[Output]]
    ) -> StepRecord[Output]:
        stored = self._earlier.get(step.long_name)
        record = (stored and as_record(step, shape, stored)) or self._run(step, work)
        self.records[step] = record
        return record

    def _run(self, step: Step, work: Callable[[], StepRecord[Output]]) -> StepRecord[Output]:
        started = now()
        if self.slow:
            self.keep(lambda c: self._unfinished(c, step, status="running", started_at=started))
        try:
            record = work()
        except RecoveredError as error:
            self.failed_at, message = step, str(error)
            values = {"started_at": started, "completed_at": now(), "error_message": message}
            self.keep(lambda c: self._unfinished(c, step, status="error", **values))
            raise
        if self.slow or (step is Step.DOMAIN and KnowledgeSettings.load().knowledge != "local"):
            self.keep(lambda connection: self._finished(connection, [record]))
        else:
            self._unwritten.append(record)
        return record

    def keep(self, write: Callable[[Connection], object]) -> None:
        if self.trouble:
            return
        try:
            with self._database.writing() as connection:
                if self._unwritten:
                    self._finished(connection, self._unwritten)
                write(connection)
            self._unwritten.clear()
        except StorageError as error:
            if not self._keep_going:
                raise
            self.trouble = error

    def _unfinished(self, connection: Connection, step: Step, **values: Any) -> None:
        done = select(step_outputs.c.step_order).filter_by(**_key(self._task_id, step))
        if connection.execute(done).first() is None:
            _write_rows(connection, [self._row(step, **values)])

    def _finished(self, connection: Connection, records: Sequence[StepRecord[WireModel]]) -> None:
        """Two workers may both finish a step. The first one's stands."""
        outputs = [
            {**_key(self._task_id, record.log.step), "output_json": as_json(record.output)}
            for record in records
        ]
        first = set(connection.scalars(_new_outputs(connection.dialect.name), outputs))
        if ours := [record for record in records if record.log.step.long_name in first]:
            _write_rows(connection, list(map(self._finished_row, ours)))
        for record in ours:
            log_errors(connection, self._task_id, record.log.step, record.log.errors)

    def _finished_row(self, record: StepRecord[WireModel]) -> dict[str, Any]:
        calls = record.log.calls
        return self._row(
            record.log.step,
            status=record.status,
            agent_used=any(call.used for call in calls),
            agent_calls_json=as_json([one.to_wire() | {"rejected": one.rejected} for one in calls]),
            reason=record.reason,
            started_at=record.started_at,
            completed_at=record.completed_at,
        )

    def _row(self, step: Step, **values: Any) -> dict[str, Any]:
        blank = {**dict.fromkeys(_REPLACED), "agent_used": False, "agent_calls_json": "[]"}
        row: dict[str, Any] = blank | _key(self._task_id, step) | values
        return row | {"duration_ms": milliseconds(row["started_at"], row["completed_at"])}


def _write_rows(connection: Connection, written: list[dict[str, Any]]) -> None:
    connection.execute(upsert(connection.dialect.name, steps, _REPLACED), written)
