"""A day, month or year named by the calendar: "3 Nov", "July 14-30", "2025-08-01", "in 2024"."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import cache

from recovered.diary import Window
from recovered.diary.phrases import MONTHS, WEEKDAYS
from recovered.diary.window import month_window
from recovered.language.lexicon.token import Span, Token, number_at, text_at
from recovered.language.lexicon.words import Phrase, load, phrases, word_set

MONTH_NUMBERS = {name.lower(): number for number, name in enumerate(MONTHS, 1)}
WEEKDAY_NUMBERS = {name.lower(): number for number, name in enumerate(WEEKDAYS)}
RANGE_WORDS = ("to", "-", "through", "until")
_SCALE_TOPS = (5, 10, 100)
_IN_FIGURES = re.compile(r"(\d+)[-/.](\d+)[-/.](\d+)|(\d+)/(\d+)")
_BEFORE_A_DATE = ("on", "since", "from", "before", "after", "until", "between", "to", "and")
_AFTER_A_MONTH = ("was", "is", "has", "better", "worse", "harder", "easier", "compared", "been")
_NEAR, _ASIDES = ("around", "round"), ("then", "when")
_BEFORE_A_HOLIDAY = ("on", "since", "from", "before", "after", "to", "until")
_AROUND_A_HOLIDAY = ("over", "during", "around", "was")
_YEAR = r"(19|20)\d\d"
_BEFORE_AN_AMOUNT = ("over", "above", "under", "below", "least", "most", "exactly", "hit")
_COUNTED = ("steps", "step", "calories", "kcal", "ml", "minutes")
_LONGEST_HOLIDAY = 3  # words


@cache
def _holidays() -> dict[Phrase, tuple[int, int]]:
    listed = load("general")["holidays"].items()
    return {name: (month, day) for names, (month, day) in listed for name in phrases(names)}


def _latest(month: int, day: int, year: int | None, today: date) -> date | None:
    """With no year, the latest such date that has begun. None if there is no such date."""
    for candidate in [year] if year else range(today.year, today.year - 5, -1):
        with suppress(ValueError):
            if (found := date(candidate, month, day)) <= today or year:
                return found
    return None


def _day_number(tokens: Sequence[Token], at: int) -> int | None:
    number = number_at(tokens, at)
    return int(number) if number and number % 1 == 0 and 1 <= number <= 31 else None


def _year(tokens: Sequence[Token], at: int, today: date) -> tuple[int | None, int]:
    """The year written at `at`, if any, and where reading goes on."""
    after = at + (text_at(tokens, at) in (",", "of"))
    word = text_at(tokens, after)
    if re.fullmatch(_YEAR, word):
        return int(word), after + 1
    if word in ("this", "last") and text_at(tokens, after + 1) == "year" and after == at:
        return today.year - (word == "last"), after + 2
    return None, at


def _days(month: int, first: int, last: int, year: int | None, today: date) -> Window | None:
    start = _latest(month, first, year, today)
    end = start and _latest(month, last, start.year, today)
    return Window(start, end) if start and end and start <= end else None


def _range_end(tokens: Sequence[Token], at: int, between: bool) -> tuple[int | None, int]:
    """The "to 14" of "1 to 14 October"."""
    word = text_at(tokens, at)
    after = at + 1 + (text_at(tokens, at + 1) == "the")
    if (word in RANGE_WORDS or (between and word == "and")) and (day := _day_number(tokens, after)):
        return day, after + 1
    return None, at


def _is_between(tokens: Sequence[Token], at: int) -> bool:
    return "between" in (text_at(tokens, at - 1), text_at(tokens, at - 2))


def _day_first(tokens: Sequence[Token], at: int, today: date) -> Span[Window] | None:
    first = _day_number(tokens, at)
    if not first:
        return None
    last, end = _range_end(tokens, at + 1, _is_between(tokens, at))
    end += text_at(tokens, end) == "of"
    if month := MONTH_NUMBERS.get(text_at(tokens, end)):
        year, end = _year(tokens, end + 1, today)
        window = _days(month, first, last or first, year, today)
        return Span(at, end, window) if window else None
    if tokens[at].ordinal and tokens[at].text[0].isdigit() and text_at(tokens, at - 1) == "the":
        month = month_window(today.year, today.month - (first > today.day)).start.month
        window = _days(month, first, first, None, today)
        ends = at + 1 == len(tokens) or tokens[at + 1].is_break or tokens[at + 1].text in _ASIDES
        if at == 1 or ends or text_at(tokens, at - 2) in (*_BEFORE_A_DATE, *_NEAR, "about"):
            return Span(at, at + 1, window) if window else None
    return None


def _month_first(tokens: Sequence[Token], at: int, today: date) -> Span[Window] | None:
    month = MONTH_NUMBERS.get(text_at(tokens, at))
    if not month:
        return None
    day_at = at + 1 + (text_at(tokens, at + 1) == "the")
    # "The May one" is not the first of May.
    is_a_pronoun = text_at(tokens, at - 1) in ("the", "that") and number_at(tokens, day_at) == 1
    is_a_length = text_at(tokens, day_at + 1) in ("year", "years")  # "March two years ago"
    if (
        is_a_length
        and text_at(tokens, day_at + 2) == "ago"
        and (back := _day_number(tokens, day_at))
    ):
        return Span(at, day_at + 3, month_window(today.year - back, month))
    if not (is_a_pronoun and day_at == at + 1) and (first := _day_number(tokens, day_at)):
        last, end = _range_end(tokens, day_at + 1, _is_between(tokens, at))
        if text_at(tokens, end + (text_at(tokens, end) == "of")) in MONTH_NUMBERS:
            last, end = None, day_at + 1
        year, end = _year(tokens, end, today)
        window = _days(month, first, last or first, year, today)
        return Span(at, end, window) if window else None
    before = _day_number(tokens, at - 1 - (text_at(tokens, at - 1) == "of"))
    if before and not _latest(month, before, None, today):  # "31 November" is not all November.
        return None
    year, end = _year(tokens, at + 1, today)
    named = text_at(tokens, at - 1) in word_set("before_month") or at == len(tokens) - 1
    named |= is_a_pronoun
    paired = text_at(tokens, end) == "versus" or text_at(tokens, end + 1) in MONTH_NUMBERS
    paired |= text_at(tokens, end) in (*_AFTER_A_MONTH, *RANGE_WORDS)
    if tokens[at].text == "may" and not (year or named or paired):
        return None
    start = _latest(month, 1, year, today)
    return Span(at, end, month_window(start.year, month)) if start else None


def _holiday(tokens: Sequence[Token], at: int, today: date) -> Span[Window] | None:
    """The day itself or, for "over Christmas" and "Christmas week", three days each side of it."""
    words = tuple(token.text for token in tokens[at : at + _LONGEST_HOLIDAY])
    name = next((words[:n] for n in range(len(words), 0, -1) if words[:n] in _holidays()), None)
    if name is None:
        return None
    one_day = (
        name[-1] in ("day", "eve", "halloween", "night")
        or text_at(tokens, at - 1) in _BEFORE_A_HOLIDAY
    )
    says_week = text_at(tokens, at + len(name)) == "week"
    is_week = says_week or (text_at(tokens, at - 1) in _AROUND_A_HOLIDAY and not one_day)
    year, end = _year(tokens, at + len(name) + says_week, today)
    is_week |= bool(year) and not one_day
    day = (one_day or is_week) and _latest(*_holidays()[name], year, today)
    reach = timedelta(3 * is_week)
    return Span(at, end, Window(day - reach, day + reach)) if day else None


def _in_figures(tokens: Sequence[Token], at: int, today: date, span: Window | None) -> date | None:
    """If day-first and month-first both fit the diary, the date is left unread."""
    match = _IN_FIGURES.fullmatch(text_at(tokens, at))
    if not match:
        return None
    first, second, *rest = (int(part) for part in match.groups() if part)
    if first > 31:
        return _latest(second, rest[0], first, today) if rest and first > 1900 else None
    if not rest and second in _SCALE_TOPS and text_at(tokens, at - 1) not in _BEFORE_A_DATE:
        return None
    year = rest[0] + 2000 * (rest[0] < 100) if rest else None
    both = {_latest(first, second, year, today), _latest(second, first, year, today)}
    dates = [day for day in both if day]
    if len(dates) > 1 and span:
        dates = [day for day in dates if day in span]
    return dates[0] if len(dates) == 1 else None


def named_date(
    tokens: Sequence[Token], at: int, today: date, span: Window | None = None
) -> Span[Window] | None:
    """The date, month or year that begins at `at`. `span` is the diary's."""
    if text_at(tokens, at) in WEEKDAY_NUMBERS:
        after = at + 1 + (text_at(tokens, at + 1) in (",", "the"))
        found = named_date(tokens, after, today, span)
        return Span(at, found.end, found.value) if found and found.value.days == 1 else None
    if day := _in_figures(tokens, at, today, span):
        return Span(at, at + 1, Window(day, day))
    for read in (_day_first, _month_first, _holiday):
        if found := read(tokens, at, today):
            return found
    word = text_at(tokens, at)
    if re.fullmatch(_YEAR, word):
        year, before = int(word), text_at(tokens, at - 1)
        near = abs(year - today.year) < 30 and before in word_set("before_month")
        is_amount = before in _BEFORE_AN_AMOUNT or text_at(tokens, at + 1) in _COUNTED
        logged = span and span.start.year <= year <= span.end.year and not is_amount
        named = before in ("in", "during") or text_at(tokens, at - 2) == "how"
        if named or logged or (near and before not in ("than", "over")):
            return Span(at, at + 1, Window(date(year, 1, 1), date(year, 12, 31)))
    return None
