"""One person's rows, entered in their diary so that nothing counts twice."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import accumulate, pairwise

from recovered.diary import DailyRule, phrases
from recovered.diary.catalogue import KNOWN_METRICS, PERIOD
from recovered.diary.implied import LONGEST_CYCLE_DAYS
from recovered.diary.nights import mornings_of, new_shares
from recovered.intake.ledger import Ledger
from recovered.intake.tables.column import Column, Holds
from recovered.intake.tables.kinds import UNKNOWN
from recovered.intake.tables.sheet import Sheet

_OF_THE_MAIN_SLEEP = (
    "sleep_score",
    "target",
    "resting_heart_rate",
    "heart_rate_variability",
    "vital_sign",
)


def _without_copies(sheet: Sheet) -> list[int]:
    """Identical rows count once, unless they may be two of a day's several untimed check-ins."""
    firsts: dict[int, int] = {}
    for position, copy in enumerate(sheet.copies):
        firsts.setdefault(copy, position)
    if sheet.told_apart or len(firsts) == len(sheet.copies):
        return list(firsts.values())
    if min(Counter(sheet.copies).values()) == 1 and any(
        column.metric.daily_rule is DailyRule.SUM and set(column.values) == {1}
        for column in sheet.columns
    ):  # A row for each time that something happened.
        return list(range(len(sheet.copies)))
    different = Counter(sheet.moments[position] for position in firsts.values())
    usual = sum(count > 1 for count in different.values()) * 4 >= len(different)
    # Rows that come again after another day's were pasted twice.
    runs = list(accumulate((a != b for a, b in pairwise(sheet.moments)), initial=0))
    return [
        at
        for at, first in enumerate(map(firsts.__getitem__, sheet.copies))
        if first == at or (runs[first] == runs[at] and (usual or different[sheet.moments[at]] > 1))
    ]


def _counted_once(column: Column, sheet: Sheet) -> dict[int, float]:
    """The rows to add: not a day's total written on each of its rows, nor a second device's."""
    values = {at: value for at, value in enumerate(column.values) if value is not None}
    if sheet.sources:
        hours: dict[Hashable, Counter[Hashable]] = defaultdict(Counter)
        hour_of = {at: (sheet.moments[at].date(), sheet.moments[at].hour) for at in values}
        for at, value in values.items():
            hours[hour_of[at]][sheet.sources[at]] += value  # type: ignore[assignment]
        fullest = {hour: own.most_common(1)[0][0] for hour, own in hours.items()}
        values = {at: v for at, v in values.items() if sheet.sources[at] == fullest[hour_of[at]]}
    by_day: dict[date, list[int]] = defaultdict(list)
    for at in values:
        by_day[sheet.moments[at].date()].append(at)
    several = [{values[at] for at in own} for own in by_day.values() if len(own) > 1]
    if several and all(len(own) == 1 for own in several):
        repeated = set().union(*several)
        if len(repeated - {0, 1}) >= 3 or (column.kind.key == "steps" and min(repeated) >= 2000):
            return {own[0]: values[own[0]] for own in by_day.values()}
    return values


def _without_naps(column: Column, sheet: Sheet, asleep: Column) -> Column:
    """Rows that share a moment cannot be told apart later, so the longest is chosen now."""
    longest: dict[datetime, float] = defaultdict(float)
    for at, length in zip(sheet.moments, asleep.values, strict=True):
        longest[at] = max(longest[at], length or 0)
    rows = zip(column.answers, sheet.moments, asleep.values, strict=True)
    answers = [None if length and length < longest[at] else one for one, at, length in rows]
    metric = replace(column.metric, daily_rule=DailyRule.MAIN_SLEEP)
    return replace(column, answers=answers, metric=metric)


