"""A second opinion on what models wrote. It can only take away."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from recovered.diary.phrases import counted
from recovered.engine.agents.desk import Desk
from recovered.engine.agents.exchange import Rejected
from recovered.engine.agents.jobs.knowledge import numbered
from recovered.engine.agents.roster import Agent
from recovered.engine.runner import StepLog


class Review(BaseModel):
    rejected: list[int] = Field(max_length=20)


def doubted_sentences(desk: Desk, written: Sequence[str], log: StepLog) -> frozenset[str]:
    """Those of a model's sentences that it rejects."""
    reviewed = numbered(dict.fromkeys(written))
    if not reviewed:
        return frozenset()

    def accept(reply: Review) -> frozenset[str]:
        if not reviewed.keys() >= set(reply.rejected):
            raise Rejected(f"Give numbers from 1 to {len(reviewed)}.")
        return frozenset(reviewed[number] for number in reply.rejected)

    data = {"facts": desk.briefing.facts, "sentences": reviewed}
    doubted = desk.session.ask(Agent.VALIDATION, log, data, Review, accept) or frozenset()
    if doubted:
        count = counted(len(doubted), "sentence")
        log.report("agent_rejected", f"{Agent.VALIDATION} rejected {count} that a model wrote.")
    return doubted
