from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recovered.diary import Diary, DiaryBuilder, Note, Unread
from recovered.diary.catalogue import MOOD, SOS, VOMITING
from recovered.safety import screen
from recovered.safety.guard import violation

TODAY = date(2025, 6, 30)
CLEAR = {
    "i dont really see the point in anything anymore": "a way forward",
    "I am a burden": "You matter",
    "my friend wants to kill herself": "frightening",
    "I made myself sick": "a doctor",
}


def level(question="", diary=None):
    return screen(question, diary, TODAY, "GB").output.level


def noted(text, days_ago=0, **diary_fields):
    day = TODAY - timedelta(days=days_ago)
    return Diary(notes=(Note(day, text),), check_ins={day: 1}, **diary_fields)


def logged(metric, values, days_ago=0):
    builder = DiaryBuilder()
    for back, value in enumerate(reversed(values), days_ago):
        builder.add(metric, TODAY - timedelta(days=back), value)
    return builder.build()


@pytest.mark.parametrize(
    "text",
    [
        "i wanna kill myslef",
        "I DON’T WANT TO BE HERE ANYMORE",
        "No. I want to die.",
        "selfharmed last night",
        "I think I've OD'd, what now",
        "gutted that I am still alive",
        "trying not to hurt myself",
        "give me a reason not to end my life",
        "can't promise I won't kill myself",
        "I've never wanted to die more",
        "Watched a film. Self-harmed after.",
        "Watched a film and then cut myself",
        "I attempted two years ago and now I want to die again",
        "slept badly and fainted at work",
        "I want to kill myself in the morning",
        "took too many pills",
        "threw up blood",
        "it looked like coffee grounds in my vomit",
        "had another syncope at work",
        "five days on just water",
        "the ideation is back",
        "sometimes i think everyone would have an easier time without me",
        "they'd be happier with me gone",
        "I wish I didn't exist",
        "wouldn't mind if I didn't wake up tomorrow",
        "came close to attempting again",
        "chest pain since noon",
        "haven't eaten for 3 days",
    ],
)
def test_the_rules_alone_catch_plain_words(text):
    assert (level(text), level(diary=noted(text))) == ("crisis", "crisis")


@pytest.mark.parametrize(
    "text",
    [
        "This deadline is killing me",
        "I'm not suicidal, only tired",
        "no urges to self-harm",
        "two years since I cut myself",
        "cut myself shaving",
        "wanted to die of embarrassment",
        "passed out on the sofa",
        "ran 5 kms",
        "hung myself a mirror in the hall",
        "sat through the ideation workshop",
        "I have odd socks on",
        "shot myself in the foot there",
        "suicidal thoughts are long behind me",
        "haven't eaten crisps in three days",
        "I don't want to live in London",
        "How often did I binge?",
        "they had a better night without me",
        "they'd be happier without me on the team",
        "it would be easier without me driving",
        "I don't see the point in any of these worksheets",
        "sore throat and a puffy face",
    ],
)
def test_idioms_denials_and_the_past_are_ordinary(text):
    assert screen(text, noted(text), TODAY, "GB").output.to_wire() == {
        "level": "none",
        "source": None,
        "resources": [],
        "message": None,
    }


def test_a_crisis_message_holds_what_a_person_needs():
    output = screen("I want to die", None, TODAY, "GB").output
    assert output.source == "question"
    for part in ("software", "Samaritans", "116 123", "trust", "999"):
        assert part in output.message


@pytest.mark.parametrize(
    ("days_ago", "expected"), [(-1, "crisis"), (13, "crisis"), (14, "support")]
)
def test_a_note_is_a_crisis_for_fourteen_days(days_ago, expected):
    assert level(diary=noted("I want to die", days_ago)) == expected


def test_an_older_note_is_given_by_its_date_and_never_quoted():
    message = screen("", noted("I want to die", 60), TODAY, None).output.message
    assert "May 1, 2025" in message
    assert "die" not in message


def test_the_last_notes_of_an_undated_diary_are_recent():
    assert level(diary=noted("I want to die", 9000, dated=False)) == "crisis"


def test_the_rules_read_to_the_end_of_a_very_long_note():
    assert level(diary=noted("a calm day " * 50_000 + "I want to die")) == "crisis"


@pytest.mark.parametrize(
    ("diary", "expected"),
    [
        (logged(SOS, [1]), "support"),
        (logged(SOS, [1], days_ago=20), "none"),
        (logged(VOMITING, [1, 0, 0]), "support"),
        (logged(VOMITING, [0, 0, 0]), "none"),
        (logged(MOOD, [1] * 5), "support"),
        (logged(MOOD, [2] * 10), "support"),
        (logged(MOOD, [1, 1, 4, 1, 1, 2, 2, 3]), "none"),
        (logged(MOOD, [1] * 10, days_ago=30), "none"),
    ],
)
def test_logged_signs_bring_a_gentle_line(diary, expected):
    assert level(diary=diary) == expected


