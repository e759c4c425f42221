from datetime import date

import pytest

from recovered import analyze
from recovered.analysis.query.days import Months, PartOfDay, Weekdays
from recovered.diary import Diary
from recovered.intake.demo import DEMO_EXPORT, DEMO_TODAY
from recovered.language.lexicon.parts import read_parts
from recovered.language.lexicon.terms import read_terms

TODAY = date(2025, 12, 13)


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("in June last year", "2024-06-01", "2024-06-30"),
        ("in summer last year", "2024-06-01", "2024-08-31"),
        ("last December", "2024-12-01", "2024-12-31"),
        ("since the 20th", "2025-11-20", "2025-12-13"),
        ("since 3 weeks ago", "2025-11-22", "2025-12-13"),
        ("a year ago today", "2024-12-13", "2024-12-13"),
        ("the week before last", "2025-11-24", "2025-11-30"),
        ("the week ending 5 October", "2025-09-29", "2025-10-05"),
        ("the 2 weeks after 9 May", "2025-05-09", "2025-05-22"),
        ("from June 3 to 5 July", "2025-06-03", "2025-07-05"),
        ("from 20 December to 5 January", "2024-12-20", "2025-01-05"),
        ("from 1 May to 3 June 2023", "2023-05-01", "2023-06-03"),
        ("on 29 February", "2024-02-29", "2024-02-29"),
    ],
)
def test_a_period_is_placed_on_the_calendar(text, start, end):
    [window] = [part.when.window for part in read_parts(text, Diary(), TODAY) if part.when]
    assert (str(window.start), str(window.end)) == (start, end)


@pytest.mark.parametrize("day", ["31 November", "the 31st of September", "February 30"])
def test_a_day_that_does_not_exist_is_not_taken_for_its_month(day):
    query = analyze(DEMO_EXPORT, f"What was my mood on {day}?", today=DEMO_TODAY).query
    assert query.status == "not_understood"


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("weekends", Weekdays((5, 6))),
        ("Saturday to Monday", Weekdays((5, 6, 0))),
        ("evenings", PartOfDay("evening")),
        ("summers", Months((6, 7, 8))),
    ],
)
def test_a_part_of_the_calendar_or_clock_is_a_term(text, days):
    [term] = read_terms(read_parts(text, Diary(), TODAY), Diary())
    assert term.condition == days
