"""The order of the steps, written once for every runner."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from typing import Any, Self

from recovered.contract.base import WireModel
from recovered.contract.result import EngineOutput
from recovered.contract.steps import (
    CorrelationOutput,
    DomainOutput,
    ExplanationOutput,
    PatternOutput,
    Step,
    TemporalOutput,
)
from recovered.engine.context import Context
from recovered.engine.correlation import correlation
from recovered.engine.domain import domain
from recovered.engine.explanation import Analyses, explained_by_model, explanation
from recovered.engine.pattern import pattern
from recovered.engine.preflight import PreflightOutput, preflight
from recovered.engine.result import engine_output, with_explanation
from recovered.engine.rewording import phrased
from recovered.engine.runner import StepLog, StepRecord, StepRunner, in_memory, run_step
from recovered.engine.task import Task
from recovered.engine.temporal import temporal
from recovered.engine.validation import Validated, validation


@dataclass(frozen=True)
class EngineRun:
    output: EngineOutput
    context: Context
    analyses: Analyses

    def revised(self, review: Validated) -> Self:
        """The run as it stands after a second opinion that came later than its own validation."""
        profile = self.context.task.options.output_profile
        output = with_explanation(self.output, review.revised or self.output.explanation, profile)
        return replace(self, output=output.model_copy(update={"validation": review.checks}))


def _analyse(context: Context, runner: StepRunner) -> list[StepRecord[Any]]:
    steps: dict[Step, tuple[type[WireModel], Callable[[Context, StepLog], WireModel]]] = {
        Step.TEMPORAL: (TemporalOutput, temporal),
        Step.PATTERN: (PatternOutput, pattern),
        Step.CORRELATION: (CorrelationOutput, correlation),
        Step.DOMAIN: (DomainOutput, domain),
    }

    def planned(step: Step) -> StepRecord[Any]:
        shape, compute = steps[step]
        if reason := context.preflight.plan.skipped.get(step):
            skipped = StepRecord(StepLog(step), shape(), "skipped", reason=reason)
            return runner(step, shape, lambda: skipped)
        if not (context.task.in_full or context.session or step is Step.DOMAIN):
            return StepRecord(StepLog(step), shape())
        return run_step(runner, step, shape, partial(compute, context))

    if context.session is None:
        return list(map(planned, steps))
    with ThreadPoolExecutor(len(steps)) as pool:  # Their models are waited for side by side.
        running = [pool.submit(planned, step) for step in steps]
    return [future.result() for future in running]


def run_engine(
    task: Task,
    runner: StepRunner = in_memory,
    answer: Callable[[Context, StepLog], object] | None = None,
) -> EngineRun:
    """`answer` is the model call of an answer step that is to follow. With one, the second
    opinion and the phrasing wait for that step."""
    started, session, alone = datetime.now(UTC), task.open_session(), answer is None
    prepared = run_step(runner, Step.PREFLIGHT, PreflightOutput, partial(preflight, task, session))
    context = Context(task, prepared.output, session)
    # A resumed run may have these steps on record already, so only a new one asks ahead.
    if session and (prepared.started_at or started) >= started:
        context.ahead.begin(Step.EXPLANATION, partial(explained_by_model, context))
        if answer:
            context.ahead.begin(Step.ANSWER, partial(answer, context))
    analysed = _analyse(context, runner)
    analyses = Analyses(*(record.output for record in analysed))
    explained = run_step(
        runner, Step.EXPLANATION, ExplanationOutput, partial(explanation, context, analyses)
    )
    validated = run_step(
        runner,
        Step.VALIDATION,
        Validated,
        partial(validation, context, explained.output, alone),
    )
    final, checks = validated.output.revised or explained.output, validated.output.checks
    records = [prepared, *analysed, explained, validated]

    def conclude(log: StepLog) -> EngineOutput:
        points = phrased(context, final.key_points, final.narrative, log) if alone else None
        return engine_output(context, analyses, final, checks, records, started, points, log)

    result = run_step(runner, Step.RESULT, EngineOutput, conclude)
    return EngineRun(result.output, context, analyses)
