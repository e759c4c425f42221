"""Each act's answer once it has been heard rightly, so that no weights come into it."""

import re
from dataclasses import replace
from datetime import date, timedelta

import pytest

from recovered import analyze
from recovered.analysis.query.days import Between
from recovered.language.read import reader
from recovered.language.read.acts.listener import Listener
from recovered.language.read.acts.questions import WITH_SLOTS, question_of
from tests.conversations import RELAPSE, RELAPSE_ENDS
from training.corpus import ACTS, TURNS
from training.turns import Turn

CATALOGUE = (TURNS / "README.md").read_text("utf-8")
HEARD = sorted({label.rstrip("-") for label in Listener.load().act.labels})
UNANSWERED = {"danger", "declined", "off_topic", "other"}
BINGES = [date.fromisoformat(day["date"]) for day in RELAPSE if day["binge"] == "yes"]


def in_june(first, last):
    return Between(date(2025, 6, first), date(2025, 6, last))


@pytest.fixture
def meaning(monkeypatch):
    def answer(label, **slots):
        def as_labelled(_, message):
            return question_of(replace(Turn(message, label, "", "").frame, **slots), message)

        monkeypatch.setattr(reader, "on_second_thoughts", as_labelled)
        return analyze(RELAPSE, "hm", today=RELAPSE_ENDS)

    return answer


def test_every_act_that_is_taught_is_described_and_can_be_heard():
    taught = {path.stem for path in ACTS.glob("*.txt")}
    assert taught <= set(HEARD)
    names = ((act, act[act.find("-") :]) for act in HEARD)
    assert [
        a for a, end in names if f"`{a}`" not in CATALOGUE and f"`{end}`" not in CATALOGUE
    ] == []


@pytest.mark.parametrize(
    "act", [a for a in HEARD if a not in {*WITH_SLOTS, *UNANSWERED} and not a.startswith("reply")]
)
def test_an_act_that_needs_no_slots_is_met_in_a_few_checked_sentences(meaning, act):
    board = meaning(act)
    if act != "about-score":  # The table holds no score.
        assert "didn't follow" not in board.answer
    assert 3 < len(board.answer.split("\n\n")[0].split()) < 110
    assert {error.type for error in board.errors} <= {"safety_rules_only"}


def test_month_by_month_gives_each_month_its_own_count(meaning):
    answer = meaning("monthly of=binges").answer
    for month, name in ((1, "January"), (2, "February"), (6, "June")):
        assert f"{sum(day.month == month for day in BINGES)} days in {name}" in answer


def test_the_time_before_last_names_both_days(meaning):
    answer = meaning("last-but_one of=binges").answer
    assert re.search(r"time before that was (yesterday|on June 28), 1 day earlier", answer)


def test_a_count_keeps_to_its_dates(meaning):
    board = meaning("count of=binges", among=in_june(1, 22))
    assert board.query.value == sum(date(2025, 6, 1) <= day <= date(2025, 6, 22) for day in BINGES)


def test_periods_that_overlap_are_compared_without_their_shared_days(meaning):
    board = meaning("compare of=mood", among=in_june(16, 29), against=in_june(1, 29))
    moods = {date.fromisoformat(day["date"]): day["mood"] for day in RELAPSE}
    before = [moods[date(2025, 6, 1) + timedelta(each)] for each in range(15)]
    assert board.query.value["b"] == pytest.approx(sum(before) / 15, abs=0.01)


def test_the_whole_story_ends_with_how_things_are_now(meaning):
    answer = meaning("journey").answer
    assert answer.index("180 days") < answer.index("harder")


def test_a_figure_is_never_judged(meaning):
    assert meaning("assure-a_lot of=binges").answer.startswith("There's no right or wrong number")


def test_fear_of_a_return_is_not_met_as_if_all_were_well_while_it_is_back(meaning):
    assert meaning("hard_day-wont_last").answer == meaning("hard_day-slipping").answer
