"""Round 1: the temporal, pattern and correlation agents reword what their step computed."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, Field

from recovered.analysis.topics import NoteTopic
from recovered.contract.steps import CorrelationOutput, TemporalOutput
from recovered.diary.phrases import sentences
from recovered.engine.agents.desk import Desk, Passage, Sentence
from recovered.engine.agents.draft import Draft
from recovered.engine.agents.exchange import Rejected
from recovered.engine.agents.roster import Agent
from recovered.engine.agents.themes import notes_about
from recovered.engine.runner import StepLog

MAX_MATCHES = 6
MAX_LINKS = 4


class Temporal(BaseModel):
    summary: Passage
    insights: list[Sentence] = Field(max_length=8)


class Patterns(BaseModel):
    matches: list[Sentence] = Field(max_length=MAX_MATCHES)
    themes: list[Annotated[str, Field(max_length=40)]] = Field(max_length=3)


class Links(BaseModel):
    summary: Passage


def _with_the_rest(written: list[str], computed: Sequence[str], sent: Sequence[str]) -> list[str]:
    """What was not sent for rewording, a hint for instance, stays as it was."""
    return [*written, *(line for line in computed if line not in sent and line not in written)]


def improve_temporal(desk: Desk, computed: TemporalOutput, log: StepLog) -> TemporalOutput:
    facts = desk.briefing.rewordable(computed.insights)
    if not desk.briefing.rewordable([computed.summary]):
        return computed
    draft, refused = Draft(tuple(sentences(computed.summary)), desk.vetter), list[str]()

    def accept(reply: Temporal) -> TemporalOutput:
        insights = desk.vetter.vet(reply.insights, facts) or facts
        written = {
            "summary": draft.reworded(reply.summary, facts, refused),
            "insights": _with_the_rest(insights, computed.insights, facts),
        }
        return computed.model_copy(update={**written, "agent_used": True})

    data = desk.brief(facts, draft=computed.summary)
    return desk.session.ask(Agent.TEMPORAL, log, data, Temporal, accept, refused) or computed


def improve_patterns(
    desk: Desk, matches: Sequence[str], log: StepLog
) -> tuple[list[str], list[NoteTopic]] | None:
    """The matches reworded, and any further themes that recur in the notes."""
    session, vetter = desk.session, desk.vetter
    facts = desk.briefing.rewordable(matches)[:MAX_MATCHES]
    notes = desk.briefing.notes(session.question) if session.settings.model_notes else []
    if not facts and not notes:
        return None

    def accept(reply: Patterns) -> tuple[list[str], list[NoteTopic]]:
        written = vetter.vet(reply.matches, facts)
        if len(written) != len(facts):
            raise Rejected("Give one match for each fact, and no others.")
        names = dict.fromkeys(name.strip().lower() for name in reply.themes)
        themes = [NoteTopic(name, tuple(notes_about(name, vetter))) for name in names]
        if unfit := [theme.label for theme in themes if not (notes and theme.notes)]:
            raise Rejected(*(f"Leave out the theme {name}." for name in unfit))
        counted = {theme.label for theme in vetter.evidence.topics}
        recurring = [t for t in themes if len(t.notes) > 1 and t.label not in counted]
        return _with_the_rest(written, matches, facts), recurring

    return session.ask(Agent.PATTERN, log, desk.brief(facts, notes=notes), Patterns, accept)


def improve_correlation(desk: Desk, computed: CorrelationOutput, log: StepLog) -> CorrelationOutput:
    found = (pair.insight for pair in computed.pairs if pair.tier == "finding")
    facts = desk.briefing.rewordable(found)[:MAX_LINKS]
    if not facts:
        return computed

    def accept(reply: Links) -> CorrelationOutput:
        written = desk.vetter.vet([reply.summary], facts)
        if sum(kind == "metric" for kind, _ in desk.vetter.details(reply.summary)) < 2:
            raise Rejected("Say which things go together.")
        kept = [line for line in sentences(computed.summary) if line in desk.briefing.fixed]
        summary = " ".join([*written, *kept])
        return computed.model_copy(update={"summary": summary, "agent_used": True})

    return desk.session.ask(Agent.CORRELATION, log, desk.brief(facts), Links, accept) or computed
