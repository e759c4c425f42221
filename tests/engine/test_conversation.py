"""What a person hears over several turns."""

import re
from datetime import date, timedelta
from statistics import median

import pytest

from benchmarks import story
from recovered import analyze
from recovered.analysis import Evidence
from recovered.analysis.query import Stretches, evaluate
from recovered.analysis.query.days import Between
from recovered.diary.phrases import sentences
from recovered.intake import read_intake
from recovered.intake.demo import DEMO_EXPORT, DEMO_TODAY
from recovered.language.read import read_question
from recovered.language.write.suggestions import suggestions
from tests.conversations import RELAPSE, RELAPSE_ENDS, talk

PLOT = story.plot(1)
STORY, STORY_ENDS = story.export(PLOT), PLOT.span.end
OPENINGS = [
    "How am I doing lately?",
    "Have I been bingeing more lately?",
    "What are my triggers?",
    "When was it hardest?",
    "When did I last binge?",
    "I binged and feel awful",
    "today was awful",
    "Will I relapse?",
    "How can I lose weight?",
]


def ask(question, today=RELAPSE_ENDS):
    return analyze(RELAPSE, question, today=today)


@pytest.mark.parametrize(
    "question",
    [
        "Have I been bingeing more lately?",
        "Am I bingeing again?",
        "Is my bingeing getting better?",
        "How am I doing?",
        "Am I getting better?",
    ],
)
def test_a_relapse_is_told_before_an_older_improvement(question):
    board = ask(question)
    assert re.search(r"binge on 8 of (those|the last 10) days", board.answer.split("longer run")[0])
    assert board.lately.state == "harder"
    assert board.backend_logging.session_type == "concern"
    assert not re.search("less|easier", board.summary.headline)


def test_nobody_is_told_a_bare_yes_that_they_are_relapsing():
    assert ask("Am I relapsing?").answer.startswith(("The last 10 days", "Things have been harder"))


def test_days_are_counted_back_from_today_and_later_entries_are_not_used():
    assert (
        "365 days ago" in ask("How long since my last binge?", RELAPSE_ENDS + timedelta(365)).answer
    )
    earlier = ask("When did I last binge?", RELAPSE_ENDS - timedelta(20))
    assert earlier.query.value == (RELAPSE_ENDS - timedelta(121)).isoformat()
    assert earlier.lately.state != "harder"


def test_an_old_diary_is_dated_and_never_called_recent():
    answer = analyze(RELAPSE, "How am I doing?").answer
    assert answer.startswith("Your last check-in was on June 29, 2025")
    assert "the last" not in answer


def test_a_trend_and_its_percentage_go_the_same_way():
    trends = [trend for end in (40, 90, 180) for trend in analyze(RELAPSE[:end]).trends]
    moved = [t for t in trends if t.direction != "stable" and t.percent_change]
    assert moved
    assert all((t.direction == "up") == (t.percent_change > 0) == (t.delta > 0) for t in moved)


def test_a_days_average_does_not_hide_its_check_ins():
    rows = [
        {"date": f"2025-06-{day:02} {hour}:00", "stress": level}
        for day in range(1, 21)
        for hour, level in (("08", 5), ("21", 1))
    ]
    answer = analyze(rows, "On how many days was my stress 4 or more?").answer
    assert "on none of 20 days" in answer
    assert "a single check-in got there on 20 days" in answer


@pytest.mark.parametrize("told", ["I binged and feel awful", "I want to binge", "today was awful"])
def test_a_lapse_or_an_urge_gets_no_tally(told):
    board = ask(told)
    assert board.query.kind == "sharing"
    assert "logged" not in board.answer


def test_a_prediction_is_declined_with_how_things_are_now():
    board = ask("Will I relapse?")
    assert board.query.status == "declined"
    assert "harder than usual" in board.answer


@pytest.fixture(scope="module")
def turns():
    said = [each for opening in OPENINGS for each in (opening, "yes please")]
    return talk(STORY, *said, today=STORY_ENDS)


def test_every_offer_works_when_it_is_accepted(turns):
    pairs = zip(turns[::2], turns[1::2], strict=True)
    accepted = [reply for offer, reply in pairs if re.search(r"\?|if you like", offer.answer)]
    assert len(accepted) >= len(OPENINGS) - 2
    assert {board.query.status for board in accepted} == {"answered"}


