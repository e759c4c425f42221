"""The flags that several commands share, and the request fields that they stand for."""

import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from recovered.errors import InputError

DATE = "YYYY-MM-DD"
_COUNTRY = "ISO country, for support lines."

Files = Annotated[
    list[Path], Argument(help="One person's export files; several are merged by day.")
]
QuestionFlag = Annotated[str, Option("--question", "-q", help="What you would like to know.")]
CountryFlag = Annotated[str | None, Option(metavar="CC", help=_COUNTRY)]
JsonFlag = Annotated[bool, Option("--json", help="Print the result as JSON, and nothing else.")]

_NEXT_PAIR = re.compile(r"(?:(?<=\d)|(?<==higher)|(?<==lower)),(?=[^=]*=)")


def _in_panel(panel: str, purpose: str, metavar: str | None = None, flag: str = "") -> Any:
    flags = [flag] if flag else []
    return Option(*flags, help=purpose, metavar=metavar, rich_help_panel=panel)


_reading, _analysis = partial(_in_panel, "Reading the files"), partial(_in_panel, "The analysis")


def _pairs(given: list[str] | None, flag: str, example: str) -> dict[str, str]:
    """NAME=VALUE pairs, from a flag that is repeated or holds several with commas between."""
    pairs = {}
    for item in (item for text in given or [] for item in _NEXT_PAIR.split(text)):
        name, _, value = item.rpartition("=")
        if not name.strip():
            raise InputError(f"{flag} needs a name and a value: write it as {flag} {example}.")
        pairs[name.strip()] = value.strip()
    return pairs


@dataclass(frozen=True)
class ReadingFlags:
    user: Annotated[str | None, _reading("Which person, if there are several.")] = None
    timezone: Annotated[str | None, _reading("IANA zone for day boundaries.")] = None
    today: Annotated[
        str | None, _reading('The date that "last week" counts from; nothing later is used.', DATE)
    ] = None
    scale: Annotated[
        list[str] | None, _reading("The level of a custom mood, from 1 to 5.", "WORD=LEVEL")
    ] = None
    day_first: Annotated[
        bool | None,
        _reading(
            "How to read 01/02/2025, when the file does not show it.",
            flag="--day-first/--month-first",
        ),
    ] = None
    date_column: Annotated[str | None, _reading("A table's column of dates.", "NAME")] = None
    person_column: Annotated[
        str | None, _reading("The column that tells people apart.", "NAME")
    ] = None
    metric_column: Annotated[
        list[str] | None, _reading("Read only these columns as metrics.", "NAME")
    ] = None
    category_column: Annotated[
        list[str] | None, _reading("Read each value in this column as an activity.", "NAME")
    ] = None
    missing: Annotated[
        list[str] | None, _reading("A value that means no answer, such as -99.", "CODE")
    ] = None
    better: Annotated[
        list[str] | None, _reading("Which way is better for a metric.", "NAME=higher|lower")
    ] = None

    def request_fields(self) -> dict[str, Any]:
        return {
            "user_id": self.user,
            "timezone": self.timezone,
            "today": self.today,
            "intake_options": {
                "scale": _pairs(self.scale, "--scale", "meh-ish=3"),
                "day_first": self.day_first,
                "date_column": self.date_column,
                "person_column": self.person_column,
                "metric_columns": self.metric_column or [],
                "category_columns": self.category_column or [],
                "missing_codes": self.missing or [],
                "better": _pairs(self.better, "--better", "pain=lower"),
            },
        }


@dataclass(frozen=True)
class AnalysisFlags:
    country: Annotated[str | None, _analysis(_COUNTRY, "CC")] = None
    orchestrate: Annotated[
        bool, _analysis("Run only the steps that the question needs.", flag="--orchestrate")
    ] = False
    skip: Annotated[
        list[str] | None, _analysis("Leave out temporal, pattern, correlation or domain.", "STEP")
    ] = None
    profile: Annotated[str | None, _analysis("Print the answer as markdown or text.")] = None
    target_format: Annotated[str, _analysis("The output adapter: dashboard or compact.")] = (
        "dashboard"
    )

    def request_fields(self) -> dict[str, Any]:
        return {
            "country": self.country,
            "enable_step_orchestration": self.orchestrate,
            "step_toggles": dict.fromkeys(self.skip, False) if self.skip else None,
            "output_profile": self.profile,
            "target_format": self.target_format,
        }
