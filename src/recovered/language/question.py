"""What a person asked, with nothing left of its wording, and what a conversation remembers."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, GetPydanticSchema, TypeAdapter
from pydantic_core.core_schema import no_info_plain_validator_function

from recovered.analysis.query import Query, Sharing
from recovered.analysis.query.base import Node, Operation
from recovered.contract.query import QueryKind
from recovered.diary import Window

Supposition = Literal["so", "mostly", "always", "higher", "lower", "good", "bad"]
Feeling = Literal["hard_day", "lapse", "urge", "win"]
Courtesy = Literal[
    "greeting",
    "thanks",
    "no_thanks",
    "noted",
    "go_on",
    "goodbye",
    "goodbye_well_done",
    "about_app",
    "beyond_a_diary",
    "misread",
    "luck",
    "about_cause",
    "about_editing",
    "about_logging",
    "about_privacy",
    "about_warning",
]
_NO_LOOKING = (None, "sharing", "advice")
_SELF_BLAME = ("hard_day-shame", "hard_day-burden", "hard_day-undone", "hard_day-undeserving")

_CONFIG = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)
_QUERIES: TypeAdapter[Query] = TypeAdapter(Query, config=_CONFIG)


def _query(given: object) -> object:
    return given if isinstance(given, Operation) else _QUERIES.validate_python(given)


# The schema of `Query` is slow to build, and is needed only to read a stored one back.
_Query = Annotated[Query, GetPydanticSchema(lambda *_: no_info_plain_validator_function(_query))]


class _Frozen(BaseModel):
    model_config = _CONFIG


class Untracked(_Frozen):
    kind: QueryKind
    name: str


class Question(_Frozen):
    queries: tuple[_Query, ...] = ()
    """At most three, the main one first. None when it could not be read."""
    supposes: Supposition | None = None
    """For a yes/no question, what a yes would mean: that it is `so` at all, `mostly` or `always`;
    or the way that a metric has gone, a first side differs or a link leans."""
    asks_why: bool = False
    """A cause was asked for."""
    asks_meaning: bool = False
    """Of a score."""
    asks_long_view: bool = False
    """Now is set against the whole diary, and not the weeks before."""
    asks_basis: bool = False
    """ "Why?", of the last answer: the queries are that answer's."""
    asks_for_more: bool = False
    """ "Anything else?", of the last answer."""
    feeling: Feeling | None = None
    """Said beside a question."""
    situation: str | None = None
    """The feeling more exactly, if that is plain: `hard_day-lonely`, `win-meal`."""
    act: str | None = None
    """What it is after, where that has an answer of its own: `monthly`, `assure-recover`."""
    untracked: Untracked | None = None
    unread: str | None = None
    """Words that could not be applied; never a feeling."""
    courtesy: Courtesy | None = None
    choices: tuple[_Query, ...] = ()
    """With no queries: the two likeliest readings."""

    @property
    def kind(self) -> QueryKind | None:
        if self.untracked:
            return self.untracked.kind
        return self.queries[0].kind if self.queries else None

    @property
    def shared(self) -> Feeling | None:
        """What the person told of, alone or beside a question."""
        told = (query.what for query in self.queries if isinstance(query, Sharing))
        return next((what for what in told if what != "news"), self.feeling)

    @property
    def is_going_without(self) -> bool:
        return self.situation in ("urge-going_without", "lapse-restricted")

    @property
    def is_self_blame(self) -> bool:
        return self.situation in _SELF_BLAME

    @property
    def nodes(self) -> list[Node]:
        return [node for query in self.queries for node in query.walk()]

    @property
    def metric_ids(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(key for query in self.queries for key in query.metric_ids))


class Memory(_Frozen):
    """Travels between turns as `query.reading`."""

    asked: Question = Field(default_factory=Question)
    """The last question that could be read."""
    looked_at: _Query | None = None
    """The last that was of the diary, whatever has been told since."""
    day: date | None = None
    """The last single day that an answer named."""
    period: Window | None = None
    stretch: Window | None = None
    topic: str | None = None
    person: str | None = None
    """Who "she" or "him" would be, as the person would name them."""
    offers: tuple[_Query, ...] = ()
    """What the last answer offered to look at: one thing, or two to choose from."""
    offered_as: tuple[str, ...] = ()
    """The words of each, if there were two."""
    passed_over: _Query | None = None
    """The offer before that, which a late "go on, then" may mean."""
    awaits_date: bool = False
    """Whether the last answer asked when an event was."""
    events: dict[str, date] = Field(default_factory=dict)
    """The dates that the person gave, by `Occasion.words`."""
    said: tuple[str, ...] = ()
    """Keys of the things that are said only once."""

    def after(self, question: Question) -> "Memory":
        earlier = self.looked_at if self.asked.kind in _NO_LOOKING else self.asked.queries[0]
        looked_at = earlier if question.kind in _NO_LOOKING else None
        return self.model_copy(update={"asked": question, "looked_at": looked_at})

    def to_reading(self) -> dict[str, Any]:
        return self.model_dump(mode="json")
