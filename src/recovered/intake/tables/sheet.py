"""One table, understood: when each row was, whose it is, and what it says."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, time, tzinfo
from sys import intern
from typing import Any, Self

from recovered.contract.intake import FileOptions
from recovered.diary import Entry
from recovered.diary.catalogue import PERIOD
from recovered.diary.nights import ASLEEP, Sleep
from recovered.intake.cells import text_of
from recovered.intake.dates import NO_DATE
from recovered.intake.tables import sleep
from recovered.intake.tables.apps import app_of
from recovered.intake.tables.column import YES, Column, Holds
from recovered.intake.tables.kinds import kind_of
from recovered.intake.tables.layout import ColumnReader, Layout
from recovered.intake.tables.persons import NOBODY, names_in, person_column
from recovered.intake.tables.shapes import SHEET
from recovered.intake.tables.table import Table, distinct
from recovered.intake.tables.timing import Clock, Span, days_of, session_columns, time_column
from recovered.intake.tables.vocabulary import (
    data_file,
    first_named,
    is_named,
    is_screened,
    words_of,
)
from recovered.intake.tables.worded import yes_or_no
from recovered.intake.tables.written import Heading, entries_of

_WITHDRAWN = "It is marked as deleted, rejected or a preview."


@dataclass(frozen=True)
class Sheet:
    """Each sequence has an item for each row, or is empty."""

    numbers: Sequence[int]
    moments: Sequence[datetime]
    columns: Sequence[Column]
    people: Sequence[str] = ()
    copies: Sequence[int] = ()
    """The same for rows that are identical."""
    sources: Sequence[Any] = ()
    spans: Sequence[Span | None] = ()
    """Of periods."""
    sleeps: Sequence[Sleep | None] = ()
    rows: Sequence[str] = ()
    """The id of each sleep, by which it is known when it comes again."""
    written: Sequence[Entry] = ()
    staged: bool = False
    told_apart: bool = False
    """Whether two check-ins would differ in some cell, so that identical rows are copies."""

    def taking(self, positions: Sequence[int]) -> Self:
        lists = vars(self).keys() - {"columns", "staged", "told_apart"}
        taken: dict[str, Any] = {
            key: [own[at] for at in positions] for key in lists if (own := getattr(self, key))
        }
        return replace(self, columns=[column.taking(positions) for column in self.columns], **taken)


@dataclass
class Unused:
    """Rows that cannot be used, with what they say in words."""

    reasons: dict[int, str] = field(default_factory=dict)
    lines: list[Sequence[Any]] = field(default_factory=list)

    def add(self, table: Table, position: int, reason: str) -> None:
        self.reasons[table.numbers[position]] = reason
        names = (name for name in table.columns if name != SHEET and is_screened(name))
        self.lines.append([table.columns[name][position] for name in names])


def _marks_withdrawal(table: Table, name: str, *, of_sleep: bool) -> set[Any] | None:
    """The cells that mark a row as not to be counted; None for a column with another use."""
    if is_named("withdrawn", name):
        return set(filter(yes_or_no, distinct(table.columns[name])))
    if not is_named("status", name):
        return None
    words, cells = data_file("words"), distinct(table.columns[name])
    marks = {*words["withdrawn"], *app_of(table).skip.get(words_of(name), ())}
    marks |= set(words["not_a_sleep"] if of_sleep else ())
    found = {cell for cell in cells if words_of(text_of(cell)[:40]) in marks}
    return found if found or table.app or of_sleep else None


def _is_about_sleep(table: Table, session: tuple[str, str] | None) -> bool:
    named = session and (is_named("bedtime", session[0]) or is_named("waking", session[1]))
    kinds = [kind_of(name).key for name in table.columns]
    timed = {"asleep", "in_bed", "sleep_score"} & set(kinds) or kinds.count("stage") > 1
    return bool(named or timed or "sleep" in words_of(table.title).split())


def _date_column(
    table: Table, dated: Sequence[str], options: FileOptions, waking: str | None
) -> str:
    chosen = table.find(options.date_column or "") or table.find(app_of(table).date)
    named = is_named("date", dated[0]) if dated else False
    day = next(
        (n for n in dated if is_named("also_a_date", n) and not is_named("not_the_date", n)), None
    )
    if chosen or named:
        return chosen or dated[0]
    if waking in dated and waking:
        return day or waking
    return first_named("period_start", dated) or table.find(app_of(table).day_after) or dated[0]


def _periods(clock: Clock, days: Sequence[datetime | None], start: str) -> list[Span | None]:
    """One that has no end yet, or an impossible one, is known only for its first day."""
    end = first_named("period_end", clock.table.columns)
    ends = clock.moments(end) if end else [None] * len(days)
    return [
        (first, last if last and 0 <= (last - first).days <= 30 else first) if first else None
        for first, last in zip(clock.moments(start), ends, strict=True)
    ]


def _sleeps(
    table: Table,
    spans: Sequence[Span | None],
    stages: Sequence[int],
    recorders: Sequence[str | None],
    by_waking: bool,
) -> list[Sleep | None]:
    """The `recorders` are the columns that tell two records of one time apart."""
    told = [table.columns[name] for name in recorders if name]
    return [
        span
        and Sleep(
            *span,
            stages[at] if stages else ASLEEP,
            by_waking,
            intern(" ".join(text_of(cells[at])[:40] for cells in told)),
        )
        for at, span in enumerate(spans)
    ]


def _typed_sleeps(table: Table, moments: Sequence[datetime]) -> list[str]:
    """With no start and end, only its type tells a nap from a correction of that day's night."""
    name = first_named("status", table.columns)
    if not name or not any(kind_of(column).key == "asleep" for column in table.columns):
        return []
    types = [words_of(text_of(cell)[:40]) for cell in table.columns[name]]
    if not set(types) <= {*data_file("words")["sleeps"], "sleep"}:
        return []
    return [f"{at} {kind}" for at, kind in zip(moments, types, strict=True)]


