"""What every operation shares: the query, its result, and the reasons for having none."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from statistics import fmean
from typing import ClassVar, Generic, Literal, TypeVar

from recovered.analysis.evidence import Evidence
from recovered.analysis.evidence.finding import Finding, TooLittleData, Withheld
from recovered.contract.query import QueryKind, QueryStatus
from recovered.diary import DailySeries, Metric, Note, Window

End = Literal["highest", "lowest"]
Needs = Literal["values", "dates", "days"]
Value = int | float | str | dict[str, float] | None


@dataclass(frozen=True)
class Node:
    """A part of a query. Each kind has a `type`, by which it is told apart in JSON."""

    @property
    def needs(self) -> Needs:
        """Undated values will do, or it needs dates, or it needs single days and not weeks."""
        return "values"

    def walk(self) -> Iterator["Node"]:
        yield self
        for held in vars(self).values():
            for part in held if isinstance(held, tuple) else (held,):
                if isinstance(part, Node):
                    yield from part.walk()

    @property
    def metric_ids(self) -> tuple[str, ...]:
        """Every metric named, in order. A string in one of these fields is always a metric id."""
        named = (
            getattr(node, name, None) for node in self.walk() for name in ("of", "to", "metric")
        )
        return tuple(dict.fromkeys(each for each in named if isinstance(each, str)))


@dataclass(frozen=True)
class Sample:
    """A metric's values on some days, in order. For a share of days, they are 1 and 0."""

    metric: Metric
    values: Mapping[date, float]

    @property
    def series(self) -> DailySeries:
        return DailySeries.of(self.metric, self.values)

    @property
    def n(self) -> int:
        return len(self.values)

    @property
    def mean(self) -> float:
        return fmean(self.values.values())

    @property
    def yeses(self) -> int:
        return sum(value > 0 for value in self.values.values())

    @property
    def window(self) -> Window:
        return Window(min(self.values), max(self.values))

    def within(self, window: Window) -> "Sample":
        first, last = window.start, window.end
        return Sample(self.metric, {d: v for d, v in self.values.items() if first <= d <= last})


@dataclass(frozen=True, kw_only=True)
class Result:
    """What callers see of any query. An operation adds what its sentences need."""

    status: QueryStatus = "answered"
    value: Value = None
    unit: str | None = None
    n: int = 0
    """Observed days used."""
    days: tuple[date, ...] = ()
    """The days behind the value, in order."""
    window: Window | None = None
    """Only where the operation itself settles which dates were used."""
    since: date | None = None
    notes: tuple[Note, ...] = ()
    established: tuple[Finding, ...] = ()
    """Findings and hints that had the question's whole error budget."""


@dataclass(frozen=True, kw_only=True)
class Unanswered(Result):
    why: TooLittleData | Withheld | Node | None = None
    """A node is the part of the query that no day met, or that is declined."""


class NoAnswerError(Exception):
    """Raised anywhere inside an operation; `evaluate` returns what it carries."""

    def __init__(
        self, status: QueryStatus, why: TooLittleData | Withheld | Node | None = None, n: int = 0
    ) -> None:
        n = why.days if isinstance(why, TooLittleData) else n
        self.result = Unanswered(status=status, why=why, n=n)


Tested = TypeVar("Tested")
Found = TypeVar("Found", bound=Result, covariant=True)


def tested(outcome: Tested | TooLittleData | Withheld) -> Tested:
    """The outcome of a test, if it could be made and may be shown."""
    if isinstance(outcome, TooLittleData):
        raise NoAnswerError("too_little_data", outcome)
    if isinstance(outcome, Withheld):
        raise NoAnswerError("declined", outcome)
    return outcome


@dataclass(frozen=True)
class Operation(Node, Generic[Found]):
    KIND: ClassVar[QueryKind]

    @property
    def kind(self) -> QueryKind:
        return self.KIND

    def compute(self, evidence: Evidence) -> Found:
        """`evidence` covers the whole diary, and holds every metric that the query names."""
        raise NotImplementedError
