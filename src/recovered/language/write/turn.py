"""A reply in the making."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, singledispatch
from typing import Any, TypeVar
from zlib import crc32

from recovered.analysis import Evidence
from recovered.analysis.evidence.finding import Finding
from recovered.analysis.query import (
    Advice,
    Describe,
    Fact,
    Query,
    Result,
    Stretches,
    Unanswered,
    fact_of,
)
from recovered.analysis.query.base import Operation
from recovered.analysis.query.days import Between
from recovered.analysis.topics import restates
from recovered.diary import Metric, Note, Topic, Window
from recovered.language.question import Memory, Question
from recovered.language.write.advice import Suggested
from recovered.language.write.sentence import Comfort, Phrase, Sentence, phrase, say, templates
from recovered.language.write.subjects import subject

Found = TypeVar("Found", bound=Result)
Whole = TypeVar("Whole")
_MOST_REMEMBERED = 80


def _key(query: Query) -> str:
    return f"{crc32(repr(query).encode(errors='replace')):x}"


@dataclass
class Turn:
    question: Question
    evidence: Evidence
    """Of the whole diary."""
    memory: Memory
    """As it will be after this reply."""
    seed: int = 0
    """Picks among a template's variants, so that replies vary and a run repeats exactly."""
    shows: Callable[[Finding], bool] = lambda _: True
    """Whether a finding belongs to a step that is in the plan."""
    suggestions: Sequence[Suggested] = ()
    """Things to try, if advice is welcome."""
    message: str = ""
    is_first: bool = True
    """Whether the query being answered is the question's first."""
    body: list[Sentence] = field(default_factory=list)
    notes: list[Sentence] = field(default_factory=list)
    """Caveats, which follow the answers to every query."""
    closing: Sentence | None = None
    headline: Sentence | None = None
    _opening: Phrase | None = None

    def __post_init__(self) -> None:
        self.earlier = self.memory.asked

    @cached_property
    def touched(self) -> list[str]:
        """The topics that the message touches on, the narrowest first."""
        return self.evidence.notebook.labels_in(self.message)

    @cached_property
    def topics(self) -> list[str]:
        """Those of them that are in their notes, and are not eating or mood themselves."""
        noted = self.evidence.notebook.every
        return [each for each in self.touched if each in noted and not restates(each, Topic)]

    def add(self, *said: Sentence | None) -> None:
        for sentence in filter(None, said):
            self.body.append(sentence.opened_by(self._opening) if self._opening else sentence)
            self._opening = None

    def say(self, key: str, it: Fact[Any] | None = None, **parts: Any) -> None:
        self.add(say(key, it, variant=self.seed, **parts))

    def _unused(self, key: str, seed: int) -> int:
        """A variant that has not been said yet, while there are any. Either of two may open."""
        count = len(templates(key.partition(".")[0])[key])
        variants = sorted(range(count), key=lambda each: (each > 1, (seed + each) % 2))
        return next((each for each in variants if self.is_new(f"{key} {each}")), self.seed)

    def comfort(self, key: str) -> None:
        self.body.append(Comfort(phrase(key, variant=self._unused(key, self.seed)).pieces))

    def say_in_turn(self, key: str) -> None:
        """Its first variant first."""
        self.add(say(key, variant=self._unused(key, 0)))

    def open_with(self, key: str) -> None:
        """These words open the next sentence."""
        self._opening = phrase(key)

    def title(self, key: str, it: Fact[Any] | None = None, **parts: Any) -> None:
        self.headline = self.headline or say(key, it, **parts)

    def is_new(self, key: str) -> bool:
        """True the first time in a conversation."""
        if key in self.memory.said:
            return False
        self.remember(said=(*self.memory.said[-_MOST_REMEMBERED:], key))
        return True

    def is_fresh(self, note: Note) -> bool:
        """The same note twice in one conversation would ring hollow."""
        return self.is_new(f"note {note.day}")

    def mark_answered(self, query: Query) -> None:
        self.is_new(_key(query))

    def note_once(self, key: str, it: Fact[Any] | None = None, **parts: Any) -> None:
        if self.is_new(key):
            self.notes.append(say(key, it, variant=self.seed, **parts))

    def remember(self, **what: Any) -> None:
        self.memory = self.memory.model_copy(update=what)

    def ask(self, query: Operation[Found]) -> Fact[Found] | None:
        """A further fact for the reply, if there is one."""
        fact: Fact[Any] = fact_of(query, self.evidence)
        return None if isinstance(fact.found, Unanswered) else fact

    def offer(self, query: Query, key: str = "reply.offer") -> None:
        """Only the first offer stands, and only one that works and has not been answered."""
        is_fresh = _key(query) not in self.memory.said or isinstance(query, Advice)
        if self.closing is None and is_fresh and self.ask(query):
            self.closing = say(key, variant=self.seed, subject=subject(query, self.evidence))
            self.remember(offers=(query,))

    def offer_then(self, days: Window) -> None:
        """A closer look at some days, if the diary holds more than was just said of them."""
        query = Describe(Between.of(days))
        fact = None if self.closing else self.ask(query)
        if fact and (fact.found.notes or fact.found.differences[1:]):
            self.offer(query, "reply.offer_then")

    def offer_ending(self, stretch: Window, key: str) -> None:
        """How a hard stretch eased, if they wrote anything as it turned."""
        query = Stretches(ask="ending", among=Between.of(stretch))
        if (fact := self.ask(query)) and fact.found.turning_notes:
            self.offer(query, key)

    def verdict(self, it: Fact[Whole], judge: Callable[[Whole], str | bool | None]) -> None:
        """Opens the answer to a yes/no question."""
        words = {True: "yes", False: "no"}
        word = it.part(lambda found: words.get(said := judge(found), said))  # type: ignore[arg-type]
        is_alone = len(self.question.queries) == 1
        speaks_for_all = self.question.asks_why and self.is_first
        if self.question.supposes and word.found and (is_alone or speaks_for_all):
            self._opening = phrase(
                f"reply.{'verdict' if word.found in words.values() else 'hedge'}", word
            )

    def agrees(self, metric: Metric, size: float) -> bool | None:
        """Whether a change of this sign is the one supposed; None if that cannot be told."""
        way = self.question.supposes
        if way in ("good", "bad"):
            better = metric.is_improvement(size)
            return None if better is None else better == (way == "good")
        return {"so": True, "higher": size > 0, "lower": size < 0}.get(way or "")


@singledispatch
def answer(query: Query, it: Fact[Any], turn: Turn) -> None:
    """Each operation registers its writer, whose first sentence answers the question."""
    raise NotImplementedError(query.type)
