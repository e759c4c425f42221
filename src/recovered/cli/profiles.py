"""`recovered profiles`."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, FileText, Option

from recovered.cli.command import Commands
from recovered.cli.options import JsonFlag
from recovered.cli.output import print_json, printable
from recovered.errors import InputError

if TYPE_CHECKING:
    from recovered.contract.profiles import AgentProfile
    from recovered.engine.agents import ProfileStore

AgentName = Annotated[str, Argument(metavar="AGENT", help="From `recovered profiles list`.")]
FileFlag = Annotated[
    Path | None,
    Option(envvar="RECOVERED_PROFILES", help="A profiles file, in place of the database."),
]

app = Commands(help="See and change the agents' prompts and models.", no_args_is_help=True)


@dataclass(frozen=True)
class OverrideFlags:
    deployment_name: Annotated[str | None, Option(help="An Azure deployment.")] = None
    model_name: Annotated[str | None, Option(help="The model, or the one deployed.")] = None
    temperature: Annotated[float | None, Option(help="0 to 2.")] = None
    top_p: Annotated[float | None, Option(help="0 to 1.")] = None
    frequency_penalty: Annotated[float | None, Option(help="-2 to 2.")] = None
    presence_penalty: Annotated[float | None, Option(help="-2 to 2.")] = None
    max_output_tokens: Annotated[int | None, Option(help="The longest reply.")] = None


def _opened(file: Path | None) -> AbstractContextManager["ProfileStore"]:
    if file:
        from recovered.engine.agents import FileProfiles

        return nullcontext(FileProfiles(file))
    from recovered.service.storage import open_profiles

    return open_profiles()


def _line(profile: "AgentProfile", remark: str = "") -> str:
    overrides = profile.llm_overrides.model_dump(by_alias=True, exclude_none=True)
    settings = (f"{name}={value}" for name, value in overrides.items())
    parts = [f"{profile.agent_id:<31}", f"version {profile.version}", *settings, remark]
    return printable("  ".join(parts).rstrip())


def _show_all(profiles: list["AgentProfile"], remarks: list[str], as_json: bool) -> None:
    if as_json:
        print_json(profiles)
    else:
        typer.echo("\n".join(map(_line, profiles, remarks)))


def _shares(weights: dict[int, float]) -> dict[int, str]:
    total = sum(weights.values())
    return {version: f"{weight / total:.0%} of users" for version, weight in weights.items()}


@app.command("list")
def list_profiles(file: FileFlag = None, as_json: JsonFlag = False) -> None:
    """Each agent's latest version."""
    with _opened(file) as store:
        profiles = store.current()
        split = {name for name, history in store.load().items() if history.weights}
    _show_all(profiles, ["(split)" if p.agent_id in split else "" for p in profiles], as_json)


@app.command()
def show(agent: AgentName, file: FileFlag = None, as_json: JsonFlag = False) -> None:
    """An agent's latest prompt and overrides."""
    with _opened(file) as store:
        profile = store.get(agent)
    if as_json:
        print_json(profile)
    else:
        typer.echo(f"{_line(profile)}\n\n{printable(profile.system_prompt)}")


@app.command("set")
def update(
    agent: AgentName,
    overrides: OverrideFlags,
    prompt: Annotated[str | None, Option(help="The new system prompt.")] = None,
    prompt_file: Annotated[
        FileText | None, Option(encoding="utf-8", errors="replace", help="A file that holds it.")
    ] = None,
    clear: Annotated[
        list[str] | None, Option(metavar="OVERRIDE", help="Unset one, such as temperature.")
    ] = None,
    trial: Annotated[
        float | None, Option(metavar="PERCENT", help="Give it to only this share of people.")
    ] = None,
    file: FileFlag = None,
) -> None:
    """Make a new version. What is not given stays as it was."""
    if prompt is not None and prompt_file:
        raise InputError("There are two prompts; give --prompt or --prompt-file.")
    cleared = dict.fromkeys(name.replace("-", "_") for name in clear or ())
    given = {name: value for name, value in asdict(overrides).items() if value is not None}
    prompt = prompt_file.read() if prompt_file else prompt
    with _opened(file) as store:
        body = {"agentId": agent, "systemPrompt": prompt, "llmOverrides": cleared | given}
        typer.echo(_line(store.update(body | {"trialPercent": trial})))


@app.command()
def versions(agent: AgentName, file: FileFlag = None, as_json: JsonFlag = False) -> None:
    """Every version of an agent's profile, and who gets it."""
    with _opened(file) as store:
        profiles = store.versions(agent)
        shares = _shares(store.weights(agent) or {profiles[-1].version: 1})
    _show_all(profiles, [shares.get(profile.version, "") for profile in profiles], as_json)


@app.command()
def rollback(agent: AgentName, version: int, file: FileFlag = None) -> None:
    """Make a new version that is a copy of an earlier one."""
    with _opened(file) as store:
        typer.echo(_line(store.rollback(agent, version)))


@app.command()
def split(
    agent: AgentName,
    weights: Annotated[
        list[str] | None, Argument(metavar="[VERSION=WEIGHT]...", help="Such as 1=90 2=10.")
    ] = None,
    file: FileFlag = None,
) -> None:
    """Split users between versions for an A/B test. With no weights, end the split."""
    pairs = (weight.partition("=") for weight in weights or ())
    with _opened(file) as store:
        shares = _shares(
            store.set_weights(agent, {version: weight for version, _, weight in pairs})
        )
    lines = [f"version {version}: {share}" for version, share in shares.items()]
    typer.echo("\n".join(lines) or "Everyone gets the latest version.")
