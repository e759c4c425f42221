"""The latest days as a calendar: a column a week, and a larger dot for a higher value."""

from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import NDArray

from recovered.analysis.evidence import Evidence
from recovered.analysis.evidence.summary import summarise
from recovered.diary import DailySeries, Window
from recovered.diary.phrases import MONTHS, WEEKDAYS, counted, day_noun, did, number, window_name
from recovered.diary.window import calendar_period
from recovered.language.write import given
from recovered.language.write.facts import say_summary
from recovered.output.report.charts.chart import (
    WIDTH,
    Chart,
    Spec,
    Spot,
    checked,
    frame,
    layer,
    pixels,
    words,
)
from recovered.output.report.charts.choice import may_be_ranked
from recovered.output.report.charts.palette import MAIN, SOFT
from recovered.output.report.charts.periods import span_of, windows
from recovered.output.report.charts.scales import scale_key, title_of
from recovered.output.report.text import shortened

_LEFT, _TOP, _LEGEND = 32, 18, 28
_SMALLEST_CELL, _LARGEST_CELL = 10, 22
_LEVELS = 5
_XY = {"x": pixels("x"), "y": pixels("y")}


@dataclass(frozen=True)
class _Grid:
    window: Window
    cell: float

    def place(self, day: date) -> Spec:
        week = ((day - self.window.start).days + self.window.start.weekday()) // 7
        x, y = _LEFT + (week + 0.5) * self.cell, _TOP + (day.weekday() + 0.5) * self.cell
        return {"x": round(x, 1), "y": round(y, 1)}

    def diameter(self, level: int) -> float:
        return round(self.cell * (0.3 + 0.6 * level / (_LEVELS - 1)), 1)


def _grid(span: Window) -> _Grid:
    """As many of the latest weeks as fit."""
    room = WIDTH - _LEFT
    earliest = calendar_period("week", span.end, room // _SMALLEST_CELL - 1).start
    shown = Window(max(span.start, earliest), span.end)
    return _Grid(shown, min(_LARGEST_CELL, room / len(windows(shown, "week"))))


def _ends(series: DailySeries) -> tuple[float, float]:
    return series.metric.bounds or (float(series.values.min()), float(series.values.max()))


def _levels(series: DailySeries) -> NDArray[np.int64]:
    low, high = _ends(series)
    if low == high:
        return np.full(len(series), _LEVELS // 2)
    return np.rint(np.interp(series.values, [low, high], [0, _LEVELS - 1])).astype(np.int64)


def _dots(places: list[Spec], diameter: float, colour: str) -> Spec:
    """A line broken after every point is one short path, where a point mark takes one each."""
    rows = [row for place in places for row in (place, {"x": place["x"], "y": None})]
    return layer("line", rows, _XY, color=colour, strokeWidth=diameter, order=False)


def _headings(grid: _Grid) -> list[Spec]:
    rows = [
        {"x": 0, "y": _TOP + (weekday + 0.5) * grid.cell, "text": WEEKDAYS[weekday][:3]}
        for weekday in (0, 2, 4, 6)
    ]
    taken = float(WIDTH)
    for month in reversed(windows(grid.window, "month")):
        x = grid.place(month.start)["x"] - grid.cell / 2
        if x + 26 <= taken:
            rows.append({"x": x, "y": 8, "text": MONTHS[month.start.month - 1][:3]})
            taken = x
    return rows


def _spots(grid: _Grid) -> list[Spot]:
    lefts = (
        (week, grid.place(week.start)["x"] - grid.cell / 2) for week in windows(grid.window, "week")
    )
    return [Spot(week, left / WIDTH, (left + grid.cell) / WIDTH) for week, left in lefts]


def _end_names(series: DailySeries) -> list[str]:
    if series.metric.is_binary:
        return ["no", "yes"]
    names = series.metric.level_names
    return [shortened(names.get(end) or number(end), 12) for end in _ends(series)]


def calendar(evidence: Evidence, metric_id: str) -> Chart | None:
    """None for eating, movement and sensitive metrics, without dated days, and for under a week."""
    diary = evidence.diary
    series = diary.series.get(metric_id)
    if not series or not diary.has_days or not may_be_ranked(series.metric):
        return None
    span = Window(span_of(series, diary).start, series.dates[-1])
    if span.days < 7:
        return None
    grid, metric = _grid(span), series.metric
    series = series.within(grid.window)
    legend_y = _TOP + 7 * grid.cell + _LEGEND / 2 + 2
    shown = (0, _LEVELS - 1) if metric.is_binary else range(_LEVELS)
    step, legend_x = grid.cell + 2, _LEFT + 50
    placed = list(zip(map(grid.place, series.dates), _levels(series).tolist(), strict=True))
    layers = [
        _dots(
            [place for place, its in placed if its == level]
            + [{"x": legend_x + (position + 0.5) * step, "y": legend_y}],
            grid.diameter(level),
            SOFT if metric.is_binary and not level else MAIN,
        )
        for position, level in enumerate(shown)
    ]
    low, high = _end_names(series)
    after = {"x": legend_x + len(shown) * step + 4, "y": legend_y, "text": high}
    layers += [
        words([*_headings(grid), after], _XY, align="left"),
        words([{"x": legend_x - 2, "y": legend_y, "text": low}], _XY, align="right"),
    ]
    noun, when = day_noun(metric), window_name(grid.window)
    larger = f"large when you {did(metric)}" if metric.is_binary else "larger when higher"
    return checked(
        f"{title_of(metric)}: calendar",
        f"A calendar of {counted(len(series), f'logged {noun}')} {when}. "
        + say_summary(given(summarise(series), diary)).text,
        f"A dot for each logged {noun} {when}, {larger}. {scale_key(metric)}".strip(),
        frame(layers, round(_TOP + 7 * grid.cell + _LEGEND)),
        _spots(grid),
    )
