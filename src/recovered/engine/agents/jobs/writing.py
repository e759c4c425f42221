"""The explanation, the answer and the phrasing agent: the words that the person reads."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from recovered.contract.dashboard import BackendLogging
from recovered.engine.agents import analytics
from recovered.engine.agents.desk import Desk, Passage, Sentence
from recovered.engine.agents.draft import Draft
from recovered.engine.agents.exchange import Rejected
from recovered.engine.agents.roster import Agent
from recovered.engine.agents.trailing_json import split_trailing_json
from recovered.engine.runner import StepLog

MAX_POINTS = 5


class Explanation(BaseModel):
    narrative: Passage
    points: list[Sentence] = Field(max_length=MAX_POINTS)


class Points(BaseModel):
    points: list[Sentence] = Field(max_length=MAX_POINTS)


def explain(
    desk: Desk, points: Sequence[str], draft: Draft | None, log: StepLog
) -> Explanation | None:
    """With no `draft`, the narrative is not to be reworded, and only the key points are."""
    facts, refused = desk.briefing.rewordable([*points, *desk.briefing.facts]), list[str]()
    if not (facts or draft):
        return None

    def accept(reply: Explanation) -> Explanation:
        written = desk.vetter.vet(reply.points, facts)
        if not (draft or written):
            raise Rejected("Give at least one point.")
        narrative = draft.reworded(reply.narrative, facts, refused) if draft else ""
        return Explanation.model_construct(narrative=narrative, points=written)

    data = desk.brief(facts, **(draft.brief if draft else {}))
    return desk.session.ask(Agent.EXPLANATION, log, data, Explanation, accept, refused)


def answer_around(
    desk: Desk, draft: Draft, computed: BackendLogging, log: StepLog
) -> tuple[str, BackendLogging] | None:
    facts, refused = desk.briefing.facts, list[str]()

    def accept(reply: str) -> tuple[str, str | None]:
        text, block = split_trailing_json(reply)
        return draft.reworded(text, facts, refused), block

    data = {**draft.brief, "analytics": computed.model_dump(include={"session_type", "mood_tone"})}
    if (written := desk.session.ask_text(Agent.ANSWER, log, data, accept, None, refused)) is None:
        return None
    answer, block = written
    merged = computed if block is None else analytics.merged(computed, block, desk.vetter, log)
    return answer, merged


def phrase_points(desk: Desk, points: Sequence[str], answer: str, log: StepLog) -> list[str] | None:
    """Shorter bullet points for an output profile. Code lays them out under the answer."""
    unsaid = [point for point in points if point not in answer]
    facts = desk.briefing.rewordable(unsaid)[:MAX_POINTS]
    if not facts:
        return None

    def accept(reply: Points) -> list[str]:
        written = desk.vetter.vet(reply.points, facts)
        if len(written) != len(facts):
            raise Rejected("Give one point for each fact.")
        return [*written, *(point for point in unsaid if point not in facts)]

    return desk.session.ask(Agent.PHRASING, log, desk.brief(facts), Points, accept)
