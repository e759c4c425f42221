"""The kinds of slot. Each writes a value and, by other means, tells whether words stand for it."""

import re
from collections.abc import Callable
from datetime import date, timedelta
from typing import Any, NamedTuple

from recovered.analysis.evidence import Evidence
from recovered.diary import Diary, Metric, Window, phrases
from recovered.diary.phrases import MONTHS, counted, listed, number, spoken

_NUMBER = re.compile(r"-?\d[\d,]*(?:\.(\d+))?")
_MONTH = re.compile("|".join(MONTHS))
_SMALL = {"no": 0, "none": 0, "a": 1, "once": 1, "twice": 2, "two": 2, "three": 3, "four": 4}
_DAYS_IN = {"day": 1, "week": 7, "month": 30.44, "year": 365.25}
_PLAIN_YEAR_DAYS = 120
_THIS_YEAR = "this year"

# Every word that gives a direction, by the sign that it stands for.
_SIZE = {
    **dict.fromkeys(("higher", "highest", "high", "more", "most", "up", "rose", "longer"), 1),
    **dict.fromkeys(("lower", "lowest", "low", "less", "least", "down", "fell", "shorter"), -1),
    "above": 1,
    "below": -1,
    "positive": 1,
    "negative": -1,
    "fewer": -1,
    "max": 1,
    "min": -1,
}
_HARDNESS = {
    **dict.fromkeys(("harder", "hardest", "hard", "worse"), 1),
    **dict.fromkeys(("easier", "easiest", "good", "better", "best"), -1),
}
DIRECTIONS = _SIZE | _HARDNESS


class Setting(NamedTuple):
    evidence: Evidence
    metric: Metric | None
    """That of the nearest thing that holds the value."""
    words: tuple[str, ...]
    """What follows the kind in the slot, split at each slash."""

    @property
    def measured(self) -> Metric:
        return self.metric or Metric("", "")


class Kind(NamedTuple):
    write: Callable[[Any, Setting], str]
    stands_for: Callable[[str, Any, Setting], bool]


def period_noun(diary: Diary, metric: Metric | None = None) -> str:
    if not diary.dated:
        return "record"
    return phrases.day_noun(metric) if metric and diary.bucket == "day" else diary.bucket


def _is_number(text: str, value: float, setting: Setting) -> bool:
    if text in setting.measured.level_names.values():
        return setting.measured.level_names.get(value) == text
    if not (found := _NUMBER.search(text)):
        return any(_SMALL.get(word) == value for word in text.split())
    return bool(
        abs(float(found[0].replace(",", "")) - value) <= 0.5001 * 10 ** -len(found[1] or "")
    )


def _days(count: int, setting: Setting) -> str:
    return counted(count, " ".join([*setting.words, _noun(None, setting)]))


def _noun(_: object, setting: Setting) -> str:
    return period_noun(setting.evidence.diary, setting.metric)


def _tenths(share: float, _: Setting) -> str:
    tenths = round(10 * share)
    if 0 < tenths < 10:
        return f"about {tenths} in 10"
    if share in (0, 1):
        return "all" if share else "none"
    return "nearly all" if tenths else "hardly any"


def _is_tenths(text: str, share: float, setting: Setting) -> bool:
    ends = {"none": share == 0, "all": share == 1}
    ends |= {"hardly any": share <= 0.05, "nearly all": share >= 0.95}
    return ends[text] if text in ends else _is_number(text, 10 * share, setting)


def _length(days: int, setting: Setting) -> str:
    if days in (14, 21, 28):
        return f"{('two', 'three', 'four')[days // 7 - 2]} weeks"
    unit = "day" if days < 35 else "week" if days < 80 else "month" if days < 700 else "year"
    rough = unit != "day" and "bare" not in setting.words
    return "about " * rough + counted(round(days / _DAYS_IN[unit]), unit)


def _is_length(text: str, days: int, setting: Setting) -> bool:
    unit = text.split()[-1].removesuffix("s")
    return unit in _DAYS_IN and _is_number(text, days / _DAYS_IN[unit], setting)


def _year(day: date, setting: Setting) -> str:
    """Empty where the year is plain: the date is recent, and can be no other in the diary."""
    evidence = setting.evidence
    span = evidence.diary.span
    ago = (evidence.today - day).days
    short = span is not None and (evidence.today - span.start).days < 365
    within = 365 if short or day.year == evidence.today.year else _PLAIN_YEAR_DAYS
    plain = not evidence.is_old and 0 <= ago < within
    return "" if plain else f" {day.year}"


def _day(day: date, setting: Setting) -> str:
    return phrases.day_name(day, year=bool(_year(day, setting)))


def _month(day: date, setting: Setting) -> str:
    return f"{MONTHS[day.month - 1]}{_year(day.replace(day=1), setting)}"


def _on(day: date, setting: Setting) -> str:
    diary = setting.evidence.diary
    if diary.bucket == "month":
        return f"in {_month(day, setting)}"
    return f"{'on' if diary.has_days else 'in the week of'} {_day(day, setting)}"


