"""The heads that hear a message's act, given the turn before it."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from recovered.analysis.query import Query
from recovered.analysis.query.days import About, Occasion
from recovered.encoder import Encoder, LinearHead, Vectors
from recovered.encoder.embedding import WIDTH
from recovered.language.question import Memory
from recovered.language.read import intent

_ACTS_BY_SHAPE = {
    "count": "count",
    "days_since": "since",
    "when.last": "last",
    "when.first": "first",
    "when.peak": "peak",
    "run": "record",
    "measure.mean": "average",
    "overview": "period",
    "describe": "happened",
    "recent": "change",
    "change": "change",
    "compare.between": "compare",
    "compare.since": "across",
    "compare": "effect",
    "link": "effect",
    "factors": "triggers",
    "notes.all.topic": "notes-about",
    "stretches.all": "stretch-list",
    "stretches.length": "stretch-length",
    "stretches.deepest": "stretch-most",
    "rank.part_of_day": "rank-daypart",
    **{f"rank.{by}": f"rank-{by}" for by in ("weekday", "week", "month", "season", "year")},
}
_CONTEXT_SLOTS = 512
_CONTEXT_WEIGHT = 1.2
_SURE_WEIGHT, _DOUBT_WEIGHT, _LEAST_CHANCE = 0.4, 0.04, 1e-4


def shape_of(query: Query) -> str:
    """Its operation and manner, without its dates or subjects."""
    manner = (getattr(query, name, None) for name in ("ask", "which", "by", "what", "statistic"))
    nodes = set(map(type, query.walk()))
    anchor = getattr(getattr(query, "anchor", None), "type", None)
    side = getattr(getattr(query, "a", None), "type", None)
    marks = ["like" * bool(getattr(query, "like", None)), "topic" * (About in nodes)]
    marks.append("event" * (Occasion in nodes))
    words = (query.type, *manner, anchor, side, *marks)
    return ".".join(word for word in words if word and isinstance(word, str))


def last_act(memory: Memory) -> str | None:
    """Of the last question, where it is one that can be asked again of something else."""
    shape = next(map(shape_of, memory.asked.queries), "")
    fitting = (act for start, act in _ACTS_BY_SHAPE.items() if shape.startswith(start))
    return memory.asked.act or next(fitting, None)


def context_of(memory: Memory, *facts: str) -> Iterator[str]:
    asked = memory.asked
    yield from facts
    for name, query in (("last", next(iter(asked.queries), None)), ("earlier", memory.looked_at)):
        yield f"{name} {query and query.type}"
        yield f"{name} shape {query and shape_of(query)}"
    yield from (f"felt {asked.shared}", f"situation {asked.situation}")
    yield from (f"about {getattr(query, 'about', None)}" for query in asked.queries[:1])
    yield f"offers {len(memory.offers)}"
    yield from (f"offer {shape_of(query)}" for query in memory.offers)
    yield from ["awaits a date"] * memory.awaits_date


def gist_of(text: str) -> str:
    """Its last question, or else its last sentence."""
    sentences = [
        each for each in re.split(r"(?<=[.?!])\s+", text.strip()) if re.search(r"\w", each)
    ]
    return ([each for each in sentences if "?" in each] or sentences or [text])[-1]


def _as_intents(features: Vectors) -> Vectors:
    """What the first head hears, which has learned from many more wordings."""
    head = LinearHead.load(intent.HEAD_FILE)
    odds = np.array(list(map(head(features).get, head.labels)), np.float32)
    doubt = np.log1p(odds / _LEAST_CHANCE)
    return np.concatenate([_SURE_WEIGHT * np.sqrt(odds), _DOUBT_WEIGHT * doubt])


def features(text: str, vector: Vectors, gist: Vectors, context: Iterable[str]) -> Vectors:
    """`gist` is the embedding of `gist_of(text)`, whose words count beside those of the whole."""
    whole = intent.features(text, vector)
    last = whole if gist_of(text) == text else intent.features(gist_of(text), gist)
    setting = _CONTEXT_WEIGHT * intent.hashed(context, _CONTEXT_SLOTS)
    words = (whole[WIDTH:] + last[WIDTH:]) / 2
    heard = (_as_intents(whole) + _as_intents(last)) / 2
    return np.concatenate([vector, gist, heard, words, setting])


def alone(text: str, encoder: Encoder) -> Vectors:
    """The features of a message with no turn before it and no diary, as written lines are."""
    return features(text, encoder.vector(text), encoder.vector(gist_of(text)), ["alone"])


class Listener(NamedTuple):
    act: LinearHead
    side: LinearHead
    also: LinearHead
    """What is told beside a question."""
    again: LinearHead
    """Whether the act is that of the last question."""

    @staticmethod
    def path(head: str) -> Path:
        return Path(__file__).with_name(f"{head}.npz")

    @classmethod
    def load(cls) -> "Listener":
        return cls(*(LinearHead.load(cls.path(head)) for head in cls._fields))
