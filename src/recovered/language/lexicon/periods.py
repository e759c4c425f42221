"""A period counted from today or from another one: "last week", "the two weeks before that"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import takewhile

from recovered.diary import Window
from recovered.diary.window import calendar_period, month_window, shifted
from recovered.language.lexicon.calendar import DAYS_IN, beside
from recovered.language.lexicon.cues import spans_days
from recovered.language.lexicon.dates import MONTH_NUMBERS, WEEKDAY_NUMBERS, named_date
from recovered.language.lexicon.token import Span, Token, number_at, text_at
from recovered.language.lexicon.words import load, word_set

_LONGEST_DAYS = 36_500
_FEW = 3
_COMPARING = ("versus", "than", "to", "with", "against", "and", "or", "as")
_THE_WEEKEND = (("weekend", "the", "at"), ("weekend", "the", "over"))
_THIRDS = {
    **dict.fromkeys(("early", "start", "beginning"), (0, 9)),
    **dict.fromkeys(("mid", "middle"), (10, 19)),
    **dict.fromkeys(("late", "end"), (20, 30)),
}


@dataclass(frozen=True)
class Clock:
    today: date
    span: Window | None = None
    """The diary's first and last day."""
    anchor: Window | None = None
    """The period last spoken of, which "the week before" counts from."""
    is_in_text: bool = False
    """Whether this same text named the anchor."""


Reader = Callable[[Sequence[Token], int, Clock], Span[Window] | None]


def _length(tokens: Sequence[Token], at: int) -> tuple[int | None, str, int] | None:
    """The count and unit of "3 weeks" or "week", and where reading goes on."""
    count = _FEW if text_at(tokens, at) == "few" else number_at(tokens, at)
    if count is not None and (tokens[at].ordinal or count % 1 or count < 1):
        return None
    end = at + (count is not None)
    end += text_at(tokens, end) in ("calendar", "full")
    word = text_at(tokens, end)
    unit = word.removesuffix("s")
    if count is None and (word, text_at(tokens, end + 1)) == ("weeks", "before"):
        return _FEW, unit, end + 1
    owns = text_at(tokens, at - 1) in ("this", "last") and text_at(tokens, at - 2) != "the"
    if unit not in DAYS_IN or (count is None and word != unit and not owns):  # "last weeks mood"
        return None
    if (count or 1) * DAYS_IN[unit] > _LONGEST_DAYS:
        return None
    return (None if count is None else int(count)), unit, end + 1


def _length_in_days(tokens: Sequence[Token], at: int) -> tuple[int | None, str, int] | None:
    """The 30 of "how many days in the past 30"."""
    count, earlier = number_at(tokens, at), {token.text for token in tokens[:at]}
    after = text_at(tokens, at + 1)
    closed = after in word_set("auxiliaries") or after in ("", ",", "?", "before")
    if count and count % 1 == 0 and closed and earlier & {"days", "nights"}:
        return min(int(count), _LONGEST_DAYS), "day", at + 1
    return None


def _my_week(tokens: Sequence[Token], at: int, clock: Clock) -> Span[Window] | None:
    """ "How was my week?" """
    unit = text_at(tokens, at + 1)
    if [text_at(tokens, at + n) for n in range(3)] == ["year", "in", "review"]:
        return Span(at, at + 1, calendar_period("year", clock.today))
    if text_at(tokens, at) == "my" and unit in DAYS_IN and text_at(tokens, at - 2) == "how":
        if unit == "year" and "far" in (token.text for token in tokens[at:]):
            return Span(at, at + 2, calendar_period(unit, clock.today))
        alone = text_at(tokens, at + 2) in ("", "?", ".", "been", "going", "go", "overall")
        return Span(at, at + 2, Window.ending(clock.today, DAYS_IN[unit])) if alone else None
    return None


def _single_day(tokens: Sequence[Token], at: int, clock: Clock) -> Span[Window] | None:
    words = [token.text for token in tokens[at : at + 3]]
    # A night belongs to the day of waking, so last night is today's.
    for phrase, back in (
        (["day", "before", "yesterday"], 2),
        (["night", "before", "last"], 1),
        (["yesterday"], 1),
        (["today"], 0),
        (["last", "night"], 0),
        (["this", "morning"], 0),
    ):
        if words[: len(phrase)] == phrase and (words[0], text_at(tokens, at - 1)) != (
            "last",
            "the",
        ):
            return Span(at, at + len(phrase), calendar_period("day", clock.today, back))
    return None


