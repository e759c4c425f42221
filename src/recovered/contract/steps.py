"""The engine's steps, and the shape of each one's output. The defaults are a skipped step's."""

from datetime import date
from enum import StrEnum
from functools import cached_property
from typing import Literal

from pydantic import Field

from recovered.contract.base import WireModel

Confidence = Literal["low", "medium", "high"]
Tier = Literal["finding", "hint"]
Verdict = Literal["confirmed", "unconfirmed", "contradicted"]
KnowledgeSource = Literal["local", "perplexity", "azure-search"]

CONFIDENCE_SCORES: dict[Confidence, float] = {"low": 0.3, "medium": 0.6, "high": 0.9}


def strength_word(r: float) -> Literal["strong", "moderate", "weak"]:
    return "strong" if abs(r) > 0.7 else "moderate" if abs(r) > 0.3 else "weak"


class Step(StrEnum):
    """In running order. The value is the short name."""

    PREFLIGHT = "preflight"
    TEMPORAL = "temporal"
    PATTERN = "pattern"
    CORRELATION = "correlation"
    DOMAIN = "domain"
    EXPLANATION = "explanation"
    VALIDATION = "validation"
    RESULT = "result"
    ANSWER = "answer"  # Phase 3, outside the engine

    @cached_property
    def long_name(self) -> str:
        return _LONG_NAMES[self.order]

    @cached_property
    def order(self) -> int:
        return list(Step).index(self)

    @classmethod
    def named(cls, name: object) -> "Step":
        for step in cls:
            if name in (step, step.long_name):
                return step
        raise ValueError(f"the steps are {', '.join(list(cls)[1:7])}")


_LONG_NAMES = (
    "preflight-intake",
    "temporal-analysis",
    "pattern-recognition",
    "correlation-analysis",
    "domain-retrieval",
    "explanation-agent",
    "validation-agent",
    "workflow-result",
    "business-logic",
)


class MetricStats(WireModel):
    id: str
    n: int
    mean: float
    min: float
    max: float
    std_dev: float
    volatility: float = Field(description="Mean move between consecutive days, over the range.")
    trend: Literal["increasing", "decreasing", "stable"]


class TemporalPattern(WireModel):
    type: str
    description: str
    significance: float


class Anomaly(WireModel):
    metric: str
    date: date
    value: float
    statement: str


class TemporalOutput(WireModel):
    summary: str = ""
    insights: list[str] = []
    stats: list[MetricStats] = []
    patterns: list[TemporalPattern] = []
    anomalies: list[Anomaly] = []
    agent_used: bool = False


class DetectedPattern(WireModel):
    name: str
    series: str
    detail: str


class Theme(WireModel):
    theme: str
    occurrences: int
    examples: list[str]


class PatternOutput(WireModel):
    matches: list[str] = []
    confidence: float = 0
    source: Literal["agent", "algorithmic"] = "algorithmic"
    agent_used: bool = False
    detected_patterns: list[DetectedPattern] = []
    themes: list[Theme] = []


class CorrelationPair(WireModel):
    a: str
    b: str
    r: float
    n: int
    p: float
    lag_days: int
    significance: float
    tier: Tier | None
    metrics: list[str]
    strength: float
    direction: Literal["positive", "negative"]
    insight: str


class CorrelationOutput(WireModel):
    summary: str = ""
    pairs: list[CorrelationPair] = []
    agent_used: bool = False


class Recommendation(WireModel):
    title: str
    description: str
    priority: Literal["high", "medium", "low"]
    icon: str
    source: str


class DomainOutput(WireModel):
    knowledge: list[str] = []
    documents: list[str] = []
    context: list[str] = []
    recommendations: list[str] = []
    source: KnowledgeSource = "local"
    suggestions: list[Recommendation] = Field(
        default=[], description="The recommendations, with their titles and sources."
    )
    agent_used: bool = False


class ExplanationOutput(WireModel):
    narrative: str = ""
    key_points: list[str] = []
    recommendations: list[str] = []
    sources: list[str] = []
    confidence: Confidence = "low"
    agent_used: bool = False


class FactCheck(WireModel):
    claim: str
    verdict: Verdict
    note: str


class ValidationOutput(WireModel):
    """`is_valid` is false if any claim about the person is not confirmed."""

    is_valid: bool = True
    errors: list[str] = []
    warnings: list[str] = []
    fact_check: list[FactCheck] = []
