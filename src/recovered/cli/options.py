"""The flags that several commands share, and the request fields that they stand for."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

Files = Annotated[
    list[Path], Argument(help="One person's export files; several are merged by day.")
]
QuestionFlag = Annotated[str, Option("--question", "-q", help="What you would like to know.")]
JsonFlag = Annotated[bool, Option("--json", help="Print the result as JSON, and nothing else.")]

_READING = "Reading the files"
_ANALYSIS = "The analysis"


@dataclass(frozen=True)
class ReadingFlags:
    user: Annotated[
        str | None, Option(help="Which person, if there are several.", rich_help_panel=_READING)
    ] = None
    timezone: Annotated[
        str | None, Option(help="IANA zone for day boundaries.", rich_help_panel=_READING)
    ] = None
    today: Annotated[
        str | None,
        Option(
            metavar="YYYY-MM-DD",
            help='The date that "last week" counts from; by default the last check-in.',
            rich_help_panel=_READING,
        ),
    ] = None

    def request_fields(self) -> dict[str, Any]:
        return {"user_id": self.user, "timezone": self.timezone, "today": self.today}


@dataclass(frozen=True)
class AnalysisFlags:
    country: Annotated[
        str | None,
        Option(metavar="CC", help="ISO country, for support lines.", rich_help_panel=_ANALYSIS),
    ] = None
    orchestrate: Annotated[
        bool,
        Option(
            "--orchestrate",
            help="Run only the steps that the question needs.",
            rich_help_panel=_ANALYSIS,
        ),
    ] = False
    skip: Annotated[
        list[str] | None,
        Option(
            metavar="STEP",
            help="Leave out temporal, pattern, correlation or domain.",
            rich_help_panel=_ANALYSIS,
        ),
    ] = None
    profile: Annotated[
        str | None,
        Option(help="Print the answer as markdown or text.", rich_help_panel=_ANALYSIS),
    ] = None
    target_format: Annotated[
        str, Option(help="The output adapter: dashboard or compact.", rich_help_panel=_ANALYSIS)
    ] = "dashboard"

    def request_fields(self) -> dict[str, Any]:
        return {
            "country": self.country,
            "enable_step_orchestration": self.orchestrate,
            "step_toggles": dict.fromkeys(self.skip, False) if self.skip else None,
            "output_profile": self.profile,
            "target_format": self.target_format,
        }