def _is_one_occasion(tokens: Sequence[Token]) -> bool:
    """ "What was my stress on Monday?" is about one Monday; its average is about them all."""
    past = any(token.text in word_set("past_tense") for token in tokens)
    return past and not spans_days(tokens)


def _named_weekday(tokens: Sequence[Token], at: int, clock: Clock) -> Span[Window] | None:
    word, before = text_at(tokens, at), text_at(tokens, at - 1)
    start = at - (before in ("last", "this", "past"))
    led = before == "on" or (word, before, text_at(tokens, at - 2)) in _THE_WEEKEND
    if start == at and before != "since" and not (led and _is_one_occasion(tokens)):
        return None
    first = 5 if word == "weekend" else WEEKDAY_NUMBERS.get(word)
    if first is None:
        return None
    days = 2 if word == "weekend" else 1
    back = (clock.today.weekday() - first) % 7
    back += 7 * (before == "last" and back < days)
    return Span(start, at + 1, Window.starting(shifted(clock.today, -back), days))


def _is_set_against(tokens: Sequence[Token], at: int, clock: Clock) -> bool:
    """Whether a period was named before this in its own sentence, and not just in a remark."""
    earlier = takewhile(lambda token: token.text not in ".?!", reversed(tokens[:at]))
    return clock.is_in_text and any(token.text in _COMPARING for token in earlier)


def _recent(tokens: Sequence[Token], at: int, clock: Clock) -> Span[Window] | None:
    word, before = text_at(tokens, at), text_at(tokens, at - 1)
    word = "past" if word == "these" and number_at(tokens, at + 1) else word
    if word not in ("last", "past", "previous", "prior", "preceding", "this", "current", "recent"):
        return None
    if text_at(tokens, at + 1) in MONTH_NUMBERS and word in ("last", "this", "past"):
        today = clock.today if word == "this" else shifted(clock.today, -clock.today.day)
        month = named_date(tokens, at + 1, today)
        if (
            month
            and word == "last"
            and _is_set_against(tokens, at, clock)
            and month.value == clock.anchor
        ):
            return Span(
                month.start, month.end, _year_earlier(month.value)
            )  # "May against last May"
        return month
    if found := _named_weekday(tokens, at + 1, clock):
        return found
    if not (length := _length(tokens, at + 1) or _length_in_days(tokens, at + 1)):
        return None
    count, unit, end = length
    if count is None and DAYS_IN[unit] == 1:
        return None
    if word in ("previous", "prior", "preceding") and clock.anchor:
        return Span(at, end, beside(clock.anchor, count, unit, later=False))
    rolling = word == "past" or (word == "last" and before in ("the", "this", "over", "my"))
    if count or (rolling and text_at(tokens, at + 1) != "calendar"):
        return Span(at, end, Window.ending(clock.today, (count or 1) * DAYS_IN[unit]))
    return Span(at, end, calendar_period(unit, clock.today, word not in ("this", "current")))


def _year_earlier(window: Window, years: int = 1) -> Window:
    def back(day: date) -> date:
        month = month_window(max(day.year - years, 1), day.month)
        is_last = day == month_window(day.year, day.month).end
        return month.end if is_last else min(shifted(month.start, day.day - 1), month.end)

    return Window(back(window.start), back(window.end))


def _same_in_another_year(tokens: Sequence[Token], at: int, clock: Clock) -> Span[Window] | None:
    """ "The same month last year", "this day 10 years ago"."""
    lead, unit, today = text_at(tokens, at), text_at(tokens, at + 1), clock.today
    if lead not in ("same", "this") or unit not in ("day", "week", "month", "time", "period"):
        return None
    meant = (
        calendar_period(unit, today) if unit in DAYS_IN else Window.starting(shifted(today, -7), 15)
    )
    if lead == "same" and clock.anchor:
        meant = clock.anchor
    year = period(tokens, at + 2 + (text_at(tokens, at + 2) in ("in", "of", "a")), clock)
    if year is None or year.value.days < DAYS_IN["year"] or year.value.end >= today:
        return None
    return Span(at, year.end, _year_earlier(meant, max(meant.start.year - year.value.end.year, 1)))


def _weekend_of(tokens: Sequence[Token], at: int, clock: Clock) -> Span[Window] | None:
    """ "The weekend of the 8th" is the one nearest to that date."""
    named = (text_at(tokens, at), text_at(tokens, at + 1)) == ("weekend", "of")
    found = period(tokens, at + 2, clock) if named else None
    if found is None or found.value.days > 1:
        return None
    day = found.value.start
    return Span(at, found.end, Window.starting(shifted(day, (8 - day.weekday()) % 7 - 3), 2))


