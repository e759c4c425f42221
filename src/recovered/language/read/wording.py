"""A question's parts, grouped into the items that the rules speak of."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property

from recovered.analysis import Evidence
from recovered.analysis.query import Query
from recovered.analysis.query.days import About, Anchor
from recovered.diary import DailyRule, Diary, Metric, MetricKind, Topic, Window
from recovered.language.lexicon import levels
from recovered.language.lexicon.names import Mention, names_of
from recovered.language.lexicon.parts import Part
from recovered.language.lexicon.terms import Term, is_one_word, read_terms
from recovered.language.question import Memory
from recovered.language.read.signs import Signs, signs_of_row, tags_of

_NO_AMOUNTS = (MetricKind.RATING, MetricKind.SCORE, MetricKind.YES_NO)


@dataclass(frozen=True)
class Item:
    """A term with all its parts, or one other part. `at` counts items."""

    at: int
    parts: tuple[Part, ...]
    term: Term | None = None

    @property
    def value(self) -> str:
        return self.parts[0].value


class UnreadError(Exception):
    """Some words may narrow the question, and cannot be read."""

    def __init__(self, *items: Item) -> None:
        self.words = written(items)


class UntrackedError(Exception):
    def __init__(self, name: str) -> None:
        self.name = name


def written(items: Sequence[Item]) -> str | None:
    return " ".join(dict.fromkeys(part.written for item in items for part in item.parts)) or None


def _term_tags(term: Term) -> Iterator[str]:
    metric, mention = term.metric, term.mention
    yield from ("term", "metric" if mention else "calendar")
    facts = {
        "state": term.condition,
        "qualified": term.qualified,
        "negated": term.negated,
        "plain": mention and not (term.condition or term.qualified or term.negated),
        "word": mention and mention.word,
        "one_word": is_one_word(term),
        "sided": mention and mention.side,
        "ambiguous": mention and mention.ambiguous,
    }
    if metric:
        added = metric.daily_rule is DailyRule.SUM
        tally = added and metric.kind is MetricKind.COUNT and not metric.unit
        facts |= {
            "binary": metric.is_binary,
            "eating": metric.topic is Topic.EATING,
            "score": metric.kind is MetricKind.SCORE,
            "activity": metric.kind is MetricKind.ACTIVITY,
            "worded": bool(metric.scale),
            "nightly": metric.nightly,
            "amount": not tally and metric.kind not in _NO_AMOUNTS,
        }
    yield from (tag for tag, holds in facts.items() if holds)
    if term.condition and (not mention or term.condition.type == "missed"):
        yield term.condition.type


@dataclass(frozen=True, eq=False)
class Wording:
    parts: Sequence[Part]
    evidence: Evidence
    memory: Memory = field(default_factory=Memory)
    topic: About | None = None
    event: Anchor | None = None
    previous: Query | None = None
    """The last query, if this one leans on it."""
    facts: tuple[str, ...] = ()
    """Tags of the whole question, such as the kind that it is being read as."""

    @property
    def diary(self) -> Diary:
        return self.evidence.diary

    @property
    def today(self) -> date:
        return self.evidence.today

    @cached_property
    def items(self) -> list[Item]:
        terms = read_terms(self.parts, self.diary)
        used = {at for term in terms for at in term.used}
        found: list[tuple[int, tuple[Part, ...], Term | None]] = [
            (term.start, tuple(self.parts[at] for at in sorted(term.used)), term) for term in terms
        ]
        for at, part in enumerate(self.parts):
            compares = part.role == "bound" and part.text.endswith("than")  # with no number
            if at not in used:
                own = replace(part, role="versus", value="than") if compares else part
                found.append((at, (own,), None))
        found.sort(key=lambda each: each[0])
        return [Item(at, parts, term) for at, (_, parts, term) in enumerate(found)]

    @cached_property
    def signs(self) -> Signs:
        of_parts = iter(tags_of(tuple(part for item in self.items for part in item.parts)))
        rows = []
        for item in self.items:
            tags = set().union(*(next(of_parts) for _ in item.parts))
            if item.term:
                tags = {tag for tag in tags if not _is_role(tag, item)} | {*_term_tags(item.term)}
                tags |= set() if any(part.mention for part in item.parts) else {"unnamed"}
            rows.append(frozenset(tags))
        names = {item.term.mention.name for item in self.items if item.term and item.term.mention}
        span = self.diary.span
        facts = {
            "two_metrics": len(names) > 1,
            "two_windows": len(self.windows) > 1,
            "windows_apart": len(self.windows) == 2 and not touching(*sorted(self.windows)),
            "whole_diary": span and any(span.start in w and span.end in w for w in self.windows),
            "leaning": self.previous,
            f"after_{self.memory.asked.kind}": True,
            f"after.{self.memory.asked.situation}": True,
            "one_metric_diary": len(self.diary.series) == 1,
            f"kept_by.{self.diary.bucket}": True,
        }
        holding = (fact for fact, holds in facts.items() if holds)
        return signs_of_row(tuple(rows), (*self.facts, *holding))

    def says(self, pattern: str) -> bool:
        return self.signs.says(pattern)

    def find(self, pattern: str) -> list[Item]:
        """With no `*` in it, the pattern is of one item."""
        meant = pattern if "*" in pattern else f"*{pattern}"
        return [self.items[at] for at in self.signs.find(meant)]

    def value(self, pattern: str) -> str | None:
        return next((item.value for item in self.find(pattern)), None)

    def refuse(self, pattern: str) -> None:
        if found := self.find(pattern):
            raise UnreadError(*found)

    @cached_property
    def windows(self) -> list[Window]:
        return list(dict.fromkeys(part.when.window for part in self.parts if part.when))

    @property
    def text(self) -> str:
        return " ".join(part.written for part in self.parts)

    @cached_property
    def touched(self) -> list[str]:
        """The topics of their notes that it touches on, apart from whoever cares for them."""
        topics = self.evidence.notebook
        labels = topics.touched_by(self.text)
        return [label for label in labels if not topics.is_carer(label)]

    def implied(self) -> Item:
        """What is meant when no metric is named: the last question's, the only one, or mood."""
        series = self.diary.series
        earlier = (
            [key for key in self.previous.metric_ids if key in series] if self.previous else []
        )
        earlier = [] if self.says("ME+feeling") else earlier
        if earlier or len(series) == 1:
            return naming(series[next(iter(earlier or series))].metric)
        self.refuse("most_of_nothing")
        mention = names_of(self.diary).exact[
            ("sleep",) if self.says("NIGHT/NIGHTS&~part_of_day") else ("mood",)
        ]
        if mention.metric is None:
            raise UntrackedError(mention.name) if self.diary.about_wellbeing else UnreadError()
        return Item(-1, (), Term(0, 0, frozenset(), mention))

    def subject(self) -> tuple[Item | None, list[Item]]:
        """The term that is measured, if one is named, and those that pick out days."""
        choices = ("metric&plain&~marked", "metric&~marked", "*metric&plain !feeling")
        found = next((item for choice in choices for item in self.find(choice)), None)
        return found, [item for item in self.find("term") if not (found and _repeats(item, found))]

    def mention(self, item: Item, *, amount: bool = False) -> Mention:
        """Which metric a plain name means here: "sleep" may be hours or disturbed nights."""
        term = item.term
        if not (term and term.mention):
            raise UnreadError(item)
        if term.mention.neutral and not term.qualified and (amount or self.says("wants_amount")):
            return levels.preferring_amount(term.mention, True)
        return term.mention

    def metric(self, item: Item, *, amount: bool = False) -> Metric:
        mention = self.mention(item, amount=amount)
        if mention.metric is None:
            raise UntrackedError(mention.name)
        return mention.metric


def naming(metric: Metric) -> Item:
    return Item(-1, (), Term(0, 0, frozenset(), Mention((metric,), metric.label)))


def touching(a: Window, b: Window) -> bool:
    return (b.start - a.end).days == 1


def _is_role(tag: str, item: Item) -> bool:
    return any(tag.partition(".")[0] == part.role for part in item.parts)


def _repeats(item: Item, subject: Item) -> bool:
    a, b = item.term, subject.term
    if item is subject or not (a and b and a.mention):
        return item is subject
    return a.metric == b.metric and not a.qualified and a.condition in (None, b.condition)
