"""The `recovered` command: argument parsing and printing only."""

import sys

from recovered.cli import (
    analyze,
    batch,
    diaries,
    keys,
    normalize,
    profiles,
    report,
    runs,
    serve,
    verify,
)
from recovered.cli.command import Commands
from recovered.cli.output import fit_output_to_its_encoding

app = Commands(
    help="Kind, true answers from your wellbeing check-ins.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they would print local values, which hold health data
)
app.command()(analyze.analyze)
app.command()(analyze.demo)
for _on_diaries in (diaries.add, diaries.ask, diaries.digest, diaries.caseload, diaries.export):
    app.command(rich_help_panel="Stored diaries")(_on_diaries)
app.command()(normalize.normalize)
app.command()(verify.verify)
app.command()(report.report)
app.command()(batch.batch)
app.command()(serve.serve)
app.command()(serve.worker)
app.command()(serve.mcp)
app.add_typer(runs.app, name="runs")
app.add_typer(keys.app, name="keys")
app.add_typer(profiles.app, name="profiles")

_NOT_ON_WINDOWS_ARM = ("dbos", "psycopg", "typst", "vl_convert")


def main() -> None:
    fit_output_to_its_encoding()
    # Typer would build every command's flags before it ran one.
    commands = app.registered_commands
    named = [one for one in commands if one.callback and one.callback.__name__ in sys.argv[1:2]]
    app.registered_commands = named or commands
    try:
        app()
    except ModuleNotFoundError as error:
        if error.name not in _NOT_ON_WINDOWS_ARM:
            raise
        sys.exit(
            f"This needs {error.name}, which has no build for Windows on ARM; use an x64 Python."
        )
