"""Which column of a table is the date, which is the person, and which are left out."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from recovered.diary.describe import is_body_size, plain_words, slug
from recovered.diary.limits import check_columns
from recovered.errors import InputError
from recovered.intake.cells import MISSING, identifier, text_of
from recovered.intake.dates import in_full, is_date
from recovered.intake.rows import Row

Columns = Mapping[str, Sequence[Any]]
_SAMPLE = 60


@cache
def _roles() -> dict[str, re.Pattern[str]]:
    lists = tomllib.loads(files(__package__).joinpath("columns.toml").read_text("utf-8"))
    return {role: re.compile("|".join(entries)) for role, entries in lists.items()}


def is_named(role: str, name: str) -> bool:
    return bool(_roles()[role].fullmatch(plain_words(name) or name))


def _flattened(row: Row, prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, cell in row.items():
        if isinstance(cell, dict):
            flat |= _flattened(cell, f"{prefix}{name} ")
        else:
            flat[f"{prefix}{name}"] = tuple(map(text_of, cell)) if isinstance(cell, list) else cell
    return flat


def columns_of(rows: Sequence[Row]) -> dict[str, list[Any]]:
    """The cells under each name. A nested object gives a column for each of its fields."""
    if any({dict, list} & set(map(type, row.values())) for row in rows):
        rows = [_flattened(row) for row in rows]
    names = dict.fromkeys(name for layout in dict.fromkeys(map(tuple, rows)) for name in layout)
    check_columns(len(names))
    columns = {str(name): [row.get(name) for row in rows] for name in names}
    parts = {plain_words(name): cells for name, cells in columns.items()}
    if {"year", "month", "day"} <= parts.keys() and "date" not in parts:
        days = zip(parts["year"], parts["month"], parts["day"], strict=True)
        texts = (map(text_of, day) for day in days)
        columns["date"] = [f"{in_full(year)} {month} {day}" for year, month, day in texts]
    return columns


def filled(cells: Sequence[Any]) -> list[Any]:
    return [cell for cell in cells if text_of(cell).lower() not in MISSING]


def named(columns: Columns, wanted: str) -> str:
    """The column that an option names, in whatever case or spelling."""
    found = (
        wanted if wanted in columns else next((n for n in columns if slug(n) == slug(wanted)), None)
    )
    if found is None:
        some = ", ".join(list(columns)[:12])
        raise InputError(f"The table has no column named {wanted!r}: name one of {some}.")
    return found


def date_columns(columns: Columns) -> list[str]:
    """Those that mostly hold dates: first by name, then the fullest, then from the left."""
    found = []
    for name, cells in columns.items():
        sample = filled(cells[:: max(1, len(cells) // _SAMPLE)])
        serials = is_named("date", name) or "date" in plain_words(name).split()
        dates = sum(is_date(cell, serials=serials) for cell in sample)
        if dates and (dates * 2 >= len(sample) or is_named("date", name)):
            found.append(name)
    return sorted(
        found,
        key=lambda name: (
            is_named("not_the_date", name),
            not is_named("date", name),
            -len(filled(columns[name])),
        ),
    )


def person_column(columns: Columns) -> str | None:
    if found := next((name for name in columns if is_named("person", name)), None):
        return found
    for name in columns:
        if is_named("person_if_repeated", name):
            # Rows that were pasted twice do not make a row number into a person.
            position = list(columns).index(name)
            distinct_rows = set(zip(*columns.values(), strict=True))
            ids = [found for row in distinct_rows if (found := identifier(row[position]))]
            if len(set(ids)) <= 0.9 * len(ids):
                return name
    return None


def perhaps_person_column(columns: Columns) -> str | None:
    """A column of a few names, each on several rows."""
    for name, cells in columns.items():
        if is_named("perhaps_person", name):
            names = [text_of(cell).lower() for cell in filled(cells)]
            if 1 < len(set(names)) <= len(names) / 2:
                return name
    return None


def is_left_out(name: str, columns: Columns) -> bool:
    if is_body_size(name) or is_named("left_out", name) or is_named("person", name):
        return True
    return is_named("about_the_survey", name) and any(is_named("schedule", n) for n in columns)


def widened(columns: Columns) -> Columns:
    """A table of date, measure and value, with a column for each measure: none is pooled."""
    measure = next((name for name in columns if is_named("measure", name)), None)
    value = next((name for name in columns if is_named("value", name)), None)
    if measure is None or value is None:
        return columns
    kinds = [text_of(cell) or value for cell in columns[measure]]
    check_columns(len(set(kinds)))
    wide: dict[str, list[Any]] = {kind: [None] * len(kinds) for kind in dict.fromkeys(kinds)}
    for position, (kind, cell) in enumerate(zip(kinds, columns[value], strict=True)):
        wide[kind][position] = cell
    others = (name for name in columns if name not in (measure, value) and slug(name) != "unit")
    return wide | {name: columns[name] for name in others}
