"""Round 1: the query generator and domain retrieval. They choose; they write nothing."""

from collections.abc import Collection

from pydantic import BaseModel, Field

from recovered.contract.steps import DomainOutput
from recovered.engine.agents.desk import Desk, Sentence
from recovered.engine.agents.exchange import Rejected
from recovered.engine.agents.roster import Agent
from recovered.engine.runner import StepLog
from recovered.language.knowledge import allowed_words, topic_words

FACTS_FOR_CONTEXT = 3


class Search(BaseModel):
    query: Sentence


class Choice(BaseModel):
    numbers: list[int] = Field(max_length=5)


def numbered(lines: Collection[str]) -> dict[int, str]:
    return dict(enumerate(lines, 1))


def propose_search(desk: Desk, log: StepLog) -> str | None:
    def accept(reply: Search) -> str:
        if words := topic_words(reply.query):
            return " ".join(words)
        raise Rejected("Use the allowed words.")

    data = {"facts": desk.briefing.facts[:FACTS_FOR_CONTEXT], "allowed": " ".join(allowed_words())}
    return desk.session.ask(Agent.SEARCH, log, data, Search, accept)


def choose_knowledge(desk: Desk, computed: DomainOutput, log: StepLog) -> DomainOutput:
    pieces, credits = numbered(computed.knowledge), numbered(computed.documents)
    if len(pieces) < 2:
        return computed

    def accept(reply: Choice) -> DomainOutput:
        numbers = dict.fromkeys(reply.numbers)
        if not numbers or not numbers.keys() <= pieces.keys():
            raise Rejected(f"Give numbers from 1 to {len(pieces)}.")
        chosen = {
            "knowledge": [pieces[number] for number in numbers],
            "documents": [credits[number] for number in numbers],
        }
        return computed.model_copy(update={**chosen, "agent_used": True})

    data = {"facts": desk.briefing.facts[:FACTS_FOR_CONTEXT], "knowledge": pieces}
    return desk.session.ask(Agent.DOMAIN, log, data, Choice, accept) or computed
