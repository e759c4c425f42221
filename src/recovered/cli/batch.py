"""`recovered batch`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from recovered.cli.options import AnalysisFlags, QuestionFlag, ReadingFlags
from recovered.cli.output import progress
from recovered.contract.request import DEFAULT_QUESTION, AnalysisRequest
from recovered.diary.phrases import counted
from recovered.errors import InputError


def batch(
    file: Annotated[Path, typer.Argument(help="An export or table that holds several people.")],
    reading: ReadingFlags,
    analysis: AnalysisFlags,
    question: QuestionFlag = DEFAULT_QUESTION,
    workers: Annotated[
        int | None, typer.Option(min=1, help="How many at once; by default one for each core.")
    ] = None,
) -> None:
    """Analyse every person in a file, each alone, and print a line of JSON for each."""
    from recovered.api.batch import Batch

    if reading.user:
        raise InputError("A batch covers everyone: drop --user, or use `recovered analyze`.")
    fields = reading.request_fields() | analysis.request_fields() | {"user_prompt": question}
    people = Batch.read(file, AnalysisRequest.parse(fields))
    # Kept now, because the progress bar takes over `sys.stdout` while it is shown.
    output, failed = sys.stdout, 0
    with progress("Analysing") as on_progress:
        for done, outcome in enumerate(people.run(workers), 1):
            print(json.dumps(outcome), file=output, flush=True)
            failed += outcome["status"] == "failed"
            on_progress(done / len(people.jobs))
    analysed = counted(len(people.jobs) - failed, "person", "people")
    typer.echo(f"Analysed {analysed}" + (f"; {failed:,} failed." if failed else "."), err=True)
