"""A file's tables, as a reader for each person in them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from sys import getsizeof

from recovered.contract.intake import FileOptions
from recovered.diary import Entry, Metric, limits
from recovered.diary.catalogue import KNOWN_METRICS
from recovered.diary.derive import app_of as app_named
from recovered.diary.derive import same_scale
from recovered.diary.describe import slug
from recovered.errors import InputError, NoSuchColumnError
from recovered.intake.adapter import RawIntake
from recovered.intake.dates import NO_DATE, is_day_first
from recovered.intake.ledger import Ledger
from recovered.intake.people import (
    NO_PERSON,
    Readers,
    group_by_person,
    stray_by_person,
)
from recovered.intake.result import Intake
from recovered.intake.rows import Rows
from recovered.intake.tables.adapter import NOT_RECOGNISED
from recovered.intake.tables.apps import app_of
from recovered.intake.tables.column import Column, Holds
from recovered.intake.tables.entering import Entering
from recovered.intake.tables.layout import Layout
from recovered.intake.tables.nested import rows_in
from recovered.intake.tables.persons import NOBODY
from recovered.intake.tables.shapes import tables_in
from recovered.intake.tables.sheet import Reading, Sheet, Unused
from recovered.intake.tables.table import Table, distinct
from recovered.intake.tables.timing import date_columns
from recovered.intake.tables.written import tables_of

_MOST_CAVEATS = 3
_ANSWER_BYTES, _SLEEP_BYTES = 120, 800


def _read_person(
    format_id: str, layout: Layout, rows: Rows, sheets: Sequence[Sheet], person: str | None
) -> Intake:
    """`rows` has only the account of those that could not be used."""
    ledger = Ledger(format_id, rows, keep_order=True)
    ledger.left_out += layout.left_out
    ledger.notices += dict.fromkeys(layout.notices)
    ledger.caveats += list(dict.fromkeys(layout.caveats))[:_MOST_CAVEATS]
    entering = Entering(ledger)
    for sheet in sheets:
        entering.sheet(sheet)
    entering.finish(set(rows.unreadable))
    if layout.refusals and not ledger.metrics:
        raise InputError(f"{layout.refusals[0]}: correct the file or export it again.")
    ledger.caveats += [f"{text}." for text in layout.refusals[:_MOST_CAVEATS]]
    return ledger.close(person)


def _check_columns(tables: Sequence[Table], options: FileOptions) -> None:
    wanted: dict[str, Sequence[str | None]] = {
        "date_column": [options.date_column],
        "person_column": [] if options.person_column == NOBODY else [options.person_column],
        "metric_columns": options.metric_columns,
        "category_columns": options.category_columns,
    }
    for option, names in wanted.items():
        for name in filter(None, names):
            if not any(table.find(name) for table in tables):
                own = dict.fromkeys(column for table in tables for column in table.columns)
                raise NoSuchColumnError(option, name, list(own))


def _day_first(dated: Iterable[tuple[Table, list[str]]], stated: bool | None) -> bool:
    """One order holds for the whole file."""
    cells = []
    for table, names in dated:
        if (known := app_of(table).day_first) is not None:
            return known
        cells += [cell for name in names for cell in distinct(table.columns[name])]
    return is_day_first(cells, stated)


class _Names:
    """Two columns must not share an id, nor read alike, unless they are one measure."""

    def __init__(self) -> None:
        self._held: dict[str, Metric] = {}

    def settled(self, table: Table, columns: Sequence[Column]) -> list[Column]:
        own: dict[str, Metric] = {}
        named = dict(enumerate(columns))
        measured = [at for at, column in named.items() if column.holds is Holds.MEASURE]
        for at in sorted(
            measured,
            key=lambda at: (not named[at].kind.of_sleep, named[at].metric.id not in KNOWN_METRICS),
        ):
            name, metric = named[at].name, named[at].metric
            if metric.id in own or (name in table.ids and metric.id not in KNOWN_METRICS):
                metric = replace(metric, id=table.ids.get(name, slug(name)))
            if any(other.label == metric.label for other in own.values()):
                metric = replace(metric, label=f"‘{name}’ figure", plural=False)
            held = self._held.get(metric.id, metric)
            if metric.id in own or not same_scale(held, metric):
                metric = replace(
                    metric,
                    id=f"{metric.id}-{len(self._held) + 1}",
                    label=f"‘{name}’ figure",
                    plural=False,
                )
            own[metric.id] = self._held.setdefault(metric.id, metric)
            named[at] = replace(named[at], metric=metric)
        return list(named.values())


def _sheets(tables: Sequence[Table], readings: Sequence[Reading]) -> tuple[list[Sheet], Layout]:
    whole, names, sheets = Layout(), _Names(), list[Sheet]()
    chosen = [t.find(r.options.date_column or "") for t, r in zip(tables, readings, strict=True)]
    dates = [
        [own] if own else date_columns(table) for table, own in zip(tables, chosen, strict=True)
    ]
    if not any(dates):
        raise InputError(NOT_RECOGNISED)
    day_first = _day_first(zip(tables, dates, strict=True), readings[0].options.day_first)
    for table, dated, reading in zip(tables, dates, readings, strict=True):
        if not dated:
            for position in range(len(table)):
                reading.unused.add(table, position, NO_DATE)
            continue
        sheet, layout = reading.sheet(table, dated, day_first, len(sheets))
        sheets.append(replace(sheet, columns=names.settled(table, sheet.columns)))
        for key in ("left_out", "notices", "caveats", "refusals"):
            getattr(whole, key).extend(getattr(layout, key))
    return sheets, whole


def _bytes_held(tables: Sequence[Table]) -> float:
    """Beyond the rows themselves: each different cell, and what it is read as."""
    cells = (cell for table in tables for own in table.columns.values() for cell in set(own))
    return sum(_ANSWER_BYTES + 1.5 * getsizeof(cell) for cell in cells)


def _bytes_entered(sheet: Sheet) -> float:
    """For the person with the most rows, since people are read one at a time."""
    answers = sum(len(one.answers) - one.answers.count(None) for one in sheet.columns)
    share = max(Counter(sheet.people).values()) / len(sheet.people) if sheet.people else 1
    entries = answers + len(sheet.numbers) + 3 * len(sheet.written)
    return share * entries * limits.ENTRY_BYTES + len(sheet.rows) * _SLEEP_BYTES


def readers_of(intake: RawIntake) -> Readers:
    rows, options, unused = rows_in(intake.raw_data), intake.options.intake_options, Unused()
    tables = tables_in(rows)
    _check_columns(tables, options)
    user_id, keep_rows = intake.options.user_id, intake.keep_rows
    reading = Reading(options, user_id, intake.zone, rows.separator, unused, keep_rows)
    cells, held = sum(map(len, rows)), _bytes_held(tables)
    limits.check_rows(len(rows), cells, held)
    sheets, layout = _sheets(tables, [reading] * len(tables))
    limits.check_rows(len(rows), cells, held + sum(map(_bytes_entered, sheets)))
    places = [(sheet, at) for sheet in sheets for at in range(len(sheet.numbers))]
    groups, unclaimed = group_by_person(s.people[at] if s.people else None for s, at in places)
    for sheet, at in (places[place] for place in unclaimed):
        unused.reasons[sheet.numbers[at]] = NO_PERSON
        unused.lines.append([answer.text for c in sheet.columns if (answer := c.answers[at])])
    format_id = next((table.app.split()[0] for table in tables if table.app), "table")
    unusable = {**rows.unreadable, **unused.reasons}
    added = ([text] for table in tables for text in table.stray)
    stray = stray_by_person([*rows.stray, *unused.lines, *added], groups)
    readers = {}
    for person, own in groups.items():
        positions: dict[int, list[int]] = {id(sheet): [] for sheet in sheets}
        for sheet, at in (places[place] for place in own):
            positions[id(sheet)].append(at)
        theirs = sheets if len(groups) == 1 else [s.taking(positions[id(s)]) for s in sheets]
        account = Rows((), (), unusable, rows.notices, stray=stray[person])
        readers[person] = partial(_read_person, format_id, layout, account, theirs, person)
    return readers


def read_again(written: Sequence[Entry], options: FileOptions) -> Intake | None:
    """One sheet's kept rows, as if they had come in one file. None if they make no one table."""
    tables, readings = [], []
    for table, heading, separator in tables_of(written):
        chosen = {key: one for key, one in heading._asdict().items() if "column" in key}
        own = options.model_copy(update=chosen | {"person_column": NOBODY})
        tables.append(table)
        readings.append(Reading(own, None, None, separator, Unused()))
    sheets, layout = _sheets(tables, readings)
    if layout.refusals:
        return None
    sheets = [replace(sheet, copies=sheet.numbers) for sheet in sheets]  # Copies were not kept.
    return _read_person(app_named(written[0].source), layout, Rows(), sheets, None)
