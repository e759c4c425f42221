"""Run a job over stored steps, and record how it ended."""

import logging
from contextlib import nullcontext

from recovered import workflow
from recovered.api.lifeline import support_despite
from recovered.engine.agents import Agent
from recovered.errors import EngineError, RecoveredError
from recovered.service.storage import lifecycle
from recovered.service.storage.diaries import amend
from recovered.service.storage.errors import StorageError
from recovered.service.storage.job import Job
from recovered.service.storage.sql import as_json
from recovered.service.storage.steps import StoredSteps
from recovered.service.storage.turns import turns

logger = logging.getLogger("recovered.service")


def as_failure(error: BaseException) -> RecoveredError:
    """An unexpected error's own text may quote health data, so only its type is kept."""
    if isinstance(error, RecoveredError):
        return error
    return EngineError(f"it stopped on an unexpected {type(error).__name__}; resume the run.")


def store_preview(job: Job, runner: StoredSteps) -> None:
    """The computed dashboard, to be shown while the models are still writing."""
    if job.workflow_id != workflow.ANALYSIS_WORKFLOW:
        return
    try:
        preview = as_json(job.computed().result)
    except RecoveredError:
        return  # The run itself meets the same error, and records the step that raised it.
    runner.keep(lambda c: lifecycle.change(c, job.task.id, ["running"], preview_json=preview))


def execute(job: Job, runner: StoredSteps) -> workflow.Analysis:
    """The run must be on record already. If it fails, that is recorded and raised."""
    task = job.task
    try:
        with nullcontext() if runner.slow else turns.taken():
            analysis = job.run(runner)
    except StorageError:
        raise
    except BaseException as error:
        failure = as_failure(error)
        logger.error("Run %s failed", task.id, exc_info=error)
        fields = {"userPrompt": task.question, "country": task.options.country}
        board = support_despite(failure, fields)
        support = board and board.model_copy(update={"task_id": task.id})
        runner.keep(lambda c: lifecycle.fail(c, task.id, failure, runner.failed_at, support))
        if failure is error or not isinstance(error, Exception):
            raise
        raise failure from error

    writer = Agent.ANSWER if job.workflow_id == workflow.ANALYSIS_WORKFLOW else Agent.EXPLANATION
    calls = (call for record in runner.records.values() for call in record.log.calls)
    call = next((call for call in calls if call.agent_id == writer), None)
    query = analysis.run.output.query.reading or task.previous
    if dated := job.newly_dated(analysis):
        runner.keep(lambda c: amend(c, job.owner, "events_json", lambda events: events | dated))
    runner.keep(lambda c: lifecycle.succeed(c, task.id, analysis.result, writer, call, query))
    return analysis
