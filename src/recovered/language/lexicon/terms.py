"""Each metric that a text names, with the level, threshold and negation that belong to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from recovered.analysis.query.days import (
    Days,
    Logged,
    Months,
    Not,
    PartOfDay,
    Picked,
    Weekdays,
    Where,
)
from recovered.diary import Diary, Metric, MetricKind
from recovered.diary.metric import Side
from recovered.language.lexicon import levels
from recovered.language.lexicon.dates import RANGE_WORDS
from recovered.language.lexicon.mentions import measured_in
from recovered.language.lexicon.names import Mention
from recovered.language.lexicon.parts import QUIET_ROLES, Part
from recovered.language.lexicon.qualifiers import (
    Level,
    Qualifier,
    find_qualifiers,
    implied_by,
    named_by_unit,
    owner_of,
    unit_family,
)
from recovered.language.lexicon.thresholds import Threshold, part_at
from recovered.language.lexicon.words import word_set

_ABSORBED = ("unit", "noun")
CALENDAR_ROLES = ("weekdays", "months", "daypart")


@dataclass(frozen=True)
class Term:
    """A metric, or a part of the calendar or clock. `start`, `end` and `used` count parts."""

    start: int
    end: int
    used: frozenset[int]
    mention: Mention | None = None
    condition: Days | None = None
    """What it says of a day, if anything: "tired", "binged", "stress above 3", "at weekends"."""
    qualified: bool = False
    """Whether a level or threshold stands with it. Then no `condition` means unreadable."""
    negated: bool = False
    """Already applied to `condition`."""

    @property
    def metric(self) -> Metric | None:
        return self.mention.metric if self.mention else None

    def taking(self, *indexes: int) -> "Term":
        used = self.used.union(indexes)
        return replace(self, start=min(used), end=max(used) + 1, used=used)


def _qualified(qualifier: Qualifier, mention: Mention, diary: Diary) -> Term:
    said = qualifier.value
    if isinstance(said, Threshold):
        mention = levels.as_amount_in(mention, said.unit)
        condition = levels.at_threshold(said, mention)
    else:
        mention = levels.preferring_amount(mention, said.word not in ("good", "bad"))
        if said.bound:
            condition = levels.from_level(said.word, said.bound, mention)
        elif mention.word or (mention.side and said.word in ("high", "very-high", "bad")):
            condition = levels.as_state(mention)
        else:
            condition = levels.at_level(said.word, said.written, mention, diary)
    used = frozenset(range(qualifier.start, qualifier.end))
    return Term(qualifier.start, qualifier.end, used, mention, condition, qualified=True)


def _and_beyond(term: Term, parts: Sequence[Part]) -> Term:
    """Where "good" is one mood to pick, a rad day is a good day too, unless moods are listed."""
    picked, is_listed = term.condition, any(part.text in ("or", "and") for part in parts)
    of_days = any(part.is_a("noun", "days") for part in parts[term.start + 1 : term.end + 1])
    if is_listed or not (of_days and term.mention and isinstance(picked, Picked)):
        return term
    bound = {"good": "at_least", "bad": "at_most"}.get(" ".join(picked.words))
    wider = bound and levels.from_level(picked.words[0], bound, term.mention)
    return replace(term, condition=wider) if wider else term


def _metric_terms(parts: Sequence[Part], diary: Diary) -> Iterator[Term]:
    owned = set()
    for qualifier in find_qualifiers(parts):
        at = owner_of(parts, qualifier)
        if at is not None and (mention := parts[at].mention):
            term = _qualified(qualifier, mention, diary)
            # In "disturbed nights and good ones", the first is a term of its own.
            beside = qualifier.start - 2 < at <= qualifier.end + 1
            if at in owned or (mention.side and not beside and isinstance(qualifier.value, Level)):
                yield term
            else:
                yield term.taking(at)
                owned.add(at)
        elif mention := implied_by(parts, qualifier, diary):
            yield _and_beyond(_qualified(qualifier, mention, diary), parts)
    for at, part in enumerate(parts):
        if part.mention and at not in owned:
            mention = measured_in(part.mention, unit_family(parts, at))
            term = Term(at, at + 1, frozenset([at]), mention, levels.as_state(mention))
            if mention.word and (bound := part_at(parts, at + 1)).role == "bound_after":
                condition = levels.from_level(mention.word, bound.value, mention)  # "meh or worse"
                term = replace(term, condition=condition, qualified=True).taking(at + 1)
            yield term
        elif mention := named_by_unit(parts, at, diary):
            yield Term(at, at + 1, frozenset([at]), mention)


def _gap(parts: Sequence[Part], a: Term, b: Term) -> set[str]:
    """The words between two terms, or inside them, that neither has used."""
    span = range(min(a.start, b.start), max(a.end, b.end))
    return {parts[at].text for at in span if at not in a.used | b.used}


def _joined(parts: Sequence[Part], a: Term, b: Term) -> Term | None:
    """Two terms that are one: "anxious or sad", "mood was happy", "walked 5,000 steps"."""
    if not a.metric or not b.metric or not a.mention or not b.mention:
        return None
    between = parts[a.end : b.start]
    if a.metric == b.metric and a.condition and b.condition and a.condition != b.condition:
        either = not between or {part.text for part in between} <= {"or", ",", "to"}
        both = levels.united(a.condition, b.condition, a.metric)
        if both and either and _gap(parts, a, b) & {"or", ",", "to"}:
            return replace(a, condition=both).taking(*b.used)
        return None
    apart = (p.role not in (*QUIET_ROLES, *_ABSORBED) or p.text in ("and", "on") for p in between)
    if any(apart):
        return None
    for bare, other, meant in ((a, b, b.metric), (b, a, a.metric)):
        same = bare.mention and meant in bare.mention.metrics
        if same and not bare.qualified and bare.condition in (None, other.condition):
            return other.taking(*bare.used)
    return None


def lean(term: Term) -> Side | None:
    """The side of its metric that a term names: "tired", "slept well", "happy"."""
    metric, condition, mention = term.metric, term.condition, term.mention
    if metric and mention and mention.word:
        score = metric.scale.get(mention.word)
        if score is None or metric.high_from is None or metric.low_up_to is None:
            return None
        is_low = score <= metric.low_up_to
        return "higher" if score >= metric.high_from else "lower" if is_low else None
    test = condition.days if isinstance(condition, Not) else condition
    if not isinstance(test, Where):
        return mention.side or "higher" if mention else None
    low = test.op in ("at_most", "below") or (test.op, test.value) == ("equals", 0)
    return "lower" if low != isinstance(condition, Not) else "higher"


def is_one_word(term: Term) -> bool:
    """Whether it names a word that stands for no whole side of its scale: "anxious", "guilty"."""
    metric, word = term.metric, term.mention and term.mention.word
    if not (metric and word):
        return False
    return lean(term) is None or not (metric.level_names or word in word_set("whole_moods"))


def as_logged(term: Term) -> Days | None:
    """A plain name as a condition: "days with cycle symptoms", "days I logged my stress"."""
    metric = term.metric
    if term.condition or term.qualified or not metric or (term.mention and term.mention.side):
        return term.condition
    if metric.kind is MetricKind.COUNT or (metric.kind is MetricKind.AMOUNT and not metric.nightly):
        return Where(metric.id, "above", 0)
    return Logged(metric.id)


def _negation(parts: Sequence[Part], term: Term) -> int | None:
    after = term.end + (part_at(parts, term.end).role == "noun")
    if part_at(parts, after).is_a("negation", "after"):
        return after
    for at in range(term.end - 1, max(term.start - 6, -1), -1):
        if parts[at].is_a("negation", "before", "except"):
            return at
        harmless = parts[at].role in (*QUIET_ROLES, "noun", "unit") and parts[at].text != "and"
        through = parts[at].role == "marker" and part_at(parts, at - 1).is_a("negation", "except")
        if at < term.start and not (harmless or through):
            break
    return None


def _with_negation(parts: Sequence[Part], term: Term) -> Term:
    at = _negation(parts, term)
    if at is None:
        return term
    condition = as_logged(term)
    amounts = term.metric and term.metric.unit and "exactly" not in (p.text for p in parts)
    if isinstance(condition, Where) and condition.op == "equals" and amounts:
        condition = replace(condition, op="at_least")  # "did not get 7 hours"
    flipped = condition and levels.negated(condition, term.metric)
    return replace(term, condition=flipped, negated=True).taking(at)


def calendar_days(role: str, value: Any) -> Days:
    """Of a cue with one of the `CALENDAR_ROLES`."""
    if role == "daypart":
        return PartOfDay(value)
    numbers: Any = tuple(map(int, value.split() if role == "months" else value))
    return Months(numbers) if role == "months" else Weekdays(numbers)


def _calendar_terms(parts: Sequence[Part]) -> Iterator[Term]:
    """ "Weekends", "Friday to Sunday", "evenings", "winters"."""
    end = 0
    for at, part in enumerate(parts):
        if part.role not in CALENDAR_ROLES or at < end:
            continue
        named, last, end = part.value, part_at(parts, at + 2), at + 1
        joined = part_at(parts, end).text in RANGE_WORDS and not part.text.endswith("s")
        if joined and last.role == part.role == "weekdays" and len(part.value + last.value) == 2:
            length = (int(last.value) - int(part.value)) % 7 + 1
            named = "".join(str((int(part.value) + step) % 7) for step in range(length))
            end = at + 3
        yield Term(at, end, frozenset(range(at, end)), condition=calendar_days(part.role, named))


def read_terms(parts: Sequence[Part], diary: Diary) -> list[Term]:
    """In the order written. Parts that no term has `used` are left for the caller to judge."""
    terms: list[Term] = []
    for term in sorted(_metric_terms(parts, diary), key=lambda term: (term.start, term.end)):
        if terms and (one := _joined(parts, terms[-1], term)):
            terms[-1] = one
        else:
            terms.append(term)
    terms += _calendar_terms(parts)
    return sorted((_with_negation(parts, term) for term in terms), key=lambda term: term.start)
