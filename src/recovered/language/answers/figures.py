"""Answers that are a number, a word, a date or a weekday."""

from collections.abc import Mapping
from datetime import date

from recovered.diary import Diary, Metric, MetricKind, Window
from recovered.evidence import Evidence
from recovered.evidence.finding import Finding
from recovered.evidence.summary import summarise
from recovered.language.answers.clauses import (
    clause,
    dates,
    logged,
    on_day,
    on_days,
    preposition,
    scope,
)
from recovered.language.facts import period_noun, say_range, say_summary
from recovered.language.findings import say_finding
from recovered.phrases import (
    WEEKDAYS,
    amount,
    capitalised,
    counted,
    did,
    level,
    listed,
    number,
    spoken,
    was,
)
from recovered.questions import Condition, QueryResult
from recovered.questions.computing.days import STATISTICS

UNLOGGED_ENDS_A_RUN = "A day with nothing logged ends a run."
MAY_BE_CHANCE = "A difference like that between days of the week can easily be chance."
_EXTREMES = {"min": "lowest", "max": "highest", "first": "first", "latest": "latest"}


def _value_on(day: date, metric: Metric, diary: Diary) -> str:
    """One day's value, with the words that were chosen for it."""
    series = diary.series[metric.id]
    said = level(metric, series.by_date[day])
    words = [spoken(w) for r in series.readings if r.day == day for w in r.words]
    if metric.kind is MetricKind.SCORE and words:
        return f"{said}, in the {words[-1]} band,"
    return said


def _picked_on(day: date, metric: Metric, diary: Diary) -> list[str]:
    readings = diary.series[metric.id].readings
    words = list(dict.fromkeys(spoken(w) for r in readings if r.day == day for w in r.words))
    if not words or metric.level_names or not metric.scale or metric.kind is not MetricKind.RATING:
        return []
    return [f"You picked {listed(words)}{on_day(day, diary)}."]


def yeses(values: Mapping[date, float], diary: Diary, metric: Metric) -> str:
    """ "3 of 10 logged days"."""
    return f"{number(sum(values.values()))} of {logged(len(values), diary, metric)}"


def _one_day(result: QueryResult, metric: Metric, day: date) -> list[str]:
    diary = result.diary
    if metric.is_binary and diary.bucket == "day":
        said = f"You {did(metric, bool(diary.series[metric.id].by_date[day]))}{on_day(day, diary)}"
    else:
        said = (
            f"Your {metric.label} {was(metric)} {_value_on(day, metric, diary)}{on_day(day, diary)}"
        )
    if result.window and result.window.days > 1:
        said += f", the only logged {period_noun(diary, metric)}{scope(result)}"
    return [f"{said.rstrip(',')}.", *_picked_on(day, metric, diary)]


def _figure(result: QueryResult, metric: Metric, values: Mapping[date, float]) -> list[str]:
    diary, name = result.diary, result.query.statistic
    if len(values) < 2:
        missing = f"There is nothing logged for your {metric.label}{scope(result)}."
        return _one_day(result, metric, next(iter(values))) if values else [missing]
    value = STATISTICS[name](list(values.values()))
    across = f"{scope(result)}, across {logged(len(values), diary, metric)}"
    if name in ("first", "latest"):
        day = min(values) if name == "first" else max(values)
        said = f"{_value_on(day, metric, diary)}{on_day(day, diary)}".rstrip(",")
        if metric.is_binary:
            return (
                _one_day(result, metric, day)[:1]
                if not result.window
                else [f"You {did(metric, bool(value))}{on_day(day, diary)}."]
            )
        return [
            f"Your {name} {metric.label}{on_days(result.query.conditions, diary)} {was(metric)} {said}."
        ]
    if metric.is_binary and diary.bucket == "day":
        share = yeses(values, diary, metric)
        return [f"You {did(metric)} {preposition(diary)} {share}{scope(result)}."]
    if name in ("min", "max"):
        day = max(day for day in values if values[day] == value)
        tied = sum(other == value for other in values.values()) > 1
        first = (
            f"Your {_EXTREMES[name]} {metric.label} {was(metric)} {level(metric, value)}{across}."
        )
        when = f"{'most recently ' * tied}{level(metric, value)}{on_day(day, diary)}"
        return [first, *[f"Your {metric.label} {was(metric)} {when}."] * diary.dated]
    if name == "std_dev":
        spread = amount(metric, value) if metric.unit else number(value)
        return [f"The standard deviation of your {metric.label} was {spread}{across}."]
    if name == "total":
        total = amount(metric, value) if metric.unit else number(value)
        mean = amount(metric, value / len(values))
        return [
            f"Your {metric.label} totalled {total}{across}.",
            f"Your {metric.label} averaged {mean}{scope(result)}.",
        ]
    verb = "averaged" if name == "mean" else "had a median of"
    return [f"Your {metric.label} {verb} {amount(metric, value)}{across}."]


