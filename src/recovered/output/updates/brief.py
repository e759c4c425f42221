"""One person, for their clinician: the time since the last appointment beside the time before."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from recovered.analysis import Evidence
from recovered.analysis.hardness import is_behaviour, is_tally
from recovered.analysis.query import Lately
from recovered.analysis.query.review import Review
from recovered.contract.base import DateRange
from recovered.contract.updates import BehaviourByWeek, Brief, Score, Week
from recovered.diary import Diary, Window
from recovered.diary.phrases import capitalised
from recovered.diary.window import calendar_period
from recovered.language.write import brief as words
from recovered.language.write import say
from recovered.output.report.charts import Chart, by_week
from recovered.output.report.charts.periods import periods
from recovered.output.report.records import results_of, scores
from recovered.output.updates.caseload import NOT_MONITORING, row_of
from recovered.output.updates.look import Look, measures

_BETWEEN_APPOINTMENTS = 28
_WEEKS_SHOWN = 16
_MOST_RESULTS = 6


def _weeks_shown(previous_start: date, today: date) -> Window:
    start = min(previous_start, Window.ending(today, 7 * _WEEKS_SHOWN).start)
    return Window(calendar_period("week", start).start, today)


def _eating(evidence: Evidence, shown: Window) -> Iterator[BehaviourByWeek]:
    """A week with nothing logged is left out, since it is not a week with none."""
    for whole in evidence.outcomes if evidence.diary.has_days else ():
        if is_behaviour(whole.metric) and is_tally(whole) and (series := whole.within(shown)):
            weeks = [
                Week(
                    start=date.fromordinal(week.start),
                    days=int((week.values > 0).sum()),
                    logged=len(week.values),
                )
                for week in periods(series, "week", shown)
            ]
            metric = series.metric
            yield BehaviourByWeek(metric=metric.id, label=capitalised(metric.label), weeks=weeks)


def _scores(diary: Diary) -> Iterator[Score]:
    for series in scores(diary) if diary.dated else ():
        key, label = series.metric.id, capitalised(series.metric.label)
        for day, value, band in results_of(series)[-_MOST_RESULTS:]:
            yield Score(metric=key, label=label, day=day, value=value, band=band or None)


def brief(
    diary: Diary, today: date, since: date | None = None, *, user_id: str, notes: bool
) -> Brief:
    """Without `notes`, nothing in it comes of their words but whether one showed a sign of risk."""
    look = Look(diary, today)
    period = look.period(since, _BETWEEN_APPOINTMENTS)
    previous, row, review = period.before(), row_of(look, user_id), look.ask(Review(period))
    said = words.period_sentences(review) if review else [say("updates.brief.no_days")]
    now = look.ask(Lately())
    if now and not any(words.lately_reasons(now)):
        said.append(say("updates.brief.usual"))
    topics = words.their_topics(review) if review and notes else []
    closing = [words.say_topics(topics)] if topics else []
    closing.append(say("updates.brief.source"))
    return Brief(
        **dict(row),
        period=DateRange(start=period.start, end=period.end),
        previous=DateRange(start=previous.start, end=previous.end),
        measures=measures(review),
        eating=list(_eating(look.evidence, _weeks_shown(previous.start, today))),
        scores=list(_scores(look.evidence.diary)),
        topics=[topic.found for topic in topics],
        paragraph=" ".join([*look.texts(said), *row.reasons, *look.texts(closing)]),
        notice=NOT_MONITORING,
    )


def eating_charts(diary: Diary, brief: Brief) -> list[Chart]:
    today = brief.period.end
    evidence = Evidence(diary.within(_weeks_shown(brief.previous.start, today)), today)
    charts = filter(None, (by_week(evidence, each.metric) for each in brief.eating))
    return [replace(chart, key=chart.key.replace(" you ", " they ")) for chart in charts]
