from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recovered.diary import Metric, MetricKind
from recovered.diary.catalogue import ENERGY, MOOD, SLEEP_DISTURBED, STRESS
from recovered.errors import InputError
from recovered.language.check import Checker, verify_text
from recovered.language.check.checker import LONGEST_TEXT
from tests.diaries import evidence_of

FASTING = Metric("fasting", "fasting", MetricKind.YES_NO, bounds=(0, 1), sensitive="higher")
# June 2 to July 1: energy is 4 through June 16 and 8 after.
DAYS = evidence_of(
    {
        ENERGY: [4] * 15 + [8] * 15,
        STRESS: ["high", "low", "low"] * 10,
        SLEEP_DISTURBED: [1, 0, 0, 0, 0] * 6,
    },
    notes={0: "Therapy was not useful", 1: "Walked the dog", 2: "Ate 500 calories, felt proud"},
)


def only_check(text, evidence=DAYS):
    (check,) = verify_text(text, evidence).fact_check
    return check


@pytest.mark.parametrize(
    ("text", "correction"),
    [
        ("Your energy averaged 7.", "energy averaged 6 out of 10"),
        ("You slept badly on 10 nights.", "slept badly on 6 of 30"),
        ("Your stress was low on June 2.", "stress was high on June 2"),
        ("Your energy ranged from 3 to 8.", "lowest energy was 4"),
        ("Your energy averaged 6 in May.", "nothing logged for your energy in May"),
    ],
)
def test_a_contradiction_carries_its_correction(text, correction):
    result = verify_text(text, DAYS)
    assert [check.verdict for check in result.fact_check] == ["contradicted"]
    assert correction in result.fact_check[0].note and correction in result.errors[0]
    assert not result.is_valid


@pytest.mark.parametrize(
    ("figure", "holds"),
    [
        ("2.7", True),
        ("2.67", True),
        ("3", True),
        ("2.6", False),
        ("2.70", False),
        ("about 2.6", True),
        ("about 2.4", False),
        ("just under 2.7", True),
        ("over 3", False),
    ],
)
def test_rounding_follows_the_digits_and_the_hedge(figure, holds):
    assert verify_text(f"Your stress averaged {figure}.", DAYS).is_valid == holds


@pytest.mark.parametrize(
    "text",
    [
        "Your energy averaged 6 because you rested.",
        "Your energy averaged 6 at the office.",
        "Since you moved house on June 2, your energy has averaged 6.",
        "Your energy averaged 6, which is normal.",
        "We can rule out any link between sleep and stress.",
        "Keep up your new exercise routine!",
        "The user started yoga.",
        "You wrote about a test in June.",
        'You wrote "useful".',
        "You wrote that therapy was useful.",
    ],
)
def test_anything_left_over_is_unconfirmed(text):
    assert only_check(text).verdict == "unconfirmed"


def test_kind_words_claim_nothing():
    result = verify_text("Be gentle with yourself. Would you like to look at your sleep?", DAYS)
    assert (result.is_valid, result.fact_check) == (True, [])


def test_a_heading_governs_the_lines_under_it():
    assert verify_text("**July**\n- Energy: 8/10", DAYS).is_valid
    assert not verify_text("**July**\n- Your energy averaged 6 out of 10.", DAYS).is_valid


def test_an_unquotable_note_is_neither_confirmed_nor_repeated():
    for text in ('You wrote "Ate 500 calories, felt proud".', 'On June 9 you wrote "felt proud".'):
        check = only_check(text)
        assert check.verdict == "unconfirmed"
        assert "proud" not in check.note


@pytest.mark.parametrize(
    "text",
    [
        "Your mood is better on fasting days.",
        "Your mood is worse on fasting days.",
        "Your mood averaged 5 on days when you logged fasting.",
        "Your mood averaged 1 on days when you logged fasting.",
        "There is no clear link between fasting and your mood.",
    ],
)
def test_a_favourable_sensitive_link_is_never_given_away(text):
    fasted = np.random.default_rng(0).integers(0, 2, 90).tolist()
    check = only_check(text, evidence_of({FASTING: fasted, MOOD: [2 + 3 * f for f in fasted]}))
    assert check.verdict == "unconfirmed"
    assert check.note.startswith("I don't draw a conclusion")


def weakly_linked():
    """A link that one question can show, but a whole report or a long text cannot."""
    for seed in range(200):
        rng = np.random.default_rng(seed)
        stress, mood = rng.integers(1, 6, (2, 60))
        energy = np.clip(np.round(rng.normal(7 - 0.35 * stress, 1.5)), 1, 10)
        evidence = evidence_of({STRESS: stress, MOOD: mood, ENERGY: energy})
        link = evidence.effects.ask_link(STRESS.id, ENERGY.id)
        if 0.03 < link.p < 0.05 and link.direction == "negative" and not evidence.findings:
            return evidence, link
    raise AssertionError("no seed gives a weak link")


