"""The sections that list what was logged and pass no verdict: scores and eating entries."""

import re
from datetime import date

from recovered.analysis.evidence import Evidence
from recovered.diary import DailySeries, Diary, MetricKind, Topic, Window
from recovered.diary.phrases import capitalised, counted, date_range, listed, number, spoken
from recovered.language.write import period_noun
from recovered.output.report.charts import by_week, timeline
from recovered.output.report.content import Part, Section, Table
from recovered.output.report.overview import CHART_HEIGHT
from recovered.output.report.period import dates_of, period_before
from recovered.output.report.wording import wording

_MOST_RESULTS = 6
_MOST_SCORE_CHARTS = 2
_RECENT_DAYS = 28
_MOST_EATING_CHARTS = 4


def when(day: date, diary: Diary) -> str:
    return date_range(Window(day, day)) if diary.dated else ""


def scores(diary: Diary) -> list[DailySeries]:
    return [s for s in diary.series.values() if len(s) and s.metric.kind is MetricKind.SCORE]


def results_of(series: DailySeries) -> list[tuple[date, float, str]]:
    """Each day's score, with the app's own band for it if there is one."""
    by_date = series.by_date
    bands = {r.day: r.words for r in series.readings if r.value == by_date.get(r.day)}
    return [(day, by_date[day], listed([*map(spoken, bands.get(day, ()))])) for day in by_date]


def _results(series: DailySeries, evidence: Evidence, pictured: bool) -> Table:
    """The first result and the latest few."""
    results = results_of(series)
    is_long = len(results) > _MOST_RESULTS
    rows = tuple(
        (when(day, evidence.diary), number(value), band)
        for day, value, band in (results[:1] + results[1 - _MOST_RESULTS :] if is_long else results)
    )
    head = ("Date", capitalised(series.metric.label), "Band")
    columns = 3 if any(band for _, _, band in rows) else 2
    chart = timeline(evidence, series.metric.id, CHART_HEIGHT) if is_long and pictured else None
    return Table(head[:columns], tuple(row[:columns] for row in rows), chart)


def questionnaires(evidence: Evidence) -> Part:
    found = scores(evidence.diary)
    if not found:
        return Part(Section.QUESTIONNAIRES, wording("empty", "questionnaires"))
    cut = (
        f"{capitalised(s.metric.label)}: the first and the latest {_MOST_RESULTS - 1} "
        f"of {number(len(s))} results."
        for s in found
        if len(s) > _MOST_RESULTS
    )
    return Part(
        Section.QUESTIONNAIRES,
        tables=tuple(_results(s, evidence, i < _MOST_SCORE_CHARTS) for i, s in enumerate(found)),
        small_print=" ".join([*cut, wording("small_print", "questionnaires")]),
    )


def eating_behaviours(diary: Diary) -> list[DailySeries]:
    """Binges, purging, restriction and the like. Meals are never counted: that is a score."""

    def is_behaviour(series: DailySeries) -> bool:
        metric = series.metric
        if re.search(wording("eating", "episodes"), metric.id):
            is_count = metric.kind in (MetricKind.COUNT, MetricKind.AMOUNT) and not metric.unit
            return metric.is_binary or is_count
        return metric.is_binary and metric.sensitive == "higher"

    eating = (s for s in diary.series.values() if len(s) and s.metric.topic is Topic.EATING)
    return list(filter(is_behaviour, eating))


def _count(series: DailySeries, diary: Diary) -> str:
    if not len(series):
        return "no entries"
    days = int((series.values > 0).sum())
    said = f"on {counted(len(series), period_noun(diary))}"
    if days < len(series):
        said = f"on {number(days)} of {counted(len(series), period_noun(diary))} with an entry"
    # Several check-ins on one day may each record an episode.
    times = (
        sum(r.value or 0 for r in series.readings)
        if series.metric.is_binary
        else series.values.sum()
    )
    return f"{counted(times, 'time')}, {said}" if times > days and diary.bucket == "day" else said


def eating(whole: Evidence, period: Window | None) -> Part:
    evidence = whole.within(period)
    diary, window = evidence.diary, period or evidence.diary.span
    before = period_before(period, whole.diary)
    reach = Window(before.start, period.end) if before and period else period
    found = eating_behaviours(whole.diary.within(reach))
    if not found or window is None:
        return Part(Section.EATING, wording("empty", "eating"))
    columns = {"This period": window}
    if diary.has_days and window.days >= 2 * _RECENT_DAYS:
        columns[f"Its last {_RECENT_DAYS} days"] = Window.ending(window.end, _RECENT_DAYS)
    if before:
        columns[f"Before: {dates_of(before)}"] = before
    rows = tuple(
        (capitalised(s.metric.label), *(_count(s.within(days), diary) for days in columns.values()))
        for s in found
    )
    logged = [s.metric.id for s in found if s.within(window).values.any()][:_MOST_EATING_CHARTS]
    drawn = (by_week(evidence, metric_id, CHART_HEIGHT) for metric_id in logged)
    return Part(
        Section.EATING,
        tables=(Table(("Entry", *columns), rows),),
        charts=tuple(filter(None, drawn)) if window.days > 7 else (),
        small_print=wording("small_print", "eating"),
    )
