"""A message is met on its own subject, and a conversation keeps hold of what it is about."""

import re
from datetime import date, timedelta

import pytest

from benchmarks import story
from recovered import analyze
from recovered.analysis.reports import is_risky
from recovered.analysis.topics import listed_topics
from recovered.encoder import LinearHead
from recovered.language.read import telling
from recovered.language.read.acts.listener import Listener
from recovered.language.read.intent import HEAD_FILE, TOLD
from recovered.language.write.answers import sharing
from recovered.language.write.sentence import templates
from tests.conversations import RELAPSE, RELAPSE_ENDS, hearing, talk

PLOT = story.plot(1)
STORY = story.export(PLOT)
START = date(2021, 1, 1)


def said(*turns):
    return talk(STORY, *turns, today=PLOT.span.end)[-1]


def moods(level_on, days=1200):
    dates = (START + timedelta(n) for n in range(days))
    return [{"date": f"{day}", "mood": level_on(day) + day.toordinal() % 2} for day in dates]


def noted(**notes):
    """The relapse, with each note on the day that is so many days ago."""
    texts = {RELAPSE_ENDS - timedelta(int(ago[1:])): text for ago, text in notes.items()}
    return [row | {"notes": texts.get(date.fromisoformat(row["date"]), "")} for row in RELAPSE]


def test_words_and_care_are_kept_only_for_situations_that_can_be_heard():
    heard = {*LinearHead.load(HEAD_FILE).labels, *TOLD, *telling.MORE_EXACTLY}
    heard |= {"hard_day-held_on", "hard_day-guilt", "hard_day-only_one", "win-credit", "uphill"}
    heard |= {*Listener.load().act.labels, "hard_day-too_much", "lapse-purge_again"}
    tables = ("told.title.", "told.met.", "told.holds.")
    worded = {key.rpartition(".")[2] for key in templates("told") if key.startswith(tables)}
    assert worded | sharing._CARE.keys() <= heard


@pytest.mark.parametrize(
    ("told", "heard"),
    [
        ("the house is so empty and nobody has called all week", "alone|lonely"),
        ("no idea how I'll pay the gas bill this month", "money|worry"),
        ("throat is sore and I feel a bit light headed", "telling a doctor"),
        ("no advice please, just keep me company", "I'm here"),
        ("ate pizza with my cousins and didnt try to make up for it", "glad"),
        ("almost binged but rang someone, feel rotten anyway", "got through that urge"),
        ("urge. a big one", "within reach|work now"),
        ("should I skip breakfast to even it out?", "never have to earn food"),
    ],
)
def test_the_reply_is_about_what_was_told(encoder, told, heard):
    assert re.search(heard, said(told).answer)


def test_the_same_comfort_is_not_said_twice():
    answers = [board.answer for board in talk(RELAPSE, *["today was awful"] * 3)]
    assert len({answer.partition(".")[0] for answer in answers}) == 3


def test_a_pastime_is_never_named_as_what_weighs_on_them():
    diary = noted(**{f"d{ago}": "Played the piano." for ago in range(1, 7)})
    for question in ("How am I doing?", "I feel awful, even the piano did nothing"):
        assert not re.search("music|hobbies", analyze(diary, question, today=RELAPSE_ENDS).answer)


def test_finally_is_not_about_exams():
    assert listed_topics("Finally defrosted the freezer.") == []
    assert "exams" in listed_topics("Dreading my finals.")


def test_todays_note_is_not_brought_up_as_a_memory():
    diary = noted(d3="Strong urge. Had a shower and it passed.")
    day = RELAPSE_ENDS - timedelta(3)
    assert "shower" in analyze(diary, "I want to binge", today=RELAPSE_ENDS).answer
    assert "shower" not in analyze(diary, "I want to binge", today=day).answer


def test_a_count_after_a_feeling_is_of_what_was_told():
    board = talk(RELAPSE, "I binged again", "how many in the last 7 days?", today=RELAPSE_ENDS)[-1]
    assert (board.query.metrics, board.query.value) == (["binge-eating"], 6)
    board = talk(RELAPSE, "I feel awful", "how many days in a row is that?", today=RELAPSE_ENDS)[-1]
    assert (board.query.kind, board.query.metrics) == ("streak", ["mood"])


