"""Follow-ups through the whole product, on a story whose truth is known."""

from datetime import date, timedelta

import pytest

from benchmarks import story
from recovered.api.conversation import Conversation
from recovered.intake import Upload

PLOT = story.plot(1)
DAY = timedelta(1)


def asker(source, today):
    conversation = Conversation(source, {"today": today})

    def ask(*questions):
        conversation.previous = None
        boards = [conversation.ask(question).result for question in questions]
        assert all(board.validation.is_valid for board in boards)
        return boards

    return ask


@pytest.fixture(scope="module")
def ask():
    return asker(story.export(PLOT), PLOT.span.end)


def dates(board):
    return board.query.window.start, board.query.window.end


@pytest.mark.parametrize(
    "then", ["what happened that day?", "what was going on then?", "yes please"]
)
def test_the_day_just_named_is_remembered(ask, then):
    last, around = ask("when did I last binge?", then)
    day = date.fromisoformat(last.query.value)
    assert (around.query.kind, dates(around)) == ("around", (day, day))


def test_before_that_steps_back_through_the_times_it_happened(ask):
    boards = ask("when did I last binge?", "and before that?", "and before that?")
    days = [board.query.value for board in boards]
    assert days == sorted(set(days), reverse=True)


def test_those_days_are_the_stretch_just_named(ask):
    stretch, notes, count = ask(
        "when was my last bad patch?", "what did I write in those days?", "how many binges then?"
    )
    assert dates(stretch) == dates(notes) == dates(count)
    assert (notes.query.kind, count.query.kind) == ("notes", "count")


def test_a_stretch_can_be_asked_about_further(ask):
    stretch, length, ending = ask("when was my last bad patch?", "how long?", "what helped?")
    start, end = dates(stretch)
    assert length.query.value == (end - start).days + 1
    assert (ending.query.kind, dates(ending)) == ("stretches", (start, end))


@pytest.mark.parametrize("week", ["last week", "from 1 December to 7 December"])
@pytest.mark.parametrize("then", ["and the week before?", "and before that?"])
def test_the_week_before_a_week_that_starts_on_the_first_is_a_week(ask, week, then):
    first, before = ask(f"how was my stress {week}?", then)
    assert dates(first) == (date(2025, 12, 1), date(2025, 12, 7))
    assert dates(before) == (date(2025, 11, 24), date(2025, 11, 30))


def test_the_week_before_a_week_from_the_first_that_is_still_running_is_a_week():
    ask = asker(story.export(PLOT), date(2025, 12, 3))
    _, week = ask("how was my stress this week?", "and the week before?")
    _, month = ask("how was my stress this month?", "and the month before?")
    assert dates(week) == (date(2025, 11, 24), date(2025, 11, 30))
    assert dates(month) == (date(2025, 11, 1), date(2025, 11, 30))


def test_and_the_worst_turns_the_last_question_round(ask):
    _, turned = ask("which day of the week is best?", "and the worst?")
    (direct,) = ask("which day of the week is worst?")
    assert turned.query.value == direct.query.value


def test_why_gives_what_the_same_answer_rests_on(ask):
    first, why = ask("am I getting worse?", "why?")
    assert (why.query.kind, why.query.value) == ("lately", first.query.value)
    assert why.answer != first.answer


def test_an_offer_can_be_turned_down_and_then_no_longer_stands(ask):
    _, no, yes = ask("when did I last binge?", "no thanks", "yes please")
    assert no.query.kind is yes.query.kind is None
    assert "?" not in no.answer


def test_our_question_about_an_urge_takes_either_answer(ask):
    _, no = ask("I want to binge", "no")
    _, yes = ask("I want to binge", "yes")
    assert no.query.kind == "advice"
    assert yes.summary.headline == "One small step"


def test_an_event_is_dated_from_its_note_and_a_correction_is_kept(ask):
    found, corrected, later = ask(
        "is therapy helping?", "no, it was 4 June", "has my sleep changed since therapy?"
    )
    assert found.query.since == PLOT.therapy
    assert corrected.query.since == later.query.since == date(2025, 6, 4)


def test_the_date_of_an_unknown_event_is_asked_for_once_and_then_used(ask):
    asked, dated = ask("have I been better since I got the parrot?", "it was 3 October")
    assert asked.answer.count("What date") == 1
    assert (dated.query.status, dated.query.since) == ("answered", date(2025, 10, 3))


def test_the_topic_is_remembered(ask):
    notes, last, effect = ask(
        "have I written about my mum?", "when was the last time?", "does she affect my mood?"
    )
    assert last.query.value == max(day.date for day in notes.query.evidence).isoformat()
    assert effect.query.kind == "comparison"
    assert "mum" in effect.answer


def test_something_written_about_can_be_asked_about_as_a_trigger(ask):
    (board,) = ask("does seeing my mum make me binge?")
    assert board.query.value["a"] > board.query.value["b"]


@pytest.mark.parametrize(
    "then", ["have i been here before", "why is this happening", "are weekends worse"]
)
def test_a_question_that_does_not_point_back_takes_nothing_from_the_last(ask, then):
    _, after = ask("how was my stress in June?", then)
    (alone,) = ask(then)
    assert after.query.status == "answered"
    assert (after.query.kind, after.query.window, after.query.value) == (
        alone.query.kind,
        alone.query.window,
        alone.query.value,
    )


def test_a_story_with_a_month_in_it_does_not_correct_a_date(ask):
    _, told, later = ask(
        "is therapy helping?",
        "i ate cake with a friend last month and didnt panic, still proud of that",
        "has my sleep changed since therapy?",
    )
    assert (told.query.kind, later.query.since) == ("sharing", PLOT.therapy)


def test_this_one_is_the_stretch_that_is_going_on(ask):
    listed, this = ask("have I been here before?", "when did this one start?")
    (ongoing,) = (each for each in listed.query.stretches if each.ongoing)
    assert dates(this) == (ongoing.start, ongoing.end)
    assert ongoing.start <= PLOT.slide.end <= ongoing.end


def test_a_month_stands_for_its_hard_stretch(ask):
    (board,) = ask(f"is this worse than {PLOT.relapse.start + 8 * DAY:%B}?")
    assert board.query.kind == "stretches"


def test_how_many_days_is_that_counts_from_the_date_just_given(ask):
    last, days = ask("when did I last sleep badly?", "so how many days is that")
    assert days.query.value == (PLOT.span.end - date.fromisoformat(last.query.value)).days


def test_a_trigger_can_be_picked_from_the_list(ask):
    listed, first = ask("what are my triggers?", "tell me more about the first one")
    assert "lunch" in listed.query.factors[0].label
    assert "no lunch" in first.answer


@pytest.mark.parametrize("word", ["more lately", "more recently", "again"])
def test_a_relapse_after_a_long_improvement_is_not_called_less(word):
    binges = [1, 1, 0] * 20 + [0] * 110 + [1, 1, 1, 0, 1] * 2
    start = date(2025, 6, 1)
    lines = [f"{start + at * DAY},{3 + at % 2},{binge}" for at, binge in enumerate(binges)]
    source = Upload("diary.csv", "\n".join(["date,mood,binge", *lines]).encode())
    (board,) = asker(source, start + 179 * DAY)(f"Have I been bingeing {word}?")
    assert (board.query.kind, board.query.value) == ("trend", "up")
    assert board.query.window.start > start + 150 * DAY
