from dataclasses import replace
from datetime import timedelta

import pytest

from recovered.analysis import Evidence
from recovered.diary import Diary
from recovered.diary.catalogue import BINGE, MOOD, STEPS, STRESS, VOMITING
from recovered.errors import InputError
from recovered.intake import read_intake
from recovered.intake.demo import DEMO_EXPORT
from recovered.language.write import slots
from recovered.output.updates import digest, first_unseen
from tests.diaries import MONDAY, diary_of

TODAY = MONDAY + timedelta(13)
FORTNIGHT = {MOOD: [4] * 7 + [3] * 7, BINGE: [1] + [0] * 6 + [0, 1, 1, 0, 1, None, 0]}


@pytest.fixture(scope="module")
def demo():
    return read_intake(DEMO_EXPORT).diary


def test_the_week_stands_beside_the_one_before_with_eating_first():
    found = digest(diary_of(FORTNIGHT), TODAY)
    assert (found.previous.start, found.period.start) == (MONDAY, MONDAY + timedelta(7))
    assert [(m.metric, m.now, m.before) for m in found.measures] == [
        (BINGE.id, 0.5, 0.1429),
        (MOOD.id, 3, 4),
    ]
    assert "a binge on 3 of 6 days, against 1 of 7 days the week before" in found.text
    assert "Your mood averaged 3 out of 5, against 4 the week before." in found.text


def test_since_sets_the_period_and_as_many_days_before():
    found = digest(diary_of(FORTNIGHT), TODAY, TODAY - timedelta(3))
    assert (found.previous.start, found.previous.end) == (
        TODAY - timedelta(7),
        TODAY - timedelta(4),
    )
    assert "week before" not in found.text


@pytest.mark.parametrize("days", [1, -5000])
def test_a_period_that_cannot_be_is_refused(days):
    with pytest.raises(InputError, match="since must be"):
        digest(diary_of(FORTNIGHT), TODAY, TODAY + timedelta(days))


def test_an_absent_behaviour_and_exercise_are_not_brought_up():
    found = digest(diary_of({MOOD: [3] * 14, BINGE: [0] * 14, STEPS: [9000] * 14}), TODAY)
    assert "binge" not in found.text
    assert STEPS.id not in [each.metric for each in found.measures]


def test_a_sentence_with_a_wrong_figure_is_not_sent(monkeypatch):
    wrong = slots.KINDS["amount"]._replace(write=lambda value, _: f"{value + 1:g}")
    monkeypatch.setitem(slots.KINDS, "amount", wrong)
    text = digest(diary_of(FORTNIGHT), TODAY).text
    assert "binge" in text
    assert "mood" not in text


def test_a_slide_is_said_first(demo):
    found = digest(demo, demo.span.end)
    assert found.lately.state == "harder"
    assert "harder than usual" in found.text.split(". ")[0]


def test_each_finding_is_news_once_and_only_when_sure(demo):
    keys = []
    for weeks_ago in reversed(range(12)):
        found = digest(demo, demo.span.end - timedelta(weeks=weeks_ago), announced=keys)
        assert all(each.p <= 0.005 and each.statement in found.text for each in found.news)
        keys += [each.key for each in found.news]
    assert "link sleep-disturbed stress-index positive" in keys
    assert len(set(keys)) == len(keys)


def test_a_stored_diary_shows_a_weaker_finding_as_a_hint_at_most(demo):
    def sure(**how):
        findings = Evidence(demo, demo.span.end, **how).findings
        return [each.p for each in findings if each.tier == "finding"]

    assert max(sure()) > 0.005 >= max(sure(revisited=True))


def test_wins_are_of_the_period_alone():
    notes = {1: "Strong urge after dinner. Went round the block and it eased."}
    assert digest(diary_of({MOOD: [3] * 14}, notes), TODAY).wins == []
    [win] = digest(diary_of({MOOD: [3] * 14}, {12: notes[1]}), TODAY).wins
    assert "Went round the block" in win


def test_a_crisis_gets_the_support_alone():
    notes = {10: "Lovely day, laughed so much.", 12: "I want to kill myself"}
    found = digest(diary_of(FORTNIGHT, notes), TODAY, country="GB")
    assert (found.safety.level, found.wins, found.news) == ("crisis", [], [])
    assert found.text == found.safety.message


def test_support_follows_the_week():
    found = digest(diary_of({**FORTNIGHT, VOMITING: [0] * 13 + [1]}), TODAY)
    assert found.text.endswith(found.safety.message)
    assert "vomiting on 1 of 7 days" in found.text


def test_a_silent_week_is_met_without_blame_or_old_news(demo):
    found = digest(demo, demo.span.end + timedelta(20))
    assert "that's all right" in found.text
    assert (found.wins, found.news) == ([], [])


def test_nothing_after_today_is_used(demo):
    day = demo.span.end - timedelta(30)
    assert digest(demo, day) == digest(demo.within(replace(demo.span, end=day)), day)


@pytest.mark.parametrize("diary", [Diary(), replace(diary_of(FORTNIGHT), dated=False)])
def test_a_diary_with_no_days_says_so(diary):
    found = digest(diary, TODAY)
    assert " no " in found.text
    assert found.measures == []


def test_what_is_new_starts_after_the_last_day_seen():
    diary = diary_of(FORTNIGHT)
    assert first_unseen(diary, TODAY + timedelta(3), seen=TODAY) is None
    found = digest(diary, TODAY, first_unseen(diary, TODAY, seen=TODAY - timedelta(4)))
    assert found.period.start == TODAY - timedelta(3)
    assert "checked in on 4 days" in found.text


def test_the_words_tell_of_the_largest_change_in_the_table():
    found = digest(diary_of({MOOD: [3, 4] * 7, STRESS: [1, 2] * 3 + [1] + [4, 5] * 3 + [5]}), TODAY)
    assert "Your stress averaged 4.6" in found.text
