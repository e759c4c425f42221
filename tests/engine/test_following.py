"""What a message names, or points back to, is what its answer is about."""

import re
import subprocess
import sys
from datetime import date, timedelta

import pytest

from benchmarks import story
from recovered.analysis.topics import Topics
from recovered.diary import Note, Window
from tests.conversations import RELAPSE, RELAPSE_ENDS, hearing, talk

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


YEARS = [
    {"date": f"{day}", "mood": 2 + day.year % 3 + day.toordinal() % 2}
    for day in (date(2019, 1, 1) + timedelta(at) for at in range(5 * 365))
]


@pytest.mark.parametrize(
    ("asked", "answered"),
    [
        ("was 2021 my best year?", "highest in 2021"),
        ("how did 2022 stack up against the others?", "in 2022"),
        ("sum up 2020 for me", "In 2020"),
    ],
)
def test_one_year_is_set_among_the_others(encoder, asked, answered):
    [board] = talk(YEARS, asked, today=date(2023, 12, 30))
    assert board.query.status == "answered"
    assert answered in board.answer


def test_a_year_that_has_hardly_begun_is_said_to_be_only_part_of_one():
    [board] = talk(YEARS[:800], "which was my best year?", today=date(2021, 3, 10))
    assert "Only part of 2021" in board.answer


def test_in_it_is_the_period_just_spoken_of():
    turns = "average mood in May?", "how many binges did I have in it?"
    assert talk(RELAPSE, *turns, today=RELAPSE_ENDS)[-1].query.value == 0


def test_a_count_after_an_urge_ridden_out_is_of_such_urges(encoder):
    board = said("had a big urge and it passed!", "how many times have I done that?")
    assert "getting through an urge" in board.answer


def test_anything_else_after_triggers_does_not_repeat_them(encoder):
    answer = said("what are my triggers?", "anything else?").answer
    assert answer.startswith("Nothing else stands out")


def test_hope_of_recovery_is_not_met_with_a_report(encoder):
    answer = said("will I ever recover?").answer
    assert "harder than usual" not in answer
    assert re.search("people do recover|has lifted before", answer)


def test_a_bright_spot_is_quoted_without_the_trouble_written_beside_it():
    note = "Another bill came. Did the sums twice. Painted by the window. Loved it."
    rows = [row | {"notes": note * (row["date"] == "2025-06-10")} for row in RELAPSE]
    answer = talk(rows, "tell me something good", today=RELAPSE_ENDS)[0].answer
    assert "“Painted by the window. Loved it.”" in answer


@pytest.mark.parametrize(
    ("turns", "heard"),
    [
        (["I keep ignoring her calls. am I a bad sister?"], "shows how much you care"),
        (["do other people find it this hard?"], "far from the only one"),
        (["did it again tonight"], "next meal or snack"),
        (["I've not been sick for a week, have I?"], "The last time you logged vomiting"),
        (["what should I tell my GP?", "I'm tempted to just cancel"], "Before you decide"),
        (["how many urges have I beaten?", "which worked best?"], "what has helped you"),
        (["what are my triggers?", "any ideas?"], "no lunch logged stand out"),
    ],
)
def test_the_reply_fits_the_turns_before_it(encoder, turns, heard):
    assert heard in said(*turns).answer


def test_a_feeling_told_after_a_question_is_not_its_subject(encoder):
    board = said("is it worse when I skip lunch? I feel guilty for asking")
    assert "guilty" not in board.answer


def test_since_it_ended_counts_from_the_end_of_the_stretch():
    turns = "when was my last hard stretch?", "how many binges since that ended?"
    assert talk(RELAPSE, *turns, today=RELAPSE_ENDS - timedelta(30))[-1].query.value == 0


def test_the_worst_one_after_the_best_year_is_a_year(encoder):
    turns = "which was my best year?", "and the worst one?"
    assert talk(YEARS, *turns, today=date(2023, 12, 30))[-1].query.value in ("2019", "2022")


def test_an_appointment_in_an_easier_time_still_says_how_often():
    answer = talk(RELAPSE, "what should I tell my doctor?", today=date(2025, 3, 15))[0].answer
    assert re.search(r"logged a binge on \d+ days", answer)


def test_a_breakup_is_no_carer_though_it_comes_up_in_therapy():
    notes = [Note(date(2025, 1, day), "Therapy. Talked about the breakup.") for day in (1, 8, 15)]
    assert not Topics(notes).is_carer("the breakup")


def test_a_reading_that_is_only_a_guess_is_offered_and_not_answered(monkeypatch):
    hearing(monkeypatch, stretches=0.5, strengths=0.45)
    [board] = talk(RELAPSE, "can you find the wringer for me?", today=RELAPSE_ENDS)
    assert board.query.status == "not_understood"
    assert re.search("hard stretches .*or what has gone well", board.answer)