class Entering:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._used: set[int] = set()
        self._copies: set[int] = set()
        self._seen: set[int] = set()
        self._problems: set[int] = set()
        self._totalled: dict[str, set[date]] = defaultdict(set)
        self._averaged: dict[str, None] = {}

    def sheet(self, sheet: Sheet) -> None:
        self._seen.update(sheet.numbers)
        kept = _without_copies(sheet)
        self._copies.update(set(sheet.numbers).difference(sheet.numbers[at] for at in kept))
        sheet = sheet.taking(sorted(kept, key=sheet.moments.__getitem__))
        for position, entry in enumerate(sheet.written):
            row = sheet.rows[position] if sheet.rows else ""
            self._ledger.entries.append(entry._replace(source=self._ledger.source, row=row))
        if sheet.sleeps:
            sheet = self._new_sleeps(sheet)
        answered = set(range(len(sheet.moments) if sheet.staged else 0))
        for column in sheet.columns:
            answered |= self._account(column, sheet)
        asleep = next((column for column in sheet.columns if column.kind.key == "asleep"), None)
        for column in sheet.columns:
            if column.holds is Holds.MEASURE:
                self._measure(column, sheet, asleep)
            elif column.holds is Holds.PERIODS:
                self._periods(sheet)
            elif column.holds is Holds.TICKS:
                self._ticks(column, sheet, answered)
            elif column.holds is Holds.TAGS:
                for position, answer in enumerate(column.answers):
                    words = answer.words if answer else ()
                    self._ledger.tag(self._at(sheet, position), words, column.name)
        for position in answered:
            if (number := sheet.numbers[position]) not in self._used:
                self._used.add(number)
                self._ledger.use(number, self._at(sheet, position))

    def _at(self, sheet: Sheet, position: int) -> datetime:
        """Turn to this row, and give its moment."""
        self._ledger.row = sheet.rows[position] if sheet.rows else ""
        return sheet.moments[position]

    def _new_sleeps(self, sheet: Sheet) -> Sheet:
        """Without the rows that only say a sleep again. Of two for one time, the later is kept."""
        last = {sleep: at for at, sleep in enumerate(sheet.sleeps) if sleep}
        shares = new_shares(list(last))
        copies = {
            at
            for at, sleep in enumerate(sheet.sleeps)
            if sleep and (last[sleep] != at or not shares[sleep])
        }
        self._copies.update(sheet.numbers[at] for at in copies)
        if any(sleep.dated_by_waking for sleep in last):
            return sheet.taking([at for at in range(len(sheet.sleeps)) if at not in copies])
        # A diary's other rows for that day may repeat the night, and still say more.
        columns = [
            replace(c, answers=[None if at in copies else one for at, one in enumerate(c.answers)])
            if c.kind.of_sleep
            else c
            for c in sheet.columns
        ]
        return replace(sheet, columns=columns)

    def _account(self, column: Column, sheet: Sheet) -> set[int]:
        """Enter a column's problems and text, and give the rows that it has an answer on."""
        answered = set()
        for position, answer in enumerate(column.answers):
            if answer is None:
                continue
            at = self._at(sheet, position)
            if answer.problem:
                self._ledger.problem(sheet.numbers[position], answer.problem)
                self._problems.add(sheet.numbers[position])
            if answer.problem or column.holds is Holds.UNREAD:
                self._ledger.unread_in(answer.text, at)
            elif answer.value or column.holds is not Holds.TICKS:
                self._ledger.note(at, answer.text)
                ticked = answer.value and column.metric.is_binary
                for word in (
                    (column.name,)
                    if ticked and column.metric.id not in KNOWN_METRICS
                    else answer.words
                ):
                    if word not in column.metric.scale:
                        self._ledger.unread_in(word, at)
                answered.add(position)
        return answered

    def _measure(self, column: Column, sheet: Sheet, asleep: Column | None) -> None:
        metric = column.metric
        if column.kind.of_sleep:
            metric = replace(metric, daily_rule=DailyRule.NIGHT)
            parts = {at: value for at, value in enumerate(column.values) if value is not None}
        elif metric.daily_rule is DailyRule.SUM:
            parts = _counted_once(column, sheet)
        else:
            if asleep and column.kind.key in _OF_THE_MAIN_SLEEP:
                column = _without_naps(column, sheet, asleep)
            self._readings(column, sheet)
            return
        # A day that an earlier table of the file gave is not added to.
        earlier = self._totalled[metric.id]
        days = {at: sheet.moments[at].date() for at in parts}
        if column.kind.of_sleep and (mornings := mornings_of([*filter(None, sheet.sleeps)])):
            moved = ((at, one and mornings.get(one)) for at, one in enumerate(sheet.sleeps))
            days |= {at: morning.date() for at, morning in moved if morning and at in parts}
        for at, part in parts.items():
            if days[at] not in earlier:
                self._ledger.add(metric, self._at(sheet, at), part)
        earlier.update(days.values())

    def _readings(self, column: Column, sheet: Sheet) -> None:
        by_day: dict[date, float | None] = {}
        for position, answer in enumerate(column.answers):
            if answer and (answer.value is not None or answer.words):
                at = self._at(sheet, position)
                self._ledger.add(column.metric, at, answer.value, answer.words)
                if (
                    column.kind is UNKNOWN
                    and by_day.setdefault(at.date(), answer.value) != answer.value
                ):
                    self._averaged[column.metric.label] = None

    def _ticks(self, column: Column, sheet: Sheet, answered: set[int]) -> None:
        """A row with nothing on it at all is no check-in, and so not a no."""
        for position in answered:
            if answer := column.answers[position]:
                at = self._at(sheet, position)
                if column.kind.event:
                    self._ledger.add(column.metric, at, answer.value)
                else:
                    self._ledger.tag(at, [column.name] if answer.value else [], column.name)

    def _periods(self, sheet: Sheet) -> None:
        starts = {at.date() for at in sheet.moments}
        days = sorted(
            {
                span[0].date() + timedelta(days=later)
                for span in filter(None, sheet.spans)
                for later in range((span[1].date() - span[0].date()).days + 1)
            }
        )
        for day in days:
            self._ledger.add(PERIOD, day, 1.0)
            if day not in starts:
                self._ledger.check_in(day)
        for day, following in pairwise(days):
            if (gap := (following - day).days) <= LONGEST_CYCLE_DAYS:
                for later in range(1, gap):
                    self._ledger.add(PERIOD, day + timedelta(days=later), 0.0)

    def finish(self, unusable: set[int]) -> None:
        """Each row is used, a duplicate or a problem."""
        rest = self._seen - self._used - self._problems - unusable
        self._ledger.duplicates += len(rest & self._copies)
        for number in rest - self._copies:
            self._ledger.problem(number, "It holds no answer.")
        if self._averaged:
            labels = list(self._averaged)
            what = f"your {phrases.listed(labels)}" if len(labels) <= 3 else "their numbers"
            self._ledger.caveats.append(f"Where a day has several rows, I averaged {what}.")
