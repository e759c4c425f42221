"""The number in each of a column's cells, all in one unit."""

import re
from collections import Counter
from dataclasses import dataclass
from statistics import median
from typing import Any

from recovered.intake.cells import hours, number, text_of, uses_decimal_comma
from recovered.intake.tables.kinds import SECONDS_IN, Kind
from recovered.intake.tables.vocabulary import is_named

_SIZES = (
    SECONDS_IN,
    {"km": 1000.0, "metres": 1.0, "miles": 1609.344},
    {"litres": 1000.0, "ml": 1.0},
)
_SPELLINGS = {
    "m": "metres",
    "meters": "metres",
    "mi": "miles",
    "mile": "miles",
    "k": "km",
    "l": "litres",
    "liters": "litres",
    "s": "seconds",
    "sec": "seconds",
    "secs": "seconds",
    **dict.fromkeys(["point", "points", "pts"], ""),
}
_SUFFIXED = re.compile(
    r"(.{1,20}?)\s*(%|/\s*\d{1,3}|bpm|ms|steps|k|km|m|met(?:re|er)s|mi|miles?|ml|l|lit(?:re|er)s|mg"
    r"|s|secs?|seconds|points?|pts|cups?|glass(?:es)?|times|x)"
)
_LABELLED = re.compile(r"(\d{1,2})\s*[-–=:(.]\s*[^\W\d][^\d]{1,24}")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_MINUTES_AND_SECONDS = re.compile(r"(\d{1,3}):([0-5]\d)")
_TIME = "time"


@dataclass(frozen=True)
class Amounts:
    values: dict[Any, float | None]
    """For each distinct cell; None where it is not a number like the others."""
    unit: str | None
    notice: str | None = None


def converted(value: float, unit: str, wanted: str) -> float | None:
    sizes = next((sizes for sizes in _SIZES if unit in sizes and wanted in sizes), None)
    # Rounded, or 246 minutes comes back a hair short.
    return round(value * sizes[unit] / sizes[wanted], 9) if sizes else None


def _decimal_comma(
    name: str, counts: Counter[Any], kind: Kind, in_table: bool | None
) -> tuple[bool, str | None]:
    """Whether the column has decimal commas, and a notice if nothing in the table settles it."""
    texts = [_suffixed(cell)[0] or cell for cell in counts]
    settled = uses_decimal_comma(texts)
    marked = [found for text in texts if (found := _EITHER_WAY.fullmatch(text_of(text)))]
    if settled is not None or not marked or not all(isinstance(cell, str) for cell in counts):
        return bool(settled), None
    example = marked[0]
    if "step" in name.lower():  # Nobody takes a fraction of a step.
        return example[1] == ".", None
    if kind.key == "asleep" and is_named("in_hours", name):
        return example[1] == ",", None
    if in_table is not None:
        return in_table, None
    if example[1] == "." and not any(re.fullmatch(r"\d{3}", cell.strip()) for cell in counts):
        return False, None
    reading = "thousands" if example[1] == "," else "decimals"
    return False, f"In {name}, numbers such as {example[0]} were read as {reading}."


def is_labelled_mark(cell: object) -> bool:
    """Such as "4 - good", which is how forms write a point on a scale."""
    return isinstance(cell, str) and bool(_LABELLED.fullmatch(cell.strip()))


def _suffixed(cell: object) -> tuple[str | None, str]:
    """The number and the unit in "5 km", "7/10" or "4 - good"."""
    text = cell.strip().lower() if isinstance(cell, str) and len(cell) < 40 else ""
    if labelled := _LABELLED.fullmatch(text):
        return labelled[1], ""
    if not text[:1].isdigit() or not (found := _SUFFIXED.fullmatch(text)):
        return None, ""
    unit = "".join(found[2].split())
    is_a_count = unit.startswith(("cup", "glass", "times", "x"))
    return found[1], "" if is_a_count else _SPELLINGS.get(unit, unit)


