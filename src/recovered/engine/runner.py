"""How a step is run and recorded. The library runs steps in memory; the service stores them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Generic, Literal, Protocol, TypeVar

from recovered.contract.base import WireModel
from recovered.contract.result import AgentCall, ExecutedStep, StepError, StepStatus
from recovered.contract.steps import Step
from recovered.errors import EngineError, RecoveredError

Output = TypeVar("Output", bound=WireModel)
Output_co = TypeVar("Output_co", bound=WireModel, covariant=True)


@dataclass
class StepLog:
    """What a step notes while it works."""

    step: Step
    errors: list[StepError] = field(default_factory=list)
    calls: list[AgentCall] = field(default_factory=list)

    def report(
        self, kind: str, message: str, severity: Literal["WARNING", "INFO"] = "WARNING"
    ) -> None:
        self.errors.append(StepError(step=self.step, message=message, type=kind, severity=severity))


@dataclass(frozen=True)
class StepRecord(Generic[Output_co]):
    log: StepLog
    output: Output_co
    status: StepStatus = "run"
    started_at: datetime | None = None
    completed_at: datetime | None = None
    reason: str | None = None

    def trace(self) -> ExecutedStep:
        step = self.log.step
        return ExecutedStep(
            name=step.long_name if step in (Step.PREFLIGHT, Step.RESULT) else step,
            status=self.status,
            started_at=self.started_at,
            completed_at=self.completed_at,
            reason=self.reason,
        )


class StepRunner(Protocol):
    def __call__(
        self, step: Step, shape: type[Output], work: Callable[[], StepRecord[Output]]
    ) -> StepRecord[Output]:
        """Return `work()`, or the record of an earlier attempt. May be called from threads."""


def in_memory(
    step: Step, shape: type[Output], work: Callable[[], StepRecord[Output]]
) -> StepRecord[Output]:
    return work()


def run_step(
    runner: StepRunner, step: Step, shape: type[Output], compute: Callable[[StepLog], Output]
) -> StepRecord[Output]:
    def work() -> StepRecord[Output]:
        log, started = StepLog(step), datetime.now(UTC)
        try:
            output = compute(log)
        except RecoveredError:
            raise
        except Exception as error:
            # The error's own text may quote health data, so only its type is passed on.
            raise EngineError(
                f"the {step} step stopped on an unexpected {type(error).__name__}; "
                "try again, and report it if it recurs."
            ) from error
        return StepRecord(log, output, "run", started, datetime.now(UTC))

    return runner(step, shape, work)
