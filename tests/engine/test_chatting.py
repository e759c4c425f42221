"""Messages as they come in the middle of a conversation: loose, half told and half asked."""

from datetime import date, timedelta

import pytest

from benchmarks import story
from tests.conversations import talk

PLOT = story.plot(1)
STORY = story.export(PLOT)
END = date(2024, 2, 10)
_DAYS = [END - timedelta(ago) for ago in reversed(range(1500))]
_FELL = date(2023, 5, 1)
LONG = [
    {"date": f"{day}", "mood": (2 if day >= _FELL else 3 + (day.year == 2021)) + day.day % 2}
    for day in _DAYS
]


def said(*turns, today=PLOT.span.end):
    return talk(STORY, *turns, today=today)[-1]


def asked_of_years(*turns):
    return talk(LONG, *turns, today=END)[-1]


@pytest.mark.parametrize(
    "told",
    [
        "feeling quietly proud for once",
        "texted Priya, she's ringing me at 8",
        "ok I'm going to go, not cancelling",
    ],
)
def test_a_good_step_gets_no_condolence(encoder, told):
    board = said("how am I doing?", told)
    assert board.query.kind == "sharing"
    assert "sorry" not in board.answer


@pytest.mark.parametrize(
    ("told", "heard"),
    [
        ("I'm not exactly feeling proud of how today went, I hate it", "sorry"),
        ("Monday was horrible but I've had two good days since", "Both are real"),
        ("that's when my dad got ill. makes sense really", "a lot for anyone"),
        ("that makes me feel a bit pathetic", "isn't a flaw"),
        ("I'll have some soup. I'm scared to go to the GP though", "not to judge"),
        ("two days since I binged and I'm scared I will tonight", "urge"),
    ],
)
def test_what_is_told_is_met_on_its_own_terms(encoder, told, heard):
    assert heard in said("how am I doing?", told).answer


@pytest.mark.parametrize(
    "asked",
    ["how many lunches have I missed this month", "lunch. how many have I skipped this month"],
)
def test_missed_lunches_are_counted_however_they_are_named(encoder, asked):
    assert said(asked).query.value == said("how many days did I miss lunch this month").query.value


def test_two_counts_in_one_question_are_both_given(encoder):
    answer = said("how many binges and how many times sick in September?").answer
    assert "a binge on" in answer
    assert "vomiting on" in answer.partition("\n")[0]


def test_since_the_diary_began_is_the_whole_diary(encoder):
    whole = said("how many times have I binged?").query.value
    assert said("how many times have I binged since I started writing this").query.value == whole


def test_a_period_is_corrected_in_a_few_words(encoder):
    board = said("how many nights did I sleep badly?", "no just this past week")
    assert board.query.value == said("how many nights did I sleep badly this past week").query.value


def test_what_was_told_of_two_nights_does_not_limit_a_question_of_habit(encoder):
    board = said("slept badly the last couple of nights. does that usually make me binge")
    assert (board.query.kind, board.query.status) == ("relationship", "answered")


def test_something_that_happened_is_looked_for_in_the_notes(encoder):
    assert "waiting list" in said("when did the gp refer me, feels like forever").answer


def test_seeing_it_coming_is_of_the_days_before_the_last_hard_stretch(encoder):
    today = PLOT.relapse.end + timedelta(20)
    assert "began around" in said("could I have seen it coming?", today=today).answer


def test_progress_is_still_shown_during_a_slide(encoder):
    assert "before this harder time" in said("how far have I come?").answer


def test_one_cause_or_another_is_answered_with_both(encoder):
    answer = said("is it always work that sets me off or is it something else").answer
    assert "no lunch" in answer


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ("which years were good and which were bad", ["highest in 2021", "lowest in 2024"]),
        ("I remember late 2021 being amazing. does that show up", ["September 1", "4.5"]),
        ("is it always like this in February or just this year", ["February of earlier years"]),
        ("how's my year been so far", ["his year"]),
        ("what should I show the doctor", ["mood was lower"]),
    ],
)
def test_a_diary_of_years_is_read_in_years(encoder, asked, words):
    answer = asked_of_years(asked).answer
    assert [each for each in words if each not in answer] == []


def test_no_side_of_a_comparison_lies_in_the_future(encoder):
    board = asked_of_years("what's the big picture", "did it come back up after that 2023 drop")
    assert board.query.status != "no_data"
