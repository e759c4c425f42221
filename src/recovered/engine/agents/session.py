"""One run's use of the model: its profiles, the single retry, the warnings and the bill."""

import json
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Self, TypeVar

from pydantic import BaseModel, ValidationError

from recovered.contract.profiles import AgentProfile
from recovered.contract.result import AgentCall
from recovered.contract.steps import Step
from recovered.diary.phrases import counted
from recovered.engine.agents.exchange import Completion, ModelFailure, NoReply, Rejected
from recovered.engine.agents.profile_file import FileProfiles
from recovered.engine.agents.profiles import Histories, ProfileStore, chosen
from recovered.engine.agents.roster import Agent
from recovered.engine.agents.settings import ModelSettings
from recovered.engine.runner import StepLog

MAX_REPLY_LENGTH = 6000
MAX_CORRECTIONS = 6
MAX_HINTS_LENGTH = 600
MALFORMED = "gave a malformed reply"
_AGAIN = "Write your whole reply again, with these faults put right."

Reply = TypeVar("Reply", bound=BaseModel)
Result = TypeVar("Result")
Data = Mapping[str, object]


class _Pulse:
    """Tells a dead server from one slow reply.

    A server that has never answered is dead after one silence; one that has, after two.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._replies = self._silences = 0

    def watch(self, call: Callable[[], Completion]) -> Completion:
        if self._silences >= (2 if self._replies else 1):
            raise ModelFailure("was not replying earlier in this run")
        before, replied = self._replies, True
        try:
            return call()
        except NoReply:
            replied = False
            raise
        finally:
            with self._lock:
                if replied:
                    self._replies, self._silences = self._replies + 1, 0
                elif self._replies == before:
                    self._silences += 1


def warm_up() -> None:
    """For a long-lived process: import the slow SDKs before the first run, if a model is set."""
    if ModelSettings.load().model:
        import_module("recovered.engine.agents.client")


def _as_data(data: Data) -> str:
    """Nothing inside can close the tag, whatever a note or a column name says."""
    text = json.dumps({key: value for key, value in data.items() if value}, ensure_ascii=False)
    return "<data>\n" + text.replace("<", r"\u003c") + "\n</data>"


@dataclass(frozen=True)
class Session:
    settings: ModelSettings
    question: str
    hints: Sequence[str]
    _histories: Histories
    _split_key: str = field(repr=False)
    notice: str | None = None
    _pulse: _Pulse = field(default_factory=_Pulse)

    @classmethod
    def open(
        cls, question: str, hints: Sequence[str], store: ProfileStore | None, split_key: str
    ) -> Self | None:
        """None when no model is set. `split_key` picks the side of an A/B split, and stays here."""
        settings = ModelSettings.load()
        if not settings.model:
            return None
        if store is None:
            histories = FileProfiles(settings.profiles).load() if settings.profiles else {}
            return cls(settings, question, hints, histories, split_key)
        try:
            return cls(settings, question, hints, store.load(), split_key)
        except Exception:  # A store's database being down must not cost the person their answer.
            notice = "The agent profiles could not be read, so the built-in ones were used."
            return cls(settings, question, hints, {}, split_key, notice)

    def ask(
        self,
        agent: Agent,
        log: StepLog,
        data: Data,
        shape: type[Reply],
        accept: Callable[[Reply], Result],
        refused: Sequence[str] = (),
    ) -> Result | None:
        """What `accept` makes of the reply; or None, with a warning, if it raises `Rejected`.

        `refused` is where `accept` lists the sentences that it left out of a reply that it took.
        """

        def parsed(text: str) -> Result:
            try:
                reply = shape.model_validate_json(text)
            except ValidationError:
                schema = json.dumps(shape.model_json_schema())
                raise Rejected(f"Reply with JSON alone, as: {schema}", reason=MALFORMED) from None
            return accept(reply)

        return self.ask_text(agent, log, data, parsed, shape, refused)

    def ask_text(
        self,
        agent: Agent,
        log: StepLog,
        data: Data,
        accept: Callable[[str], Result],
        shape: type[BaseModel] | None = None,
        refused: Sequence[str] = (),
    ) -> Result | None:
        profile = chosen(agent, self._histories, self._split_key)
        guidance = " ".join(self.hints)[:MAX_HINTS_LENGTH]
        turns = [_as_data({"question": self.question, "guidance": guidance, **data})]
        replies: list[Completion] = []
        rejected: list[str] = []

        def attempt() -> Result:
            replies.append(reply := self._pulse.watch(lambda: self._send(profile, turns, shape)))
            if reply.flaw or len(reply.text) > MAX_REPLY_LENGTH:
                raise ModelFailure(reply.flaw or "wrote too much")
            try:
                return _accepted(reply.text, accept)
            except Rejected as rejection:
                is_malformed = str(rejection) == MALFORMED
                rejected.extend([f"It {MALFORMED}."] if is_malformed else rejection.corrections)
                raise

        result = None
        try:
            try:
                result = attempt()
            except Rejected as rejection:
                corrections = {"corrections": rejection.corrections[:MAX_CORRECTIONS]}
                turns += [replies[0].text or "…", f"{_as_data(corrections)}\n{_AGAIN}"]
                result = attempt()
        except (Rejected, ModelFailure) as error:
            kind = "agent_rejected" if isinstance(error, Rejected) else "agent_unavailable"
            log.report(kind, f"{agent} was not used, since the model {error}.")
        if refused:
            left_out = counted(len(refused), "sentence")
            log.report("agent_rejected", f"{agent} was used without {left_out} that it wrote.")
        rejected += refused
        log.calls.append(_bill(log.step, profile, replies, rejected, used=result is not None))
        return result

    def _send(
        self, profile: AgentProfile, turns: Sequence[str], shape: type[BaseModel] | None
    ) -> Completion:
        from recovered.engine.agents.client import complete

        return complete(self.settings, profile, turns, shape.model_json_schema() if shape else None)


def _accepted(text: str, accept: Callable[[str], Result]) -> Result:
    try:
        return accept(text)
    except Rejected:
        raise
    except Exception as error:  # No reply, however odd, may cost the person their answer.
        raise ModelFailure(f"wrote what could not be checked ({type(error).__name__})") from None


def _bill(
    step: Step,
    profile: AgentProfile,
    replies: Sequence[Completion],
    rejected: list[str],
    *,
    used: bool,
) -> AgentCall:
    costs = [reply.cost for reply in replies if reply.cost is not None]
    return AgentCall(
        step=step,
        agent_id=profile.agent_id,
        profile_version=profile.version,
        used=used,
        requests=len(replies),
        input_tokens=sum(reply.input_tokens for reply in replies),
        output_tokens=sum(reply.output_tokens for reply in replies),
        cost=sum(costs) if costs else None,
        rejected=list(dict.fromkeys(rejected)),
    )
