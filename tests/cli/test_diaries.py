import json
from datetime import date, timedelta

import pytest
from typer.testing import CliRunner

from recovered.cli import app
from tests.serving import CRISIS, recent_export, small_export


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.setenv("RECOVERED_HOME", str(tmp_path / "home"))

    def save(rows):
        (file := tmp_path / "export.json").write_text(json.dumps(rows))
        return str(file)

    return save


def run(*arguments, status=0, typed=None):
    result = CliRunner().invoke(app, arguments, input=typed)
    assert result.exit_code == status, result.output
    return result


def printed(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def test_a_diary_is_added_to_asked_about_exported_and_erased(saved):
    assert "add an export" in run("ask", status=2).stderr
    assert "30 check-ins added." in run("add", saved(recent_export()[:30])).stdout
    assert "10 check-ins added and 30 already there." in run("add", saved(recent_export())).stdout
    assert printed("ask", "How many check-ins?")["query"]["value"] == 40
    talk = run("ask", "What was my average stress last week?", "-i", typed="and the week before?\n")
    assert talk.stdout.count("╭") == 2
    assert printed("digest")["period"]["start"] == str(date.today() - timedelta(6))
    assert "Stress" in run("digest").stdout
    assert "ada" in run("caseload").stdout
    taken = saved(printed("export"))
    assert "the diary and 3 runs" in run("runs", "delete", "--user", "ada").stdout
    assert printed("caseload")["people"] == []
    assert printed("add", taken)["userId"] == "ada"


def test_support_comes_first_when_adding(saved):
    said = run("add", saved(recent_export(CRISIS))).stdout
    assert said.startswith("Something you wrote") and "kill" not in said


def test_a_crisis_reply_points_to_no_offer(saved):
    run("add", saved(small_export()))
    assert "--interactive" not in run("ask", "I want to kill myself").output


def test_the_caseload_of_a_file_needs_no_stored_diary(saved, tmp_path):
    people = small_export(days=40) + small_export(user="gone") + small_export(CRISIS, 40, "bea")
    found = printed("caseload", file := saved(people))
    assert found["today"] == "2025-04-09"
    ranked = [(row["userId"], row["attention"]) for row in found["people"]]
    assert ranked == [("bea", "urgent"), ("gone", "quiet"), ("ada", "steady")]
    assert "not monitoring" in run("caseload", file).stdout
    assert (
        "not monitoring" in run("caseload", file, "--user", "bea", "--since", "2025-04-01").stdout
    )
    assert not (tmp_path / "home").exists()
