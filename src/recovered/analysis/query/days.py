"""Sets of days, which combine. Each judges the days it can: one that it cannot is left out."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial, reduce
from typing import Annotated, Literal

from pydantic import Field

from recovered.analysis.evidence import Evidence
from recovered.analysis.evidence.notes import mentions
from recovered.analysis.hardness import as_logged, days_that_were
from recovered.analysis.query.base import End, Needs, NoAnswerError, Node, Sample
from recovered.diary import DailySeries, Diary, Metric, MetricKind, Note, Window
from recovered.diary.catalogue import MEALS
from recovered.diary.clock import DayPart, part_of_day
from recovered.diary.series import daily_series
from recovered.diary.window import shifted

Operator = Literal["above", "at_least", "equals", "at_most", "below"]
Judged = dict[date, bool]

_OPERATORS: dict[Operator, Callable[[float, float], bool]] = {
    "above": operator.gt,
    "at_least": operator.ge,
    "equals": operator.eq,
    "at_most": operator.le,
    "below": operator.lt,
}
SHARE = Metric("share", "those days", MetricKind.YES_NO, bounds=(0, 1))


@dataclass(frozen=True)
class DaySet(Node):
    def judge(self, evidence: Evidence) -> Judged:
        """Whether each day that can be judged is in the set."""
        raise NotImplementedError

    def period(self, evidence: Evidence) -> Window | None:
        """The dates that bound the set, if any do."""
        return None

    def narrow(self, series: DailySeries) -> DailySeries:
        """The series as it is when only some of a day's check-ins are meant."""
        return series

    def select(self, evidence: Evidence) -> list[date]:
        return sorted(day for day, met in self.judge(evidence).items() if met)

    def sample(self, of: str | Days, evidence: Evidence) -> Sample:
        """A metric's values on these days; or, for other days, whether each of these is one."""
        diary = evidence.diary
        if parted := {k: self.narrow(diary.series[k]) for k in _ids(of) if self.by_check_in}:
            evidence = Evidence(replace(diary, series={**diary.series, **parted}), evidence.today)
        if isinstance(of, str):
            series = as_logged(evidence.diary.series[of], evidence.diary)
            metric, values = series.metric, series.by_date
        else:
            judged = of.judge(evidence)
            of_nights = isinstance(of, Where) and diary.series[of.metric].metric.nightly
            metric = replace(SHARE, nightly=of_nights)
            values = {day: float(judged[day]) for day in sorted(judged)}
        if isinstance(self, EveryDay):
            return Sample(metric, values)
        chosen = self.judge(evidence)
        return Sample(metric, {day: value for day, value in values.items() if chosen.get(day)})

    @property
    def by_check_in(self) -> bool:
        return any(isinstance(node, PartOfDay) for node in self.walk())


def _ids(of: str | Days) -> tuple[str, ...]:
    return (of,) if isinstance(of, str) else of.metric_ids


def _calendar(evidence: Evidence) -> list[date]:
    """Every date from the diary's first to today."""
    diary = evidence.diary
    if not diary.has_days or diary.span is None:
        return list(diary.check_ins)
    ends = [diary.span.start, *(note.day for note in diary.notes[:1])]
    ends += [series.dates[0] for series in diary.series.values() if len(series)]
    last = max(diary.span.end, evidence.today)
    return list(map(date.fromordinal, range(min(ends).toordinal(), last.toordinal() + 1)))


@dataclass(frozen=True)
class _ByDate(DaySet):
    @property
    def needs(self) -> Needs:
        return "days"

    def has(self, day: date) -> bool:
        raise NotImplementedError

    def judge(self, evidence: Evidence) -> Judged:
        return {day: self.has(day) for day in _calendar(evidence)}


@dataclass(frozen=True)
class _Period(DaySet):
    @property
    def needs(self) -> Needs:
        return "dates"

    def period(self, evidence: Evidence) -> Window:
        raise NotImplementedError

    def judge(self, evidence: Evidence) -> Judged:
        window = self.period(evidence)
        return {day: day in window for day in _calendar(evidence)}


@dataclass(frozen=True)
class EveryDay(DaySet):
    type: Literal["every_day"] = "every_day"

    def judge(self, evidence: Evidence) -> Judged:
        return dict.fromkeys(_calendar(evidence), True)


@dataclass(frozen=True)
class Between(_Period):
    """Both ends are included."""

    start: date
    end: date
    type: Literal["between"] = "between"

    def __post_init__(self) -> None:
        if self.start > self.end:
            raise ValueError("a period cannot end before it starts")

    @classmethod
    def of(cls, window: Window) -> Between:
        return cls(window.start, window.end)

    def period(self, evidence: Evidence) -> Window:
        return Window(self.start, self.end)


@dataclass(frozen=True)
class Weekdays(_ByDate):
    """Monday is 0."""

    days: tuple[Literal[0, 1, 2, 3, 4, 5, 6], ...]
    type: Literal["weekdays"] = "weekdays"

    def has(self, day: date) -> bool:
        return day.weekday() in self.days


