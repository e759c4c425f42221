"""The twelve agents, their other names, and their built-in profiles."""

from enum import StrEnum
from functools import cache

from recovered.contract.profiles import AgentProfile
from recovered.diary.packaged import read_text
from recovered.errors import InputError


class Agent(StrEnum):
    READER = "reasoning-orchestrator"
    PLANNER = "reasoning-step-orchestrator"
    NORMALISER = "correlation-tool-normalizer"
    TEMPORAL = "reasoning-temporal-summary"
    PATTERN = "reasoning-pattern-recognition"
    CORRELATION = "correlation-tool-analysis"
    SEARCH = "reasoning-query-generator"
    DOMAIN = "reasoning-domain-retrieval"
    EXPLANATION = "reasoning-explanation"
    ANSWER = "recovered-business-logic-agent"
    VALIDATION = "reasoning-validation"
    PHRASING = "reasoning-phrasing"


_ALIASES = {
    "reasoning-temporal": Agent.TEMPORAL,
    "reasoning-engine-temporal-summary-agent": Agent.TEMPORAL,
    "reasoning-engine-pattern-recognition-agent": Agent.PATTERN,
    "reasoning-engine-correlation-analysis-agent": Agent.CORRELATION,
    "reasoning-engine-domain-retrieval-agent": Agent.DOMAIN,
    "reasoning-engine-explanation-agent": Agent.EXPLANATION,
    "reasoning-engine-validation-agent": Agent.VALIDATION,
}


class UnknownProfileError(InputError):
    """There is no such agent, or no such version of its profile."""


def agent_named(name: str) -> Agent:
    try:
        return _ALIASES.get(name) or Agent(name)
    except ValueError:
        raise UnknownProfileError(
            f"There is no such agent; use one of {', '.join(Agent)}."
        ) from None


@cache
def built_in(agent: Agent) -> AgentProfile:
    prompt = read_text(__package__, f"prompts/{agent}.txt")
    return AgentProfile(agent_id=agent.value, system_prompt=prompt)
