"""What an answer points at on a timeline: a day, a run of days, or the usual level."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from recovered.diary import Window
from recovered.output.report.charts.chart import Spec, layer, words
from recovered.output.report.charts.palette import MARKER

_SHADE = {"fillOpacity": 0.17, "strokeOpacity": 0.5}


@dataclass(frozen=True)
class Mark:
    """One day is a rule, and more are shaded."""

    window: Window
    label: str = ""
    is_unsure: bool = False


def mark_layers(
    marks: Sequence[Mark], span: Window, x: Spec, at: Callable[[float], float]
) -> list[Spec]:
    """Only the first label is written: two would collide."""
    layers = []
    is_labelled = False
    for mark in marks:
        shown = mark.window.cut_to(span)
        start, end = shown.start.toordinal(), shown.end.toordinal()
        if start > end:
            continue
        if mark.window.days == 1:
            dash = [2, 3] if mark.is_unsure else []
            layers.append(
                layer("rule", [{"x": at(start)}], {"x": x}, color=MARKER, strokeDash=dash)
            )
        else:
            edges = [{"x": at(start - 0.5), "x2": at(end + 0.5)}]
            across = {"x": x, "x2": {"field": "x2"}}
            layers.append(layer("rect", edges, across, color=MARKER, stroke=MARKER, **_SHADE))
        if mark.label and not is_labelled:
            layers.append(_label(mark.label, start, end, span, x, at))
            is_labelled = True
    return layers


def _label(
    text: str, start: int, end: int, span: Window, x: Spec, at: Callable[[float], float]
) -> Spec:
    """It runs from the mark towards the roomier side."""
    middle = (start + end) / 2
    share = (middle - span.start.toordinal()) / span.days
    align = "left" if share < 0.2 else "right" if share > 0.6 else "center"
    row = {"x": at({"left": start, "right": end, "center": middle}[align]), "text": text}
    return words([row], {"x": x, "y": {"value": -9}}, color=MARKER, align=align)
