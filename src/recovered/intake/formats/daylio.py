"""Daylio's CSV export, in each of its four layouts."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from recovered.diary import Metric, MetricKind
from recovered.diary.catalogue import MOOD, SLEEP_HOURS
from recovered.diary.describe import describe, is_body_size, scale_word, slug
from recovered.diary.packaged import read_toml
from recovered.diary.phrases import WEEKDAYS
from recovered.intake.adapter import RawIntake, create_intake_adapter
from recovered.intake.cells import hours, lone_number, piped_items, text_of, tidy, without_markup
from recovered.intake.dates import at_time, is_date, is_day_first, moment
from recovered.intake.descriptions import with_levels
from recovered.intake.formats.dated_rows import dated_rows
from recovered.intake.ledger import Ledger, RowError
from recovered.intake.result import Intake
from recovered.intake.rows import Row, as_rows, by_field, has_fields

# A number in the unit would be part of the value, as in "1 h 30 min".
_SCALE = re.compile(r"(.{1,80}?): ([\d.,:+-]{1,12})(?: ?/ ?(\d{1,6}))? ?((?:\D|\B\d){0,30})")
_LABELLED_SCALE = re.compile(r"(.{1,80}?): (.{1,80}?) (\d{1,3}) ?/ ?(\d{1,3})")
UNREADABLE_SCALE = "One of its scales is unreadable, and was passed over."
_WRITTEN = ("mood", "activities", "scales", "notetitle", "note")
_KNOWN = ("fulldate", "year", "date", "weekday", "time")


_stock = partial(read_toml, __package__, "daylio")


def _default_moods() -> dict[str, list[str]]:
    return dict(_stock()["moods"])


def stock_names() -> set[str]:
    """The ids of the moods and activities that the app comes with."""
    moods = (word for words in _default_moods().values() for word in words)
    return set(map(slug, (*moods, *_stock()["activities"])))


def _language(weekdays: set[str]) -> str:
    """The weekdays show the app's language. "OK" is a default in German, but custom in English."""
    if weekdays <= {"", *(day.lower() for day in WEEKDAYS)}:
        return "en"
    from babel.dates import get_day_names

    def matches(language: str) -> int:
        return len(weekdays & {day.lower() for day in get_day_names(locale=language).values()})

    return max(_default_moods(), key=matches)


def mood_metric(language: str, levels: Mapping[str, float]) -> Metric:
    moods = _default_moods()
    scale: dict[str, float] = {
        scale_word(word): level
        for words in (moods["en"], moods[language])
        for level, word in enumerate(words, 1)
    }
    names: dict[float, str] = dict(enumerate(moods[language], 1))
    return with_levels(replace(MOOD, scale=scale, level_names=names), levels)


def add_entry(ledger: Ledger, at: datetime, activities: Iterable[str], *writing: object) -> None:
    """An entry's activities, and its title and note as one note."""
    ledger.tag(at, activities)
    texts = (without_markup(text_of(part)).strip() for part in writing)
    ledger.note(at, "\n".join(filter(None, texts)))


def add_rating(
    ledger: Ledger, at: datetime, name: str, value: float, top: int, label: str = ""
) -> None:
    """A point on one of the person's own scales, which may have a label."""
    metric = replace(describe(name), kind=MetricKind.RATING, bounds=(1 if label else 0, top))
    ledger.add(metric, at, value, [scale_word(label)] if label else ())


def add_amount(ledger: Ledger, at: datetime, name: str, value: float, unit: str | None) -> None:
    metric = describe(name)
    metric = replace(metric, unit=unit or metric.unit)
    if metric.unit == "hours" and metric.id in _stock()["sleep_lengths"]:
        if not 0 < value <= 24:
            raise RowError(UNREADABLE_SCALE)
        metric = SLEEP_HOURS
    ledger.add(metric, at, value)


def _add_scale(ledger: Ledger, at: datetime, item: str) -> None:
    """Such as "Sleep Quality: 8/10 points", "Sleep Time: 8:00" or "Stress: Moderate 3/5"."""
    if found := _SCALE.fullmatch(item):
        name, amount, top, unit = found.groups()
        label = ""
    elif found := _LABELLED_SCALE.fullmatch(item):
        name, label, amount, top = found.groups()
    else:
        raise RowError(UNREADABLE_SCALE)
    length = hours(amount)
    value = lone_number(amount) if length is None else length
    if value is None or (top and value > int(top)):
        raise RowError(UNREADABLE_SCALE)
    if top:
        add_rating(ledger, at, name, value, int(top), label)
    else:
        add_amount(ledger, at, name, value, describe(unit).unit if length is None else "hours")


def _add_scales(ledger: Ledger, number: int, at: datetime, cell: object) -> None:
    for item in piped_items(cell):
        if is_body_size(item):
            ledger.left_out.append(item.partition(":")[0])
            ledger.unread(item, at)
            continue
        try:
            _add_scale(ledger, at, item)
        except RowError as error:
            ledger.problem(number, str(error))
            ledger.unread(item, at)


def _date_cell(row: Row) -> object:
    if "fulldate" in row:
        return row["fulldate"]
    # The 2017 layout has the year apart; a spreadsheet fills in its own, which is wrong.
    day, year = row.get("date"), text_of(row.get("year"))
    if not isinstance(day, str) and (filled_in := moment(day)):
        return f"{year}-{filled_in:%m-%d}"
    return day if is_date(day) else f"{text_of(day)} {year}"


def _transform(intake: RawIntake) -> Intake:
    given, options = as_rows(intake.raw_data), intake.options.intake_options
    rows, ledger = by_field(given), Ledger("daylio", given)
    language = _language({tidy(text_of(row.get("weekday"))).lower() for row in rows})
    mood = mood_metric(language, options.scale)
    dates = [_date_cell(row) for row in rows]
    # A spreadsheet may rewrite full_date, but the day and month beside it stay in words.
    spelled = (moment(f"{text_of(row.get('date'))} 2000") for row in rows)
    day_first = is_day_first(dates, options.day_first, spelled)
    for number, row, day in dated_rows(
        ledger, given.numbers, rows, dates, day_first, _WRITTEN, _KNOWN
    ):
        at = at_time(day, row.get("time"))
        if word := scale_word(tidy(text_of(row.get("mood")))):
            ledger.add(mood, at, words=[word])
        else:
            ledger.problem(number, "It has no mood.")
        activities = piped_items(row.get("activities"))
        add_entry(ledger, at, activities, row.get("notetitle"), row.get("note"))
        _add_scales(ledger, number, at, row.get("scales"))
        ledger.use(number, at)
    ledger.unread_names(stock_names())
    return ledger.close()


def _can_handle(data: Any) -> bool:
    return has_fields(data, "fulldate", "mood") or has_fields(
        data, "year", "date", "weekday", "time", "mood"
    )


ADAPTER = create_intake_adapter(
    id="daylio",
    name="Daylio CSV",
    description="Moods, activities, scales and notes from Daylio's CSV export.",
    can_handle=_can_handle,
    transform=_transform,
)
