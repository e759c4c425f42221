"""The library's calls. They need no database, server, key or language model."""

import asyncio
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, TypedDict, Unpack, cast

from pydantic import BaseModel

from recovered import workflow
from recovered.analysis.evidence import Evidence
from recovered.api.conversation import Conversation
from recovered.api.lifeline import engine_support_despite, support_despite
from recovered.contract.canonical import CanonicalInput
from recovered.contract.dashboard import Dashboard
from recovered.contract.intake import IntakeOptions
from recovered.contract.request import (
    DEFAULT_QUESTION,
    AnalysisRequest,
    Options,
    OutputProfile,
    StepPlan,
)
from recovered.contract.result import EngineOutput
from recovered.contract.steps import ValidationOutput
from recovered.diary import Bucket
from recovered.engine import run_engine
from recovered.errors import InputError, RecoveredError
from recovered.intake import Source
from recovered.language.check import verify_text


class Keywords(TypedDict, total=False):
    """The request's fields, in snake_case."""

    user_prompt: str
    user_id: str | int | None
    today: date | str | None
    timezone: str | None
    country: str | None
    bucket_by: Bucket
    intake_options: IntakeOptions | Mapping[str, Any]
    enable_step_orchestration: bool
    step_plan: StepPlan | Mapping[str, Any] | None
    step_toggles: Mapping[str, bool] | None
    hints: Sequence[str]
    output_profile: OutputProfile | None
    target_format: str


def request_fields(question: str, keywords: Keywords) -> dict[str, Any]:
    if unknown := keywords.keys() - Keywords.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    return {"user_prompt": question, **keywords}


def analyze(
    source: Source,
    question: str = DEFAULT_QUESTION,
    *,
    previous: Dashboard | None = None,
    **options: Unpack[Keywords],
) -> Dashboard:
    """Answer a question about one person's check-ins, with the dashboard around the answer.

    `source` is a Path, a list of Paths, JSON text or parsed JSON. With `previous`, the question
    may follow that one up ("and the week before?"). Another `target_format` returns its own
    adapter's model. Bad input raises `RecoveredError`.
    """
    reading = previous.query.reading if previous else None
    return cast(
        Dashboard, Conversation(source, request_fields(question, options), reading).ask().result
    )


def normalize(
    source: Source,
    question: str | None = None,
    *,
    full: bool = False,
    **options: Unpack[Keywords],
) -> CanonicalInput:
    """The engine's canonical input: a reduced view, or with `full` the whole diary."""
    request = AnalysisRequest.parse(request_fields(question or DEFAULT_QUESTION, options))
    intake = workflow.normalise(source, request)
    asked = question or "user_prompt" in options
    return intake.to_canonical(request.user_prompt if asked else None, request.bucket_by, full)


def verify(source: Source, text: str, **options: Unpack[Keywords]) -> ValidationOutput:
    """Check each claim of any text, a chatbot's for instance, against the person's own data."""
    request = Options.parse(request_fields(DEFAULT_QUESTION, options))
    intake = workflow.normalise(source, request)
    task = workflow.task_for(intake, DEFAULT_QUESTION, request)
    return verify_text(text, Evidence(task.diary, task.today), intake.report.caveats)


def _run_analysis(body: Mapping[str, Any]) -> BaseModel:
    source = body.get("jsonData", body.get("json_data"))
    if body.get("previousTaskId"):
        error = InputError("previousTaskId needs the service; here, use analyze(previous=...).")
    elif source is None:
        error = InputError("The request has no jsonData; give the export as JSON text or a value.")
    else:
        return Conversation(source, body).ask().result
    if board := support_despite(error, body):
        return board
    raise error


def _run_engine(body: Mapping[str, Any]) -> EngineOutput:
    try:
        return run_engine(workflow.engine_task(body)).output
    except RecoveredError as error:
        if output := engine_support_despite(error, body):
            return output
        raise


def run_workflow(workflow_id: str, request: Mapping[str, Any]) -> dict[str, Any]:
    """Run `recoveredAnalysisWorkflow`, or `reasoningEngineWorkflow` alone: wire dict in and out."""
    if not isinstance(request, Mapping):
        raise InputError("The request is not a JSON object; pass a dict of its fields.")
    if workflow_id == workflow.ANALYSIS_WORKFLOW:
        result = _run_analysis(request)
    elif workflow_id == workflow.ENGINE_WORKFLOW:
        result = _run_engine(request)
    else:
        raise InputError(
            f"There is no workflow {workflow_id!r}; "
            f"use {workflow.ANALYSIS_WORKFLOW} or {workflow.ENGINE_WORKFLOW}."
        )
    return result.model_dump(mode="json", by_alias=True)


async def analyze_async(
    source: Source,
    question: str = DEFAULT_QUESTION,
    *,
    previous: Dashboard | None = None,
    **options: Unpack[Keywords],
) -> Dashboard:
    """`analyze`, off the event loop."""
    return await asyncio.to_thread(lambda: analyze(source, question, previous=previous, **options))


async def normalize_async(
    source: Source,
    question: str | None = None,
    *,
    full: bool = False,
    **options: Unpack[Keywords],
) -> CanonicalInput:
    """`normalize`, off the event loop."""
    return await asyncio.to_thread(lambda: normalize(source, question, full=full, **options))


async def verify_async(source: Source, text: str, **options: Unpack[Keywords]) -> ValidationOutput:
    """`verify`, off the event loop."""
    return await asyncio.to_thread(lambda: verify(source, text, **options))


async def run_workflow_async(workflow_id: str, request: Mapping[str, Any]) -> dict[str, Any]:
    """`run_workflow`, off the event loop."""
    return await asyncio.to_thread(run_workflow, workflow_id, request)
