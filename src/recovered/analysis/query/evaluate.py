"""The one evaluator, and the facts that it gives."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

from recovered.analysis.evidence import Evidence
from recovered.analysis.evidence.finding import TooLittleData
from recovered.analysis.query.base import Found, NoAnswerError, Operation, Result, Unanswered
from recovered.analysis.query.days import DaySet
from recovered.diary import Window

Whole = TypeVar("Whole", covariant=True)
Part = TypeVar("Part")


def evaluate(query: Operation[Found], evidence: Evidence) -> Found | Unanswered:
    """`evidence` covers the whole diary. Never fails: having no answer is a result."""
    diary = evidence.diary
    if not diary.series.keys() >= set(query.metric_ids):
        return Unanswered(status="not_tracked")
    if not (diary.check_ins or diary.notes or any(map(len, diary.series.values()))):
        return Unanswered(status="no_data")
    needs = {node.needs for node in query.walk()}
    if ("dates" in needs and not diary.dated) or ("days" in needs and not diary.has_days):
        return Unanswered(status="too_little_data", why=TooLittleData(0, 0, "no_dates"))
    try:
        return query.compute(evidence)
    except NoAnswerError as lack:
        return lack.result


def period_of(query: Operation[Result], evidence: Evidence) -> Window | None:
    """The dates that a query is limited to, if it is and they can be told."""
    among = getattr(query, "among", None)
    if not (isinstance(among, DaySet) and evidence.diary.series.keys() >= set(among.metric_ids)):
        return None
    try:
        return among.period(evidence)
    except NoAnswerError:
        return None


@dataclass(frozen=True, eq=False)
class Fact(Generic[Whole]):
    """A query with its result, or with one part of that, which can always be found again."""

    query: Operation[Result]
    evidence: Evidence = field(repr=False)
    found: Whole
    locate: Callable[[Any], Whole] = field(repr=False)

    @cached_property
    def period(self) -> Window | None:
        return period_of(self.query, self.evidence)

    def part(self, pick: Callable[[Whole], Part]) -> "Fact[Part]":
        return Fact(self.query, self.evidence, pick(self.found), lambda r: pick(self.locate(r)))

    def each(self, pick: Callable[[Whole], Iterable[Part]]) -> "list[Fact[Part]]":
        listed = self.part(lambda whole: list(pick(whole)))
        return [listed.part(_item(at)) for at in range(len(listed.found))]


def _item(at: int) -> Callable[[list[Part]], Part]:
    return lambda items: items[at]


def fact_of(query: Operation[Found], evidence: Evidence) -> Fact[Found | Unanswered]:
    return Fact(query, evidence, evaluate(query, evidence), lambda result: result)
