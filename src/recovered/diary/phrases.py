"""The small pieces of English that sentences are built from, so that each is written one way."""

import re
from collections.abc import Sequence
from datetime import date

from recovered.diary import Metric, MetricKind, Window

# Spelled out because `calendar` follows the machine's locale.
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

# A quotation stays whole, whatever stops are inside it. Plain runs are passed in one step.
_SENTENCE = re.compile(
    r"""(?:[^\n.!?“”"]++|“[^“”]*”|"[^"\n]*"|[^\n])+?
        (?:(?:[.!?]+[”"’')]*|(?<=[.!?][”"]))(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)
           (?=\s+(?![a-z(])|\s*$)|$)""",
    re.VERBOSE | re.MULTILINE,
)
_MAY_BREAK = re.compile(r"""[.!?][”"’')]*\s|\n""")


def sentences(text: str) -> list[str]:
    if not _MAY_BREAK.search(text):  # Most texts are one sentence, and the full pattern is slow.
        return [found] if (found := text.strip()) else []
    return [found for match in _SENTENCE.finditer(text) if (found := match[0].strip())]


def number(value: float) -> str:
    """One decimal for everyday sizes, two below 1, none from 1,000; no trailing zero."""
    size = abs(value)
    if 0 < size < 0.01:
        return f"{value:.2g}" if size >= 0.0001 else "0"
    text = f"{value:,.{0 if size >= 1000 else 2 if size < 1 else 1}f}"
    text = text.rstrip("0").rstrip(".") if "." in text else text
    return "0" if text == "-0" else text


def counted(count: float, noun: str, plural: str | None = None) -> str:
    """ "1 day", "2 days"."""
    shown = number(count)
    return f"{shown} {noun if shown == '1' else plural or noun + 's'}"


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    """ "a", "a and b", "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def quoted(text: str, limit: int = 160) -> str:
    """The person's own words, exactly; a long note is cut at a word and marked as cut."""
    text = " ".join(text.split()).replace("“", '"').replace("”", '"')
    if len(text) > limit:
        text = text[:limit].rsplit(" ", 1)[0] + "…"
    return f"“{text}”"


def day_name(day: date, *, year: bool = True) -> str:
    """ "June 5, 2025"."""
    return f"{MONTHS[day.month - 1]} {day.day}" + (f", {day.year}" if year else "")


def window_name(window: Window) -> str:
    """With its preposition: "on June 5, 2025", "from June 5 to July 2, 2025"."""
    start, end = window.start, window.end
    if start == end:
        return f"on {day_name(start)}"
    return f"from {day_name(start, year=start.year != end.year)} to {day_name(end)}"


def date_range(window: Window) -> str:
    """For a heading: "Dec 12 - Dec 13, 2025"."""
    start, end = (f"{MONTHS[day.month - 1][:3]} {day.day}" for day in (window.start, window.end))
    if window.days == 1:
        return f"{end}, {window.end.year}"
    if window.start.year != window.end.year:
        start += f", {window.start.year}"
    return f"{start} - {end}, {window.end.year}"


def day_noun(metric: Metric) -> str:
    return "night" if metric.nightly else "day"


def was(metric: Metric) -> str:
    return "were" if metric.plural else "was"


def did(metric: Metric, yes: bool = True) -> str:
    """What follows "you" for a yes/no metric: "slept badly", "logged yoga"."""
    if yes:
        return metric.yes_phrase or f"logged {metric.label}"
    return metric.no_phrase or f"did not log {metric.label}"


def amount(metric: Metric, value: float) -> str:
    """A number on the metric's scale: "5.5 out of 10", "7.5 hours", "12%"."""
    shown = number(value)
    if metric.unit == "%":
        return f"{shown}%"
    if metric.unit:
        one = shown == "1" and len(metric.unit) > 3
        return f"{shown} {metric.unit.removesuffix('s') if one else metric.unit}"
    if metric.kind is MetricKind.RATING and metric.bounds:
        low, high = map(number, metric.bounds)
        signed = metric.bounds[0] < 0
        return f"{shown} on a scale of {low} to {high}" if signed else f"{shown} out of {high}"
    return shown


def amount_of(metric: Metric, value: float) -> str:
    """For after the label, which may have said the unit already: "your steps were 8,000"."""
    return number(value) if metric.unit in metric.label.split() else amount(metric, value)


def level(metric: Metric, value: float) -> str:
    """One day's value, by its name where it has one: "very low", "3 out of 10"."""
    return metric.level_names.get(value) or amount_of(metric, value)


def spoken(word: str) -> str:
    """A scale word as it is said: "very-low" is "very low"."""
    return word.replace("-", " ")
