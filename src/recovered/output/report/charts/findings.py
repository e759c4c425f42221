"""A finding as a picture: the days it picks out, beside the others."""

from recovered.analysis.evidence.finding import Finding
from recovered.analysis.evidence.period import DAYS_BEFORE
from recovered.analysis.evidence.sensitive import endangering
from recovered.diary import Metric, phrases
from recovered.diary.phrases import WEEKDAYS, capitalised, counted, day_name, day_noun, did
from recovered.language.write import given, headline, say_finding
from recovered.output.report.charts.bars import bar_of, bars_spec, measure_of
from recovered.output.report.charts.chart import Chart, Spec, checked


def _outcome(finding: Finding) -> Metric:
    return finding.metrics[1 if finding.kind == "link" else 0]


def _link_names(finding: Finding) -> tuple[str, str]:
    first, threshold = finding.metrics[0], finding.threshold or 0
    if first.is_binary:
        return f"You {did(first)}", f"You {did(first, False)}"
    line = phrases.level(first, threshold)
    label = capitalised(first.label)
    return f"{label} {line} or above", f"{label} below that"


def group_names(finding: Finding) -> tuple[str, str]:
    """Of the focus, and of the rest."""
    if finding.kind == "link":
        return _link_names(finding)
    if finding.kind == "change":
        since = day_name(finding.focus.days[0])
        return "From then on", f"Before {since}"
    if finding.shape == "weekend":
        return "Weekends", "Weekdays"
    if finding.kind == "weekly":
        high, low = (WEEKDAYS[group.days[0].weekday()] for group in (finding.focus, finding.rest))
        return f"{high}s", f"{low}s"
    if finding.shape == "before_period":
        return f"The {DAYS_BEFORE} days before a period", "Other days outside one"
    return "High part of the cycle", "Low part of the cycle"


def _key(finding: Finding) -> str:
    metric = _outcome(finding)
    noun, lag = day_noun(metric), finding.lag_days
    later = {0: "", 1: f", the next {noun}"}.get(lag, f", {counted(lag, noun)} later")
    return f"{measure_of(metric)}{later}."


def _is_unsafe(finding: Finding) -> bool:
    """A link is judged on the bars that would be drawn, whatever it says of its direction."""
    if _outcome(finding).sensitive == "lower":
        return True  # Bars of meals eaten would be a score.
    gap = finding.focus.mean - finding.rest.mean
    return finding.kind == "link" and bool(endangering(finding.metrics[0], finding.metrics[1], gap))


def _bars(finding: Finding) -> Spec:
    metric, (focus, rest) = _outcome(finding), group_names(finding)
    bars = [bar_of(focus, metric, finding.focus, True), bar_of(rest, metric, finding.rest, False)]
    in_order = bars[::-1] if finding.kind == "change" else bars
    return bars_spec(in_order, metric.bounds, is_unsure=finding.tier == "hint")


def finding_chart(finding: Finding) -> Chart | None:
    """Solid bars for a finding, dashed outlines for a hint.

    None for an unproven effect, for meals, and for a link that flatters something harmful.
    """
    if finding.tier is None or _is_unsafe(finding):
        return None
    title, description = headline(given(finding)).text, say_finding(given(finding)).text
    return checked(title, description, _key(finding), _bars(finding))
