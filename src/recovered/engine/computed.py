"""The question as it was computed, in the shape that callers get."""

from collections.abc import Sequence
from datetime import date
from itertools import islice
from typing import Any

from recovered.analysis import Evidence
from recovered.analysis.query import Fact, Result
from recovered.analysis.query.factors import Explained
from recovered.analysis.query.notes import Written
from recovered.analysis.query.stretches import Stretched
from recovered.analysis.stretches import Stretch
from recovered.contract.base import DateRange
from recovered.contract.query import (
    EvidenceDay,
    FactorOutput,
    QueryKind,
    QueryOutput,
    StretchOutput,
    TopicOutput,
)
from recovered.diary import Diary
from recovered.safety import guard

MAX_EVIDENCE_DAYS = 20
MAX_NOTES_A_DAY = 3
MAX_LISTED = 20


def _evidence(result: Result, metric_ids: Sequence[str], diary: Diary) -> list[EvidenceDay]:
    days = result.days[-MAX_EVIDENCE_DAYS:] if diary.dated else ()
    notes: dict[date, list[str]] = {day: [] for day in days}
    for note in result.notes or diary.notes:
        if note.day in notes:
            notes[note.day].append(note.text)
    values = {key: diary.series[key].by_date for key in metric_ids}
    return [
        EvidenceDay(
            date=day,
            values={key: by_date[day] for key, by_date in values.items() if day in by_date},
            notes=list(islice(filter(guard.quotable, notes[day]), MAX_NOTES_A_DAY)),
        )
        for day in days
    ]


def _stretch(found: Stretch) -> StretchOutput:
    window = found.window
    return StretchOutput(
        start=window.start, end=window.end, days=window.days, side=found.side, ongoing=found.ongoing
    )


def _listed(result: Result) -> dict[str, Any]:
    match result:
        case Stretched(stretches=stretches):
            return {"stretches": list(map(_stretch, stretches[-MAX_LISTED:]))}
        case Explained(factors=factors):
            return {"factors": list(map(FactorOutput.taken_from, factors))}
        case Written(topics=topics):
            counts = (TopicOutput(label=t.label, notes=len(t.notes)) for t in topics[:MAX_LISTED])
            return {"topics": list(counts)}
    return {}


def query_output(
    kind: QueryKind | None, result: Result, facts: Sequence[Fact[Any]], evidence: Evidence
) -> QueryOutput:
    """`result` is that of the first fact, or says why there is none."""
    diary = evidence.diary
    named = dict.fromkeys(key for fact in facts for key in fact.query.metric_ids)
    changed = (change.metrics[0].id for change in getattr(result, "changes", ()))
    metric_ids = [key for key in named or changed if key in diary.series]
    dated = facts and diary.dated
    return QueryOutput(
        kind=kind,
        status=result.status,
        metrics=metric_ids,
        window=DateRange.of(facts[0].period or result.window or diary.span) if dated else None,
        n=result.n,
        value=result.value,
        unit=result.unit,
        since=result.since,
        evidence=_evidence(result, metric_ids, diary),
        **_listed(result),
    )
