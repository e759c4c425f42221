"""`recovered runs`, and the saving behind `analyze --save`."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from recovered.cli.command import Commands
from recovered.cli.options import JsonFlag
from recovered.cli.output import print_json, printable
from recovered.diary.phrases import counted
from recovered.errors import InputError

if TYPE_CHECKING:
    from recovered.api.conversation import Reply
    from recovered.service.http.service import Service
    from recovered.service.storage.views import Run, RunSummary

QUESTION_WIDTH = 50
TaskId = Annotated[str, typer.Argument(help="From `recovered runs list`.")]

app = Commands(help="List, show, resume and erase stored runs.", no_args_is_help=True)


def open_service(always_store: bool = False) -> AbstractContextManager["Service"]:
    from recovered.service.http.service import Service
    from recovered.service.storage import StorageSettings

    settings = StorageSettings.load()
    return Service.open(
        settings.model_copy(update={"step_data": True}) if always_store else settings
    )


@dataclass
class SavedConversation:
    """Each question is a stored run that follows up the one before."""

    service: "Service"
    files: Sequence[Path] | None
    """None asks about a stored diary."""
    fields: Mapping[str, Any]
    on_progress: Callable[[float], None] | None = None
    previous: str | None = None
    is_whole: bool = True
    """False once an answer could not be saved."""

    def ask(self, question: str) -> "Reply":
        fields = {**self.fields, "user_prompt": question, "previous_task_id": self.previous}
        source = None if self.previous else self.files
        answered = self.service.ask(fields, source, self.on_progress)
        self.previous = answered.task_id or self.previous
        self.is_whole &= answered.task_id is not None
        unsaved = answered.warning or "Nothing was saved, since the data could not be read."
        if self.files or not answered.task_id:
            saved = f"Saved as run {answered.task_id}."
            typer.echo(saved if answered.task_id else unsaved, err=True)
        return answered


def _line(run: "RunSummary") -> str:
    question = " ".join(printable(run.question).split())
    if len(question) > QUESTION_WIDTH:
        question = question[: QUESTION_WIDTH - 1] + "…"
    return (
        f"{run.task_id}  {run.created_at.astimezone():%Y-%m-%d %H:%M}  {run.status:7}  {question}"
    )


def _show(run: "Run", as_json: bool) -> None:
    if as_json:
        print_json(run)
        return
    lines = [_line(run), ""]
    for step in run.steps:
        note = step.error or step.reason or ("written by a model" if step.agent_used else "")
        took = "" if step.duration_ms is None else f"{step.duration_ms:,} ms"
        lines.append(f"  {step.name:21} {step.status:8}{took:>10}  {note}".rstrip())
    said = [(run.result or {}).get("answer"), run.error]
    typer.echo(printable("\n\n".join(["\n".join(lines).rstrip(), *filter(None, said)])))


@app.command("list")
def list_runs(
    user: Annotated[str | None, typer.Option(help="Only this person's.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=1_000_000)] = 20,
    as_json: JsonFlag = False,
) -> None:
    """The newest runs."""
    with open_service() as service:
        page = service.history(user, limit=limit)
    if as_json:
        print_json(page)
        return
    for run in page.runs:
        typer.echo(_line(run))
    if not page.total:
        typer.echo("No runs are stored; `recovered analyze FILE --save` stores one.", err=True)
    elif page.total > limit:
        typer.echo(f"{page.total - limit:,} more; raise --limit to see them.", err=True)


@app.command()
def show(task_id: TaskId, as_json: JsonFlag = False) -> None:
    """A run's steps and its answer."""
    with open_service() as service:
        _show(service.get(task_id), as_json)


@app.command()
def resume(task_id: TaskId, as_json: JsonFlag = False) -> None:
    """Finish a failed or interrupted run here, without repeating its finished steps."""
    with open_service() as service:
        _show(service.finish(task_id), as_json)


@app.command()
def delete(
    task_id: Annotated[str | None, typer.Argument(help="From `recovered runs list`.")] = None,
    user: Annotated[
        str | None, typer.Option(help="Erase their diary, runs, keys and shares.")
    ] = None,
    conversation: Annotated[
        bool, typer.Option("--conversation", help="Also every other run on the same upload.")
    ] = False,
) -> None:
    """Erase a run, or everything stored about one person."""
    if bool(task_id) == bool(user):
        raise InputError("Give either a run's id or --user, so that it is clear what to erase.")
    with open_service() as service:
        had_diary = user and service.store.diaries.names([service.person(user)])
        deleted = service.erase(user) if user else service.delete(task_id or "", conversation)
    typer.echo(f"Erased {'the diary and ' if had_diary else ''}{counted(deleted, 'run')}.")
