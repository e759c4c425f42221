"""What a few words are about (a state), and which days they speak of (a scope)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, Literal, get_args

from recovered.analysis.query.days import (
    EVERY_DAY,
    Days,
    Felt,
    Logged,
    Missed,
    Not,
    Occasion,
    Operator,
    Picked,
    Shifted,
    Since,
    Where,
    both,
)
from recovered.diary import Diary, Metric, MetricKind, Topic, Window
from recovered.language.check.figures import Figure
from recovered.language.check.tags import Groups, Tag, rewritten
from recovered.language.lexicon import levels
from recovered.language.lexicon.mentions import measured_in
from recovered.language.lexicon.names import Mention
from recovered.language.lexicon.numbers import units
from recovered.language.lexicon.terms import CALENDAR_ROLES, Term, calendar_days, lean
from recovered.language.lexicon.thresholds import Threshold
from recovered.language.lexicon.words import load

_SIGNS = {"higher": 1, "oftener": 1, "lower": -1, "rarer": -1}
_QUALITIES = ("good", "bad")
MODIFIERS = ("level", "way", "move", "unit", "threshold")


class UnreadError(Exception):
    """The words do not make a claim that can be checked."""


@dataclass(frozen=True)
class State:
    """A metric, or days that pass a test: "energy", "slept badly", "checked in", a topic."""

    mention: Mention | None = None
    test: Days | None = None
    has_level: bool = False
    narrowly: Days | None = None
    """The test's other reading: "high" without "very high"."""
    way: str = ""
    """`higher`, `lower`, `good`, `bad`, `oftener`, `rarer`, or `any`."""
    moves: bool = False
    """Whether the way is one of change ("fell") and not of comparison ("lower")."""
    wording: str = ""
    """What the notes are said to say."""
    is_quote: bool = False

    @property
    def metric(self) -> Metric | None:
        return self.mention.metric if self.mention else None

    @property
    def side(self) -> int:
        """The side of its metric that the test is on; 0 for neither, as for "anxious"."""
        if self.test is None or self.mention is None:
            return 1
        return _SIGNS.get(lean(Term(0, 0, frozenset(), self.mention, self.test)) or "", 0)

    def sign(self, way: str, *, of_test: bool = False) -> int:
        """Which way a word takes the metric; or, `of_test`, how often the test is passed."""
        if way not in _QUALITIES:
            return _SIGNS.get(way, 0) * (1 if of_test else self.side)
        metric = self.metric
        better = metric and (metric.better or (self.mention and self.mention.better))
        sign = _SIGNS.get(better or "", 0) * (1 if way == "good" else -1)
        return sign * (self.side if of_test else 1)

    @property
    def days(self) -> Days:
        """A plain name as a test: "days with cycle symptoms", "days you logged your stress"."""
        metric = self.metric
        if self.test or metric is None:
            return self.test or Logged()
        is_tally = metric.kind is MetricKind.COUNT
        return Where(metric.id, "above", 0) if is_tally else Logged(metric.id)

    def quantity(self, *, counted: bool = False) -> str | Days:
        """What there is more or less of: "more stressed" is a value, "more binges" a count."""
        metric = self.metric
        if metric and not counted and (self.test is None or self.is_vague):
            return metric.id
        return self.days

    @property
    def is_vague(self) -> bool:
        """Whether it only leans to one side of a scale: "stressed", "tired"."""
        is_scale = bool(self.metric and not self.metric.is_binary)
        return is_scale and not self.has_level and bool(self.mention and self.mention.side)

    @property
    def is_missed_meal(self) -> bool:
        return isinstance(self.test, Missed)

    def negated(self) -> "State":
        return replace(self, test=levels.negated(self.days, self.metric), has_level=True)

    def as_amount(self, amount: bool = True) -> "State":
        """ "Sleep" is disturbed nights, unless an amount of it is meant."""
        if self.mention is None or self.test:
            return self
        return replace(self, mention=levels.preferring_amount(self.mention, amount))


Kind = Literal["window", "within", "calendar", "condition", "lately", "rest", "those", "whole"]


@dataclass(frozen=True)
class Scope:
    kind: Kind
    days: Days = EVERY_DAY
    window: Window | None = None
    ends: tuple[Window, ...] = ()
    state: State | None = None
    is_since: bool = False
    is_whole: bool = False
    """Whether a figure is a part of it: "half of your binges"."""


def _at_level(state: State, mention: Mention, tag: Tag, diary: Diary) -> State:
    level, _, bound = tag.value.partition(" ")
    if not bound and (mention.word or (mention.side and level in ("high", "bad"))):
        return state
    mention = levels.preferring_amount(mention, level not in _QUALITIES)
    metric = mention.metrics[0]
    if bound:
        test = levels.from_level(level, bound, mention)
    else:
        test = levels.at_level(level, tag.text, mention, diary)
    if test and state.test and state.has_level:
        test = levels.united(state.test, test, metric)
    if test is None or (metric.is_binary and not mention.neutral):
        raise UnreadError
    is_a_word = level in metric.scale and isinstance(test, Where) and not state.has_level
    narrowly = Picked(metric.id, (level,)) if is_a_word else None
    return replace(state, mention=mention, test=test, has_level=True, narrowly=narrowly)


