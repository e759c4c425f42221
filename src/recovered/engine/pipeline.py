"""The order of the steps, written once for every runner."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial

from recovered.engine.context import Context
from recovered.engine.correlation import correlation
from recovered.engine.domain import domain
from recovered.engine.explanation import Analyses, explanation
from recovered.engine.pattern import pattern
from recovered.engine.preflight import PreflightOutput, preflight
from recovered.engine.result import engine_output
from recovered.engine.runner import (
    Output,
    StepLog,
    StepRecord,
    StepRunner,
    in_memory,
    run_step,
    skip_step,
)
from recovered.engine.task import Task
from recovered.engine.temporal import temporal
from recovered.engine.validation import validation
from recovered.wire.base import WireModel
from recovered.wire.result import EngineOutput
from recovered.wire.steps import (
    CorrelationOutput,
    DomainOutput,
    ExplanationOutput,
    PatternOutput,
    Step,
    TemporalOutput,
    ValidationOutput,
)


@dataclass(frozen=True)
class EngineRun:
    output: EngineOutput
    context: Context
    analyses: Analyses


def _analyse(
    context: Context, runner: StepRunner
) -> tuple[Analyses, Sequence[StepRecord[WireModel]]]:
    def planned(
        step: Step, shape: type[Output], compute: Callable[[Context, StepLog], Output]
    ) -> StepRecord[Output]:
        if reason := context.preflight.plan.skipped.get(step):
            return skip_step(runner, step, shape, reason)
        return run_step(runner, step, shape, partial(compute, context))

    records = (
        planned(Step.TEMPORAL, TemporalOutput, temporal),
        planned(Step.PATTERN, PatternOutput, pattern),
        planned(Step.CORRELATION, CorrelationOutput, correlation),
        planned(Step.DOMAIN, DomainOutput, domain),
    )
    outputs = records[0].output, records[1].output, records[2].output, records[3].output
    return Analyses(*outputs), records


def run_engine(task: Task, runner: StepRunner = in_memory) -> EngineRun:
    started = datetime.now(UTC)
    prepared = run_step(runner, Step.PREFLIGHT, PreflightOutput, partial(preflight, task))
    context = Context(task, prepared.output)
    analyses, analysed = _analyse(context, runner)
    explained = run_step(
        runner, Step.EXPLANATION, ExplanationOutput, partial(explanation, context, analyses)
    )
    validated = run_step(
        runner,
        Step.VALIDATION,
        ValidationOutput,
        partial(validation, context, analyses, explained.output),
    )
    records = [prepared, *analysed, explained, validated]
    result = run_step(
        runner,
        Step.RESULT,
        EngineOutput,
        lambda _: engine_output(
            context, analyses, explained.output, validated.output, records, started
        ),
    )
    return EngineRun(result.output, context, analyses)
