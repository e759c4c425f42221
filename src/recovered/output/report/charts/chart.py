"""A Vega-Lite spec with its words, and its rendering as SVG."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

from recovered.diary import Window
from recovered.output.report.charts.palette import GRID, MUTED
from recovered.output.report.text import printable
from recovered.safety.guard import violation

Spec = dict[str, Any]

WIDTH = 300
"""Fits a card on a 375 px screen at full size."""
HEIGHT = 150
FONT_SIZE = 12
LETTER_WIDTH = 6.5
"""A generous mean, for deciding how much of a label fits."""

_CONFIG = {
    "aria": False,
    "font": "sans-serif",
    "view": {"stroke": None},
    "text": {"color": MUTED, "fontSize": FONT_SIZE},
    "line": {"strokeCap": "round", "strokeJoin": "round"},
    "axis": {
        "title": None,
        "domain": False,
        "gridColor": GRID,
        "tickColor": GRID,
        "labelColor": MUTED,
        "labelFontSize": FONT_SIZE,
    },
}
_OPENING_TAG = re.compile(r"<svg [^>]*>")
# What Vega adds for interaction. Text is escaped, so it can hold no "<" to match these.
_UNSEEN_PATH = re.compile(r'<path class="(?:background|foreground)"[^>]*/>')
_GROUP_ROLE = re.compile(r'<g class="[^"]*"[^>]*>')
_PATH = re.compile(r"<path [^>]*>")
_LONE_POINT = re.compile(r"(M[-\d.]+,[-\d.]+)Z")


class Spot(NamedTuple):
    """A strip of a chart, as shares of its width, and the days that it pictures."""

    window: Window
    left: float
    right: float


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    description: str
    """What the picture shows, for someone who cannot see it."""
    key: str
    """How to read the marks."""
    spec: Spec
    spots: Sequence[Spot] = ()

    def svg(self) -> str:
        """One `<svg class="chart">` element: no script, style, id or outside reference."""
        import vl_convert

        drawn = vl_convert.vegalite_to_svg(self.spec, allowed_base_urls=[], show_warnings=False)
        width, height = self.spec["width"], self.spec["height"]
        label = escape(f"{self.title}. {self.description}")
        body = _GROUP_ROLE.sub("<g>", _UNSEEN_PATH.sub("", _OPENING_TAG.sub("", drawn, 1)))
        # A dot is a stroke of no length, which Chrome's PDF viewer would not draw.
        body = _PATH.sub(lambda path: _LONE_POINT.sub(r"\1h.1", path[0]), body)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" class="chart" role="img" '
            f'aria-label="{label}" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}">{body}'
        )


def frame(layers: Sequence[Spec], height: int, **padding: int) -> Spec:
    """Exactly this size, so that charts line up whatever their labels."""
    return {
        "width": WIDTH,
        "height": height,
        "padding": dict.fromkeys(("left", "top", "right", "bottom"), 0) | padding,
        "autosize": {"type": "none", "contains": "padding"},
        "background": None,
        "config": _CONFIG,
        "layer": [each for each in layers if each["data"]["values"]],
    }


def layer(kind: str, rows: Sequence[Spec], encoding: Spec, **mark: Any) -> Spec:
    return {"data": {"values": list(rows)}, "mark": {"type": kind, **mark}, "encoding": encoding}


def words(rows: Sequence[Spec], encoding: Spec, **mark: Any) -> Spec:
    """Each row's `text`. Words travel only as data, which Vega never evaluates."""
    clean = [row | {"text": printable(row["text"])} for row in rows]
    return layer("text", clean, encoding | {"text": {"field": "text"}}, **mark)


def pixels(field: str) -> Spec:
    """A position as it is. With no scale at all, Vega-Lite would not break a line at a null."""
    scale = {"domain": [0, 1], "range": [0, 1], "nice": False}
    return {"field": field, "type": "quantitative", "scale": scale, "axis": None}


def checked(
    title: str, description: str, key: str, spec: Spec, spots: Sequence[Spot] = ()
) -> Chart | None:
    """The chart, unless the guard objects to any of its words."""
    labels = {row.get("text", "") for each in spec["layer"] for row in each["data"]["values"]}
    if any(map(violation, {title, description, key, *labels})):
        return None
    return Chart(printable(title), printable(description), printable(key), spec, spots)
