"""The normaliser says what unfamiliar column names mean.

A meaning can make a metric sensitive, and let a question find it. It never lends a scale, a
direction or a label, so nothing that is computed or said rests on it.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from pydantic import BaseModel, Field

from recovered.analysis.evidence import Evidence
from recovered.diary import Diary, Metric, MetricKind
from recovered.diary.catalogue import KNOWN_METRICS
from recovered.diary.metric import Side
from recovered.diary.phrases import listed
from recovered.engine.agents import vocabulary
from recovered.engine.agents.desk import Sentence
from recovered.engine.agents.exchange import Rejected
from recovered.engine.agents.roster import Agent
from recovered.engine.agents.session import Session
from recovered.engine.runner import StepLog
from recovered.language.question import Question
from recovered.language.read import read_question

MAX_NAMES = 30

Meanings = Mapping[str, str]
"""The label of a known metric, by the id of an unfamiliar one."""


class Match(BaseModel):
    name: Sentence
    meaning: Sentence


class Matches(BaseModel):
    matches: list[Match] = Field(max_length=MAX_NAMES)


@cache
def _sensitive_sides() -> dict[str, Side | None]:
    known = {metric.label: metric.sensitive for metric in KNOWN_METRICS.values()}
    return known | dict.fromkeys(vocabulary.words("harmful_meanings"), "higher")


def _is_unfamiliar(metric: Metric) -> bool:
    recognised = metric.id in KNOWN_METRICS or metric.topic or metric.sensitive
    return not recognised and metric.kind is not MetricKind.ACTIVITY


def find_meanings(session: Session, diary: Diary, log: StepLog) -> dict[str, str]:
    ids = [metric.id for metric in diary.metrics if _is_unfamiliar(metric)][:MAX_NAMES]
    if not ids:
        return {}
    taken = {metric.label for metric in diary.metrics}
    known = [label for label in _sensitive_sides() if label not in taken]

    def accept(reply: Matches) -> dict[str, str]:
        if any(match.name not in ids or match.meaning not in known for match in reply.matches):
            raise Rejected("Use only the names and the meanings listed.")
        meanings = {match.name: match.meaning for match in reply.matches}
        if len(set(meanings.values())) < len(reply.matches):
            raise Rejected("Use each name and each meaning at most once.")
        return meanings

    data = {"names": ids, "meanings": known}
    return session.ask(Agent.NORMALISER, log, data, Matches, accept) or {}


def _with_metrics(diary: Diary, metrics: Mapping[str, Metric]) -> Diary:
    changed = {key: replace(diary.series[key], metric=metric) for key, metric in metrics.items()}
    return replace(diary, series={**diary.series, **changed}) if changed else diary


def with_sensitivities(diary: Diary, meanings: Meanings) -> Diary:
    """The diary to analyse. Sensitivity is only ever added."""
    marked = {
        metric.id: replace(metric, sensitive=metric.sensitive or side)
        for metric in diary.metrics
        if (side := _sensitive_sides().get(meanings.get(metric.id, "")))
    }
    return _with_metrics(diary, marked)


def read_by_meaning(
    question: str, evidence: Evidence, meanings: Meanings
) -> tuple[Question, str] | None:
    """The query that the rules find under the known names, and a sentence that says so."""
    metrics = {key: evidence.diary.series[key].metric for key in meanings}
    renamed = {key: replace(metric, label=meanings[key]) for key, metric in metrics.items()}
    query = read_question(question, _with_metrics(evidence.diary, renamed), evidence.today)
    taken = [
        f"your {metrics[key].label} to mean {meanings[key]}"
        for key in query.metric_ids
        if key in meanings
    ]
    return (
        (query, f"I took {listed(taken)}.")
        if taken and query.queries and not query.untracked
        else None
    )
