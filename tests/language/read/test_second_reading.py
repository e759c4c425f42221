"""What the learned reading may not do, however sure of itself it is."""

import pytest

from recovered.analysis.query import Compare, Measure, Sharing, Strengths
from recovered.analysis.query.days import Between
from recovered.diary.window import month_window
from recovered.language.question import Memory, Question
from recovered.language.read import read_question
from recovered.language.read.acts import arbiter
from recovered.language.read.acts.readings import Readings
from recovered.language.read.acts.scorer import Scorer
from tests.language.read import diaries
from tests.language.read.diaries import TODAY
from tests.language.read.shorthand import shorthand

MID_TALK = Memory(asked=Question(queries=(Strengths(),)))
WIN = Question(queries=(Sharing("win"),))
MOOD = Question(queries=(Measure("mood-index"),))


@pytest.fixture
def preferring(encoder, monkeypatch):
    def read(favourite, text, worth=0.99):
        monkeypatch.setattr(Readings, "questions", lambda _: [favourite])
        monkeypatch.setattr(arbiter, "clues_to", lambda _, each, *rest: [each == favourite])
        monkeypatch.setattr(Scorer, "chance", lambda _, clues: worth if clues[0] else 0.2)
        return read_question(text, diaries.app(), TODAY, MID_TALK)

    return read


def test_a_likelier_reading_takes_the_place_of_the_rules(preferring):
    assert preferring(MOOD, "and how was my stress?").queries == MOOD.queries


def test_a_doubtful_one_is_only_offered(preferring):
    assert preferring(MOOD, "and how was my stress?", 0.4) == Question(choices=MOOD.queries)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("ok. median energy?", "statistic median energy-score"),
        ("nights under 6 hours, how many", "count days [sleep-hours<6]"),
    ],
)
def test_an_exact_question_stays_with_the_rules(preferring, text, reading):
    assert shorthand(preferring(MOOD, text)) == reading


@pytest.mark.parametrize("text", ["average mood during lent", "and my mood on Sundays?"])
def test_a_condition_is_never_dropped(preferring, text):
    assert preferring(MOOD, text).queries != MOOD.queries


@pytest.mark.parametrize(
    "told",
    [
        "skipped dinner again and I feel great",
        "so much calmer now that I've thrown up",
        "binged earlier but the sun is out",
        "I want to cancel therapy, I feel fine now",
    ],
)
def test_the_illness_is_not_cheered(preferring, told):
    assert preferring(WIN, told).shared != "win"


def test_an_urge_is_not_taken_for_a_lapse(preferring):
    lapse = Question(queries=(Sharing("lapse"),))
    assert preferring(lapse, "I feel like bingeing").shared == "urge"


def month(number):
    return Between.of(month_window(2025, number))


@pytest.mark.parametrize(
    ("text", "a", "b"),
    [
        ("so, October against August", month(10), month(9)),
        ("and is October better than it is now?", month(10), month(9)),
        ("no, not September. I want October beside the summer", month(10), month(9)),
        ("and how does October look?", Between(month(9).start, month(10).end), month(10)),
    ],
)
def test_no_period_is_compared_that_was_not_meant(preferring, text, a, b):
    stray = Question(queries=(Compare("mood-index", a, b),))
    assert preferring(stray, text).queries != stray.queries


def test_self_blame_is_not_agreed_with(preferring):
    insight = Question(queries=(Sharing("news"),), situation="news-insight")
    assert preferring(insight, "so it isn't the weather, it's me") != insight


def test_a_far_fetched_reading_is_neither_answered_nor_offered(preferring):
    assert preferring(MOOD, "sorry, come again?", 0.25) == Question()