def _m_is_metres(name: str, counts: Counter[Any], stated: str | None) -> bool:
    units = {_suffixed(cell)[1] for cell in counts}
    if stated in SECONDS_IN or "metres" not in units:
        return False
    lengths = {cell: length for cell in counts if (length := hours(cell)) is not None}
    if units & {"km", "miles"} or is_named("distance", name):
        return True
    only_m = all(_suffixed(cell)[1] == "metres" for cell in lengths)
    return only_m and not is_named("duration", name) and median(lengths.values() or [9]) >= 3


def _holds_clock_times(name: str, kind: Kind, lengths: dict[Any, float]) -> bool:
    """Whether "7:30" is a time of day here, and not a length of time."""
    if not any(":" in text_of(cell) for cell in lengths):
        return False
    ordered = sorted(lengths.values())
    if is_named("bedtime", name):  # "Sleep time" may be either.
        return not (kind.key == "asleep" and 3 < median(ordered) < 10.5 and ordered[-1] < 16)
    if is_named("brief", name) and median(ordered) > 4:  # Or minutes and seconds: nobody can tell.
        return True
    if kind.timed != "no":
        return ordered[len(ordered) * 3 // 4] > 16
    return is_named("clock", name) or not is_named("duration", name)


def _time_unit(counts: Counter[Any]) -> str:
    """What a bare number means in a column of durations."""
    texts = [text_of(cell).lower() for cell in counts.elements() if number(cell) != 0]
    if sum(_suffixed(text)[1] == "seconds" for text in texts) * 2 > len(texts):
        return "seconds"
    in_minutes = sum("m" in text and "h" not in text for text in texts)
    in_minutes += sum((number(text) or 0) > 24 for text in texts)
    return "minutes" if in_minutes * 2 > len(texts) else "hours"


def _lengths(
    name: str, kind: Kind, cells: list[Any], stated: str | None, metres: bool
) -> dict[Any, float]:
    """In hours, the cells that are lengths of time."""
    lengths = {}
    for cell in cells:
        amount, unit = _suffixed(cell)
        short = stated in ("minutes", "seconds") and kind.key not in ("asleep", "in_bed")
        if short and (clock := _MINUTES_AND_SECONDS.fullmatch(text_of(cell))):
            lengths[cell] = int(clock[1]) / 60 + int(clock[2]) / 3600
        elif (length := hours(cell)) is not None:
            far = unit == "metres" and (
                metres or (length > 5 and not kind.of_sleep and not is_named("duration", name))
            )
            lengths |= {} if far else {cell: length}
        elif unit == "seconds" and (seconds := number(amount)) is not None:
            lengths[cell] = seconds / 3600
    return {} if _holds_clock_times(name, kind, lengths) else lengths


def amounts_in(
    name: str, counts: Counter[Any], kind: Kind, stated: str | None, decimal_comma: bool | None
) -> Amounts:
    """`stated` is the unit in the name, and `decimal_comma` what the rest of the table shows."""
    comma, notice = _decimal_comma(name, counts, kind, decimal_comma)
    values = {cell: number(cell, decimal_comma=comma) for cell in counts}
    others = [cell for cell, value in values.items() if value is None]
    if not others:
        return Amounts(values, stated, notice)
    lengths = _lengths(name, kind, others, stated, _m_is_metres(name, counts, stated))
    units: Counter[str] = Counter()
    for cell in others:
        if own := _TIME if cell in lengths else _suffixed(cell)[1]:
            units[own] += counts[cell]
    usual = max(sorted(units), key=units.__getitem__, default="")
    unit = stated or (_time_unit(counts) if usual == _TIME else usual)
    for cell in others:
        text, own = _suffixed(cell)
        if cell in lengths:
            values[cell] = converted(lengths[cell], "hours", unit)
        elif (value := number(text, decimal_comma=comma)) is not None:
            # 3/5 is not 3 among marks out of 10.
            values[cell] = value if own in ("", unit) else converted(value, own, unit)
    return Amounts(values, None if not unit or unit[0] == "/" else unit, notice)
