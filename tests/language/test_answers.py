from dataclasses import replace

import pytest

from recovered.diary import Metric
from recovered.diary.catalogue import ENERGY, STEPS
from recovered.evidence import Evidence
from recovered.language.answers import effects, notes, say_result
from tests.diaries import evidence_of
from tests.questions.test_computing import HAPPIER_MOVING, TEN_DAYS, ask

WHOLE = "from June 2 to June 11, 2025"


def say(text, evidence=TEN_DAYS):
    return say_result(ask(text, evidence), evidence)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (
            "how was my energy last week?",
            "Your energy averaged 5.3 out of 10 from June 2 to June 8, 2025, across 6 logged days.",
        ),
        ("stress on 5 June", "Your stress was very high on June 5, 2025."),
        (
            "how many days was I stressed",
            f"Your stress was high or very high on 6 of 9 logged days {WHOLE}.",
        ),
        (
            "how many days was I tired",
            f"Your energy was at most 3 out of 10 on 3 of 9 logged days {WHOLE}.",
        ),
        ("did I binge today", "You logged no binge on June 11, 2025."),
        (
            "longest check-in streak",
            "Your longest run of days when you checked in was 5 days, "
            "from June 7 to June 11, 2025.",
        ),
        ("how many notes mention work", f"You mentioned “work” in 2 notes {WHOLE}."),
        (
            "average energy in May",
            "There is nothing logged for your energy from May 1 to May 31, 2025.",
        ),
    ],
)
def test_the_first_sentence_gives_the_answer_the_reading_and_the_dates(text, first):
    assert say(text)[0] == first


def test_a_comparison_says_whether_the_gap_could_be_chance():
    evidence = evidence_of({ENERGY: [2, 3, 4, 3, 2] * 6 + [7, 8, 6, 8, 7] * 6})
    assert say("energy in July vs June", evidence)[1] == effects.GAP_IS_CLEAR
    assert say("energy at weekends vs weekdays", evidence)[1] == effects.GAP_IS_ORDINARY
    assert say("energy at weekends vs weekdays")[1] == effects.GAP_IS_UNTESTED


def test_a_note_that_must_not_be_repeated_is_left_out_and_said_to_be():
    evidence = evidence_of({ENERGY: [5, 6]}, {0: "Weighed 52 kg today", 1: "Lunch with Sam"})
    assert say("show my notes", evidence)[1:] == [
        "On June 3, 2025 you wrote “Lunch with Sam”.",
        notes.ONE_LEFT_OUT,
    ]


def test_a_withheld_comparison_gives_no_figure_and_no_direction():
    said = " ".join(say("mood with and without exercise", HAPPIER_MOVING))
    assert not any(mark in said for mark in (*"0123456789", "higher", "better", "lower"))


def test_an_unread_question_names_the_trouble_and_offers_others():
    first, offer = say("average energy in the evenings")
    assert "“evenings”" in first
    assert "“What was my average energy in June 2025?”" in offer


def test_the_days_are_named_when_they_are_asked_for():
    assert say("which days did I binge")[1] == (
        "You logged a binge on June 2, 2025 and on June 10, 2025."
    )


def test_a_unit_does_not_echo_its_label():
    said = say("average steps", evidence_of({STEPS: [4000, 6000]}))
    assert said[0].startswith("Your steps averaged 5,000 from")


def test_undated_values_are_given_no_dates():
    dated = evidence_of({Metric("grade", "grade"): [60, 70, 95]})
    evidence = Evidence(replace(dated.diary, dated=False), dated.today)
    assert say("highest grade", evidence) == ["Your highest grade was 95, across 3 records."]
