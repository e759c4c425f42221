import json
import random
from datetime import date, timedelta

import pytest
from pydantic import BaseModel

from benchmarks.exports import export
from benchmarks.simulator import simulate
from recovered import InputError, analyze, create_output_adapter, output_adapter_registry
from recovered.intake.demo import DEMO_EXPORT
from tests.exports import check_in


def test_the_demo_story_is_found():
    board = analyze(DEMO_EXPORT)
    found = {(f.kind, *f.metrics): f for f in board.findings if f.tier == "finding"}
    assert found["link", "binge-eating", "meals-logged"].direction == "negative"
    assert found["link", "stress-index", "sleep-disturbed"].lag_days == 1
    assert board.validation.is_valid


def test_a_window_in_the_question_narrows_the_whole_dashboard():
    board = analyze(DEMO_EXPORT, "How was I in July?")
    assert board.meta.date_range.start.month == board.meta.date_range.end.month == 7


def test_an_empty_window_is_not_swapped_for_the_whole_history():
    board = analyze(DEMO_EXPORT, "How was I in March?")
    assert (board.query.status, board.meta.day_count) == ("no_data", 0)
    assert board.findings == board.trends == board.recommendations == []


def test_a_factual_question_gets_no_advice_and_an_advice_question_does():
    assert analyze(DEMO_EXPORT, "What was my average energy?").recommendations == []
    board = analyze(DEMO_EXPORT, "What should I do to feel better?")
    assert 1 <= len(board.recommendations) <= 3
    assert all(item.source for item in board.recommendations)


def test_a_change_from_zero_is_given_in_the_metrics_units():
    rows = [check_in(0, "binge-eating", "no"), check_in(1, "binge-eating", "yes")]
    (trend,) = analyze(rows).trends
    assert (trend.change, trend.percent_change) == ("+1", None)


def test_a_crisis_note_puts_support_first_and_nothing_cheerful():
    rows = [check_in(day, "emotion-checkin", "happy") for day in range(5)]
    board = analyze([*rows, check_in(4, "journal", notes="I want to kill myself")], country="US")
    assert board.answer.startswith(board.safety.message)
    assert board.summary.headline == "You deserve support right now"
    assert board.backend_logging.session_type == "concern"
    assert "positive" not in [insight.severity for insight in board.insights]
    assert "kill myself" not in board.model_dump_json()


def test_a_wide_diary_with_long_names_and_notes_stays_under_20_kb():
    rng = random.Random(3)
    name = "a rather long name for the reading numbered {}"
    rows = [
        {"date": str(date(2025, 1, 1) + timedelta(day)), "notes": "😀 Lovely day. " * 200}
        | {name.format(column): round(rng.gauss(day / 9, 1), 2) for column in range(150)}
        for day in range(60)
    ]
    for question in ("How have I been doing?", "Show me my notes"):
        assert len(json.dumps(analyze(rows, question).to_wire())) < 20_000


def test_markdown_keeps_the_persons_text_as_text():
    rows = [check_in(0, "journal", notes="Saw <b>[Jo](x)</b>"), check_in(0, "energy-checkin", "5")]
    board = analyze(rows, "Show me my notes", output_profile="markdown")
    assert board.formatted_output.startswith("# ")
    assert r"\<b\>\[Jo\](x)" in board.formatted_output
    assert "<b>[Jo](x)" in analyze(rows, "Show me my notes", output_profile="text").formatted_output


def test_an_adapter_gets_the_engines_whole_output_and_the_same_dashboard():
    outputs = []

    def transform(output, context):
        outputs.append(output)
        return context.dashboard

    alone = analyze(DEMO_EXPORT)
    output_adapter_registry.register(
        create_output_adapter(
            id="any", output_schema=type(alone), transform=transform, can_handle=lambda _: True
        )
    )
    try:
        adapted = analyze(DEMO_EXPORT)
    finally:
        output_adapter_registry.unregister("any")
    [output] = outputs
    assert output.pattern.themes and any(pair.tier is None for pair in output.correlation.pairs)
    of_the_run = {"task_id", "meta"}
    assert adapted.model_dump(exclude=of_the_run) == alone.model_dump(exclude=of_the_run)


def test_a_registered_output_adapter_is_used_and_guarded():
    class Card(BaseModel):
        text: str

    async def transform(output, context):
        return {
            "output": {"text": f"{context.dashboard.summary.headline}. Eat under 900 calories."}
        }

    output_adapter_registry.register(
        create_output_adapter(id="card", output_schema=Card, transform=transform)
    )
    try:
        card = analyze(DEMO_EXPORT, target_format="card")
    finally:
        output_adapter_registry.unregister("card")
    assert card.text == f"{analyze(DEMO_EXPORT).summary.headline}."
    with pytest.raises(InputError, match="use compact or dashboard"):
        analyze(DEMO_EXPORT, target_format="card")


@pytest.mark.parametrize("question", ["Am I getting better?", "Is my EAT-9 score improving?"])
def test_no_bare_yes_passes_judgement_on_recovery(question):
    score_eases = export(simulate("null", 360, seed=1), rich=True)
    assert not analyze(score_eases, question).answer.startswith(("Yes", "No"))


def test_a_question_of_fact_is_not_headed_by_a_link():
    assert "with" not in analyze(DEMO_EXPORT, "What was my average energy?").summary.headline


def test_a_despairing_question_is_answered_kindly_and_with_support():
    board = analyze(DEMO_EXPORT, "Am I a failure?")
    assert board.answer.startswith("You're not a failure.")
    assert board.answer.endswith(board.safety.message)


def test_many_custom_moods_stay_under_the_size_limit():
    rows = [{"full_date": "2025-03-01", "mood": f"{'устала ' * 8}{n}"} for n in range(100)]
    board = analyze(rows)
    assert len(json.dumps(board.to_wire())) < 20_000
    assert board.intake.unscored_moods
