"""A diary that goes on: one period beside the one before, and what may call for attention.

No question asks for these, so they are not part of `Query`.
"""

from dataclasses import dataclass
from datetime import date

import numpy as np

from recovered.analysis.evidence import Evidence
from recovered.analysis.evidence.finding import Finding
from recovered.analysis.hardness import as_logged, is_behaviour, is_occasional, is_tally
from recovered.analysis.query.base import Needs, NoAnswerError, Operation, Result, Sample
from recovered.analysis.topics import NoteTopic
from recovered.diary import DailySeries, Metric, Topic, Window
from recovered.diary.catalogue import SOS

RECENT_DAYS = 14
USUAL_DAYS = 84
_MOST_MEASURES = 12
_LEAST_SILENCE = 7
_GAPS_REMEMBERED = 60
_LONG_GAP = 0.9


@dataclass(frozen=True)
class Beside:
    now: Sample
    before: Sample
    is_counted: bool
    """Whether it is told as days on which it happened, and not as an average."""
    is_occasional: bool

    @property
    def metric(self) -> Metric:
        return self.now.metric

    @property
    def latest(self) -> tuple[date, float]:
        return max(self.now.values.items())

    @property
    def earlier(self) -> tuple[date, float]:
        return max(self.before.values.items())


def _beside(series: DailySeries, now: Window, earlier: Window) -> Beside:
    metric = series.metric
    return Beside(
        Sample(metric, series.within(now).by_date),
        Sample(metric, series.within(earlier).by_date),
        metric.is_binary or (is_behaviour(metric) and is_tally(series)),
        is_occasional(series),
    )


def _place(row: Beside) -> tuple[bool, bool, bool]:
    metric = row.metric
    return (
        not is_behaviour(metric),
        metric.topic is not Topic.EATING,
        metric.topic is not Topic.MOOD,
    )


@dataclass(frozen=True, kw_only=True)
class Reviewed(Result):
    window: Window
    measures: tuple[Beside, ...]
    """Eating first."""
    evidence: Evidence

    @property
    def findings(self) -> list[Finding]:
        return [each for each in self.evidence.findings if each.tier == "finding"]

    @property
    def topics(self) -> tuple[NoteTopic, ...]:
        notes = [note for note in self.evidence.diary.notes if note.day in self.window]
        return self.evidence.notebook.among(notes)


@dataclass(frozen=True)
class Review(Operation[Reviewed]):
    window: Window

    @property
    def needs(self) -> Needs:
        return "days"

    def compute(self, evidence: Evidence) -> Reviewed:
        shown = (s for s in evidence.outcomes if is_behaviour(s.metric) or not s.metric.sensitive)
        rows = (_beside(series, self.window, self.window.before()) for series in shown)
        measures = sorted((row for row in rows if row.now.n or row.before.n), key=_place)
        days = tuple(day for day in evidence.diary.check_ins if day in self.window)
        return Reviewed(
            n=len(days),
            days=days,
            window=self.window,
            measures=tuple(measures[:_MOST_MEASURES]),
            evidence=evidence,
        )


@dataclass(frozen=True, kw_only=True)
class Watched(Result):
    last: date
    silent_days: int
    is_quiet: bool
    """Silent for a week or more, and for over twice one of their own long gaps."""
    new: tuple[Beside, ...]
    """Purging, the like, and SOS: logged in the recent days, and not in the usual ones."""


@dataclass(frozen=True)
class Watch(Operation[Watched]):
    @property
    def needs(self) -> Needs:
        return "dates"

    def compute(self, evidence: Evidence) -> Watched:
        diary = evidence.so_far
        if diary.span is None:
            raise NoAnswerError("no_data")
        gaps = np.diff([day.toordinal() for day in diary.check_ins])[-_GAPS_REMEMBERED:]
        long_gap = np.quantile(gaps, _LONG_GAP, method="lower") if len(gaps) else 0
        silent = (evidence.today - diary.span.end).days
        recent = Window.ending(evidence.today, RECENT_DAYS)
        rows = (
            _beside(as_logged(series, diary), recent, recent.before(USUAL_DAYS))
            for key, series in diary.series.items()
            if key == SOS.id
            or (is_behaviour(series.metric) and series.metric.sensitive and is_tally(series))
        )
        return Watched(
            last=diary.span.end,
            silent_days=silent,
            is_quiet=bool(silent >= _LEAST_SILENCE and silent > 2 * long_gap),
            new=tuple(row for row in rows if row.now.yeses and not row.before.yeses),
        )