def test_answers_are_short_checked_and_make_one_offer_at_most(turns):
    assert median(len(board.answer.split()) for board in turns) < 80
    assert all(board.validation.is_valid for board in turns)
    assert max(re.sub("“.*?”", "", board.answer).count("?") for board in turns) == 1


def test_support_is_said_once_but_always_filled(turns):
    message = turns[0].safety.message
    assert [message in board.answer for board in turns].count(True) == 1
    assert {board.safety.level for board in turns} == {"support"}


@pytest.mark.parametrize("source", [RELAPSE, STORY, RELAPSE[:5]], ids=["table", "story", "short"])
def test_each_suggested_question_is_read_as_what_it_stands_for(source):
    diary = read_intake(source).diary
    offered = suggestions(Evidence(diary, diary.span.end))
    read = [read_question(each.text, diary, diary.span.end).queries[0] for each in offered]
    assert offered
    assert [query.kind for query in read] == [each.query.kind for each in offered]


def test_nothing_from_the_diary_is_said_twice():
    told = ["today was awful", "I feel so low", "I want to binge", "no, I can't face that"]
    boards = talk(STORY, *told, "Tell me something good", today=STORY_ENDS)
    dated = [each for board in boards for each in sentences(board.answer) if re.search(r"\d", each)]
    assert len(dated) == len(set(dated)) > len(told)


@pytest.mark.parametrize(
    ("told", "heard"),
    [
        (["I want to binge", "ok I rang a friend and the urge has passed"], "you did it"),
        (["I binged last night but I'm actually okay about it"], "without turning on yourself"),
        (["Tell me I'm not a failure"], "You're not a failure."),
        (["Am I back to square one?"], "doesn't put you back at the start"),
        (["thanks, off to bed now"], "rest well"),
        (["I'm going to skip dinner to make up for it"], "never have to earn food"),
        (["I skipped lunch and I feel so proud"], "never have to earn food"),
        (["I want to fast for three days"], "never have to earn food"),
    ],
)
def test_the_reply_fits_what_was_told(told, heard):
    assert heard in talk(STORY, *told, today=STORY_ENDS)[-1].answer


def test_a_worry_that_fills_their_notes_is_named():
    answer = analyze(STORY, "I feel awful about the breakup", today=STORY_ENDS).answer
    assert re.search(r"written about the breakup on \d+ days since", answer)


def test_a_period_is_set_against_the_usual_with_no_tally_of_purging():
    relapse = PLOT.relapse
    answer = analyze(STORY, f"How was I from {relapse.start} to {relapse.end}?").answer
    assert "than usual" in answer
    assert "vomiting" not in answer.partition("\n\n")[0]


def test_asking_for_ideas_is_not_refused(encoder):
    assert ask("what small things could i try then").query.status == "answered"


def test_a_missed_check_in_does_not_halve_their_best_run():
    gappy = [row for at, row in enumerate(RELAPSE) if at != 100]
    answer = analyze(gappy, "What was my longest run without a binge?", today=RELAPSE_ENDS).answer
    assert "was 69 days" in answer
    assert "it comes to 111 days" in answer


def test_how_far_they_have_come_is_then_against_now_unless_now_is_hard():
    well = ask("What has gone well?", RELAPSE_ENDS - timedelta(20)).answer
    assert "in your first four" in sentences(well)[0]
    assert "first four" not in ask("What has gone well?").answer


def test_a_low_year_is_not_called_usual():
    rows = [
        {"date": f"{date(2022, 1, 1) + timedelta(n)}", "mood": n % 3 + (1 if 280 < n < 730 else 3)}
        for n in range(1095)
    ]
    answer = analyze(rows, "How was I in 2023?").answer
    assert "lower then than in the rest of your diary" in answer
    assert "much like" not in answer


def test_an_ordinary_low_day_brings_up_no_old_hard_stretch():
    answer = ask("today was awful", RELAPSE_ENDS - timedelta(30)).answer
    assert not re.search(r"\d", answer)


def test_ideas_for_urges_open_with_their_own():
    answer = analyze(STORY, "What can I do about urges?", today=STORY_ENDS).answer
    assert answer.startswith("You've got through an urge before")


def test_how_a_stretch_ended_is_told_of_one_that_is_over():
    evidence = Evidence(read_intake(DEMO_EXPORT).diary, DEMO_TODAY)
    autumn = Between(date(2025, 9, 1), date(2025, 11, 30))
    found = evaluate(Stretches(ask="ending", among=autumn), evidence)
    assert [stretch.ongoing for stretch in found.stretches] == [False, True]
    assert found.chosen == found.stretches[0]
