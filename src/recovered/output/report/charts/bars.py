"""A few named groups of days, or topics of notes, as bars."""

from collections.abc import Mapping, Sequence
from textwrap import wrap
from typing import NamedTuple

from recovered.analysis.evidence.finding import Group
from recovered.diary import Metric
from recovered.diary.phrases import capitalised, counted, day_noun, did, number
from recovered.output.report.charts.chart import (
    LETTER_WIDTH,
    WIDTH,
    Chart,
    Spec,
    checked,
    frame,
    layer,
    pixels,
    words,
)
from recovered.output.report.charts.palette import GRID, INK, MAIN, SOFT
from recovered.output.report.text import shortened

_LINE, _BAR, _GAP = 16, 10, 9
_MOST_LINES = 3
_DASHED: Spec = {"filled": False, "color": MAIN, "strokeWidth": 1.5, "strokeDash": [4, 3]}


class Bar(NamedTuple):
    name: str
    value: float
    figure: str
    stands_out: bool


def bar_of(name: str, metric: Metric, group: Group, stands_out: bool) -> Bar:
    days = counted(len(group.days), day_noun(metric))
    figure = f"{number(group.mean)}{'%' if metric.unit == '%' else ''} over {days}"
    if metric.is_binary:
        figure = f"{number(round(group.mean * len(group.days)))} of {days}"
    return Bar(capitalised(name), group.mean, figure, stands_out)


def measure_of(metric: Metric) -> str:
    """What a bar's length stands for."""
    if metric.is_binary:
        return f"How often you {did(metric)}"
    scale = " to ".join(map(number, metric.bounds or ()))
    return f"Average {metric.label}{f' ({scale})' if scale else ''}"


def _lines(name: str, figure: str) -> list[str]:
    """The name, wrapped so that its last line leaves room for the figure."""
    letters = int(WIDTH / LETTER_WIDTH)
    lines = wrap(shortened(name, _MOST_LINES * (letters - 8)), letters) or [""]
    return lines if len(lines[-1]) + len(figure) < letters else [*lines, ""]


def bars_spec(
    bars: Sequence[Bar], bounds: tuple[float, float] | None, *, is_unsure: bool = False
) -> Spec:
    values = [bar.value for bar in bars]
    low, high = bounds or (min(0, *values), max(0, *values))
    x = {"field": "x", "type": "quantitative", "scale": {"domain": [low, high], "nice": False}}
    across = {
        "x": x | {"axis": None},
        "x2": {"field": "x2"},
        "y": pixels("y"),
        "y2": {"field": "y2"},
    }
    layers, names, figures = [], [], []
    top = 0
    for bar in bars:
        for line in _lines(bar.name, bar.figure):
            names.append({"y": top + _LINE / 2, "text": line})
            top += _LINE
        figures.append({"y": top - _LINE / 2, "text": bar.figure})
        row = {"y": top + 2, "y2": top + 2 + _BAR, "x": low if bounds else 0, "x2": bar.value}
        paint = _DASHED if is_unsure else {"color": MAIN if bar.stands_out else SOFT}
        track = [row | {"x": low, "x2": high}] if bounds else []
        layers += [
            layer("rect", track, across, color=GRID, cornerRadius=3, opacity=0.7),
            layer("rect", [row], across, cornerRadius=3, **paint),
        ]
        top += _BAR + _GAP
    layers += [
        words(names, {"x": {"value": 0}, "y": pixels("y")}, align="left", color=INK),
        words(figures, {"x": {"value": WIDTH - 2}, "y": pixels("y")}, align="right"),
    ]
    return frame(layers, top - 4, left=1, right=1)


def _in_words(bars: Sequence[Bar]) -> str:
    return " ".join(f"{bar.name}: {bar.figure}." for bar in bars)


def side_by_side(
    metric: Metric, groups: Sequence[tuple[str, Group]], *, is_unsure: bool
) -> Chart | None:
    """The first group stands out. None for meals, whose bars would be a score."""
    if metric.sensitive == "lower":
        return None
    bars = [bar_of(name, metric, group, not at) for at, (name, group) in enumerate(groups)]
    spec = bars_spec(bars, metric.bounds, is_unsure=is_unsure)
    key = "Dashed, because the difference may be chance." if is_unsure else ""
    return checked(measure_of(metric), _in_words(bars), key, spec)


def topic_bars(notes_about: Mapping[str, int]) -> Chart | None:
    bars = [Bar(capitalised(t), n, counted(n, "note"), True) for t, n in notes_about.items()]
    return checked("What comes up", _in_words(bars), "", bars_spec(bars, None))
