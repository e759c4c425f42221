"""Sets of days in words, so that an answer names the reading that it took."""

from dataclasses import dataclass
from typing import Any

from recovered.analysis.evidence import Evidence
from recovered.analysis.query.base import NoAnswerError
from recovered.analysis.query.days import (
    About,
    And,
    Around,
    Before,
    Between,
    Days,
    Felt,
    Logged,
    Missed,
    Months,
    Not,
    Or,
    PartOfDay,
    Picked,
    Shifted,
    Since,
    Weekdays,
    Where,
    both,
    parts_of,
)
from recovered.analysis.topics import topic_named
from recovered.diary import Metric, MetricKind
from recovered.diary.catalogue import MEALS
from recovered.diary.phrases import MONTHS, WEEKDAYS
from recovered.diary.window import shifted
from recovered.language.write.sentence import Phrase, given, joined, phrase
from recovered.safety.guard import quotable

_OPPOSITE = {"above": "at_most", "at_least": "below", "at_most": "above", "below": "at_least"}
_ANY_OR_NONE = {("above", 0), ("at_least", 1), ("equals", 0), ("at_most", 0), ("below", 1)}
_WEEK_PARTS = {(5, 6): "weekends", (0, 1, 2, 3, 4): "weekdays"}
_SEASON_DAYS = 92
_TIMES = (Between, Around, Since, Before, Weekdays, Months, PartOfDay)


@dataclass(frozen=True)
class _Test:
    metric: Metric
    value: Any


def echoed(words: str) -> Phrase:
    """The person's own words from the question, unless they should not be said back."""
    return phrase("days.echo", given(words)) if quotable(words) else phrase("days.that")


def topic_name(words: str, evidence: Evidence, literal: bool = False) -> Phrase:
    """A topic of their notes goes by its name; anything else is quoted as it was asked."""
    labels = {label.casefold(): label for label in evidence.notebook.every}
    label = labels.get(words.casefold()) or (None if literal else topic_named(words))
    known = label in evidence.notebook.every
    return phrase("days.topic", given(label)) if known else echoed(words)


def _where(test: Where, metric: Metric, *, negated: bool) -> Phrase:
    if metric.is_binary and test.meets(1) != test.meets(0):
        return phrase(f"days.{'did' if test.meets(1) != negated else 'did_not'}", given(metric))
    if metric.kind is MetricKind.COUNT and (test.op, test.value) in _ANY_OR_NONE:
        if metric.id == MEALS.id:
            return phrase(f"days.{'meals' if test.meets(1) != negated else 'not_meals'}")
        return phrase(f"days.{'logged' if test.meets(1) != negated else 'no'}", given(metric))
    if metric.id == MEALS.id and test.op == "equals" and not negated:
        return phrase("days.so_many_meals", given(test.value))
    if test.value in metric.level_names:
        levels = sorted(metric.level_names.items(), reverse=test.op in ("at_most", "below"))
        if names := [name for level, name in levels if test.meets(level) != negated]:
            return phrase("days.levels", given(_Test(metric, names)))
    op = _OPPOSITE.get(test.op, "differs") if negated else test.op
    return phrase(
        f"days.where.{op}",
        given(_Test(metric, test.value)),
        way=given(1 - 2 * (op in ("below", "at_most"))),
    )


def _picked(test: Picked, metric: Metric, no: str) -> Phrase:
    if metric.id == MEALS.id:
        return phrase("days.missed" if no else "days.not_missed", given(" or ".join(test.words)))
    if not metric.level_names:
        return phrase(f"days.{no}picked", given(list(test.words)))
    names = (metric.level_names.get(metric.scale.get(word, 0), word) for word in test.words)
    return phrase(f"days.{no}levels", given(_Test(metric, list(dict.fromkeys(names)))))


def _logged(key: str | None, evidence: Evidence, no: str) -> Phrase:
    if not key:
        return phrase(f"days.{no}checked_in")
    if key == MEALS.id:
        return phrase(f"days.{no}meals")
    metric = evidence.diary.series[key].metric
    # "You logged binges on 27 days" would read as 27 binges.
    return phrase(f"days.{no}{'answered' if metric.is_binary else 'logged'}", given(metric))