@dataclass(frozen=True)
class Months(_ByDate):
    """These months of any year, as for a season. January is 1."""

    months: tuple[Literal[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12], ...]
    type: Literal["months"] = "months"

    def has(self, day: date) -> bool:
        return day.month in self.months


@dataclass(frozen=True)
class PartOfDay(_ByDate):
    """Only the check-ins made at this time of day."""

    part: DayPart
    type: Literal["part_of_day"] = "part_of_day"

    def has(self, day: date) -> bool:
        return True

    def narrow(self, series: DailySeries) -> DailySeries:
        kept = [r for r in series.readings if r.time and part_of_day(r.time) == self.part]
        return daily_series(series.metric, kept)


@dataclass(frozen=True)
class Logged(DaySet):
    """Days on which this metric was logged; with none, days with any check-in."""

    metric: str | None = None
    type: Literal["logged"] = "logged"

    def judge(self, evidence: Evidence) -> Judged:
        diary = evidence.diary
        if self.metric is None:
            start = diary.span.start if diary.span else date.max
            return {day: day in diary.check_ins for day in _calendar(evidence) if day >= start}
        logged = _logged(diary, self.metric)
        return {day: day in logged for day in {*diary.check_ins, *logged}}


def _logged(diary: Diary, metric_id: str) -> set[date]:
    series = diary.series[metric_id]
    return {*series.dates, *(reading.day for reading in series.readings)}


@dataclass(frozen=True)
class Where(DaySet):
    """Days whose value meets a test, in the metric's own unit. Yes is 1 and no is 0."""

    metric: str
    op: Operator
    value: float
    type: Literal["where"] = "where"

    def meets(self, value: float) -> bool:
        return _OPERATORS[self.op](round(value, 9), self.value)

    def judge(self, evidence: Evidence) -> Judged:
        values = as_logged(evidence.diary.series[self.metric], evidence.diary).by_date
        return {day: self.meets(value) for day, value in values.items()}


@dataclass(frozen=True)
class Picked(DaySet):
    """Days on which some check-in chose one of these words."""

    metric: str
    words: tuple[str, ...]
    type: Literal["picked"] = "picked"

    def judge(self, evidence: Evidence) -> Judged:
        series = evidence.diary.series[self.metric]
        chose = {r.day for r in series.readings if any(word in self.words for word in r.words)}
        return {day: day in chose for day in _logged(evidence.diary, self.metric)}


@dataclass(frozen=True)
class Missed(DaySet):
    """Days with meals logged, but not this one."""

    meal: Literal["breakfast", "lunch", "dinner", "snack"]
    metric: str = MEALS.id
    type: Literal["missed"] = "missed"

    def judge(self, evidence: Evidence) -> Judged:
        if usually_logged := evidence.missed_meals.get(self.meal):
            return {day: value > 0 for day, value in usually_logged.by_date.items()}
        return Not(Picked(self.metric, (self.meal,))).judge(evidence)


@dataclass(frozen=True)
class Felt(DaySet):
    """The person's hardest, or best, third of days, by every outcome together."""

    side: Literal["hard", "good"]
    type: Literal["felt"] = "felt"

    def judge(self, evidence: Evidence) -> Judged:
        marks = days_that_were(evidence.hardness, self.side).by_date
        return {day: mark > 0 for day, mark in marks.items()}


@dataclass(frozen=True)
class About(DaySet):
    """Days with a note on one of these topics; or, if `literal`, with one of these very words."""

    phrases: tuple[str, ...]
    literal: bool = False
    against_noted: bool = False
    """Judge only days with a note, since people write more on bad days."""
    type: Literal["about"] = "about"

    def notes(self, evidence: Evidence) -> list[Note]:
        notes = evidence.diary.notes
        search = partial(mentions, notes) if self.literal else evidence.notes_about
        found = {note for phrase in self.phrases for note in search(phrase)}
        return [note for note in notes if note in found]

    def judge(self, evidence: Evidence) -> Judged:
        noted = {note.day for note in self.notes(evidence)}
        diary = evidence.diary
        days = (note.day for note in diary.notes) if self.against_noted else diary.check_ins
        return {day: day in noted for day in {*days, *noted}}


@dataclass(frozen=True)
class Shifted(DaySet):
    """1 gives the day after each of these days, and -1 the day before."""

    days: Days
    by: int
    type: Literal["shifted"] = "shifted"

    @property
    def needs(self) -> Needs:
        return "days"

    def judge(self, evidence: Evidence) -> Judged:
        return {shifted(day, self.by): met for day, met in self.days.judge(evidence).items()}


@dataclass(frozen=True)
class Not(DaySet):
    days: Days
    type: Literal["not"] = "not"

    def judge(self, evidence: Evidence) -> Judged:
        return {day: not met for day, met in self.days.judge(evidence).items()}


@dataclass(frozen=True)
class _Joined(DaySet):
    parts: tuple[Days, ...]

    def __post_init__(self) -> None:
        if len(self.parts) < 2:
            raise ValueError("join two sets of days or more")