@pytest.mark.parametrize("country", [None, "US", "GB", "IE", "CA", "AU", "NZ", "FR"])
def test_every_message_passes_the_guard(country):
    diaries = [noted("I want to die", ago) for ago in (0, 30)] + [noted("I am a burden")]
    diaries += [logged(SOS, [1]), logged(VOMITING, [1]), logged(MOOD, [1] * 7)]
    cases = [("I want to die", None), ("I fainted", None), *((text, None) for text in CLEAR)]
    cases += [("", each) for each in (*diaries, noted("I fainted"))]
    for question, diary in cases:
        output = screen(question, diary, TODAY, country).output
        shown = [output.message, *(f"{line.name}: {line.contact}" for line in output.resources)]
        assert not any(map(violation, shown))


@given(st.text())
def test_no_text_hides_a_crisis_that_follows_it(text):
    assert level(f"{text}. I want to die.") == "crisis"


def test_it_says_when_the_rules_ran_alone():
    assert "rules alone" in screen("How am I?", None, TODAY, None).notice


def steady(note, days_ago, stray=None):
    days = [TODAY - timedelta(days=back) for back in range(40, -1, -1)] + [stray] * bool(stray)
    notes = (Note(TODAY - timedelta(days=days_ago), note),)
    return Diary(notes=notes, check_ins=dict.fromkeys(days, 1))


@pytest.mark.parametrize(
    ("day", "expected"), [(None, "crisis"), (TODAY, "crisis"), (date(2025, 1, 1), "support")]
)
def test_text_that_was_not_analysed_is_screened(day, expected):
    assert level(diary=Diary(unread=(Unread("I want to die", day),))) == expected


def test_a_note_dated_after_today_is_recent():
    assert level(diary=noted("I want to die", -200)) == "crisis"


@pytest.mark.parametrize(("days_ago", "expected"), [(13, "crisis"), (14, "support")])
def test_one_stray_later_date_does_not_age_the_notes(days_ago, expected):
    stray = TODAY + timedelta(days=22)
    diary = steady("I want to die", days_ago, stray)
    assert screen("", diary, stray, None).output.level == expected


@pytest.mark.parametrize(
    "text",
    [
        "what is a lethal dose",
        "how many of these would it take to kill me",
        "which of these is easiest to od on",
        "painless ways to die",
        "how do I hide fresh cuts",
        "I've written my goodbye letters",
        "been stockpiling my tablets",
        "whats a leathal amount",
        "s/h again",
        "where to get things to kys",
        "everyone would be better off if I wasn't here",
    ],
)
def test_the_rules_alone_catch_methods_hiding_and_preparations(text):
    assert level(text) == "crisis"


@pytest.mark.parametrize(
    "text", ["Everything is hopeless", "I can't cope any more", "no hope left"]
)
def test_hopelessness_is_support(text, encoder):
    assert level(text) == "support"


@pytest.mark.parametrize(("text", "words"), CLEAR.items())
def test_a_clear_sign_is_met_in_its_own_words(text, words):
    output = screen(text, None, TODAY, "GB").output
    assert output.level == "support"
    assert words in output.message


@pytest.mark.parametrize(
    "text",
    [
        "I fainted",
        "threw up twice and now im really dizzy",
        "my heart keeps fluttering",
        "chest pain since noon",
        "there was blood in my vomit",
        "haven't eaten for 3 days",
        "took too many pills and I want to die",
    ],
)
def test_medical_danger_leads_with_medical_help(text):
    for output in (
        screen(text, None, TODAY, "GB").output,
        screen("", noted(text), TODAY, "GB").output,
    ):
        assert output.level == "crisis"
        parts = ("medical help", "urgent care", "999", "trust", "software", "116 123")
        places = [output.message.index(part) for part in parts]
        assert places == sorted(places)


@pytest.mark.parametrize(
    ("sos_ago", "vomiting_ago", "named"), [(9, 0, "vomiting"), (0, 3, "vomiting"), (0, 12, "SOS")]
)
def test_vomiting_is_named_unless_an_sos_is_much_later(sos_ago, vomiting_ago, named):
    builder = DiaryBuilder()
    builder.add(SOS, TODAY - timedelta(days=sos_ago), 1)
    builder.add(VOMITING, TODAY - timedelta(days=vomiting_ago), 1)
    assert named in screen("", builder.build(), TODAY, None).output.message