def _leading_up(tokens: Sequence[Token], days: Span[int], clock: Clock) -> Span[Window] | None:
    """ "The two weeks leading up to 1 May"."""
    at = days.end + (text_at(tokens, days.end) == "leading")
    at += text_at(tokens, at) == "up"
    joined = days.value > 1 and text_at(tokens, at) in ("to", "until")
    counted = text_at(tokens, days.start - 1) == "the"
    end = period(tokens, at + 1, clock) if joined and counted else None
    if end is None or end.value.days > 1:
        return None
    return Span(days.start, end.end, Window.ending(end.value.end, days.value))


def _pointed_at(tokens: Sequence[Token], at: int, clock: Clock) -> Span[Window] | None:
    """ "That week", and the "last" of "this month against last"."""
    word, after, anchor = text_at(tokens, at), text_at(tokens, at + 1), clock.anchor
    if anchor is None:
        return None
    if word == "that" and after in ("week", "month", "year", "time", "period"):
        whole = calendar_period(after, anchor.start)
        return Span(at, at + 2, whole if anchor.days == 1 or after == "year" else anchor)
    compared = text_at(tokens, at - 1) in _COMPARING
    said = (token.text for token in reversed(tokens[:at]))
    unit = next((word for word in said if word in ("week", "month", "year")), None)
    if word in ("last", "this") and compared and unit and after in ("", "?", ".", ",", "one"):
        return Span(
            at, at + 1 + (after == "one"), calendar_period(unit, clock.today, word == "last")
        )
    return None


def _counted_from(tokens: Sequence[Token], at: int, clock: Clock) -> Span[Window] | None:
    """ "3 days ago", "the week before last", "the 2 weeks after 9 May", "the week of 3 May"."""
    if not (length := _length(tokens, at) or _length_in_days(tokens, at)):
        return None
    count, unit, end = length
    word = text_at(tokens, end)
    if (word, text_at(tokens, end + 1)) == ("just", "gone"):
        return Span(at, end + 2, calendar_period(unit, clock.today, 1))
    if found := _leading_up(tokens, Span(at, end, (count or 1) * DAYS_IN[unit]), clock):
        return found
    if (word, unit, text_at(tokens, end + 1)) == ("ago", "year", "today"):
        return Span(at, end + 2, _year_earlier(Window.starting(clock.today, 1), count or 1))
    if word == "ago":
        if text_at(tokens, at - 1 - (count is None)) == "since":
            count, unit = (count or 1) * DAYS_IN[unit], "day"
        return Span(at, end + 1, calendar_period(unit, clock.today, count or 1))
    other = period(tokens, end + 1, clock) if word in _JOINING else None
    if word in ("of", "beginning", "starting", "commencing", "ending"):
        return other and _around(Span(at, other.end, other.value), word, count, unit)
    if word not in _JOINING:
        return None
    later = word in ("after", "following")
    if other:
        window = beside(other.value, count or 1, unit, later=later)
        if later and other.value.days == 1 and window.days > 1:  # "after" includes the date
            window = Window.starting(other.value.start, window.days)
        return Span(at, other.end, window)
    return _beside_anchor(tokens, Span(at, end + 1, (count, unit)), clock, later=later)


_JOINING = (
    *("before", "prior", "earlier", "after", "following"),
    *("of", "beginning", "starting", "commencing", "ending"),
)


def _around(found: Span[Window], word: str, count: int | None, unit: str) -> Span[Window] | None:
    days, other = (count or 1) * DAYS_IN[unit], found.value
    if word == "ending":
        return Span(found.start, found.end, Window.ending(other.end, days))
    if word != "of":
        return Span(found.start, found.end, Window.starting(other.start, days))
    if count is None and unit == "week" and other.days == 1:
        return Span(found.start, found.end, calendar_period(unit, other.start))
    return found if count is None and unit in ("month", "year") else None


def _beside_anchor(
    tokens: Sequence[Token], found: Span[tuple[int | None, str]], clock: Clock, *, later: bool
) -> Span[Window] | None:
    count, unit = found.value
    word = text_at(tokens, found.end)
    if word == "last" and not later:
        return Span(found.start, found.end + 1, calendar_period(unit, clock.today, 2))
    closed = word in ("that", "it", "then", "", "?", ".", ",", "!")
    if not clock.anchor or not closed or (count is None and DAYS_IN[unit] < clock.anchor.days / 8):
        return None
    window = beside(clock.anchor, count, unit, later=later)
    return Span(found.start, found.end + word.isalpha(), window)


def _is_year(tokens: Sequence[Token], at: int) -> bool:
    word = text_at(tokens, at)
    return len(word) == 4 and word.startswith(("19", "20")) and word.isdigit()


