"""The orchestrator puts a question that the rules cannot read as queries. Code computes them."""

import json
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from recovered.analysis import Evidence
from recovered.analysis.query import Query
from recovered.diary import Metric
from recovered.diary.phrases import amount
from recovered.engine.agents.exchange import Rejected
from recovered.engine.agents.roster import Agent
from recovered.engine.agents.session import Session
from recovered.engine.runner import StepLog
from recovered.language.question import Question
from recovered.language.write import say
from recovered.language.write.sentence import joined
from recovered.language.write.subjects import subject

MAX_METRICS = 40
MAX_QUERIES = 3
_UNSENT = ("title", "discriminator", "default")
UNFIT = "filled in a query that does not fit the diary"


class Reading(BaseModel):
    model_config = ConfigDict(defer_build=True)

    queries: list[Query] = Field(max_length=MAX_QUERIES)

    @classmethod
    def model_json_schema(cls, *args: Any, **options: Any) -> dict[str, Any]:
        """With the union of sets of days spelled out once, which makes it a third as long."""
        schema = _slimmed(super().model_json_schema(*args, **options))
        days = {"anyOf": schema["$defs"]["Not"]["properties"]["days"]["anyOf"]}
        text = json.dumps(schema).replace(json.dumps(days), json.dumps({"$ref": "#/$defs/Days"}))
        shorter: dict[str, Any] = json.loads(text)
        shorter["$defs"]["Days"] = days
        return {**shorter, "title": cls.__name__}


def _slimmed(node: Any) -> Any:
    """Without what only documents a schema, or what structured outputs do not take."""
    if isinstance(node, list):
        return list(map(_slimmed, node))
    if not isinstance(node, dict):
        return node
    kept = {key: held for key, held in node.items() if key not in _UNSENT}
    if "properties" in kept:  # Strict output wants every field, and a query needs its type.
        kept |= {"required": list(kept["properties"]), "additionalProperties": False}
    return {"anyOf" if key == "oneOf" else key: _slimmed(held) for key, held in kept.items()}


def _described(metric: Metric) -> str:
    if metric.is_binary:
        return f"{metric.label}; 1 is yes, 0 no"
    scale = f"{metric.bounds[0]:g} to {amount(metric, metric.bounds[1])}" if metric.bounds else None
    return "; ".join(filter(None, [metric.label, scale or metric.unit]))


def fill_query(session: Session, evidence: Evidence, log: StepLog) -> Question | None:
    """Sensitive metrics are not offered: no rule has vetted what this question wants with them."""
    offered = [metric for metric in evidence.diary.metrics if not metric.sensitive][:MAX_METRICS]
    metrics = {metric.id: _described(metric) for metric in offered}

    def accept(reply: Reading) -> Question:
        question = Question(queries=tuple(reply.queries))
        if not metrics.keys() >= set(question.metric_ids):
            raise Rejected("Use only the metric ids listed.", reason=UNFIT)
        return question

    data = {"today": f"{evidence.today:%A %Y-%m-%d}", "metrics": metrics}
    question = session.ask(Agent.READER, log, data, Reading, accept)
    return question if question and question.queries else None


def say_reading(question: Question, evidence: Evidence) -> str:
    """Tells the person how their question was taken, since a model may have it wrong."""
    about = joined(subject(query, evidence) for query in question.queries)
    return say("reply.read_as", subject=about).text
