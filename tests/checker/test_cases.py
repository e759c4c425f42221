import pytest

from benchmarks.claims import CASES, evidence_for, outcomes


@pytest.mark.parametrize(("name", "least_true"), [("claims", 1), ("claims_voices", 0.95)])
def test_no_false_case_passes_and_the_true_ones_do(name, least_true):
    results = list(outcomes(CASES / f"{name}.jsonl", evidence_for(CASES / "export.json")))
    assert [c["text"] for c, result in results if result.is_valid and not c["supported"]] == []
    true = [result.is_valid for case, result in results if case["supported"]]
    assert sum(true) >= least_true * len(true)
