"""Reading stored runs. Results come back as the JSON that was written, under any later release."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from sqlalchemy import Connection, Select, bindparam, func, select

from recovered.engine.agents import ProfileStore
from recovered.errors import InputError
from recovered.service.storage.database import Database
from recovered.service.storage.diaries import StoredDiaries
from recovered.service.storage.errors import no_such_run
from recovered.service.storage.job import Job
from recovered.service.storage.sql import checked_id, rows
from recovered.service.storage.steps import step_details, step_views
from recovered.service.storage.tables import diaries, outputs, tasks
from recovered.service.storage.views import Run, RunPage, RunSummary, StepDetail

_SUMMARY = select(
    tasks.c.objective.label("question"),
    tasks.c.diary_id.label("conversation_id"),
    tasks.c.error_message.label("error"),
    *tasks.c["task_id", "workflow_id", "status", "user_id", "origin", "previous_task_id"],
    *tasks.c["created_at", "completed_at", "duration_ms"],
)
# Built once: building a statement takes longer than running it.
_BY_ID = tasks.c.task_id == bindparam("id")
_STATE = select(*tasks.c["task_id", "status", "diary_id", "user_id"]).where(_BY_ID)
_RUN = (
    _SUMMARY.add_columns(outputs.c.output_json, tasks.c.preview_json)
    .outerjoin(outputs)
    .where(_BY_ID)
)
_JOB = select(tasks, diaries.c.diary_json, diaries.c.report_json).outerjoin(diaries).where(_BY_ID)


def task_row(
    connection: Connection, task_id: str, query: Select[Any] = _STATE, only: str | None = None
) -> Mapping[str, Any]:
    for row in rows(connection, query, id=checked_id(task_id)):
        if only in (None, row["user_id"]):
            return row
    raise no_such_run()


@dataclass(frozen=True)
class History:
    _database: Database
    _profiles: ProfileStore
    _diaries: StoredDiaries
    _only: str | None = None

    def of(self, only: str | None) -> Self:
        """One in which nobody else's runs exist. With None, everyone's."""
        return replace(self, _only=only)

    def row(self, task_id: str, query: Select[Any] = _STATE) -> Mapping[str, Any]:
        with self._database.reading() as connection:
            return task_row(connection, task_id, query, self._only)

    def known_id(self, task_id: str) -> str:
        """As it is stored, if there is such a run."""
        return str(self.row(task_id)["task_id"])

    def progress(self, task_id: str) -> tuple[Run, dict[str, Any] | None]:
        """The run, and the best dashboard that there is for it so far."""
        with self._database.reading() as connection:
            row = task_row(connection, task_id, _RUN, self._only)
            views = step_views(connection, row["task_id"])
        preview = json.loads(row["preview_json"] or "null")
        result = json.loads(row["output_json"] or "null")
        if row["status"] == "failed" and preview and preview["safety"]["level"] != "none":
            result = preview
        is_dashboard = result and {"answer", "summary", "intake", "query"} <= result.keys()
        return Run(**row, result=result, steps=views), result if is_dashboard else preview

    def steps(self, task_id: str) -> list[StepDetail]:
        with self._database.reading() as connection:
            row = task_row(connection, task_id, only=self._only)
            return step_details(connection, row["task_id"])

    def job(self, task_id: str) -> Job:
        row = self.row(task_id, _JOB)
        if row["diary_json"] is None:
            raise InputError("That run's data could not be read; send the export again.")
        kept = self._diaries.get(row["user_id"]) if row["origin"] == "stored" else None
        return Job.stored(row, self._profiles, kept)

    def page(
        self, user_id: str | None, conversation_id: str | None, limit: int, offset: int
    ) -> RunPage:
        where = [tasks.c.user_id == each for each in (user_id, self._only) if each is not None]
        if conversation_id is not None:
            where.append(tasks.c.diary_id == checked_id(conversation_id))
        newest = _SUMMARY.where(*where).order_by(tasks.c.created_at.desc(), tasks.c.task_id)
        with self._database.reading() as connection:
            total = connection.scalar(select(func.count()).select_from(tasks).where(*where))
            found = rows(connection, newest.limit(limit).offset(offset))
        runs = [RunSummary.model_validate(row) for row in found]
        return RunPage(runs=runs, total=total or 0, limit=limit, offset=offset)
