"""`recovered normalize`."""

from typing import Annotated

from typer import Option

from recovered.cli.options import Files, ReadingFlags
from recovered.cli.output import print_json, progress
from recovered.contract.request import Options


def normalize(
    files: Files,
    reading: ReadingFlags,
    question: Annotated[str | None, Option("--question", "-q", help="The objective.")] = None,
    bucket_by: Annotated[str, Option(help="day, week or month.")] = "day",
    full: Annotated[bool, Option("--full", help="The whole diary, with nothing reduced.")] = False,
    as_json: Annotated[bool, Option("--json", hidden=True)] = True,
) -> None:
    """Print the engine's canonical input, as JSON."""
    from recovered.workflow import normalise

    options = Options.parse(reading.request_fields() | {"bucket_by": bucket_by})
    with progress("Reading") as on_progress:
        intake = normalise(files, options, on_progress)
    print_json(intake.to_canonical(question, options.bucket_by, full))