def _frame(
    clock: Clock,
    date_column: str,
    days: Sequence[datetime | None],
    timing: Sequence[str | None],
    others: Sequence[str | None],
) -> dict[str, Sequence[Any]]:
    """The columns that place a row. Dates are settled, so that no order or zone is needed again."""
    table = clock.table
    frame = {name: table.columns[name] for name in (time_column(table), *others) if name}
    eve, end = table.find(app_of(table).day_after), first_named("period_end", table.columns)
    for name in filter(None, (date_column, eve, end, *timing)):
        unread = days if name == date_column else table.columns[name]
        frame[name] = [at or cell for at, cell in zip(clock.moments(name), unread, strict=True)]
    return frame


def _person(
    table: Table, days: Sequence[Hashable], options: FileOptions, user_id: str | None
) -> str | None:
    asked = options.person_column or ""
    if (found := table.find(asked)) or asked == NOBODY:
        return found
    return person_column(table, days, user_id)


@dataclass(frozen=True)
class Reading:
    """How one file is read."""

    options: FileOptions
    user_id: str | None
    zone: tzinfo | None
    separator: str
    unused: Unused
    keep_rows: bool = False

    def _heading(self, table: Table) -> Heading:
        measured, tagged = (
            sorted(filter(None, map(table.find, names)))
            for names in (self.options.metric_columns, self.options.category_columns)
        )
        dated = table.find(self.options.date_column or "")
        return Heading(table.title, table.app, dict(table.ids), dated, measured, tagged)

    def sheet(
        self, table: Table, dated: Sequence[str], day_first: bool, place: int
    ) -> tuple[Sheet, Layout]:
        session = session_columns(table)
        staged = session and sleep.stage_column(table)
        of_sleep = bool(staged) or _is_about_sleep(table, session)
        session = session if of_sleep else None
        date_column = _date_column(table, dated, self.options, session and session[1])
        clock = Clock(table, day_first, self.zone)
        found = days_of(clock, date_column)
        ranged = first_named("period_start", dated)
        spans = (
            _periods(clock, found, ranged)
            if ranged
            else clock.spans(found, *session)
            if session
            else []
        )
        kept, marking = self._usable(table, found, of_sleep=of_sleep)
        table, spans = table.taking(kept), spans and [spans[at] for at in kept]
        moments = [at for position in kept if (at := found[position])]
        days = [at.date() for at in moments]
        whose = _person(table, days, self.options, self.user_id)
        people = names_in(table.columns[whose]) if whose else []
        taken = {date_column, whose, SHEET}
        keys = list(zip(people, days, strict=True)) if people else days
        reader = ColumnReader(table, keys, self.options, self.separator)
        layout = reader.read(taken, {time_column(table), staged, *marking}, dated)
        stages = sleep.from_stages(table.columns[staged], spans, layout) if staged else []
        if ranged:
            layout.columns.append(
                Column(ranged, Holds.PERIODS, [span and YES for span in spans], PERIOD)
            )
        elif not staged and not self.options.metric_columns:
            sleep.with_time_asleep(layout, spans, of_an_app=bool(table.app))
        if len(dated) > 1 and not table.app:
            layout.notices.insert(0, f"Days are taken from the {date_column} column.")
        first_seen: dict[Hashable, int] = {}
        own = [
            moments,
            *(c for name, c in table.columns.items() if name not in (SHEET, date_column)),
        ]
        source = first_named("source", table.columns)
        sleeps = []
        if session and not ranged and any(column.kind.of_sleep for column in layout.columns):
            sleeps = _sleeps(table, spans, stages, (source, staged), date_column == session[1])
        written: list[Entry] = []
        if self.keep_rows:
            frame = _frame(
                clock, date_column, found, [ranged, *(session or ())], [source, *marking]
            )
            frame = {name: [cells[at] for at in kept] for name, cells in frame.items()}
            unread = {*taken, *frame, *(layout.left_out if self.options.metric_columns else ())}
            ticked = {c.name for c in layout.columns if c.holds in (Holds.TICKS, Holds.TAGS)}
            blanks = {
                name: "" if name in ticked else None
                for name in table.columns
                if name == staged or not (name in unread or reader.is_left_out(name, dated))
            }
            heading = self._heading(table)
            written += entries_of(table, heading, moments, frame, blanks, place, self.separator)
        return Sheet(
            table.numbers,
            moments,
            layout.columns,
            people,
            copies=[
                first_seen.setdefault(row, at) for at, row in enumerate(zip(*own, strict=True))
            ],
            sources=table.columns[source] if source else (),
            spans=spans if ranged else (),
            sleeps=sleeps,
            rows=[one.row if one else "" for one in sleeps] or _typed_sleeps(table, moments),
            written=written,
            staged=bool(staged),
            told_apart=bool(layout.left_out) or any(at.time() != time.min for at in moments),
        ), layout

    def _usable(
        self, table: Table, found: Sequence[datetime | None], *, of_sleep: bool
    ) -> tuple[list[int], list[str]]:
        """The rows to read, and the columns that mark others as withdrawn.

        Rows of units or totals have no date, and so have no say in what a column holds.
        """
        marks = {
            name: marked
            for name in table.columns
            if (marked := _marks_withdrawal(table, name, of_sleep=of_sleep)) is not None
        }
        kept = []
        for position, at in enumerate(found):
            if not at:
                self.unused.add(table, position, NO_DATE)
            elif marks and any(table.columns[n][position] in cells for n, cells in marks.items()):
                self.unused.add(table, position, _WITHDRAWN)
            else:
                kept.append(position)
        return kept, list(marks)