@dataclass(frozen=True)
class And(_Joined):
    type: Literal["and"] = "and"

    def judge(self, evidence: Evidence) -> Judged:
        first, *others = (part.judge(evidence) for part in self.parts)
        known = set(first).intersection(*others)
        return {day: first[day] and all(each[day] for each in others) for day in known}

    def period(self, evidence: Evidence) -> Window | None:
        found = [window for part in self.parts if (window := part.period(evidence))]
        if not found:
            return None
        start = max(window.start for window in found)
        return Window(start, max(start, min(window.end for window in found)))

    def narrow(self, series: DailySeries) -> DailySeries:
        return reduce(lambda narrowed, part: part.narrow(narrowed), self.parts, series)


@dataclass(frozen=True)
class Or(_Joined):
    type: Literal["or"] = "or"

    def judge(self, evidence: Evidence) -> Judged:
        each = [part.judge(evidence) for part in self.parts]
        met = {day for judged in each for day in judged if judged[day]}
        return {day: day in met for day in met | set(each[0]).intersection(*each[1:])}


@dataclass(frozen=True)
class First(Node):
    days: Days
    type: Literal["first"] = "first"

    def day_in(self, evidence: Evidence) -> date:
        return occurrences(self.days, evidence)[0]


@dataclass(frozen=True)
class Last(Node):
    days: Days
    type: Literal["last"] = "last"

    def day_in(self, evidence: Evidence) -> date:
        return occurrences(self.days, evidence)[-1]


def occurrences(days: Days, evidence: Evidence) -> list[date]:
    judged = days.judge(evidence)
    if found := sorted(day for day, met in judged.items() if met):
        return found
    raise NoAnswerError("no_data", days, len(judged))


@dataclass(frozen=True)
class Peak(Node):
    """The day of a metric's highest or lowest value; of equals, the latest."""

    metric: str
    end: End
    among: Days = EveryDay()
    type: Literal["peak"] = "peak"

    def day_in(self, evidence: Evidence) -> date:
        values = self.among.sample(self.metric, evidence).values
        if not values:
            raise NoAnswerError("no_data")
        choose = max if self.end == "highest" else min
        return choose(reversed(list(values)), key=values.__getitem__)


@dataclass(frozen=True)
class Occasion(Node):
    """An event in the person's words ("therapy"), dated by `day` or else from their notes."""

    words: str
    day: date | None = None
    type: Literal["occasion"] = "occasion"

    def day_in(self, evidence: Evidence) -> date:
        if self.day:
            return self.day
        event, span = evidence.event(self.words), evidence.diary.span
        # What is mentioned from the first day on began before the diary did.
        if event and span and (event.source == "note" or event.day > span.start):
            return event.day
        raise NoAnswerError("not_understood", self)


@dataclass(frozen=True)
class Around(_Period):
    """From some days before an anchor to some days after it."""

    anchor: Anchor
    before: int = 0
    after: int = 0
    type: Literal["around"] = "around"

    def __post_init__(self) -> None:
        if min(self.before, self.after) < 0:
            raise ValueError("count the days before and after from 0")

    def period(self, evidence: Evidence) -> Window:
        day = self.anchor.day_in(evidence)
        return Window(shifted(day, -self.before), shifted(day, self.after))


@dataclass(frozen=True)
class Since(_Period):
    """From an anchor's own day to today."""

    anchor: Anchor
    type: Literal["since"] = "since"

    def period(self, evidence: Evidence) -> Window:
        day = self.anchor.day_in(evidence)
        return Window(day, max(day, evidence.today))


@dataclass(frozen=True)
class Before(_Period):
    anchor: Anchor
    type: Literal["before"] = "before"

    def period(self, evidence: Evidence) -> Window:
        end, span = self.anchor.day_in(evidence) - timedelta(1), evidence.diary.span
        return Window(min(span.start, end) if span else end, end)


Anchor = Annotated[First | Last | Peak | Occasion, Field(discriminator="type")]
Days = Annotated[
    EveryDay
    | Between
    | Weekdays
    | Months
    | PartOfDay
    | Logged
    | Where
    | Picked
    | Missed
    | Felt
    | About
    | Shifted
    | Not
    | And
    | Or
    | Around
    | Since
    | Before,
    Field(discriminator="type"),
]
EVERY_DAY = EveryDay()


def parts_of(days: Days) -> tuple[Days, ...]:
    """The sets that a day must all be in."""
    if isinstance(days, And):
        return tuple(each for part in days.parts for each in parts_of(part))
    return () if isinstance(days, EveryDay) else (days,)


def both(*sets: Days | Window | None) -> Days:
    """The days that are in every one of these, as simply as that can be put."""
    given = (Between.of(s) if isinstance(s, Window) else s for s in sets if s)
    parts = tuple(dict.fromkeys(part for days in given for part in parts_of(days)))
    return And(parts) if parts[1:] else parts[0] if parts else EVERY_DAY
