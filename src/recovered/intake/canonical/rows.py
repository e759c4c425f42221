"""`compactedRows`: one line, or one object, for a day or a check-in."""

import json
import re
from bisect import bisect_left
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime
from typing import Any, NamedTuple

from recovered.diary import Diary, Metric, phrases
from recovered.diary.describe import plain_words
from recovered.diary.limits import MAX_NUMBER, YEARS

_METRICS_IN_A_LINE = 8
_DATED_LINE = re.compile(
    r"\s*(\d{4}-\d\d-\d\d)(?:[T ]\d\d:[\d:.]+Z?)?\s*[:,|–-]?\s*(.*)", re.DOTALL
)
_PAIR = re.compile(r"([^(),]{1,80}) \(([\w .,%/-]{1,40})\)(?:, |$)")
_LEADING_NUMBER = re.compile(r"-?\d[\d,]*(\.\d+)?")
_DATE_KEYS = ("t", "date", "day", "timestamp", "datetime", "created at")
_IDENTIFIER = re.compile(r"\b(id|user|subject|age|gender|goals|label|kind|email|name|extra)\b")


class Row(NamedTuple):
    day: date | None
    values: dict[str, float | str]
    text: str


def _pair(metric: Metric, value: float) -> str:
    if metric.is_binary:
        return f"{metric.label} (yes)" if value else ""
    return f"{metric.label} ({phrases.level(metric, value)})"


def summarise_days(diary: Diary, count: int) -> list[str]:
    """The latest days, a line each: "2025-12-12: stress (low), energy (3 out of 10)"."""
    lines: dict[date, list[str]] = {day: [] for day in list(diary.check_ins)[-count:]}
    first = min(lines, default=date.max)
    for series in diary.series.values():
        start = bisect_left(series.dates, first)
        values = series.values[start:].tolist()
        worded = {value: _pair(series.metric, value) for value in set(values)}
        for day, value in zip(series.dates[start:], values, strict=True):
            if worded[value] and day in lines:
                lines[day].append(worded[value])
    return [
        f"{day}: {', '.join(pairs[:_METRICS_IN_A_LINE]) or f'check-ins ({diary.check_ins[day]})'}"
        for day, pairs in lines.items()
    ]


def _day(text: object) -> date | None:
    with suppress(ValueError):
        day = date.fromisoformat(str(text)[:10])
        return day if day.year in YEARS else None
    with suppress(ValueError):
        return datetime.strptime(",".join(str(text).split(",")[:2]), "%B %d, %Y").date()
    return None


def _value(text: str) -> float | str:
    found = _LEADING_NUMBER.match(text)
    number = float(found[0].replace(",", "")) if found else None
    return number if number is not None and abs(number) <= MAX_NUMBER else text.split(",")[0]


def _read_line(line: str) -> Row:
    dated = _DATED_LINE.fullmatch(line)
    day, text = (_day(dated[1]), dated[2]) if dated else (None, line)
    values = {name.strip(): _value(value) for name, value in _PAIR.findall(text[:2000])}
    only_values = values and not _PAIR.sub("", text[:2000]).strip()
    return Row(day, values, "") if only_values else Row(day, {}, text)


def _read_check_in(day: date | None, kind: str, value: Any) -> Row:
    """A raw check-in, as the first Recovered service kept them here."""
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        body = json.loads(value) if isinstance(value, str) else value
        picked = [option for option in body["options"] if isinstance(option, str)]
        return Row(day, {kind: _value(picked[0])} if picked else {}, str(body.get("notes") or ""))
    return Row(day, {kind: _value(str(value))} if isinstance(value, str | int | float) else {}, "")


def _read_object(row: Mapping[str, Any]) -> Row:
    cells = {plain_words(key): value for key, value in row.items()}
    day = next((day for key in _DATE_KEYS if (day := _day(cells.get(key)))), None)
    if "value" in cells and (kind := cells.get("kind") or cells.get("label")):
        return _read_check_in(day, str(kind), cells["value"])
    kept = {
        key: value
        for key, value in cells.items()
        if key not in _DATE_KEYS and not _IDENTIFIER.search(key)
    }
    return Row(
        day,
        {
            k: float(v)
            for k, v in kept.items()
            if isinstance(v, int | float) and abs(v) <= MAX_NUMBER
        },
        "\n".join(value for value in kept.values() if isinstance(value, str)),
    )


def read_row(row: str | Mapping[str, Any]) -> Row:
    return _read_line(row) if isinstance(row, str) else _read_object(row)