def at_threshold(state: State, figure: Figure) -> State:
    if (mention := state.mention) is None:
        raise UnreadError
    mention = levels.as_amount_in(mention, figure.unit)
    bound = figure.hedge or "equals"
    test = levels.at_threshold(Threshold(bound, figure.value, figure.upper, figure.unit), mention)
    if test is None or state.has_level or bound not in get_args(Operator):
        raise UnreadError
    return replace(state, mention=mention, test=test, has_level=True)


def modified(state: State, tag: Tag, diary: Diary) -> State:
    """The state with a level, a threshold, a way or a unit."""
    if tag.role in ("way", "move"):
        if (
            state.way
            and "any" not in (state.way, tag.value)
            and state.sign(state.way) != state.sign(tag.value)
        ):
            raise UnreadError
        way = state.way if tag.value == "any" and state.way else tag.value
        state = state.as_amount(way in ("higher", "lower")) if way != "any" else state
        return replace(state, way=way, moves=state.moves or tag.role == "move")
    if state.mention is None:
        raise UnreadError
    if tag.role == "unit":
        unit = units().get(tag.value)
        return replace(state, mention=measured_in(state.mention, unit.family)) if unit else state
    if tag.role == "threshold":
        return at_threshold(state, tag.held)
    return _at_level(state, state.mention, tag, diary)


def _owner(tags: Sequence[Tag], at: int) -> int | None:
    """The metric straight after a modifier ("high stress"), else before it, else further on."""
    after = at + 1
    while after < len(tags) and tags[after].role in (*MODIFIERS, "or", "manner"):
        after += 1
    if after < len(tags) and tags[after].role == "state":
        return after
    for each in chain(range(at - 1, -1, -1), range(at + 1, len(tags))):
        # "On high-stress days" is complete, and takes nothing more.
        is_closed = each + 1 < len(tags) and tags[each + 1].role == "noun"
        is_closed &= any(tag.text in ("on", "after", "of") for tag in tags[max(each - 3, 0) : each])
        if tags[each].role == "state" and not is_closed:
            return each
    return None


def _with_states(tags: list[Tag], diary: Diary) -> list[Tag]:
    """Modifiers that no metric here can own are left for the clause's subject."""
    tags = [
        Tag("state", "", tag.text, State(tag.held, levels.as_state(tag.held)))
        if tag.role == "metric"
        else tag
        for tag in tags
    ]
    owned = {at: _owner(tags, at) for at, tag in enumerate(tags) if tag.role in MODIFIERS}
    for at, owner in owned.items():
        if owner is not None:
            tags[owner] = replace(tags[owner], held=modified(tags[owner].held, tags[at], diary))
    # A verb stays behind for its tense.
    return [
        tag if owned.get(at) is None else replace(tag, role="grammar")
        for at, tag in enumerate(tags)
        if owned.get(at) is None or tag.role == "move"
    ]


def _united(groups: Groups) -> list[Tag]:
    first, last = groups["it"][0], groups["it"][-1]
    a, b = first.held, last.held
    test = a.metric == b.metric and a.test and b.test and levels.united(a.test, b.test, a.metric)
    return [replace(first, held=replace(a, test=test, narrowly=None))] if test else groups["it"]


def _negated(groups: Groups) -> list[Tag]:
    (tag,) = groups["state"]
    return [replace(tag, held=tag.held.negated())]


def _condition(groups: Groups) -> list[Tag]:
    state: State = groups["state"][0].held
    state = state.negated() if "no" in groups else state
    # A night is logged on the day that follows it.
    is_lagged = groups.get("after") and not (state.metric and state.metric.topic is Topic.SLEEP)
    days = Shifted(state.days, 1) if is_lagged else state.days
    scope = Scope("condition", days, state=state, is_whole="part" in groups)
    unsure = [Tag("when")] if groups.get("after") else []  # Later that day, or the next?
    return [Tag("scope", "condition", groups["state"][0].text, scope), *unsure]


def _timed(tag: Tag) -> Tag:
    named: Any = tag.value
    match tag.role:
        case "window":
            scope = Scope("window", both(tag.held.window), tag.held.window, tag.held.ends)
            scope = replace(scope, is_since=tag.text.startswith("since"))
        case "event":
            scope = Scope("window", Since(Occasion(tag.text)))
            scope = scope if tag.value == "since" else replace(scope, days=Not(scope.days))
        case role if role in CALENDAR_ROLES:
            scope = Scope("calendar", calendar_days(role, named))
        case "felt":
            return Tag("state", "felt", tag.text, State(test=Felt(named)))
        case "days":
            scope = Scope(named)
        case _:
            return tag
    return Tag("scope", "those" if tag.value == "relative" else scope.kind, tag.text, scope)


def with_thresholds(tags: list[Tag], source: str) -> list[Tag]:
    return rewritten(tags, source, lambda groups: [replace(groups["it"][0], role="threshold")])


def with_terms(tags: list[Tag], diary: Diary) -> list[Tag]:
    """One fragment's tags, with its states and scopes made into one tag each."""
    grammar = load("claim_grammar")
    for source in grammar["thresholds"]:
        tags = with_thresholds(tags, source)
    tags = _with_states(list(map(_timed, tags)), diary)
    tags = rewritten(tags, "it:(@state @or ~ @state)", _united)
    for source in grammar["without"]:
        tags = rewritten(tags, source, _negated)
    for source in grammar["conditions"]:
        tags = rewritten(tags, source, _condition)
    return tags
