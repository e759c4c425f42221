"""The one chart that shows an answer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from recovered.analysis.evidence import Evidence
from recovered.analysis.evidence.finding import Group
from recovered.analysis.lately import Shift
from recovered.analysis.query import Compare, Fact, Factors, Link, Rank, Sample, Stretches
from recovered.analysis.query.compare import Compared
from recovered.analysis.query.rank import Ranked
from recovered.analysis.query.stretches import Stretched
from recovered.contract.base import DateRange
from recovered.contract.query import QueryOutput
from recovered.diary import Diary, Metric, Topic, Window
from recovered.diary.window import shifted
from recovered.language.write.answers.factors import factor_days
from recovered.language.write.days import scope
from recovered.output.report import charts
from recovered.output.report.charts import Chart, Mark
from recovered.output.report.charts.choice import may_be_ranked
from recovered.output.report.period import dates_of

_LEAST_MARGIN_DAYS = 14
_STRETCH_MARGIN_DAYS = 120
_MOST_BARS = 7
_UNPICTURED = ("sharing", "strengths", "advice", "appointment")
"""Kind words are not set beside a tally."""
_PICTURED_FROM_RESULT = ("relationship", "comparison", "ranking", "weekday", "date", "stretches")


@dataclass(frozen=True)
class Picture:
    chart: Chart
    metric: Metric | None = None
    """The one that its days open onto."""


def _pictured(chart: Chart | None, metric: Metric | None = None) -> Picture | None:
    return Picture(chart, metric) if chart else None


def may_be_drawn(metric: Metric) -> bool:
    """A line of meals eaten would be a score."""
    return not (metric.topic is Topic.EATING and metric.sensitive == "lower")


def with_margin(window: Window, span: Window, days: int = _LEAST_MARGIN_DAYS) -> Window:
    """With as many days again on each side, to see it against."""
    margin = max(days, window.days)
    wider = Window(shifted(window.start, -margin), shifted(window.end, margin)).cut_to(span)
    return Window(min(wider.start, window.end), max(wider.end, window.start))


def _subject(query: QueryOutput, whole: Evidence) -> Metric | None:
    """What was asked about, else what changed lately, else the leading measure."""
    series = whole.diary.series
    metrics = [series[key].metric for key in query.metrics if key in series]
    if not metrics and query.kind in ("lately", "overview") and not _days_meant(query, whole.diary):
        metrics = [shift.metric for shift in whole.lately.changed]
    metrics = metrics or charts.featured_metrics(whole, by_findings=False)
    return next(filter(may_be_drawn, metrics[:1]), None)


def _days_meant(query: QueryOutput, diary: Diary) -> Window | None:
    """Those that the answer is about, unless that is all of them, or simply now."""
    days = [each.date for each in query.evidence]
    if query.kind == "date" and (named := [day for day in days if str(day) == query.value]):
        return Window(named[0], named[0])
    if days and len(days) == query.value == (days[-1] - days[0]).days + 1:  # Days in a row.
        return Window(days[0], days[-1])
    if query.window is None or diary.span is None or query.kind == "lately":
        return None
    window = query.window.window
    return None if diary.span.start in window and diary.span.end in window else window


def _over_time(query: QueryOutput, whole: Evidence, metric: Metric) -> Chart | None:
    span, meant = whole.diary.span, _days_meant(query, whole.diary)
    if span is None or not whole.diary.dated:
        return charts.timeline(whole, metric.id)
    shift = whole.lately_of(whole.diary.series[metric.id])
    is_now = query.kind in ("lately", "overview") and meant is None
    if isinstance(shift, Shift) and (is_now or (query.kind == "trend" and meant == shift.window)):
        window, marks = Window(shift.usual_window.start, span.end), [Mark(shift.window, "lately")]
        return charts.timeline(whole, metric.id, window=window, marks=marks, usual=shift.usual)
    if query.since and query.since in span:
        day = Window(query.since, query.since)
        window = with_margin(Window(query.since, span.end), span)
        return charts.timeline(whole, metric.id, window=window, marks=[Mark(day, dates_of(day))])
    if meant is None:
        return charts.timeline(whole, metric.id, window=span)
    marks = [Mark(meant, dates_of(meant))]
    return charts.timeline(whole, metric.id, window=with_margin(meant, span), marks=marks)


def _stretches(
    asked: Stretches, found: Stretched, whole: Evidence, otherwise: Metric | None
) -> Picture | None:
    """The one that the answer is about is labelled, and others of its side are shaded."""
    # How a stretch eased is told from notes, and needs no tally beside it.
    metric = found.measure.metric if found.measure and asked.ask != "ending" else otherwise
    if not (found.chosen and metric and whole.diary.span):
        return None
    chosen = found.chosen.window
    others = [Mark(each.window) for each in found.stretches if each.window != chosen]
    marks = [Mark(chosen, dates_of(chosen)), *others]
    window = with_margin(chosen, whole.diary.span, _STRETCH_MARGIN_DAYS * min(len(marks), 3))
    chart = charts.timeline(whole, metric.id, window=window, marks=marks)
    return _pictured(chart, metric)


def _group(sample: Sample) -> Group:
    return Group(tuple(sample.values), sample.mean)


def _bars(fact: Fact[Any]) -> Chart | None:
    query, found = fact.query, fact.found
    if isinstance(query, Factors) and query.looking == "before" and found.factors:
        factor = found.factors[0]
        name = factor_days(fact.part(lambda each: each.factors[0])).text
        sides = [(f"After {name}" if factor.lag_days else name, factor.with_it)]
        sides.append(("Other days", factor.without))
        return charts.side_by_side(factor.link.metrics[1], sides, is_unsure=factor.tier == "hint")
    if isinstance(query, Compare) and isinstance(found, Compared):
        gap = found.gap
        names = (scope(days, fact.evidence).text.strip() for days in (query.a, query.b))
        sides = list(zip(names, map(_group, (gap.a, gap.b)), strict=True))
        return charts.side_by_side(gap.metric, sides, is_unsure=not gap.is_clear)
    if isinstance(found, Ranked) and may_be_ranked(metric := found.places[0].sample.metric):
        *leading, last = found.places
        sides = [(each.name, _group(each.sample)) for each in (*leading[: _MOST_BARS - 1], last)]
        return charts.side_by_side(metric, sides, is_unsure=not found.is_clear)
    return next(filter(None, map(charts.finding_chart, found.established)), None)


def picture_of(
    query: QueryOutput, whole: Evidence, computed: Callable[[], Fact[Any] | None]
) -> Picture | None:
    """None where no chart would show it. `computed` costs the question's own tests."""
    if query.status != "answered" or query.kind in _UNPICTURED:
        return None
    if query.kind == "notes":
        topics = {topic.label: topic.notes for topic in query.topics[:_MOST_BARS]}
        return _pictured(charts.topic_bars(topics)) if len(topics) > 1 else None
    metric = _subject(query, whole)
    is_event = query.kind == "comparison" and query.since is not None
    fact = computed() if query.kind in _PICTURED_FROM_RESULT and not is_event else None
    match fact and (fact.query, fact.found):
        case Stretches() as asked, Stretched() as found:
            return _stretches(asked, found, whole, metric)
        case Rank(by="week" | "month"), Ranked(places=[best, *_]):
            query = query.model_copy(update={"window": DateRange.of(best.sample.window)})
        case Compare() | Factors() | Link() | Rank(), found if fact:
            return _pictured(_bars(fact)) if found.status == "answered" else None
    if metric is None or query.kind == "relationship":
        return None
    return _pictured(_over_time(query, whole, metric), metric)