def describe(evidence: Evidence, metric_id: str) -> list[str]:
    """A metric in a sentence or two, for an answer that could not be given."""
    series = evidence.diary.series[metric_id]
    return [say_summary(summarise(series), evidence.diary)] if len(series) else []


def _around_the_mean(result: QueryResult, evidence: Evidence) -> list[str]:
    """ "How was my stress?" deserves more than one number."""
    within = evidence.within(result.query.window)
    metric = result.metrics[0]
    summary = summarise(within.diary.series[metric.id])
    said = [say_summary(summary, within.diary)] if summary.usual_word and summary.n > 2 else []
    if not metric.is_binary and summary.lowest < summary.highest:
        said.append(say_range(summary))
    for other in within.diary.series.values():
        of_sleep = metric.nightly and other.metric.nightly and other.metric != metric
        if of_sleep and metric.is_binary and len(other) > 2 and not other.metric.is_binary:
            said += describe(within, other.metric.id)[:1]
            break
    own = [f for f in within.findings if f.metrics == (metric,) and f.tier == "finding"]
    return said + [say_finding(finding) for finding in own[:1]]


def say_statistic(result: QueryResult, evidence: Evidence) -> list[str]:
    query = result.query
    pairs = zip(result.metrics, result.samples, strict=False)
    said = [sentence for metric, values in pairs for sentence in _figure(result, metric, values)]
    plain = query.statistic == "mean" and not query.conditions and len(query.metrics) == 1
    return said + _around_the_mean(result, evidence) if plain and result.n > 1 else said


def happening(result: QueryResult) -> tuple[str, str]:
    """What is counted, and with a leading space the days that it is counted among."""
    query, diary = result.query, result.diary
    told = [c for c in query.conditions if not c.weekdays or c.lag_days or query.either]
    among = on_days([c for c in query.conditions if c not in told], diary)
    clauses = [clause(condition, diary) for condition in told or [Condition()]]
    return listed(clauses, "or" if query.either else "and"), among


def _main_metric(result: QueryResult) -> Metric | None:
    return result.metrics[0] if len(result.metrics) == 1 else None


def say_count(result: QueryResult, _: Evidence) -> list[str]:
    diary, query, value = result.diary, result.query, int(str(result.value))
    what, among = happening(result)
    where, noun = among + dates(result.window), period_noun(diary, _main_metric(result))
    on = preposition(diary)
    if query.counted == "days_since":
        ago = f", {counted(value, 'day')} ago" if value else ""
        return [f"The last {noun} when {what} was{on_day(result.days[0], diary)}{ago}."]
    of_all = not result.metrics and not any(c.mentions for c in query.conditions)
    if of_all:
        days = counted(len(result.days), noun)
        times = f" {counted(value, 'time')}" if query.counted == "times" else ""
        if any(condition.negated for condition in query.conditions if not condition.weekdays):
            return [f"There {'was' if value == 1 else 'were'} {days} with no check-in{where}."]
        return [f"{capitalised(what)}{times} {on} {days}{where}."]
    share = f"{number(len(result.days)) if result.days else 'none'} of {logged(result.n, diary, _main_metric(result))}"
    if query.counted == "times" and value != len(result.days):
        return [f"{capitalised(what)} {counted(value, 'time')}, {on} {share}{where}."]
    if result.n == 1 and result.window and result.window.days == 1:
        return [f"{'Yes' if value else 'No'}: {what} {on} {share}{where}."]
    return [f"{capitalised(what)} {on} {share}{where}."]


