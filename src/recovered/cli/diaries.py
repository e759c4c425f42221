"""`recovered add`, `ask`, `digest`, `caseload` and `export`."""

from pathlib import Path
from typing import Annotated

import typer

from recovered.cli.analyze import InteractiveFlag, converse
from recovered.cli.options import DATE, AnalysisFlags, CountryFlag, Files, JsonFlag, ReadingFlags
from recovered.cli.output import print_json, progress
from recovered.cli.runs import SavedConversation, open_service
from recovered.contract.request import DEFAULT_QUESTION
from recovered.errors import InputError

UserFlag = Annotated[
    str | None, typer.Option(help="Whose diary; by default `me`, or the only one.")
]
TodayFlag = Annotated[str | None, typer.Option(metavar=DATE, help="By default the real date.")]
SinceFlag = Annotated[str | None, typer.Option(metavar=DATE, help="The period's first day.")]


def add(
    files: Files,
    reading: ReadingFlags,
    country: CountryFlag = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Remove what these files lack, within their dates.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Add files to a stored diary. It is safe to repeat, and the choices are remembered."""
    from recovered.cli.updates import show_added
    from recovered.service.http import adding

    fields = reading.request_fields() | {"country": country, "replace": replace}
    with open_service() as service, progress("Reading") as on_progress:
        added = adding.add(service, reading.user, fields, files, on_progress)
    (print_json if as_json else show_added)(added)


def ask(
    analysis: AnalysisFlags,
    question: Annotated[
        str, typer.Argument(help="What you would like to know.")
    ] = DEFAULT_QUESTION,
    user: UserFlag = None,
    today: TodayFlag = None,
    as_json: JsonFlag = False,
    interactive: InteractiveFlag = False,
) -> None:
    """Answer a question about a stored diary."""
    fields = analysis.request_fields() | {"user_id": user, "today": today}
    with open_service(always_store=True) as service:
        conversation = SavedConversation(service, None, fields)
        converse(conversation, conversation.ask(question), as_json, interactive, brief=True)


def digest(
    user: UserFlag = None,
    since: SinceFlag = None,
    today: TodayFlag = None,
    country: CountryFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """The last 7 days, beside the 7 before."""
    from recovered.cli.updates import show_digest
    from recovered.service.http import updates

    fields = {"since": since, "today": today, "country": country}
    with open_service() as service:
        made = updates.digest(service, service.usual_person(user), fields)
    (print_json if as_json else show_digest)(made)


def caseload(
    reading: ReadingFlags,
    file: Annotated[
        Path | None, typer.Argument(help="One that holds several people; else the stored diaries.")
    ] = None,
    since: SinceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Everyone, the most pressing first. With --user, that person's brief."""
    from recovered.cli.updates import show_for_clinician

    if since and not reading.user:
        raise InputError("--since is for one person's brief; name them with --user.")
    fields = reading.request_fields() | {"since": since}
    if file:
        from recovered.api.clinic import brief_in, caseload_in

        made = (brief_in if reading.user else caseload_in)(file, fields)
    else:
        from recovered.service.http import updates

        with open_service() as service:
            user = reading.user
            made = (
                updates.brief(service, user, fields) if user else updates.caseload(service, fields)
            )
    (print_json if as_json else show_for_clinician)(made)


def export(user: UserFlag = None, as_json: JsonFlag = False) -> None:
    """Print all of a stored diary as JSON, which `add` and `analyze` read back."""
    from recovered.service.http import adding

    with open_service() as service:
        print_json(adding.export(service, service.usual_person(user)))
