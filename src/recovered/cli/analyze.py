"""`recovered analyze` and `recovered demo`."""

from contextlib import ExitStack
from typing import TYPE_CHECKING, Annotated

import typer

from recovered.cli.command import BAD_INPUT
from recovered.cli.options import AnalysisFlags, Files, JsonFlag, QuestionFlag, ReadingFlags
from recovered.cli.output import print_json, printable, progress
from recovered.cli.runs import SavedConversation, open_service
from recovered.contract.dashboard import Dashboard
from recovered.contract.request import DEFAULT_QUESTION
from recovered.errors import RecoveredError

if TYPE_CHECKING:
    from recovered.api.conversation import Conversation, Reply

InteractiveFlag = Annotated[
    bool, typer.Option("--interactive", "-i", help="Keep asking; follow-up questions work.")
]
SaveFlag = Annotated[
    bool, typer.Option("--save", help="Store the run and the diary; see `recovered runs`.")
]
_GOODBYES = {"", "q", "quit", "exit", "bye"}


def _show(reply: "Reply", as_json: bool, brief: bool = False) -> None:
    board = reply.result
    if as_json or not isinstance(board, Dashboard):
        print_json(board)
    elif board.formatted_output:
        typer.echo(printable(board.formatted_output), nl=False)
    else:
        from recovered.cli.terminal import show_answer, show_dashboard

        if brief or reply.evidence is None:
            show_answer(board)
        else:
            show_dashboard(board, reply.evidence)


def _keep_asking(conversation: "Conversation | SavedConversation", as_json: bool) -> None:
    while True:
        try:
            question = typer.prompt(
                "\nAsk more, or press Enter to finish", "", show_default=False, err=True
            )
        except typer.Abort:
            return
        if question.strip().lower() in _GOODBYES:
            return
        try:
            _show(conversation.ask(question), as_json, brief=True)
        except RecoveredError as error:
            typer.echo(printable(str(error)), err=True)


def _ends_with_an_offer(reply: "Reply") -> bool:
    board = reply.result
    if not isinstance(board, Dashboard) or "?" not in board.answer:  # A crisis drops the offer.
        return False
    return bool(board.query.reading and board.query.reading.get("offers"))


def converse(
    conversation: "Conversation | SavedConversation",
    reply: "Reply",
    as_json: bool,
    interactive: bool,
    brief: bool = False,
) -> None:
    _show(reply, as_json, brief)
    if interactive and reply.evidence is not None:
        _keep_asking(conversation, as_json)
    elif brief and not as_json and _ends_with_an_offer(reply):
        typer.echo("To answer that, ask with --interactive.", err=True)


def analyze(
    files: Files,
    reading: ReadingFlags,
    analysis: AnalysisFlags,
    question: QuestionFlag = DEFAULT_QUESTION,
    as_json: JsonFlag = False,
    interactive: InteractiveFlag = False,
    save: SaveFlag = False,
) -> None:
    """Answer a question about your check-ins."""
    from recovered.encoder import preload_encoder

    preload_encoder()
    from recovered.api.conversation import Conversation

    with ExitStack() as stack:
        service = stack.enter_context(open_service(always_store=True)) if save else None
        with progress("Reading") as on_progress:
            fields = reading.request_fields() | analysis.request_fields()
            conversation = (
                SavedConversation(service, files, fields, on_progress)
                if service
                else Conversation(files, fields, on_progress=on_progress)
            )
            reply = conversation.ask(question)
        converse(conversation, reply, as_json, interactive)
    if isinstance(conversation, SavedConversation) and not conversation.is_whole:
        raise typer.Exit(BAD_INPUT)


def demo(
    analysis: AnalysisFlags,
    question: QuestionFlag = DEFAULT_QUESTION,
    as_json: JsonFlag = False,
    interactive: InteractiveFlag = False,
) -> None:
    """Try it on six months of an invented diary."""
    from recovered.intake.demo import DEMO_EXPORT, DEMO_TODAY

    reading = ReadingFlags(today=DEMO_TODAY.isoformat())
    analyze([DEMO_EXPORT], reading, analysis, question, as_json, interactive)