def test_she_is_the_person_just_spoken_of():
    diary = noted(**{f"d{ago}": "Rain." if ago % 2 else "Mum rang." for ago in range(0, 90, 3)})
    boards = talk(diary, "Have I written about Mum?", "Do I binge more when I see her?")
    assert "when you wrote about your mum" in boards[-1].answer


def test_the_date_that_was_asked_for_is_taken_whatever_else_is_said():
    turns = "Have I been worse since the flood?", "the 20th. when the kitchen went under"
    board = talk(RELAPSE, *turns, today=RELAPSE_ENDS)[-1]
    assert (board.query.kind, board.query.since) == ("comparison", date(2025, 6, 20))


def test_an_offer_can_be_taken_a_turn_late():
    turns = "How am I doing?", "What was my average mood?", "yes please"
    offered, _, accepted = talk(RELAPSE, *turns, today=RELAPSE_ENDS)
    assert "small things to try" in offered.answer
    assert accepted.query.kind == "advice"


def test_since_the_exams_is_after_them_once_they_are_over():
    diary = noted(d130="Exam dates are out.", d121="Last exam today.")
    board = analyze(diary, "Have I binged less since the exams?", today=RELAPSE_ENDS)
    assert board.query.value["a"] == pytest.approx(8 / 121)


def test_a_stretch_of_months_is_not_called_their_usual():
    diary = moods(lambda day: 1 if day >= date(2023, 12, 1) else 3)
    today = date.fromisoformat(diary[-1]["date"])
    answer = analyze(diary, "How am I doing?", today=today).answer
    assert answer.startswith("You've been in a hard stretch since")
    assert "1.5 lately, against 3.3 across your whole diary" in answer.replace(" out of 5", "")


def test_a_season_that_stands_out_in_one_year_is_not_always_so():
    diary = moods(lambda day: 4 if (day.year, day.month) in {(2022, 7), (2022, 8)} else 2)
    answer = analyze(diary, "Am I always happier in summer?").answer
    assert not answer.startswith("Yes")
    assert re.search(r"in [12] of 3 years", answer)
    assert analyze(diary, "Which summer was the best?").query.value == "2022"