def _year_so_far(setting: Setting) -> Window:
    today = setting.evidence.today
    return Window(today.replace(month=1, day=1), today)


def _period(window: Window, setting: Setting) -> str:
    start, end = window.start, window.end
    if start == end:
        return f"on {_day(start, setting)}"
    whole_months = start.day == 1 and (end + timedelta(1)).day == 1
    if whole_months and window.days <= 31:
        return f"in {_month(start, setting)}"
    if whole_months and (start.month, end.month) == (1, 12) and start.year == end.year:
        return f"in {start.year}"
    if window == _year_so_far(setting) and end.month > 1 and not setting.evidence.is_old:
        return _THIS_YEAR
    dated = bool(_year(start, setting) or _year(end, setting))
    if (start.year, start.month) == (end.year, end.month):
        return f"from {phrases.day_name(start, year=False)} to {end.day}" + f", {end.year}" * dated
    first = phrases.day_name(start, year=dated and start.year != end.year)
    return f"from {first} to {phrases.day_name(end, year=dated)}"


def _is_dates(text: str, value: date | Window, setting: Setting) -> bool:
    if text == _THIS_YEAR:
        return value == _year_so_far(setting)
    ends = [value] if isinstance(value, date) else list(dict.fromkeys([value.start, value.end]))
    numbers = [int(each) for each in re.findall(r"\d+", text)]
    days, years = [n for n in numbers if n <= 31], {n for n in numbers if n > 31}
    months = [MONTHS.index(name) + 1 for name in _MONTH.findall(text)]
    if not years <= {end.year for end in ends}:
        return False
    if days:
        months *= len(days) if len(months) == 1 else 1
        return list(zip(months, days, strict=False)) == [(end.month, end.day) for end in ends]
    return {end.month for end in ends} == set(months) if months else bool(years)


def _sign(value: float | str, word: str, setting: Setting) -> float:
    """A rise in a metric is harder or easier according to its better side."""
    sign = DIRECTIONS[value] if isinstance(value, str) else value
    of_metric = word in _HARDNESS and value not in _HARDNESS and setting.metric
    return -sign if of_metric and setting.measured.better == "higher" else sign


def _way(value: float | str, setting: Setting) -> str:
    return setting.words[0] if _sign(value, setting.words[0], setting) > 0 else setting.words[1]


def _is_way(text: str, value: float | str, setting: Setting) -> bool:
    return DIRECTIONS.get(text, 0) * _sign(value, text, setting) > 0


def _is_quotation(text: str, note: str, _: Setting) -> bool:
    def bare(words: str) -> str:
        return "".join(re.findall(r"\w", words))

    return bare(note).startswith(bare(text)) and (text.endswith("…”") or bare(note) == bare(text))


def _words(value: str | list[str], setting: Setting) -> str:
    words = [value] if isinstance(value, str) else value
    return listed([spoken(word) for word in words], *setting.words)


def _is_words(text: str, value: str | list[str], _: Setting) -> bool:
    return all(spoken(word) in text for word in ([value] if isinstance(value, str) else value))


def _name(write: Callable[[Any, Setting], str]) -> Kind:
    """Grammar, and the names of metrics: there is nothing to work out."""
    return Kind(write, lambda text, value, setting: text == write(value, setting))


KINDS: dict[str, Kind] = {
    "number": Kind(lambda value, _: number(value), _is_number),
    "some": Kind(lambda value, _: number(value) if value else "none", _is_number),
    "count": Kind(lambda value, s: counted(value, *s.words), _is_number),
    "days": Kind(_days, _is_number),
    "times": Kind(lambda n, _: {1: "once", 2: "twice"}.get(n) or counted(n, "time"), _is_number),
    "amount": Kind(lambda value, s: phrases.amount_of(s.measured, value), _is_number),
    "level": Kind(lambda value, s: phrases.level(s.measured, value), _is_number),
    "percent": Kind(lambda value, _: f"{number(round(value) or value)}%", _is_number),
    "tenths": Kind(_tenths, _is_tenths),
    "length": Kind(_length, _is_length),
    "day": Kind(_day, _is_dates),
    "month": Kind(_month, _is_dates),
    "on": Kind(_on, _is_dates),
    "period": Kind(_period, _is_dates),
    "way": Kind(_way, _is_way),
    "quote": Kind(lambda text, s: phrases.quoted(text, *map(int, s.words)), _is_quotation),
    "words": Kind(_words, _is_words),
    "label": _name(lambda metric, _: str(metric.label)),
    "did": _name(lambda metric, _: phrases.did(metric)),
    "did_not": _name(lambda metric, _: phrases.did(metric, yes=False)),
    "agree": _name(lambda metric, s: s.words[bool(metric.plural)]),
    "noun": _name(_noun),
    "weekday": _name(lambda day, _: phrases.WEEKDAYS[day.weekday()]),
}
