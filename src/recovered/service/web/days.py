"""A person's own days and notes: those of a period, or those behind a statement."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from recovered.analysis.evidence.finding import Finding, Group
from recovered.analysis.hardness import is_behaviour
from recovered.analysis.query.count import Counted
from recovered.analysis.query.measure import Measured
from recovered.contract.dashboard import Insight
from recovered.diary import Diary, Metric, MetricKind, Note, Window, phrases
from recovered.engine.context import Context
from recovered.output.dashboard.insights import cards
from recovered.safety import guard
from recovered.service.web.rendering import page_count
from recovered.service.web.wording import is_delicate

DAYS_A_PAGE = 50


@dataclass(frozen=True)
class Day:
    name: str
    weekday: str
    values: list[tuple[str, str]]
    """Each with its label."""
    activities: list[str]
    notes: list[tuple[str, bool]]
    """Each with whether it is folded until the person opens it."""


def _said(metric: Metric, value: float | None, words: Sequence[str]) -> str:
    """In the person's own words where they picked any."""
    if metric.is_binary and value in (0, 1):
        return "yes" if value else "no"
    spoken = ", ".join(dict.fromkeys(map(phrases.spoken, words)))
    if guard.is_folded(spoken):
        spoken = ""
    if value is None or not spoken:
        return spoken if value is None else phrases.level(metric, value)
    is_a_level = metric.kind is MetricKind.RATING and len(set(words)) == 1 and metric.level_names
    if is_a_level or metric.sensitive == "lower":  # A count of meals would be a score.
        return spoken
    return f"{spoken} ({phrases.amount(metric, value)})"


@dataclass(frozen=True, eq=False)
class Days:
    diary: Diary
    dates: Collection[date]
    metrics: Sequence[Metric]
    lag_days: int = 0
    """How many days earlier the first metric is read."""
    notes: Sequence[Note] | None = None
    """By default, all that were written on these days."""
    activities: Sequence[Metric] = ()
    """Named on the days that they were picked."""

    @property
    def page_count(self) -> int:
        return page_count(len(self.dates), DAYS_A_PAGE)

    def page(self, number: int) -> list[Day]:
        """Latest first, from page 1."""
        dates = sorted(self.dates, reverse=True)[(number - 1) * DAYS_A_PAGE :][:DAYS_A_PAGE]
        written: dict[date, list[str]] = {day: [] for day in dates}
        for note in self.diary.notes if self.notes is None else self.notes:
            if note.day in written and note.text not in written[note.day]:
                written[note.day].append(note.text)
        return [self._day(day, notes) for day, notes in written.items()]

    def _day(self, day: date, notes: list[str]) -> Day:
        weekday = phrases.WEEKDAYS[day.weekday()] if self.diary.has_days else ""
        picked = (m for m in self.activities if self.diary.series[m.id].by_date.get(day))
        done = (
            phrases.capitalised(m.yes_phrase if is_behaviour(m) and m.yes_phrase else m.label)
            for m in picked
        )
        written = [(note, is_delicate(note)) for note in notes]
        return Day(self._name(day), weekday, self._values(day), list(done), written)

    def _name(self, day: date) -> str:
        diary = self.diary
        if not diary.dated:
            return f"Record {(day - diary.span.start).days + 1 if diary.span else 1}"
        name = phrases.day_name(day)
        return name if diary.has_days else f"{diary.bucket.capitalize()} from {name}"

    @cached_property
    def _words(self) -> Mapping[tuple[str, date], list[str]]:
        words: dict[tuple[str, date], list[str]] = defaultdict(list)
        for metric in self.metrics:
            for reading in self.diary.series[metric.id].readings:
                words[metric.id, reading.day] += reading.words
        return words

    def _values(self, day: date) -> list[tuple[str, str]]:
        values = []
        for position, metric in enumerate(self.metrics):
            lag = 0 if position else self.lag_days
            on, label = day - timedelta(lag), phrases.capitalised(metric.yes_phrase or metric.label)
            value = self.diary.series[metric.id].by_date.get(on)
            said = _said(metric, value, self._words[metric.id, on])
            if said and not guard.violation(label):
                label += {0: "", 1: ", the day before"}.get(lag, f", {lag} days before")
                values.append((label, said))
        return values


def span_of(diary: Diary) -> Window | None:
    """A note may have no check-in beside it."""
    days = {*diary.check_ins, *(note.day for note in diary.notes)}
    return Window(min(days), max(days)) if days else None


def _is_a_tag(metric: Metric) -> bool:
    """It is named on the days that it happened, and not denied on all the others."""
    return metric.kind is MetricKind.ACTIVITY or (metric.is_binary and is_behaviour(metric))


def of_period(diary: Diary, window: Window, only: Metric | None) -> Days:
    """Every day with a note is there, rated or not."""
    within = diary.within(window)
    dates = {note.day for note in within.notes}
    if only:
        series = within.series[only.id]
        return Days(diary, {*dates, *series.dates, *(one.day for one in series.readings)}, [only])
    picked = list(filter(_is_a_tag, diary.metrics))
    rated = [metric for metric in diary.metrics if metric not in picked]
    return Days(diary, {*dates, *within.check_ins}, rated, activities=picked)


def of_metrics(diary: Diary, metrics: Sequence[Metric], window: Window | None = None) -> Days:
    dates = {day for metric in metrics for day in diary.series[metric.id].dates}
    return Days(diary, [day for day in dates if window is None or day in window], metrics)


def of_finding(diary: Diary, finding: Finding, *groups: Group) -> Days:
    dates = {day for group in groups for day in group.days}
    return Days(diary, dates, finding.metrics, finding.lag_days)


def of_insight(context: Context, insight: Insight) -> Days:
    diary = context.evidence.diary
    windows = {card.sentence.text: card.window for card in cards(context)}
    return of_metrics(diary, [diary.series[insight.metric].metric], windows.get(insight.statement))


def _safe_together(metrics: Sequence[Metric]) -> Sequence[Metric]:
    """Fasting beside mood, day by day, would draw the link that is never stated."""
    return [metric for metric in metrics if not metric.sensitive] or metrics


def of_answer(context: Context) -> Days:
    result, diary = context.result, context.whole.diary
    if len(found := result.established) == 1 and found[0].kind == "link":
        return of_finding(diary, found[0], found[0].focus, found[0].rest)
    if context.query.kind == "notes":
        return Days(diary, {note.day for note in result.notes}, (), notes=result.notes)
    named = [diary.series[key].metric for key in context.query.metrics]
    named += [metric for each in result.established for metric in each.metrics]
    pictured = [summary.metric for summary in context.survey.found.pictured]
    metrics = _safe_together(list(dict.fromkeys(named)) or pictured)
    # A count of none, or a record, still rests on every day that was looked at.
    used: Collection[date] = result.days
    if isinstance(result, Measured) or (isinstance(result, Counted) and not used):
        used = result.sample.values
    return Days(diary, used, metrics) if used else of_metrics(diary, metrics, context.period)
