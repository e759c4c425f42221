import json

import pytest
from typer.testing import CliRunner

from recovered.cli import app


@pytest.fixture(params=["file", "database"])
def profiles(request, tmp_path, monkeypatch):
    monkeypatch.setenv("RECOVERED_HOME", str(tmp_path))
    if request.param == "file":
        monkeypatch.setenv("RECOVERED_PROFILES", str(tmp_path / "profiles.json"))
    return lambda *arguments: CliRunner().invoke(app, ["profiles", *map(str, arguments)])


def test_a_profile_is_changed_split_and_rolled_back(profiles, tmp_path):
    agent, prompt = "reasoning-temporal", tmp_path / "prompt.txt"
    prompt.write_text("Be brief.")
    profiles("set", agent, "--temperature", 0.3, "--top-p", 0.9, "--prompt-file", prompt)
    assert "version 3  temperature=0.3\n" in profiles("set", agent, "--clear", "top-p").stdout
    assert profiles("show", agent).stdout.endswith("Be brief.\n")
    profiles("split", agent, "1=3", "3=1")
    assert profiles("versions", agent).stdout.splitlines()[0].endswith("75% of users")
    assert profiles("rollback", agent, 1).stdout.endswith("version 4\n")
    listed = json.loads(profiles("list", "--json").stdout)
    assert sorted(profile["version"] for profile in listed) == [1] * 11 + [4]


@pytest.mark.parametrize(
    "arguments",
    [
        ("show", "nobody"),
        ("set", "reasoning-phrasing"),
        ("set", "reasoning-phrasing", "--temperature", 3),
        ("split", "reasoning-phrasing", "half"),
        ("rollback", "reasoning-phrasing", 7),
    ],
)
def test_bad_input_is_one_sentence(profiles, arguments):
    result = profiles(*arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