def clause(days: Days, evidence: Evidence, *, negated: bool = False) -> Phrase:
    """What is true of such a day: "you slept badly", "your stress was high or very high"."""
    series, no = evidence.diary.series, "not_" * negated
    match days:
        case Not(inner):
            return clause(inner, evidence, negated=not negated)
        case Or(parts) if not negated and all(isinstance(part, Missed) for part in parts):
            return phrase("days.missed_one", given([getattr(part, "meal", "") for part in parts]))
        case And(parts) | Or(parts):
            each = (clause(part, evidence, negated=negated) for part in parts)
            return joined(each, "and" if isinstance(days, And) != negated else "or")
        case Shifted(inner, by):
            key = "days.earlier" if by > 0 else "days.later"
            gap = phrase("days.one_day" if abs(by) == 1 else "days.some_days", given(abs(by)))
            return phrase(key, what=clause(inner, evidence, negated=negated), gap=gap)
        case Where(key):
            return _where(days, series[key].metric, negated=negated)
        case Picked(key):
            return _picked(days, series[key].metric, no)
        case Logged(key):
            return _logged(key, evidence, no)
        case Felt(side):
            return phrase(f"days.{no}felt", given(side))
        case Missed(meal):
            return phrase(f"days.{no}missed", given(meal))
        case About(topics, literal):
            key = f"days.{no}{'mentioned' if literal else 'about'}"
            return phrase(
                key, what=joined((topic_name(each, evidence, literal) for each in topics), "or")
            )
    return phrase(f"days.{no}when", when=_time(days, evidence))


def _is_all_before(days: Days, evidence: Evidence) -> bool:
    """Months that run from the diary's first day, whose date would say nothing."""
    span = evidence.diary.span
    if not (span and isinstance(days, Between)):
        return False
    return days.start == span.start and shifted(span.start, _SEASON_DAYS) < days.end < span.end


def _time(days: Days, evidence: Evidence) -> Phrase:
    """With a leading space: " at weekends", " in August"."""
    match days:
        case Weekdays(chosen):
            if part := _WEEK_PARTS.get(tuple(sorted(chosen))):
                return phrase(f"days.{part}")
            return phrase("days.on", given([f"{WEEKDAYS[day]}s" for day in chosen]))
        case Months(chosen):
            return phrase("days.in", given([MONTHS[month - 1] for month in chosen]))
        case PartOfDay(part):
            return phrase("days.at_night" if part == "night" else "days.part", given(part))
        case Since(anchor) | Before(anchor):
            return phrase(f"days.{days.type}", given(anchor.day_in(evidence), evidence))
    window = days.period(evidence)
    if window and _is_all_before(days, evidence):
        return phrase("days.before", given(shifted(window.end, 1), evidence))
    return phrase("days.period", given(window, evidence)) if window else Phrase()


def _unnegated(days: Days) -> Days:
    if isinstance(days, Not) and isinstance(days.days, Weekdays):
        return Weekdays(tuple(day for day in range(7) if day not in days.days.days))  # type: ignore[misc]
    if isinstance(days, Not) and isinstance(days.days, Months):
        return Months(tuple(each for each in range(1, 13) if each not in days.days.months))  # type: ignore[misc]
    return days


def is_time(days: Days) -> bool:
    """Whether the calendar or the clock tells these days, and not what was logged."""
    return isinstance(_unnegated(days), _TIMES)


def split_tests(days: Days) -> tuple[Days, Days]:
    """What happened, and when."""
    parts = parts_of(days)
    tests = [part for part in parts if not is_time(part)] or [Logged()]
    return both(*tests), both(*filter(is_time, parts))


def scope(days: Days | None, evidence: Evidence, *, after_days: bool = False) -> Phrase:
    """With a leading space: " on days when you slept badly in August". Empty for every day.

    After a count of days it is only " when you slept badly".
    """
    parts = [_unnegated(part) for part in parts_of(days)] if days else []
    tests = joined(clause(part, evidence) for part in parts if not is_time(part))
    times = list(filter(is_time, parts))
    times.sort(key=lambda part: part.needs == "dates")
    said = sum((_time(part, evidence) for part in times), Phrase())
    if len(times) == 2 and isinstance(times[0], Months) and _is_all_before(times[1], evidence):
        said = _time(times[0], evidence) + phrase("days.earlier_years")
    key = "days.only_tests" if after_days else "days.tests"
    return said + phrase(key, given(None, evidence), tests=tests) if tests else said


def known_scope(days: Days | None, evidence: Evidence) -> Phrase:
    """The same, but empty if the days cannot be told."""
    if days is None or not evidence.diary.series.keys() >= set(days.metric_ids):
        return Phrase()
    try:
        return scope(days, evidence)
    except NoAnswerError:
        return Phrase()


def what_of(of: str | Days, evidence: Evidence) -> Phrase | None:
    """What happened on the days that are counted; None for a metric that is averaged instead."""
    if not isinstance(of, str):
        return clause(of, evidence)
    diary = evidence.diary
    metric = diary.series[of].metric
    return phrase("days.did", given(metric)) if metric.is_binary and diary.bucket == "day" else None
