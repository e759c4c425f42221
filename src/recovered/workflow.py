"""The three phases: normalise the export, run the engine, write the result."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pydantic import BaseModel

from recovered.contract.intake import IntakeReport
from recovered.contract.request import EngineRequest, Options
from recovered.contract.steps import Step
from recovered.engine import EngineRun, StepRunner, Task, in_memory, run_engine
from recovered.engine.runner import run_step
from recovered.errors import EngineError, InputError
from recovered.intake import Intake, Source, read_intake
from recovered.intake.canonical import read_canonical
from recovered.output.dashboard import (
    AnswerOutput,
    OutputContext,
    answered_by_model,
    build_dashboard,
    may_read_engine_output,
    render,
    write_answer,
)

ANALYSIS_WORKFLOW = "recoveredAnalysisWorkflow"
ENGINE_WORKFLOW = "reasoningEngineWorkflow"

logger = logging.getLogger("recovered.workflow")


@dataclass(frozen=True)
class Analysis:
    result: BaseModel
    """In the target format."""
    run: EngineRun


def _log(message: str, *values: object) -> None:
    """Counts and ids only: never a note, a question or a headline."""
    logger.info(f"[recovered-workflow] {message}", *values)


def normalise(
    source: Source,
    options: Options,
    on_progress: Callable[[float], None] | None = None,
    to_add: bool = False,
) -> Intake:
    """Phase 1."""
    _log("Phase 1: Starting normalization")
    intake = read_intake(source, options, on_progress, to_add)
    _log("Phase 1 Complete format=%s days=%d", intake.report.format, intake.diary.day_count)
    return intake


def task_for(
    intake: Intake, question: str, options: Options, previous: dict[str, Any] | None = None
) -> Task:
    with_hints = options.model_copy(update={"hints": [*options.hints, *intake.hints]})
    return Task(intake.diary, question, with_hints, previous=previous, person=intake.person)


def engine_task(body: Mapping[str, Any]) -> Task:
    """The engine alone takes canonical input, with the request's fields beside it."""
    try:
        request = EngineRequest.parse(body, "The input")
        return Task(read_canonical(body), request.objective, request)
    except InputError as error:
        raise EngineError(str(error)) from None


def analyse(
    task: Task,
    report: IntakeReport,
    target_format: str = "dashboard",
    runner: StepRunner = in_memory,
) -> Analysis:
    """Phases 2 and 3."""
    _log("Phase 2: Starting reasoning engine")
    task = replace(task, in_full=runner is not in_memory or may_read_engine_output())
    run = run_engine(task, runner, partial(answered_by_model, report.caveats))
    _log("Phase 2: Reasoning engine completed")
    _log("Phase 2 Complete taskId=%s", task.id)

    answered = run_step(
        runner, Step.ANSWER, AnswerOutput, lambda log: write_answer(run, report.caveats, log)
    )
    _log("Phase 3: Agent response received")
    if review := answered.output.review:
        run = run.revised(review)
    board = build_dashboard(run, answered, report)
    app = {"appId": "recovered", "userId": task.options.user_id}
    context = OutputContext(task.question, target_format, board, report.to_wire(), app)
    result = render(run.output, context)
    _log("Phase 3 Complete insights=%d", len(board.insights))
    return Analysis(result, run)