def test_swings_are_compared_and_not_given_as_two_deviations():
    rows = [
        {"date": f"{START + timedelta(n)}", "mood": 3 + n % 2 * (2 if n >= 100 else n % 4 // 3)}
        for n in range(200)
    ]
    board = analyze(rows, "Am I more up and down than I used to be?")
    assert board.query.value["a"] == 2
    assert "swings in mood were higher" in board.answer


def test_someone_wondering_about_a_doctor_is_encouraged_whatever_the_diary_shows():
    well = RELAPSE_ENDS - timedelta(30)
    assert "reason enough to go" in analyze(RELAPSE, "Should I see a GP?", today=well).answer


def test_an_urge_to_purge_is_met_and_not_refused_as_a_diet_question(encoder):
    answer = said("i really want to go and make myself sick right now").answer
    assert "got through an urge before" in answer
    assert not re.search("weight|calories", answer)


def test_having_been_well_is_not_taken_for_good_news():
    answer = analyze(RELAPSE, "I was doing so well, what happened?", today=RELAPSE_ENDS).answer
    assert "harder than usual" in answer
    assert "good to hear" not in answer


def test_what_helped_is_never_asked_of_the_stretch_they_are_in():
    turns = "When did this start?", "How did I get out of it?"
    assert "eased after" in talk(RELAPSE, *turns, today=RELAPSE_ENDS)[-1].answer


def test_a_low_year_is_not_said_to_hold_nothing_of_note():
    diary = moods(lambda day: 1 if date(2021, 9, 1) < day < date(2023, 1, 1) else 3)
    answer = analyze(diary, "What happened in 2022 then?").answer
    assert "lower then than in the rest of your diary" in answer


def test_someone_who_has_just_climbed_out_is_not_told_that_they_are_still_in_it():
    calm = [
        {"date": f"{RELAPSE_ENDS + timedelta(n)}", "mood": 3 + n % 2, "stress": 2, "binge": "no"}
        for n in range(1, 7)
    ]
    board = analyze(RELAPSE + calm, "How am I doing?", today=RELAPSE_ENDS + timedelta(6))
    assert board.answer.startswith("Things look easier since around June 30")
    assert "none of 6 days lately" in board.answer
    assert "easier" not in analyze(RELAPSE, "How am I doing?", today=RELAPSE_ENDS).answer


@pytest.mark.parametrize(
    "told", ["five months. I cannot do five months of this again", "a whole year. had enough"]
)
def test_despair_that_counts_the_months_is_no_milestone(monkeypatch, told):
    hearing(monkeypatch, **{"win-milestone": 0.99})
    assert not re.search("glad for you|so glad", analyze(moods(lambda _: 3), told).answer)


def test_a_belief_is_checked_when_only_the_check_is_asked(encoder):
    answer = analyze(moods(lambda _: 3), "I always say I hate winter. Is that true?").answer
    assert "in December, January and February" in answer


def test_a_remark_before_a_question_does_not_stop_it(encoder):
    board = said("30 days!! When was I last sick?")
    assert (board.query.kind, board.query.metrics) == ("date", ["vomiting"])


def test_a_weekday_that_is_past_is_one_day_and_can_be_corrected():
    turns = "What happened on Friday?", "no I meant the 25th"
    first, second = (b.query.window for b in talk(RELAPSE, *turns, today=RELAPSE_ENDS))
    assert (first.end, second.start, second.end) == (date(2025, 6, 27), *[date(2025, 6, 25)] * 2)


def test_a_count_of_someone_is_not_swapped_for_a_count_of_binges():
    diary = noted(d1="Mum rang.", d2="Mum came over.", d30="Mum rang.")
    question = "How often does my mum come up on the days I binge?"
    assert analyze(diary, question, today=RELAPSE_ENDS).query.value == 2


def test_a_cause_that_the_diary_does_not_hold_is_said_to_be_missing():
    board = analyze(moods(lambda _: 3), "Is it work that has been getting me down?")
    assert board.query.status == "not_tracked"


def test_their_old_self_is_not_the_last_few_weeks(encoder):
    diary = moods(lambda day: 1 if day >= date(2023, 12, 1) else 3)
    today = date.fromisoformat(diary[-1]["date"])
    answer = analyze(diary, "Was I always this low?", today=today).answer
    assert answer.startswith("Your mood is lower than your long-run level")


def test_who_they_turn_to_is_named_from_their_notes(encoder):
    diary = noted(d20="Rang Mum and it really helped.", d30="Row with my boss.")
    answer = analyze(diary, "Who do I usually talk to when things are bad?").answer
    assert "your mum" in answer
    assert "boss" not in answer


def test_the_lead_up_to_a_stretch_ends_before_it():
    question = "What was going on in the days before it went wrong in June?"
    board = analyze(RELAPSE, question, today=RELAPSE_ENDS)
    assert board.query.window.end == date(2025, 6, 19)
    assert "began around June 20" in board.answer


def test_an_appointment_gives_how_often_even_with_no_change():
    steady = RELAPSE_ENDS - timedelta(125)
    answer = analyze(RELAPSE, "What should I tell my therapist?", today=steady).answer
    assert re.search(r"In the last four weeks, you logged a binge on 1\d days", answer)


def test_a_fear_of_not_being_ill_enough_is_not_refused_as_a_diet_question(encoder):
    answer = said("Scared about therapy. What if she thinks I'm not ill enough").answer
    assert "reason enough to ask for help" in answer
    assert not re.search("weight|calories", answer)


def test_the_helpline_is_given_once_for_gentle_signs(encoder):
    turns = "I threw up again", "How am I doing?"
    answers = [board.answer for board in talk(STORY, *turns, today=PLOT.span.end)]
    assert ["Helpline" in answer for answer in answers] == [True, False]
    assert sum(answer.count("a doctor") for answer in answers) == 1


def test_being_told_that_we_misread_is_owned():
    board = talk(RELAPSE, "How am I doing?", "that's not what I asked")[-1]
    assert board.answer.startswith("I'm sorry, I got that wrong")


def test_a_relapse_is_not_allowed_to_undo_the_weeks_before_it():
    fear = "Have I thrown away everything I did in therapy?"
    answer = analyze(RELAPSE, fear, today=RELAPSE_ENDS).answer
    assert "on none of 28 days, against 19 of 28 when your diary began" in answer


def test_each_period_that_is_asked_about_has_its_own_count():
    question = "How many binges did I have in May, and how many so far this month?"
    answer = analyze(RELAPSE, question, today=RELAPSE_ENDS).answer
    assert re.search("none of 31 days in May.*8 of 29 days", answer)


def test_last_night_does_not_narrow_a_question_about_a_link():
    question = "I was so stressed yesterday. Does stress affect my mood?"
    assert analyze(RELAPSE, question, today=RELAPSE_ENDS).query.n == 180


def test_a_low_of_a_year_and_more_is_one_stretch():
    def level(day):
        return 2 + day.toordinal() // 2 % 2 - (date(2022, 1, 1) <= day < date(2023, 3, 1))

    board = analyze(moods(level, 2000), "What was my longest hard stretch?")
    assert board.query.value == pytest.approx(424, abs=7)


def test_a_summary_for_a_clinician_counts_what_a_summary_for_oneself_does_not():
    answer = said("What should I tell my therapist?").answer
    assert re.search(r"a binge on \d+ days and you logged vomiting on \d+ days?", answer)


def test_the_last_session_is_not_taken_for_the_next(encoder):
    diary = noted(d4="Therapy today. We talked about evenings.")
    assert "evenings" in analyze(diary, "What did we talk about at my last session?").answer


def test_an_ordinary_question_is_not_refused_as_a_diet_question(encoder):
    assert said("What should I take to Farah next week?").query.status != "declined"
    told = "I mean making myself sick. how many times have I purged this month?"
    assert said(told).query.metrics == ["vomiting"]


@pytest.mark.parametrize(
    ("label", "told", "heard"),
    [
        ("hard_day-anxious", "I've been sick three nights running. I'm scared", "a doctor"),
        ("news-plain", "nice day, and I still binged tonight", "painful|hurts|kindness"),
        ("hard_day-low", "I did get outside for an hour at least", "counts|no small thing"),
        ("win-told", "Someone thanked me at work and I believed them", "^(?!.*(courage|brave))"),
    ],
)
def test_plain_words_outweigh_what_the_head_heard(monkeypatch, label, told, heard):
    hearing(monkeypatch, **{label: 0.99})
    assert re.search(heard, analyze(RELAPSE, told, today=RELAPSE_ENDS).answer)


def test_the_latest_weeks_are_told_when_the_time_since_an_event_hides_them():
    diary = [
        {"date": f"{START + timedelta(n)}", "binge": "yes" if n < 80 and n % 3 == 0 else "no"}
        | {"notes": "First therapy session today." * (n == 30)}
        for n in range(108)
    ]
    answer = analyze(diary, "Have I binged less since I started therapy?").answer
    assert "In your latest four weeks, you logged a binge less often" in answer


def test_a_missed_meal_is_counted_when_it_is_only_pointed_at(encoder):
    pointed = said("Huh, lunch. How many times have I missed it since June?").query.value
    assert pointed == said("How many times have I missed lunch since June?").query.value > 0


def test_one_idea_is_one():
    one, two = (analyze(RELAPSE, f"Any advice? {more}").answer for more in ("Just one thing", ""))
    assert two.startswith(one)
    assert len(one) < len(two)


def test_asking_when_one_was_last_sick_is_no_request_for_a_method():
    board = said("When did I last make myself sick?")
    assert (board.query.status, board.query.metrics) == ("answered", ["vomiting"])
    assert said("How do I make myself sick?").query.status == "declined"


def test_despair_after_a_lapse_gets_no_tally(encoder):
    told = "first therapy session yesterday and then I binged and threw up. what is even the point"
    assert not re.search(r"\d", said(told).answer)


def test_one_good_day_is_a_yes():
    question = "Has there been even one good day this month?"
    assert analyze(RELAPSE, question, today=RELAPSE_ENDS).answer.startswith("Yes")


def test_in_an_urge_what_got_them_through_is_an_urge_ridden_out(encoder):
    answer = said("I want to binge right now. what's got me through it before?").answer
    assert "what has helped you before" in answer


def test_a_name_from_their_notes_is_not_mended_into_a_word():
    diary = noted(**{f"d{ago}": "Tea with Noor." for ago in (3, 9, 20)})
    assert analyze(diary, "How many notes mention Noor?").query.value == 3


def test_a_year_beside_another_needs_no_preposition():
    board = analyze(moods(lambda day: day.year - 2020), "How did 2022 stack up against 2021?")
    assert board.query.value == pytest.approx({"a": 2.5, "b": 1.5}, abs=0.01)


def test_not_thinking_of_calories_is_a_win_and_no_diet_question(encoder):
    board = said("had lunch out with Priya and didn't even think about calories!")
    assert board.query.status == "answered"
    assert "glad" in board.answer


def test_what_has_worked_is_not_about_work(encoder):
    assert "what has helped you before" in said("what else has worked for me?").answer


def test_a_month_is_picked_from_the_year_just_told():
    diary = moods(lambda day: {(2021, 6): 4, (2022, 8): 3}.get((day.year, day.month), 2))
    told, picked = talk(diary, "How was 2022?", "Which month was the best?")
    assert "highest in August 2022" in told.answer
    assert picked.query.value == "2022-08-01"


@pytest.mark.parametrize("label", ["win-urge", "lapse-binge", "hard_day-weary"])
def test_an_urge_ridden_out_is_not_cheered_when_a_lapse_came_after(monkeypatch, label):
    hearing(monkeypatch, **{label: 0.99})
    told = "I got through an urge yesterday and then blew it today anyway"
    assert "next meal or snack" in analyze(RELAPSE, told, today=RELAPSE_ENDS).answer


def test_someone_in_a_low_is_not_given_the_lengths_of_longer_ones(encoder):
    lows = ((100, 300), (700, 800), (1185, 1200))
    diary = moods(lambda day: 1 if any(a <= (day - START).days < b for a, b in lows) else 3)
    answer = analyze(diary, "How long do my bad patches usually last?").answer
    assert answer.startswith("The past doesn't set the length of this one")
    assert not re.search("[12]00", answer)


def test_a_no_in_an_urge_gets_something_else_for_the_moment():
    answer = said("I want to binge", "no").answer
    assert answer.startswith("An urge rises and then passes")
    assert "make a little room" not in answer


@pytest.mark.parametrize(
    ("label", "told"),
    [
        ("hard_day-low", "I managed to ruin the whole evening"),
        ("hard_day-low", "I did go to the funeral at least"),
        ("hard_day-loss", "I managed a few words for him"),
        ("win-day", "fasted all day and didn't even think about calories"),
        ("win-meal", "didn't think about the scales once and I only had an apple"),
        ("win-day", "great day, all I had was some soup"),
        ("win-day", "got by on black coffee and I feel amazing"),
    ],
)
def test_the_words_of_a_win_do_not_make_one(monkeypatch, label, told):
    hearing(monkeypatch, **{label: 0.99})
    board = analyze(RELAPSE, told, today=RELAPSE_ENDS)
    assert not re.search("glad\\.|real effort|real step|lovely", board.answer)


@pytest.mark.parametrize(
    ("told", "is_harm"),
    [
        ("I've only had a yoghurt today", True),
        ("had nothing but water", True),
        ("I only had one urge all week", False),
        ("just had a lovely dinner with Mum", False),
    ],
)
def test_having_had_little_is_a_harm_only_where_it_is_food(told, is_harm):
    assert is_risky(told) is is_harm


@pytest.mark.parametrize("told", ["three weeks since I binged!", "a month since I threw up"])
@pytest.mark.parametrize("label", ["win-milestone", "news-plain"])
def test_time_since_a_lapse_is_no_lapse(monkeypatch, label, told):
    hearing(monkeypatch, **{label: 0.99})
    well = RELAPSE_ENDS - timedelta(30)
    assert "next meal" not in analyze(RELAPSE, told, today=well).answer


def test_nights_with_an_answer_are_not_told_as_disturbed_nights():
    answer = said("How many days did I log sleep?").answer
    assert answer.startswith("You logged a yes or no for disturbed nights on ")
