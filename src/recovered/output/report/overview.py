"""The sections that describe the period: coverage, charts and findings."""

from collections.abc import Sequence

from recovered.analysis.evidence import Evidence
from recovered.analysis.evidence.finding import Finding
from recovered.analysis.evidence.summary import summarise
from recovered.diary import DailySeries, Diary, Metric, MetricKind, Window, phrases
from recovered.diary.metric import DailyRule
from recovered.diary.phrases import amount, capitalised, counted, number
from recovered.language.write import given, period_noun, say_finding
from recovered.language.write.facts import say_limits
from recovered.output.report.charts import featured_metrics, finding_chart, timeline
from recovered.output.report.content import Claim, Part, Section, Table
from recovered.output.report.period import dates_of, period_before
from recovered.output.report.wording import wording

# What two pages hold.
_MOST_ROWS = 6
_MOST_CHARTS = 4
_MOST_PICTURES = 2
_MOST_CLAIMS = 6
CHART_HEIGHT = 110


def _featured(evidence: Evidence) -> list[Metric]:
    """Questionnaires have their own section."""
    return [m for m in featured_metrics(evidence) if m.kind is not MetricKind.SCORE]


def _say_logged(diary: Diary, period: Window | None) -> str:
    window = period or diary.span
    if window is None or not diary.has_days:
        return f"This covers {counted(diary.day_count, period_noun(diary))}."
    days = counted(window.days, "day")
    if diary.day_count < window.days:
        days = f"{number(diary.day_count)} of {days}"
    return f"You checked in on {days}, with {counted(diary.check_in_count, 'entry', 'entries')}."


def _overall(series: DailySeries, diary: Diary) -> str:
    if not series:
        return "not logged"
    summary, metric = summarise(series), series.metric
    days = counted(summary.n, period_noun(diary, metric))
    if metric.is_binary and diary.bucket == "day":
        return f"on {number(series.values.sum())} of {days}"
    if metric.kind is MetricKind.COUNT and metric.daily_rule is DailyRule.SUM and not metric.unit:
        return f"{number(series.values.sum())} in all ({days})"
    usual = f"average {amount(metric, summary.mean)}"
    if summary.lowest == summary.highest:
        usual = phrases.level(metric, summary.lowest)
    if summary.usual_word and (word := phrases.spoken(summary.usual_word)) != usual:
        usual = f"{usual}; most often {word}"
    return f"{usual} ({days})"


def _range(series: DailySeries) -> str:
    """Over single check-ins, which a day's average would hide. A total has no such parts."""
    metric, values = series.metric, series.values.tolist()
    if metric.daily_rule in (DailyRule.MEAN, DailyRule.MODE):
        for each in series.readings:
            scored = [metric.scale[word] for word in each.words if word in metric.scale]
            values += scored if each.value is None else [each.value]
    ends = min(values), max(values)
    if metric.is_binary or ends[0] == ends[1]:
        return ""
    return " to ".join(metric.level_names.get(end) or number(end) for end in ends)


def _more(shown: int, total: int) -> str:
    if total <= shown:
        return ""
    return f"Showing {shown} of {total} measures; the CSV download has them all."


def coverage(whole: Evidence, period: Window | None, caveats: Sequence[str]) -> Part:
    evidence = whole.within(period)
    diary, metrics = evidence.diary, _featured(evidence)
    before = period_before(period, whole.diary)

    def row(metric: Metric) -> tuple[str, ...]:
        series, all_of_it = diary.series[metric.id], whole.diary.series[metric.id]
        earlier = [_overall(all_of_it.within(before), diary)] if before else []
        return capitalised(metric.label), _overall(series, diary), *earlier, _range(series)

    head = "Measure", "This period", *([f"Before: {dates_of(before)}"] if before else []), "Range"
    rows = tuple(map(row, metrics[:_MOST_ROWS]))
    return Part(
        Section.COVERAGE,
        _say_logged(diary, period),
        tables=(Table(head, rows),) if rows else (),
        small_print=" ".join([*caveats, _more(len(rows), len(metrics))]).strip(),
    )


def charts(evidence: Evidence) -> Part:
    drawn = (
        timeline(evidence, metric.id, CHART_HEIGHT) for metric in _featured(evidence)[:_MOST_CHARTS]
    )
    found = tuple(filter(None, drawn))
    return Part(Section.CHARTS, "" if found else wording("empty", "charts"), charts=found)


def _claim(finding: Finding, pictured: bool) -> Claim:
    is_hint = finding.tier == "hint"
    days = counted(finding.n, "day")
    return Claim(
        f"{'Hint' if is_hint else 'Finding'} · from {days}",
        say_finding(given(finding)).text,
        is_hint,
        finding_chart(finding) if pictured else None,
    )


def findings(evidence: Evidence, allowed: Sequence[Finding]) -> Part:
    """`allowed` is those of the evidence's findings that the chosen sections admit."""
    limits = said.text if (said := say_limits(given(evidence))) else ""
    if limits and evidence.diary.has_days:
        limits = f"This period has {counted(evidence.diary.day_count, 'logged day')}. {limits}"
    if not allowed:
        tested = evidence.diary.has_days and evidence.confidence != "low"
        return Part(Section.FINDINGS, wording("empty", "findings") if tested else limits)
    shown = sorted(allowed, key=lambda finding: finding.tier == "hint")[:_MOST_CLAIMS]
    left_out = len(allowed) - len(shown)
    more = f"Left out for space: {counted(left_out, 'pattern')}."
    return Part(
        Section.FINDINGS,
        limits,
        claims=tuple(_claim(finding, i < _MOST_PICTURES) for i, finding in enumerate(shown)),
        small_print=f"{wording('small_print', 'findings')} {more if left_out else ''}".strip(),
    )
