"""Whom a person can contact, by country."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomli
from pydantic import Field

from recovered.contract.base import WireModel
from recovered.contract.result import Resource
from recovered.safety.rulebook import data_file
from recovered.safety.settings import SafetySettings

# The NEDA helpline has closed, and 988 has replaced the old US Lifeline number.
CLOSED_NUMBER = re.compile(r"931\W{0,3}2237|273\W{0,3}(?:8255|talk)", re.IGNORECASE)


class Contacts(WireModel):
    emergency: str = Field(min_length=1)
    lines: list[Resource] = Field(min_length=1)
    """A 24-hour line comes first."""

    @property
    def resources(self) -> list[Resource]:
        return [*self.lines, Resource(name="In an emergency", contact=f"call {self.emergency}")]


def support_lines(country: str | None) -> list[Resource]:
    return contacts(country, SafetySettings.load().support_lines)[0].resources


def contacts(country: str | None, own_list: Path | None) -> tuple[Contacts, str | None]:
    """With a notice if the operator's list is unusable: a bad file must not cost anyone support."""
    built_in = _for_country(data_file("support_lines"), country)
    if own_list is None:
        return built_in, None
    try:
        return _for_country(_read(own_list), country), None
    except (OSError, ValueError):
        return built_in, (
            "The built-in support lines are used, because the file in RECOVERED_SUPPORT_LINES "
            "is unreadable, is not in the documented shape, or lists a closed helpline."
        )


def _read(path: Path) -> dict[str, Any]:
    countries = tomli.loads(path.read_text(encoding="utf-8-sig"))
    for entry in countries.values():
        if CLOSED_NUMBER.search(Contacts.model_validate(entry).model_dump_json()):
            raise ValueError("closed helpline")
    return countries


def _for_country(countries: Mapping[str, Any], country: str | None) -> Contacts:
    by_code = {code.upper(): entry for code, entry in countries.items()}
    anywhere = by_code.get("ANY") or data_file("support_lines")["any"]
    return Contacts.model_validate(by_code.get((country or "").upper(), anywhere))
