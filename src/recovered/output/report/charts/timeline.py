"""One metric over time. Gaps stay gaps, and a tested change is marked with its date."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from recovered.analysis.evidence import Evidence
from recovered.analysis.evidence.finding import Finding
from recovered.analysis.evidence.summary import MetricSummary, summarise
from recovered.analysis.hardness import as_logged, happened
from recovered.diary import DailySeries, Diary, MetricKind, Window
from recovered.diary.phrases import capitalised, counted, date_range, did, number, window_name
from recovered.language.write import given, headline, period_noun
from recovered.language.write.facts import say_range, say_summary
from recovered.output.report.charts.chart import (
    HEIGHT,
    WIDTH,
    Chart,
    Spec,
    Spot,
    checked,
    frame,
    layer,
    words,
)
from recovered.output.report.charts.marks import Mark, mark_layers
from recovered.output.report.charts.palette import MAIN, MUTED, SOFT
from recovered.output.report.charts.periods import (
    Period,
    Unit,
    mean_of,
    moment,
    periods,
    span_of,
    unit_for,
    windows,
)
from recovered.output.report.charts.scales import (
    axis_room,
    counting_axis,
    level_labels,
    scale_key,
    title_of,
    value_axis,
)

_FEW_VALUES = 30
"""So few are shown one by one, however long the span."""
_DAY_FORMAT = "%b %-d"
_DATE_FORMATS = {
    "year": "%Y",
    "quarter": "%b",
    "month": "%b",
    "week": _DAY_FORMAT,
    "date": _DAY_FORMAT,
}
_TICK_ROOM = 55
_RIGHT = 16
_DAYS_TO_POINT_AT = 14
_MOST_WEEKS = 52


@dataclass(frozen=True)
class _Plot:
    series: DailySeries
    diary: Diary
    span: Window

    @property
    def noun(self) -> str:
        return period_noun(self.diary, self.series.metric)

    def at(self, ordinal: float) -> float:
        return moment(ordinal) if self.diary.dated else ordinal - self.span.start.toordinal() + 1

    def name_of(self, unit: Unit) -> str:
        """Undated records have stand-in days, which must not be called weeks or months."""
        return unit if self.diary.dated else "run of records"

    @property
    def left(self) -> int:
        return axis_room(self.series.metric)

    @property
    def ends(self) -> tuple[float, float]:
        margin = max(0.5, self.span.days / 80)
        return self.span.start.toordinal() - margin, self.span.end.toordinal() + margin

    def spots(self, unit: Unit) -> list[Spot]:
        def across(ordinal: float) -> float:
            return float(np.interp(ordinal, self.ends, (self.left, WIDTH - _RIGHT))) / WIDTH

        if unit == "day" and self.span.days > _DAYS_TO_POINT_AT:
            unit = "week"
        return [
            Spot(each, across(each.start.toordinal() - 0.5), across(each.end.toordinal() + 0.5))
            for each in (windows(self.span, unit) if self.diary.dated else ())
        ]

    def frame(self, layers: Sequence[Spec], height: int) -> Spec:
        return frame(layers, height, left=self.left, top=18, right=_RIGHT, bottom=22)

    @property
    def x(self) -> Spec:
        ticks = max(1, min(self.span.days - 1, (WIDTH - self.left) // _TICK_ROOM))
        scale: Spec = {"domain": [self.at(end) for end in self.ends], "nice": False}
        axis: Spec = {"grid": False, "tickCount": ticks, "labelSeparation": 6, "labelFlush": False}
        if not self.diary.dated:
            scale["zero"] = False
            return {
                "field": "x",
                "type": "quantitative",
                "scale": scale,
                "axis": axis | {"format": ",d"},
            }
        axis |= {
            "format": _DATE_FORMATS if self.span.days > 60 else _DAY_FORMAT,
            "labelOverlap": "greedy",
        }
        if self.span.days <= 4:
            first = self.span.start.toordinal()
            days = [moment(first + offset) for offset in range(self.span.days)]
            axis |= {"values": days, "tickCount": len(days)}
        return {"field": "x", "type": "temporal", "scale": scale | {"type": "utc"}, "axis": axis}

    def path(self, found: Sequence[Period], row: Callable[[Period], Spec]) -> list[Spec]:
        """Rows for a line or band, with an empty one to break it at each gap."""
        rows: list[Spec] = []
        for period, following in zip(found, [*found[1:], None], strict=True):
            rows.append({"x": self.at(period.middle), **row(period)})
            if following and not period.joins(following):
                rows.append({"x": self.at(period.end + 0.5), "y": None})
        return rows

    def dots(self, y: Spec, colour: str, size: float) -> Spec:
        """A line broken after every value: one short path, where a point mark takes one each."""
        rows = [
            row
            for day, value in zip(
                self.series.days.tolist(), self.series.values.tolist(), strict=True
            )
            for row in ({"x": self.at(day), "y": value}, {"x": self.at(day + 0.5), "y": None})
        ]
        return layer("line", rows, {"x": self.x, "y": y}, color=colour, strokeWidth=size)


def _yes_no_dots(plot: _Plot) -> tuple[list[Spec], str]:
    y = {
        "field": "y",
        "type": "quantitative",
        "scale": {"domain": [-0.5, 1.5], "nice": False},
        "axis": {"values": [0, 1], "labels": False, "ticks": False},
    }
    answers = [{"y": 1, "text": "yes"}, {"y": 0, "text": "no"}]
    layers = [plot.dots(y, MAIN, 6), words(answers, {"x": {"value": -8}, "y": y}, align="right")]
    return layers, f"A dot for each logged {plot.noun}; yes is when you {did(plot.series.metric)}."


def _yes_no_bars(plot: _Plot, unit: Unit) -> tuple[list[Spec], str]:
    found = periods(plot.series, unit, plot.span)
    encoding = {
        "x": plot.x,
        "x2": {"field": "x2"},
        "y": counting_axis(max(len(period.values) for period in found)),
        "y2": {"datum": 0},
    }

    def bars(height: Callable[[Period], float], **mark: object) -> Spec:
        rows = [
            {"x": plot.at(p.start - 0.5 + inset), "x2": plot.at(p.end + 0.5 - inset), "y": tall}
            for p in found
            for inset, tall in [((p.end - p.start + 1) / 8, height(p))]
            if tall
        ]
        return layer("rect", rows, encoding, **mark)

    layers = [
        bars(lambda period: len(period.values), color=SOFT, opacity=0.55),
        bars(lambda period: float(period.values.sum()), color=MAIN),
    ]
    key = (
        f"{capitalised(plot.noun)}s in each {plot.name_of(unit)}: solid when you "
        f"{did(plot.series.metric)}, faint for the others logged."
    )
    return layers, key


def _numbers(plot: _Plot, unit: Unit, usual: float | None) -> tuple[list[Spec], str]:
    series, bucket = plot.series, plot.diary.bucket
    y = value_axis(series.metric, series.values)
    encoding = {"x": plot.x, "y": y}
    one_by_one = unit == bucket or len(series) <= _FEW_VALUES
    found = periods(series, bucket if one_by_one else unit, plot.span)
    if one_by_one:
        # A week or a month is dated by its first day, where its dot is.
        days = series.days.tolist()
        found = [Period(p.whole, day, day, p.values) for p, day in zip(found, days, strict=False)]
    means = plot.path(found, lambda period: {"y": mean_of(period.values)})
    line = layer("line", means, encoding, color=MAIN, strokeWidth=1.5 if one_by_one else 2.2)
    average = f"The line is the average for each {plot.name_of(unit)}"
    if one_by_one:
        each = "result" if series.metric.kind is MetricKind.SCORE else f"logged {plot.noun}"
        layers, key = [line, plot.dots(y, MAIN, 6)], f"A dot for each {each}."
    elif unit == "week" or len(series) <= 3 * len(found):
        layers, key = [plot.dots(y, SOFT, 3.5), line], f"{average}; dots are {plot.noun}s."
    else:
        rows = plot.path(found, _middle_half)
        band = layer("area", rows, encoding | {"y2": {"field": "y2"}}, color=SOFT, opacity=0.55)
        layers, key = (
            [band, line],
            f"{average}; the band holds the middle half of its {plot.noun}s.",
        )
    if not one_by_one:
        layers.append(layer("circle", _alone(means), encoding, color=MAIN, size=22, opacity=1))
    if usual is not None:
        layers.append(layer("rule", [{"y": usual}], {"y": y}, color=MUTED, strokeDash=[4, 3]))
        key += " The dashed line is your usual."
    return [*layers, level_labels(series.metric, y)], f"{key} {scale_key(series.metric)}".strip()


def _alone(path: Sequence[Spec]) -> list[Spec]:
    """The points with a break on both sides, which a line would barely show."""
    runs = (list(run) for broken, run in groupby(path, lambda row: row["y"] is None) if not broken)
    return [run[0] for run in runs if len(run) == 1]


def _middle_half(period: Period) -> Spec:
    low, high = np.percentile(period.values, [25, 75]).tolist()
    return {"y": low, "y2": high}


def _change_marks(change: Finding | None) -> list[Mark]:
    """A gradual change has no date to point at."""
    if change is None or change.since is None or change.shape == "gradual":
        return []
    day, is_hint = Window(change.since, change.since), change.tier == "hint"
    return [
        Mark(day, f"{'possible change' if is_hint else 'change'} around {date_range(day)}", is_hint)
    ]


def _description(plot: _Plot, summary: MetricSummary, change: Finding | None) -> str:
    when = f" {window_name(plot.span)}" if plot.diary.dated else ""
    said = [
        f"{counted(summary.n, f'logged {plot.noun}')}{when}.",
        say_summary(given(summary, plot.diary)).text,
    ]
    if summary.n > 2 and summary.lowest < summary.highest and not summary.metric.is_binary:
        said.append(say_range(given(summary)).text)
    if change:
        said.append(f"{headline(given(change)).text}.")
    return " ".join(said)


def timeline(
    evidence: Evidence,
    metric_id: str,
    height: int = HEIGHT,
    *,
    window: Window | None = None,
    marks: Sequence[Mark] = (),
    usual: float | None = None,
) -> Chart | None:
    """None when the metric has no value. With no `marks` or `window`, a change is marked."""
    diary = evidence.diary
    series = diary.series.get(metric_id)
    if series and marks:  # An answer counts a day with no binge logged as one without.
        series = as_logged(series, diary)
    if not series or not (series := series.within(window) if window else series):
        return None
    plot = _Plot(series, diary, window or span_of(series, diary))
    unit = unit_for(plot.span, diary.bucket)
    if not series.metric.is_binary or diary.bucket != "day":
        layers, key = _numbers(plot, unit, usual)
    elif unit == "day":
        layers, key = _yes_no_dots(plot)
    else:
        layers, key = _yes_no_bars(plot, unit)
    change = None if marks or window else evidence.finding("change", metric_id)
    marked = mark_layers(marks or _change_marks(change), plot.span, plot.x, plot.at)
    said = [_description(plot, summarise(series), change)]
    said += (f"Marked: {mark.label}, {window_name(mark.window)}." for mark in marks if mark.label)
    spec = plot.frame([*layers, *marked] if series.metric.is_binary else [*marked, *layers], height)
    return checked(title_of(series.metric), " ".join(said), key, spec, plot.spots(unit))


def by_week(evidence: Evidence, metric_id: str, height: int = HEIGHT) -> Chart | None:
    """The days of each week on which something was logged, for a year at most."""
    diary = evidence.diary
    series = diary.series.get(metric_id)
    if not series or not diary.has_days:
        return None
    whole = span_of(series, diary)
    span = Window.ending(whole.end, 7 * _MOST_WEEKS).cut_to(whole)
    if not (days := happened(as_logged(series, diary)).within(span)):
        return None
    plot = _Plot(replace(days, metric=replace(days.metric, level_names={})), diary, span)
    layers, key = _yes_no_bars(plot, "week")
    counts = ", ".join(number(week.values.sum()) for week in periods(days, "week", span))
    said = f"Days each week when you {did(series.metric)}, {window_name(span)}: {counts}."
    title = f"{capitalised(series.metric.label)} by week"
    return checked(title, said, key, plot.frame(layers, height), plot.spots("week"))
