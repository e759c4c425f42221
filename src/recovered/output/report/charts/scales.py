"""A metric's own scale, as an axis and in words."""

import numpy as np
from numpy.typing import NDArray

from recovered.diary import Metric, MetricKind, phrases
from recovered.output.report.charts.chart import LETTER_WIDTH, Spec, words
from recovered.output.report.text import shortened

_LEAST_AXIS_ROOM = 46
_LONGEST_LEVEL_NAME = 16
_MOST_NAMED_LEVELS = 7
_AXIS = {"grid": True, "ticks": False, "labelPadding": 8}


def title_of(metric: Metric) -> str:
    unit_is_said = not metric.unit or metric.unit in metric.label.split()
    return phrases.capitalised(metric.label) + ("" if unit_is_said else f" ({metric.unit})")


def _has_named_levels(metric: Metric) -> bool:
    return 1 < len(metric.level_names) <= _MOST_NAMED_LEVELS


def _level_names(metric: Metric) -> dict[float, str]:
    named = metric.level_names.items() if _has_named_levels(metric) else ()
    return {level: shortened(name, _LONGEST_LEVEL_NAME) for level, name in named}


def axis_room(metric: Metric) -> int:
    """The left margin, in pixels."""
    longest = max(map(len, _level_names(metric).values()), default=0)
    return max(_LEAST_AXIS_ROOM, round(longest * LETTER_WIDTH) + 6)


def _number_format(size: float) -> str:
    """Short enough for the margin: 9,000, 250k, 1e-9."""
    if size == 0 or 1e-3 <= size < 1e5:
        return ",~f"
    return "~s" if 1 < size < 1e9 else ".2~g"


def counting_axis(most: float) -> Spec:
    """Whole numbers from zero."""
    top = max(1.0, most)
    axis = _AXIS | {"tickCount": min(3, top), "format": ",d"}
    return {"field": "y", "type": "quantitative", "scale": {"domain": [0, top]}, "axis": axis}


def value_axis(metric: Metric, values: NDArray[np.float64]) -> Spec:
    """The whole scale where it has ends, so that a small move looks small."""
    low, high = float(values.min()), float(values.max())
    scale: Spec = {"nice": True, "zero": low >= 0 and (low <= high / 2 or low == high)}
    axis: Spec = _AXIS | {"tickCount": 4, "format": _number_format(max(-low, high))}
    if metric.bounds:
        low, high = min(low, metric.bounds[0]), max(high, metric.bounds[1])
        scale = {"domain": [low, high], "nice": False}
        if high - low <= 10:
            step = 1 if high - low <= 6 else 3 if high - low == 9 else 2
            axis["values"] = np.arange(low, high + step / 2, step).tolist()
    elif metric.kind is MetricKind.COUNT and low >= 0 and high < 1e5:
        return counting_axis(high)
    elif low == high == 0:
        scale = {"domain": [0, 1]}
    if _has_named_levels(metric):
        axis |= {"values": sorted(metric.level_names), "labels": False}
    if "values" in axis:
        axis["tickCount"] = len(axis["values"])
    return {"field": "y", "type": "quantitative", "scale": scale, "axis": axis}


def level_labels(metric: Metric, y: Spec) -> Spec:
    """The names beside the axis. An axis could only take them inside an expression."""
    rows = [{"y": level, "text": name} for level, name in _level_names(metric).items()]
    return words(rows, {"x": {"value": -8}, "y": y}, align="right")


def scale_key(metric: Metric) -> str:
    """What the ends mean, where the levels have several words and no name of their own."""
    if not metric.scale or _has_named_levels(metric):
        return ""

    def end(level: float) -> str:
        picked = [
            phrases.quoted(phrases.spoken(word))
            for word, value in metric.scale.items()
            if value == level
        ]
        return f"{phrases.number(level)} is {phrases.listed(picked[:2], 'or')}"

    return f"{end(min(metric.scale.values()))}; {end(max(metric.scale.values()))}."