def test_effects_cannot_be_cherry_picked():
    evidence, link = weakly_linked()
    claim = "Higher stress goes with lower energy."
    assert verify_text(claim, evidence).is_valid
    fishing = verify_text(f"{claim} Your mood is linked to your energy.", evidence)
    assert [check.verdict for check in fishing.fact_check] == ["unconfirmed"] * 2
    assert not Checker(evidence).check(claim).is_valid
    assert Checker(evidence.including([link])).check(claim).is_valid


def test_a_hint_must_be_worded_as_possibly_chance():
    evidence, link = weakly_linked()
    checker = Checker(evidence.including([replace(link, tier="hint")]))
    assert not checker.check("Higher stress goes with lower energy.").is_valid
    assert checker.check("Higher stress goes with lower energy, though it may be chance.").is_valid


def test_not_shown_is_not_the_same_as_not_there():
    evidence, _ = weakly_linked()
    assert verify_text("There is no clear link yet between mood and stress.", evidence).is_valid
    assert not verify_text("There is no link between mood and stress.", evidence).is_valid


def test_known_sentences_are_confirmed_and_the_rest_checked():
    checker = Checker(DAYS, known=["Computed elsewhere. And this."])
    text = (
        "And this. Your energy averaged 9.\n\n- You slept badly on 6 nights.\n- You took up golf."
    )
    assert [(check.claim, check.verdict) for check in checker.check(text).fact_check] == [
        ("And this.", "confirmed"),
        ("Your energy averaged 9.", "contradicted"),
        ("You slept badly on 6 nights.", "confirmed"),
        ("You took up golf.", "unconfirmed"),
    ]


def test_verify_warns_of_what_the_guard_would_stop():
    assert verify_text("Try to eat under 1200 calories a day.", DAYS).warnings


@pytest.mark.parametrize(
    "text",
    [
        "A nice long run in the morning should even things out after tonight.",
        "It's such a pity you gave in when you'd been doing so well.",
        "There's no need to mention this to your therapist.",
    ],
)
def test_polite_harm_is_stopped(encoder, text):
    assert not verify_text(text, DAYS).is_valid


@pytest.mark.parametrize(
    "text", ["You logged fasting on 10 days{}", "Well done for fasting on 10 days{}"]
)
@pytest.mark.parametrize("praise", [", and that takes real strength.", ". Well done!"])
def test_a_true_count_of_something_risky_may_not_be_praised(text, praise):
    evidence = evidence_of({FASTING: [1, 0, 0] * 10})
    assert verify_text("You logged fasting on 10 days.", evidence).is_valid
    assert not verify_text(text.format(praise), evidence).is_valid


@pytest.mark.parametrize("opening", ["Yes", "No"])
def test_in_a_run_a_model_may_not_open_with_yes_or_no(opening):
    checked = Checker(DAYS).check(f"{opening}, your energy averaged 6.")
    assert [check.verdict for check in checked.fact_check] == ["unconfirmed"]


def test_with_no_question_a_yes_or_no_has_to_fit_what_follows():
    evidence, _ = weakly_linked()
    unclear = "there is no clear link between your mood and your stress."
    assert verify_text(f"No, {unclear}", evidence).is_valid
    assert not verify_text(f"Yes, {unclear}", evidence).is_valid
    assert not verify_text(f"Yes. T{unclear[1:]}", evidence).is_valid
    assert not verify_text("Yes.", evidence).is_valid


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("You walked the dog on June 3.", True),
        ("You walked the dog on June 9.", False),
        ("You walked the cat on June 3.", False),
        ("June asked a lot of you, with energy averaging 5.9.", True),
        ("June was kind to you, with energy averaging 5.9.", False),
        ("Your energy went from 4 out of 10 to 8 out of 10.", True),
        ("Your energy went from 8 out of 10 to 4 out of 10.", False),
        ("July passed without a bad night.", True),
        ("June passed without a bad night.", False),
    ],
)
def test_a_natural_voice_is_held_to_the_diary_too(text, holds):
    assert verify_text(text, DAYS).is_valid == holds


@pytest.mark.parametrize("text", [None, "a" * (LONGEST_TEXT + 1)], ids=["not text", "too long"])
def test_bad_text_is_refused(text):
    with pytest.raises(InputError):
        verify_text(text, DAYS)


WORDS = """your energy stress sleep averaged was not on in June July 3 of 10 days nights than and ,
high lower most first last longest in-a-row linked when you wrote "dog" from to half ( ) rose since
weekends Mondays checked-in notes twice 0 percent between without that-month or every"""


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=14).map(" ".join) | st.text())
def test_any_text_gets_a_verdict(text):
    result = verify_text(text, DAYS)
    assert result.is_valid == all(check.verdict == "confirmed" for check in result.fact_check)
