"""A metric's average on each day of the week."""

from recovered.analysis.evidence import Evidence
from recovered.diary.phrases import WEEKDAYS, counted, day_noun, did, number
from recovered.language.write import given, headline
from recovered.output.report.charts.chart import HEIGHT, Chart, checked, frame, layer, words
from recovered.output.report.charts.choice import may_be_ranked
from recovered.output.report.charts.palette import INK, MAIN
from recovered.output.report.charts.periods import mean_of
from recovered.output.report.charts.scales import axis_room, level_labels, title_of, value_axis

_FEWEST_DAYS = 14
_SHORT_NAMES = [name[:3] for name in WEEKDAYS]
_X = {
    "field": "weekday",
    "type": "ordinal",
    "scale": {"domain": _SHORT_NAMES},
    "axis": {"labelAngle": 0, "ticks": False, "labelPadding": 8},
}
_SHARE = {
    "field": "y",
    "type": "quantitative",
    "scale": {"domain": [0, 1]},
    "axis": {"values": [0, 0.5, 1], "format": ".0%", "ticks": False, "labelPadding": 8},
}


def weekday_profile(evidence: Evidence, metric_id: str) -> Chart | None:
    """None for eating, movement and sensitive metrics, and with under 14 dated days."""
    series = evidence.diary.series.get(metric_id)
    if series is None or len(series) < _FEWEST_DAYS or not evidence.diary.has_days:
        return None
    metric = series.metric
    if not may_be_ranked(metric):
        return None
    rows, said = [], []
    for weekday, name in enumerate(WEEKDAYS):
        values = series.values[series.weekdays == weekday]
        if not len(values):
            continue
        mean, days = mean_of(values), counted(len(values), day_noun(metric))
        yeses = number(values.sum()) if metric.is_binary else ""
        text = f"{yeses}/{len(values)}" if yeses else number(mean)
        rows.append({"weekday": name[:3], "y": mean, "text": text})
        said.append(f"{name} {yeses} of {days}" if yeses else f"{name} {text} over {days}")
    y = _SHARE if metric.is_binary else value_axis(metric, series.values)
    layers = [
        layer("circle", rows, {"x": _X, "y": y}, color=MAIN, size=90, opacity=1),
        words(rows, {"x": _X, "y": y}, color=INK, dy=-12),
        level_labels(metric, y),
    ]
    subject = f"How often you {did(metric)}" if metric.is_binary else "The average"
    rhythm = evidence.finding("weekly", metric_id)
    verdict = (
        f"{headline(given(rhythm)).text}."
        if rhythm
        else "Differences between the days may be chance."
    )
    return checked(
        f"{title_of(metric)} by day of the week",
        f"{subject}: {', '.join(said)}. {verdict}",
        f"{subject} on each day of the week. {verdict}",
        frame(layers, HEIGHT, left=axis_room(metric), top=20, right=8, bottom=22),
    )
