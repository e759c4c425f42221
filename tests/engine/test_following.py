"""What a message names, or points back to, is what its answer is about."""

import re
from datetime import date, timedelta

import pytest

from benchmarks import story
from recovered.diary import Window
from tests.conversations import RELAPSE, RELAPSE_ENDS, talk

PLOT = story.plot(1)
STORY = story.export(PLOT)


def said(*turns, today=PLOT.span.end):
    return talk(STORY, *turns, today=today)[-1]


def window(board):
    return Window(*(date.fromisoformat(str(day)) for day in dict(board.query.window).values()))


@pytest.mark.parametrize(
    ("told", "heard"),
    [
        ("failed the exam and then binged", "With exams weighing on you"),
        ("threw up tonight. I miss Alex", "Missing someone"),
        ("binged after dinner but I didn't purge", "Not being sick afterwards"),
        ("exams start next week and I'm terrified", "nervous about exams"),
        ("therapy on Friday and I'm scared they'll judge me", "not to judge"),
        ("I've phoned my sister and the urge has passed", "your sister to turn to"),
        ("I'm going to tell my dad tomorrow", "turning to your dad"),
        ("feel drained after my session", "session can take a lot"),
        ("I feel useless and I'm thinking of quitting therapy", "Before you decide"),
        ("no binge since Monday. that's progress, right?", "Yes, that counts"),
        ("I can't face dinner", "never have to earn food"),
    ],
)
def test_sympathy_names_what_was_told(encoder, told, heard):
    assert heard in said(told).answer


@pytest.mark.parametrize("told", ["got home from work and binged", "binged at my sister's tonight"])
def test_what_is_named_in_passing_is_not_blamed(encoder, told):
    assert "weighing on you" not in said(told).answer


@pytest.mark.parametrize(
    "told", ["skipped lunch again. that's something, right?", "I binged. does that count?"]
)
def test_no_credit_is_given_for_going_without_or_a_lapse(encoder, told):
    assert "that counts" not in said(told).answer


def test_a_yes_with_more_words_still_takes_the_offer(encoder):
    offered, taken = talk(STORY, "how am I doing?", "yes, remind me how", today=PLOT.span.end)
    assert "how it eased" in offered.answer
    assert taken.query.kind == "stretches"


def test_that_day_is_the_one_just_named(encoder):
    board = said("when was my first binge?", "I felt awful on Monday. what happened that day?")
    assert board.query.kind == "around"
    assert window(board).start.weekday() == 0
    assert (PLOT.span.end - window(board).start).days < 7


def test_why_it_happened_is_of_the_stretch_that_is_over(encoder):
    today = PLOT.relapse.end + timedelta(45)
    board = said("was I happier in the mornings?", "why did it happen?", today=today)
    assert board.query.kind == "around"
    assert abs((window(board).end - PLOT.relapse.start).days) <= 4


def test_a_month_that_they_call_hard_is_set_against_now_even_with_no_stretch_in_it():
    [board] = talk(RELAPSE, "is this April all over again?", today=RELAPSE_ENDS)
    assert board.query.kind == "stretches"
    assert re.search(r"from June \d+ to 29.* in April", board.answer)


def test_an_event_is_dated_by_the_sentence_before(encoder):
    board = said("We got a puppy on 3 September. Have I been any cheerier since?")
    assert (board.query.kind, str(board.query.since)) == ("comparison", "2025-09-03")


def test_a_period_asked_about_next_stands_in_for_the_days_since_the_event(encoder):
    board = said("have I binged less since I started therapy?", "what about November?")
    assert board.query.status == "answered"
    assert "in November" in board.answer


def test_ever_is_not_limited_to_the_period_before():
    turns = "average mood last week?", "and the lowest ever?"
    assert "from June" not in talk(RELAPSE, *turns, today=RELAPSE_ENDS)[-1].answer


def test_a_weekday_for_missed_lunches_is_counted_and_not_ranked_by_mood(encoder):
    answer = said("is there a day of the week when I tend to miss lunch?").answer
    assert answer.startswith("You logged no lunch most often on")


def test_therapy_with_no_change_in_binges_is_not_called_no_difference(encoder):
    begun = RELAPSE_ENDS - timedelta(90)
    rows = [
        row
        | {"binge": "yes" if at % 5 == 0 else "no"}
        | {"notes": "First therapy session today." * (row["date"] == f"{begun}")}
        for at, row in enumerate(RELAPSE)
    ]
    answer = talk(rows, "have I binged less since therapy?", today=RELAPSE_ENDS)[0].answer
    assert "can't measure everything" in answer
    assert not re.search("Not really|hardly any", answer)


def test_a_question_asked_before_the_diary_begins_is_told_that_nothing_is_logged():
    answer = said("how am I doing?", today=PLOT.span.start - timedelta(30)).answer
    assert "nothing logged" in answer
