from datetime import date

import pytest

from recovered.safety import screen, support_lines

OWN_LIST = """
[de]
emergency = "112"
lines = [{ name = "Example line", contact = "call %s" }]
"""


def contacts(country):
    return [line.contact for line in support_lines(country)]


@pytest.fixture
def own_list(tmp_path, monkeypatch):
    monkeypatch.setenv("RECOVERED_SUPPORT_LINES", str(tmp_path / "lines.toml"))
    return tmp_path / "lines.toml"


def test_a_24_hour_line_comes_first_and_the_emergency_number_last():
    assert contacts("AU") == ["call 13 11 14", "call 1800 33 4673", "call 000"]


@pytest.mark.parametrize("country", [None, "FR"])
def test_an_unknown_country_gets_the_directory(country):
    assert contacts(country) == ["findahelpline.com", "call your local emergency number"]


def test_an_operator_replaces_the_list(own_list):
    own_list.write_text(OWN_LIST % "123")
    assert contacts("DE") == ["call 123", "call 112"]
    assert contacts("GB")[0] == "findahelpline.com"


@pytest.mark.parametrize("content", [None, "not toml", "GB = 3", OWN_LIST % "1-800-273-8255"])
def test_a_bad_list_costs_nobody_their_support(own_list, content):
    if content:
        own_list.write_text(content)
    screening = screen("I want to die", None, date(2025, 6, 30), "US")
    assert "988" in screening.output.message
    assert "RECOVERED_SUPPORT_LINES" in screening.notice
