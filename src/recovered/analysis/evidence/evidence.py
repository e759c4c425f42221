"""One value that steps, questions and the checker all read, so that they agree."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Self

from recovered.analysis.events import Event, event
from recovered.analysis.evidence.effects import Effects
from recovered.analysis.evidence.facts import Facts
from recovered.analysis.evidence.finding import Finding, TooLittleData
from recovered.analysis.evidence.selection import REPORT_LEVEL, REVISITED_LEVEL
from recovered.analysis.factors import Factor, Side, factors
from recovered.analysis.hardness import as_logged, hardness, outcomes
from recovered.analysis.lately import Lately, Shift, lately, shift_of
from recovered.analysis.meals import missed_meals
from recovered.analysis.reports import Report, reports
from recovered.analysis.strengths import Strength, strengths
from recovered.analysis.stretches import Stretch, stretches
from recovered.analysis.topics import NoteTopic, Topics
from recovered.analysis.unusual import Difference, unusual
from recovered.contract.steps import Confidence
from recovered.diary import DailySeries, Diary, Note, Window

MEDIUM_CONFIDENCE_DAYS = 14
HIGH_CONFIDENCE_DAYS = 28
HIGH_CONFIDENCE_COVERAGE = 0.7


@dataclass(frozen=True, eq=False)
class Evidence:
    """Each part is computed when first read, and once."""

    diary: Diary
    today: date
    asked: tuple[Finding, ...] = ()
    """Effects that the question established, with the whole error budget to themselves."""
    revisited: bool = False
    """Whether it is a stored diary, where a finding that nobody asked about must be surer."""
    is_old: bool = False
    """Whether `today` is only the last day of a diary that ended long ago."""
    _windows: dict[Window, Self] = field(default_factory=dict, repr=False)
    _events: dict[str, Event | None] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def effects(self) -> Effects:
        return Effects(self.diary, REVISITED_LEVEL if self.revisited else REPORT_LEVEL)

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """The findings, and at most one hint."""
        return self.effects.including(self.asked) if self.asked else self.effects.findings

    @cached_property
    def facts(self) -> Facts:
        return Facts(self.diary)

    @cached_property
    def notebook(self) -> Topics:
        return Topics(self.diary.notes)

    @cached_property
    def topics(self) -> tuple[NoteTopic, ...]:
        """What comes up in two notes or more, the commonest first."""
        return self.notebook.among(self.diary.notes)

    def notes_about(self, words: str) -> tuple[Note, ...]:
        return self.notebook.about(words)

    def notes_reporting(self, report: Report) -> tuple[Note, ...]:
        return tuple(note for note, found in self._reports.items() if report in found)

    @cached_property
    def _reports(self) -> dict[Note, frozenset[Report]]:
        notes = self.so_far.notes
        distinct = {(note.text, note.about): note for note in notes}
        found = {key: reports(note) for key, note in distinct.items()}
        return {note: found[note.text, note.about] for note in notes}

    def event(self, words: str) -> Event | None:
        if words not in self._events:
            self._events[words] = event(self.diary, self.notebook, words)
        return self._events[words]

    @cached_property
    def missed_meals(self) -> dict[str, DailySeries]:
        return missed_meals(self.diary)

    def factors(
        self,
        outcome: DailySeries,
        side: Side = "hard",
        *,
        after: bool = False,
        besides: Collection[str] = (),
    ) -> tuple[Factor, ...] | TooLittleData:
        """What goes with one `side` of the outcome, or with `after`, which metrics follow it.

        `besides` names the metrics that a derived outcome was made from.
        """
        return factors(self, outcome, side, after=after, besides=besides)

    @cached_property
    def so_far(self) -> Diary:
        """The diary without anything dated after today."""
        span = self.diary.span
        if span is None or span.end <= self.today or not self.diary.dated:
            return self.diary
        return self.diary.within(Window(date.min, self.today))

    @cached_property
    def outcomes(self) -> list[DailySeries]:
        """The metrics that say how the person was, and whose better side is known."""
        return outcomes(self.so_far)

    @cached_property
    def hardness(self) -> DailySeries:
        """Each day's average of the outcomes, signed so that higher is harder."""
        return hardness(self.outcomes)

    @cached_property
    def lately(self) -> Lately:
        return lately(self.so_far, self.outcomes, self.today)

    def lately_of(self, series: DailySeries) -> Shift | TooLittleData:
        """One metric, or any series of days, lately against its usual. It agrees with `lately`."""
        span = self.so_far.span
        if span is None or not self.diary.has_days:
            return TooLittleData(0, MEDIUM_CONFIDENCE_DAYS, "no_dates")
        if series is self.diary.series.get(series.metric.id):
            told = [shift for shift in self.lately.metrics if shift.metric == series.metric]
            if told:
                return told[0]
            series = as_logged(series, self.so_far)
        return shift_of(series, span.end, self.lately.window)

    @cached_property
    def stretches(self) -> tuple[Stretch, ...]:
        """Hard and good, in order of time."""
        if not self.diary.has_days:
            return ()
        return stretches(self.hardness, self.outcomes, self.lately)

    @property
    def is_in_a_hard_stretch(self) -> bool:
        return any(each.ongoing and each.side == "hard" for each in self.stretches)

    @property
    def is_in_a_good_stretch(self) -> bool:
        return any(each.ongoing and each.side == "good" for each in self.stretches)

    def unusual(self, window: Window) -> tuple[Difference, ...]:
        return unusual(self, window)

    @cached_property
    def strengths(self) -> tuple[Strength, ...]:
        return strengths(self)

    @property
    def confidence(self) -> Confidence:
        days = self.diary.day_count
        if days < MEDIUM_CONFIDENCE_DAYS:
            return "low"
        if days >= HIGH_CONFIDENCE_DAYS and self.facts.coverage >= HIGH_CONFIDENCE_COVERAGE:
            return "high"
        return "medium"

    def within(self, window: Window | None) -> Self:
        span = self.diary.span
        if window is None or span is None or (span.start in window and span.end in window):
            return self
        if window not in self._windows:
            diary = self.diary.within(window)
            self._windows[window] = replace(self, diary=diary, asked=(), _windows={})
        return self._windows[window]

    def including(self, asked: Sequence[Finding]) -> Self:
        """The same evidence, with what the question established among its findings."""
        if not asked:
            return self
        wider = replace(self, asked=tuple(asked))
        computed = {name: part for name, part in vars(self).items() if name != "findings"}
        vars(wider).update(computed, asked=wider.asked, effects=self.effects, facts=self.facts)
        return wider

    def finding(self, kind: str, metric_id: str) -> Finding | None:
        """The finding or hint of this kind about one metric."""
        return next(
            (f for f in self.findings if f.kind == kind and f.metrics[0].id == metric_id), None
        )