def test_a_question_about_the_questionnaire_is_not_declined_for_its_name(encoder):
    board = said("my EAT-9 was 8 this week. is that my lowest yet?")
    assert (board.query.status, board.query.metrics) == ("answered", ["eat-9-score"])


def test_an_idiom_is_not_taken_for_a_topic(encoder):
    assert "outdoors" not in said("am I out of the woods after that patch?").answer


def test_a_count_of_everything_says_so_after_an_answer_about_one_period():
    turns = "average mood in May?", "how many binges did I have?"
    assert "across your whole diary" in talk(RELAPSE, *turns, today=RELAPSE_ENDS)[-1].answer


def test_enough_to_have_said_it_turns_the_offer_down(encoder):
    board = said("I feel awful", "I think it's enough to have said it, really")
    assert board.query.status == "not_understood"
    assert "sorry" not in board.answer


def test_the_day_after_seeing_someone_is_compared_and_not_dated(encoder):
    turns = f"does {PLOT.trigger.replace('your', 'my')} set me off?", "what about the day after?"
    assert said(*turns).query.kind != "around"


@pytest.mark.parametrize(
    ("turns", "answered"),
    [
        (["which year was my best?", "average mood that year?"], "in 2021"),
        (["which year was my best?", "how does 2022 compare with that one?"], "in 2021"),
        (["how was 2021 for me?", "was it better than 2020?"], "in 2021"),
    ],
)
def test_that_one_is_the_period_that_the_last_answer_named(encoder, turns, answered):
    assert re.search(answered, talk(YEARS, *turns, today=date(2023, 12, 30))[-1].answer)


def test_a_stretch_against_since_does_not_overlap_it():
    turns = "when was my last hard stretch?", "binges in that stretch compared with since?"
    value = talk(RELAPSE, *turns, today=RELAPSE_ENDS - timedelta(30))[-1].query.value
    assert value["a"] > 0.5
    assert value["b"] == 0


def test_the_hardest_time_of_day_at_the_moment_is_of_recent_days(encoder):
    assert window(said("what time of day is hardest for me at the moment")).days <= 28


@pytest.mark.parametrize(
    "asked", ["is it always {}, or am I just blaming them?", "is {} part of why I binge?"]
)
def test_one_cause_that_is_named_is_the_one_counted(encoder, asked):
    assert PLOT.trigger in said(asked.format(PLOT.trigger.replace("your", "my"))).answer


def test_asking_what_an_idea_means_does_not_explain_a_score(encoder):
    assert "score" not in said("she says I catastrophise. what does that even mean").answer


@pytest.mark.parametrize(
    ("told", "is_cheered"),
    [
        ("had chips with friends and didn't feel guilty at all!", True),
        ("ate the whole cake and didn't even feel guilty, what's wrong with me", False),
        ("I wish I had one meal without feeling guilty", False),
    ],
)
def test_guilt_that_did_not_come_is_good_news(encoder, told, is_cheered):
    assert ("glad" in said(told).answer.partition("\n")[0].replace("glad you", "")) == is_cheered


@pytest.mark.parametrize(
    "asked", ["which day of the week do I slip most?", "any pattern to which days I do it?"]
)
def test_slipping_is_bingeing_when_its_days_are_asked_for(encoder, asked):
    board = said(asked)
    assert (board.query.kind, "binge" in board.answer) == ("weekday", True)


def test_the_night_after_something_written_is_the_next_one(encoder):
    assert "the day before" in said("do I sleep worse after seeing my mum?").answer


def test_three_lapses_running_are_not_told_as_the_usual():
    days = [date(2025, 1, 1) + timedelta(at) for at in range(120)]
    binges = {*days[3:100:5], *days[-3:]}
    rows = [{"date": f"{day}", "mood": 3 + day.day % 2, "binge": day in binges} for day in days]
    board = talk(rows, "how am I doing?", today=days[-1])[-1]
    assert board.lately.state == "usual"
    assert board.answer.startswith("This past week you logged a binge on 3 days. That's hard")
    assert "gone well" not in board.answer


def test_a_correction_with_a_year_is_answered_for_that_year(encoder):
    turns = "which month was my worst?", "no, I meant in 2022"
    assert "2022" in talk(YEARS, *turns, today=date(2023, 12, 30))[-1].answer


def test_since_then_against_before_takes_in_both_sides(encoder):
    asked = "I started sertraline on 1 June. how have I been since then vs before?"
    assert talk(YEARS, asked, today=date(2023, 12, 30))[-1].query.status == "answered"


def test_a_plain_question_does_not_wait_for_the_dictionary():
    code = "import sys; from recovered import analyze; from tests.conversations import RELAPSE; "
    code += "analyze(RELAPSE); sys.exit('spellchecker' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