def _part_of(tokens: Sequence[Token], at: int, clock: Clock) -> Span[Window] | None:
    """ "the first week of May", "the second half of June", "late July", "early 2022"."""
    word = text_at(tokens, at)
    month = at + 1 + (text_at(tokens, at + 1) == "of")
    is_counted = (
        text_at(tokens, month) in ("this", "last") and text_at(tokens, month + 1) == "month"
    )
    if word in _THIRDS and (is_counted or text_at(tokens, month) in MONTH_NUMBERS):
        if not (whole := period(tokens, month, clock)):
            return None
        start, end = (whole.value.start + timedelta(days) for days in _THIRDS[word])
        return Span(at, whole.end, Window(start, min(end, whole.value.end)))
    if word in _THIRDS and (
        year := period(tokens, month, clock) if _is_year(tokens, month) else None
    ):
        first, number = 1 + 4 * (_THIRDS[word][0] // 10), year.value.start.year
        return Span(
            at, year.end, Window(date(number, first, 1), month_window(number, first + 3).end)
        )
    if word not in ("first", "second", "third", "last", "final"):
        return None
    half = text_at(tokens, at + 1) in ("half", "halves")
    length = (1, "day", at + 2) if half else _length(tokens, at + 1)
    if not length or (length[0] is None and DAYS_IN[length[1]] == 1):
        return None
    count, unit, after = length
    whole = period(tokens, after + 1, clock) if text_at(tokens, after) in ("of", "in") else None
    if not whole and word == "first" and clock.span and text_at(tokens, at - 1) in ("my", "the"):
        whole = Span(at, after, clock.span)
    if not whole:
        return None
    days = whole.value.days // 2 if half else (count or 1) * DAYS_IN[unit]
    if half and word != "first":
        window = Window(shifted(whole.value.start, days), whole.value.end)
    elif word in ("last", "final"):
        window = Window.ending(whole.value.end, days)
    else:
        skipped = int(tokens[at].number or 1) - 1
        window = Window.starting(shifted(whole.value.start, skipped * days), days)
    return Span(at, whole.end, window)


def _season(tokens: Sequence[Token], at: int, clock: Clock) -> Span[Window] | None:
    """The latest that has begun, or for "last summer" the latest that has ended."""
    lead = text_at(tokens, at)
    named = at + (lead in ("last", "this"))
    word, year = text_at(tokens, named), text_at(tokens, named + 1)
    month = load("general")["seasons"].get(word)
    led = named > at or text_at(tokens, at - 2) in ("in", "during", "over", "since")
    if month is None or (word == "fall" and (not led or year in ("in", "of"))):
        return None
    of_a_year = year == "of" and _is_year(tokens, named + 2)  # "The summer of 2024."
    year = text_at(tokens, named + 1 + of_a_year)
    dated = of_a_year + _is_year(tokens, named + 1 + of_a_year)
    begun = clock.today.year - (clock.today.month < month)
    if lead == "last" and clock.today <= month_window(begun, month + 2).end:
        begun -= 1
    elif lead == "last" and clock.anchor and clock.anchor.start == date(begun, month, 1):
        is_a_remark = clock.is_in_text and not _is_set_against(tokens, at, clock)
        begun -= not is_a_remark  # "this summer against last summer"
    first, last = (month_window(int(year) if dated else begun, month + n) for n in (0, 2))
    return Span(at, named + 1 + dated, Window(first.start, last.end))


def _on_the_calendar(tokens: Sequence[Token], at: int, clock: Clock) -> Span[Window] | None:
    return named_date(tokens, at, clock.today, clock.span)


_READERS: tuple[Reader, ...] = (
    _single_day,
    _my_week,
    _weekend_of,
    _same_in_another_year,
    _part_of,
    _season,
    _recent,
    _pointed_at,
    _counted_from,
    _on_the_calendar,
    _named_weekday,
)


def period(tokens: Sequence[Token], at: int, clock: Clock) -> Span[Window] | None:
    """The one period that begins at `at`, or after a "the" there."""
    at += text_at(tokens, at) == "the"
    found = next(filter(None, (read(tokens, at, clock) for read in _READERS)), None)
    if found and [token.text for token in tokens[found.end : found.end + 2]] == ["last", "year"]:
        years = found.value.start.year - clock.today.year + 1  # "Christmas last year"
        if found.value.days < DAYS_IN["year"] / 2 and tokens[at].text not in ("this", "last"):
            return Span(found.start, found.end + 2, _year_earlier(found.value, years))
    return found
