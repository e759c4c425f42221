"""A question or file that shows danger never gets only an error, whatever else is wrong."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from recovered import safety
from recovered.contract.dashboard import Dashboard
from recovered.contract.request import MAX_QUESTION_LENGTH, QUESTION_KEYS, EngineOptions
from recovered.contract.result import EngineOutput, SafetyOutput, StepError
from recovered.contract.steps import Step
from recovered.diary import Diary, Unread
from recovered.engine import Task, run_engine
from recovered.engine.task import new_task_id
from recovered.errors import RecoveredError
from recovered.output.dashboard import support_dashboard

_QUESTION_KEYS = (*QUESTION_KEYS, "objective")
# An over-long question is refused, but it is still read for danger.
_SCREENED_LENGTH = 25 * MAX_QUESTION_LENGTH


def _question_and_country(fields: Mapping[str, Any]) -> tuple[str, str | None]:
    """From a request that may not have passed validation."""
    question = next((fields[k] for k in _QUESTION_KEYS if isinstance(fields.get(k), str)), "")
    try:
        country = EngineOptions.parse({"country": fields.get("country")}, "The country").country
    except RecoveredError:
        country = None
    return question[:_SCREENED_LENGTH], country


def _failure(error: RecoveredError) -> StepError:
    return StepError(
        step=Step.PREFLIGHT, message=str(error), type=type(error).__name__, severity="ERROR"
    )


def support_owed(question: str, country: str | None, error: RecoveredError | None) -> SafetyOutput:
    """For the question, or for a crisis in data that was refused.

    A milder sign there waits for the answer, so that it does not hide how to mend the file.
    """
    if error and error.unread:
        refused = Diary(unread=tuple(map(Unread, error.unread)))
        support = safety.screen(question, refused, date.today(), country).output
        if support.level == "crisis":
            return support
    return safety.screen(question, None, date.today(), country).output


def support_despite(error: RecoveredError, fields: Mapping[str, Any]) -> Dashboard | None:
    """An empty dashboard with the support and the error, or None for an ordinary question."""
    support = support_owed(*_question_and_country(fields), error)
    if support.level == "none":
        return None
    return support_dashboard(new_task_id(), support, [_failure(error)])


def engine_support_despite(error: RecoveredError, fields: Mapping[str, Any]) -> EngineOutput | None:
    """The same, in the shape that the engine returns."""
    if support_despite(error, fields) is None:
        return None
    question, country = _question_and_country(fields)
    output = run_engine(Task(Diary(), question, EngineOptions(country=country))).output
    return output.model_copy(update={"errors": [_failure(error), *output.errors]})
