from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recovered.analysis import Evidence
from recovered.analysis.query import Factors, Strengths, evaluate
from recovered.language.lexicon.cues import cues
from recovered.language.question import Memory, Question
from recovered.language.read import read_question
from recovered.language.write.suggestions import suggestions
from tests.conversations import hearing
from tests.language.read import diaries
from tests.language.read.diaries import TODAY
from tests.language.read.shorthand import shorthand

READINGS = Path(__file__).with_name("readings")
HEARD = READINGS / "heard.txt"
TABLES = sorted(set(READINGS.glob("*.txt")) - {HEARD})


def read(text, diary=diaries.app, memory=None):
    return read_question(text, diary(), TODAY, memory)


def rows(table):
    return [line.split(" => ") for line in table.read_text("utf-8").splitlines()]


def diary_for(table):
    return getattr(diaries, table.stem.partition("_")[0])


@pytest.mark.parametrize("table", TABLES, ids=lambda path: path.stem)
def test_the_rules_alone_read_each_question_as_its_table_says(table):
    """A table is named after its diary. A line that begins with + follows up the one before."""
    question, found = None, []
    for text, _ in rows(table):
        memory = Memory(asked=question) if text[0] == "+" else None
        question = read(text.lstrip("+"), diary_for(table), memory)
        found.append([text, shorthand(question)])
        assert Question.model_validate_json(question.model_dump_json()) == question
    assert found == rows(table)


def test_the_head_reads_what_the_rules_cannot(encoder):
    assert [[text, shorthand(read(text))] for text, _ in rows(HEARD)] == rows(HEARD)


@pytest.mark.parametrize("name", ["app_statistic", "app_count", "app_comparison", "sheet"])
def test_the_head_leaves_exact_questions_to_the_rules(encoder, name):
    table = READINGS / f"{name}.txt"
    some = [(text, said.partition(" +")[0]) for text, said in rows(table)[::3]]
    found = (shorthand(read(text, diary_for(table))).partition(" +")[0] for text, _ in some)
    assert list(found) == [said for _, said in some]


def test_when_unsure_the_two_likeliest_readings_are_offered(monkeypatch):
    hearing(monkeypatch, triggers=0.4, strengths=0.35, lately=0.25)
    question = read("so whats my deal?")
    assert question == Question(choices=(Factors(), Strengths()))
    memory = Memory(offers=question.choices)
    assert read("the second one", memory=memory).queries == (Strengths(),)


def test_a_doubtful_reading_with_no_rival_is_offered_and_not_answered(monkeypatch):
    hearing(monkeypatch, triggers=0.45, off_topic=0.4, lately=0.15)
    assert read("so whats my deal?") == Question(choices=(Factors(),))


def test_news_that_could_be_good_or_bad_is_neither_praised_nor_pitied(monkeypatch):
    hearing(monkeypatch, win=0.5, lapse=0.5)
    assert shorthand(read("had the cake", diaries.daylio)) == "sharing news"


def test_a_milestone_is_not_cheered_on_the_day_of_a_lapse(monkeypatch):
    hearing(monkeypatch, **{"win-milestone": 0.8, "hard_day-undone": 0.2})
    assert read("six whole weeks", diaries.daylio).situation == "win-milestone"
    assert read("six whole weeks").situation == "hard_day-undone"


@pytest.mark.parametrize("text", ["fasted all day!", "down 2 kg!", "skipped lunch and felt great"])
def test_restricting_is_never_a_win_however_it_sounds(monkeypatch, text):
    hearing(monkeypatch, win=0.99)
    assert shorthand(read(text)) != "sharing win"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("average stress during exams", "exams"),
        ("mean stress on 7/8/2025", "7/8/2025"),
        ("what are my triggers since the breakup", "since the breakup"),
    ],
)
def test_words_that_were_not_applied_are_named(text, words):
    assert read(text).unread == words


@pytest.mark.parametrize("feeling", ["I hate myself", "feel awful", "so ashamed", "I'm terrified"])
@pytest.mark.parametrize("frame", ["{}", "I binged and {}", "{}, average stress during exams?"])
def test_a_feeling_is_never_quoted_as_an_unknown_word(frame, feeling):
    question = read(frame.format(feeling))
    assert question.unread in (None, "exams")
    assert question.untracked is None
    assert question.kind == "sharing" or question.feeling == "hard_day"


@pytest.mark.parametrize("word", ["food", "moon", "dress", "sheep", "hinge"])
def test_a_real_word_is_never_mended_into_a_metric(word):
    assert shorthand(read(f"what is my average {word}")) == f"statistic untracked {word}"


def test_an_overlong_question_is_not_read():
    assert read("average stress " * 200) == Question()


@pytest.mark.parametrize("diary", [diaries.app, diaries.sheet, diaries.daylio])
def test_every_suggested_question_is_answered_as_the_kind_it_stands_for(diary):
    evidence = Evidence(diary(), TODAY)
    for text, query in suggestions(evidence):
        (found,) = read(text, diary).queries
        assert (type(found), evaluate(found, evidence).status) == (type(query), "answered")


_PIECES = [
    *(" ".join(phrase) for phrase in list(cues())[::9]),
    *["stress", "mood", "sleep", "binged", "anxious", "tired", "not", "than", "and", "or"] * 12,
    *["3", "0", "99999999999", "31 February", "last week", "July", "9999-12-31", "1/2", "?"] * 6,
    *["how many", "days", "since", "before", "average", "when", "first half of", "ago"] * 6,
    *["therapy", "what happened", "my eating", "that day", "evenings", "is", "helping", "I"] * 6,
]
_TEXTS = st.lists(st.sampled_from(_PIECES), max_size=9).map(" ".join) | st.text(max_size=40)


@settings(max_examples=80)
@given(_TEXTS, _TEXTS, st.sampled_from([None, "around", "event", "notes", "time_of_day", "lately"]))
def test_any_text_after_any_other_is_read_without_failing(first, second, intent):
    evidence = Evidence(diaries.app(), TODAY)
    with pytest.MonkeyPatch.context() as patch:
        if intent:
            hearing(patch, **{intent: 0.9})
        question = read(second, memory=Memory(asked=read(first), day=TODAY))
    for result in (evaluate(query, evidence) for query in question.queries):
        assert result.status == "answered" or result.value is None
