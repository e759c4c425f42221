"""The engine on data that has nothing to do with wellbeing."""

import json
import random

import pytest

from recovered import EngineError, run_workflow
from tests.exports import series


def engine(objective, **data):
    return run_workflow("reasoningEngineWorkflow", {"objective": objective, **data})


@pytest.fixture(scope="module")
def school():
    rng = random.Random(1)
    attendance = [round(rng.gauss(94 if day < 45 else 84, 3), 1) for day in range(90)]
    grades = [round(rng.gauss(70, 5), 1) for _ in range(90)]
    return [series("attendance", attendance), series("grades", grades)]


def test_attendance_gets_a_dated_change_and_no_recovery_advice(school):
    output = engine("How is attendance going?", series=school)
    trends = {stats["id"]: stats["trend"] for stats in output["temporal"]["stats"]}
    assert trends == {"attendance": "decreasing", "grades": "stable"}
    assert output["findings"][0]["since"] == "2025-10-16"
    assert "attendance" in output["explanation"]["narrative"]
    assert output["domain"]["knowledge"] == output["result"]["recommendations"] == []
    assert output["validation"]["isValid"]


def test_asking_for_advice_on_other_data_gets_none(school):
    output = engine("What should I do?", series=school)
    assert output["result"]["recommendations"] == []
    assert "no vetted suggestions" in output["explanation"]["narrative"]


def test_undated_datasets_are_paired_by_position_and_no_date_is_claimed():
    datasets = [{"id": "a", "values": [1, 2, 3, 4, 6]}, {"id": "b", "values": [2, 4, 6, 8, 12]}]
    output = engine("Summarise this", datasets=datasets)
    assert output["correlation"]["pairs"][0]["r"] == pytest.approx(1)
    assert "without dates" in output["explanation"]["narrative"]
    assert output["query"]["window"] is None


def test_a_constant_series_gives_no_pair_and_no_nan():
    output = engine("Summarise this", series=[series("a", [5] * 30), series("b", range(30))])
    assert output["correlation"]["pairs"] == []
    json.dumps(output, allow_nan=False)


@pytest.mark.parametrize(
    "body", [{"objective": "Hello", "series": []}, {"series": [series("a", [1])]}]
)
def test_preflight_refuses_no_data_and_no_objective(body):
    with pytest.raises(EngineError, match=r"^Reasoning engine workflow failed: "):
        run_workflow("reasoningEngineWorkflow", body)


def test_a_crisis_objective_with_no_data_still_gets_support():
    output = engine("I want to kill myself", series=[], country="GB")
    assert output["safety"]["level"] == "crisis"
    assert "116 123" in output["explanation"]["narrative"]
    assert output["errors"][0]["severity"] == "ERROR"