def say_most_common(result: QueryResult, _: Evidence) -> list[str]:
    metric = result.metrics[0]
    (word, count), *others = result.tally
    noun = f"{metric.label} level" if metric.level_names else metric.label
    often = "most often" if result.query.pick == "highest" else "least often"
    said = [
        f"The {noun} you picked {often}{scope(result)} was {spoken(word)}, "
        f"{counted(count, 'time')} across {logged(result.n, result.diary, metric)}."
    ]
    if tied := [spoken(other) for other, times in others if times == count]:
        said.append(f"You picked {listed(tied[:4])} just as often.")
    return said


def say_date(result: QueryResult, _: Evidence) -> list[str]:
    diary, pick, day = result.diary, result.query.pick, result.days[-1]
    days = logged(result.n, diary, _main_metric(result))
    if pick in ("first", "last"):
        what, among = happening(result)
        noun = period_noun(diary, _main_metric(result))
        when = on_day(day, diary).removeprefix(" on").replace(" in ", " ", 1)
        return [
            f"The {pick} {noun} when {what}{among} was{when}, out of {days}{dates(result.window)}."
        ]
    metric = result.metrics[0]
    said = [
        f"Your {metric.label} {was(metric)} {pick}{on_day(day, diary)}, "
        f"at {level(metric, result.samples[0][day])}, out of {days}{scope(result)}."
    ]
    if len(result.days) > 1:
        tied = counted(len(result.days), period_noun(diary, metric))
        value = level(metric, result.samples[0][day])
        said.append(f"That is the latest of {tied} when your {metric.label} {was(metric)} {value}.")
    return said


def say_weekday(result: QueryResult, _: Evidence) -> list[str]:
    diary, query, metric = result.diary, result.query, result.metrics[0]
    (name, mean), *others = result.tally
    own = {day: result.samples[0][day] for day in result.days}
    if query.share_of or metric.is_binary:
        what = clause(query.share_of, diary) if query.share_of else f"you {did(metric)}"
        often = "most often" if query.pick == "highest" else "least often"
        share = f"{number(sum(own.values()))} of {counted(len(own), f'logged {name}')}"
        first = f"{capitalised(what)} {often} on {name}s, on {share}{scope(result)}."
    else:
        first = (
            f"Your {metric.label} {was(metric)} {query.pick} on {name}s, averaging "
            f"{amount(metric, mean)} across {counted(len(own), f'logged {name}')}{scope(result)}."
        )
    tied = [f"{day}s" for day in WEEKDAYS if (day, mean) in others]
    said = [first, *[f"{listed(tied)} were level with that."] * bool(tied)]
    rhythm = next((each for each in result.tested if isinstance(each, Finding)), None)
    return [*said, say_finding(rhythm) if rhythm and rhythm.tier else MAY_BE_CHANCE]


def say_streak(result: QueryResult, evidence: Evidence) -> list[str]:
    diary, run = result.diary, result.days
    what, among = happening(result)
    noun = period_noun(diary, _main_metric(result))
    length, of = counted(len(run), noun), f"run of {noun}s when {what}{among}"
    if result.query.current:
        said = f"Your current {of} is {length}, up to{on_day(evidence.today, diary).removeprefix(' on')}."
    elif not run:
        return [f"{capitalised(what)} on none of {logged(result.n, diary)}{dates(result.window)}."]
    else:
        when = dates(Window(run[0], run[-1])) if result.window else ""
        asked = dates(result.query.window)
        said = f"Your longest {of}{asked} was {length}{',' * bool(when)}{when}."
    return [said, *[UNLOGGED_ENDS_A_RUN] * diary.has_days]
