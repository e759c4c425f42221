from recovered.diary import Metric, MetricKind
from recovered.diary.catalogue import ENERGY, MOOD, STEPS, STRESS
from recovered.language.overview import KIND_WORD, Overview
from tests.diaries import evidence_of


def overview(columns, **options):
    evidence = evidence_of(columns)
    paragraphs = Overview(evidence, evidence.findings, **options).paragraphs()
    return " ".join(sentence for paragraph in paragraphs for sentence in paragraph)


def test_a_unit_that_the_label_says_is_not_said_twice():
    assert overview({STEPS: [2517]}).startswith("On June 2, 2025, your steps were 2,517. ")


def test_tags_do_not_crowd_the_picture():
    nap = Metric("nap", "nap", MetricKind.ACTIVITY)
    assert "nap" not in overview({MOOD: [3, 4, 3], nap: [1, 0, 1]})
    assert "you logged nap on 2 of 3 days" in overview({nap: [1, 0, 1]})


def test_a_hard_stretch_is_said_once_kindly_and_with_no_maybes():
    columns = {MOOD: [1, 1, 1, 2] * 5, STRESS: [4] * 20, ENERGY: [2, 3] * 10}
    text = overview(columns)
    assert text.count("your stress was high") == 1
    assert KIND_WORD in text
    assert "chance" not in text
    assert KIND_WORD not in overview(columns, supported=True)


def test_a_chosen_period_is_not_told_to_log_more():
    assert "more logged days" in overview({MOOD: [3, 4, 3]})
    assert "more logged days" not in overview({MOOD: [3, 4, 3]}, windowed=True)
