"""Everything that a message could be about: what it names, what came before, and the usual ones."""

from collections.abc import Iterator, Sequence
from typing import Any

from recovered.analysis import Evidence
from recovered.analysis.query import Compare, Link, Query
from recovered.analysis.query.base import Node
from recovered.analysis.query.days import (
    About,
    Logged,
    Missed,
    Months,
    Not,
    Or,
    PartOfDay,
    Picked,
    Weekdays,
    Where,
)
from recovered.analysis.topics import is_person, listed_topics, restates, topic_named
from recovered.diary import Metric, MetricKind, Topic
from recovered.diary.catalogue import MEALS
from recovered.language.lexicon.levels import on_side
from recovered.language.lexicon.names import names_of
from recovered.language.lexicon.parts import Part
from recovered.language.lexicon.terms import Term, lean, read_terms
from recovered.language.question import Memory
from recovered.language.read.acts.clues import place
from recovered.language.read.acts.frame import Options, Subject

SEASONS = {"winter": (12, 1, 2), "spring": (3, 4, 5), "summer": (6, 7, 8)}
SEASONS |= dict.fromkeys(("autumn", "fall"), (9, 10, 11))
CHECK_INS, GAPS = Subject("check-ins", days=Logged()), Subject("gaps", days=Not(Logged()))
MAIN_MEALS = (Missed("breakfast"), Missed("lunch"), Missed("dinner"))

_NAMED = ("binges", "vomiting", "mood", "stress", "energy", "sleep", "meals")
_LEAST_LETTERS = 3


class Subjects:
    """Gives one diary's metrics, conditions and topics each its one `Subject`."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._names = names_of(evidence.diary).exact
        self._sorts = {m.id: name for name in _NAMED for m in self._names[name,].metrics}

    def named(self, name: str) -> Subject | None:
        metric = self._names[name,].metric
        return self.of_metric(metric) if metric else None

    def of_metric(self, metric: Metric) -> Subject:
        """Its days are those on its harder side."""
        sort = self._sorts.get(metric.id, "score" if metric.kind is MetricKind.SCORE else "metric")
        metric = self._names[sort,].metrics[0] if sort == "sleep" else metric
        is_low = metric.better == "higher" and not metric.is_binary
        return Subject(sort, metric.id, on_side(metric, "lower" if is_low else "higher"))

    def mood_days(self, *, good: bool) -> Subject | None:
        mood = self._names["mood",].metric
        days = mood and on_side(mood, "higher" if good == (mood.better != "lower") else "lower")
        return Subject("good days" if good else "bad days", days=days) if days else None

    def of_topic(self, words: str) -> Subject | None:
        notebook = self._evidence.notebook
        label = topic_named(words)
        if label in ("therapy", "therapy and care") or words.title() in notebook.care:
            return Subject("care", days=About(notebook.care))
        name = label or notebook.as_written(words)
        if name is None or not self._evidence.diary.notes:
            return None
        if label == topic_named("urges"):
            return Subject("urges", days=About((name,)))
        sort = (
            "person" if is_person(name) else "topic" if label or name in notebook.every else "word"
        )
        return Subject("symptom" if restates(name, Topic) else sort, days=About((name,)))

    def of_days(self, days: Node) -> Subject | None:
        match days:
            case About(phrases):
                return self.of_topic(phrases[0])
            case Missed():
                return Subject("missed", days=days)
            case Weekdays() | Months() | PartOfDay():
                return Subject(days.type, days=days)
            case Not(Logged(None)):
                return GAPS
            case Picked(key, words) if key in self._sorts and words not in (("good",), ("bad",)):
                return Subject("meal" if key == MEALS.id else "mood word", days=days)
            case Picked(_, words):
                return self.mood_days(good=words == ("good",))
            case Where(key, op) if self._sorts.get(key) == "mood":
                return self.mood_days(good=op in ("above", "at_least"))
            case Where(key) if key in self._evidence.diary.series:
                return self.of_metric(self._evidence.diary.series[key].metric)
        return None

    def _of_term(self, term: Term) -> Iterator[tuple[Subject | None, str]]:
        if term.condition:
            yield self.of_days(term.condition), "negated" if term.negated else "condition"
        if metric := term.metric:
            yield self.of_metric(metric), "by_a_word" if term.condition else "by_name"
            if term.negated and metric.is_binary:
                yield Subject("free", metric.id, term.condition), "negated"
            if self._sorts.get(metric.id) == "mood" and term.condition and lean(term):
                yield self.mood_days(good=lean(term) == "higher"), "by_a_word"
            for meal in (m for m in MAIN_MEALS if m.meal in getattr(term.condition, "words", ())):
                yield Subject("missed", days=meal), "by_a_meal"

    def _in_a_word(self, part: Part) -> Iterator[tuple[Subject | None, str]]:
        months: Any = next((SEASONS[t.text] for t in part.tokens if t.text in SEASONS), None)
        if part.when and (months or part.when.window.start.day == 1):
            yield self.of_days(Months(months or (part.when.window.start.month,))), "by_a_date"  # type: ignore[arg-type]
        mood = self._names["mood",].metric
        if mood and (word := part.text.removesuffix("s")) in mood.scale:
            yield self.of_days(Picked(mood.id, (word,))), "on_the_scale"
        if part.role in ("unknown", "metric") and len(part.text) >= _LEAST_LETTERS:
            yield self.of_topic(part.text), "by_name"
            for label in listed_topics(part.text)[:1]:
                yield self.of_topic(label), "by_a_word"

    def in_parts(self, parts: Sequence[Part], text: str) -> Options[Subject]:
        found = Options[Subject]()
        terms = read_terms(parts, self._evidence.diary)
        for term in terms:
            order = f"term.{terms.index(term)}_of_{min(len(terms), 3)}"
            for subject, how in self._of_term(term):
                found.add(subject, how, order, *place(parts, term.start, term.end))
        for at, part in enumerate(parts):
            for subject, how in self._in_a_word(part):
                found.add(subject, how, *place(parts, at, at + 1))
        notebook = self._evidence.notebook
        for at, label in enumerate([*notebook.touched_by(text), *notebook.seldom_named(text)]):
            found.add(self.of_topic(label), "touched", f"touched.{min(at, 2)}")
        return found

    def in_query(self, query: Query | None) -> Iterator[tuple[Subject | None, str]]:
        """Each with whether it was what was measured, or a condition."""
        series = self._evidence.diary.series
        condition = query.a if isinstance(query, Compare) else None
        for node in query.walk() if query else ():
            is_given = condition and node in condition.walk()
            yield self.of_days(node), "given" if is_given else "of"
            for name in ("of", "to", "metric"):
                if isinstance(key := getattr(node, name, None), str) and key in series:
                    is_cause = is_given or (isinstance(node, Link) and name == "of")
                    yield self.of_metric(series[key].metric), "given" if is_cause else "of"

    def _remembered(self, memory: Memory) -> Iterator[tuple[Subject | None, str]]:
        asked, last = memory.asked, next(iter(memory.asked.queries), None)
        for name, query in (("last", last), ("earlier", memory.looked_at)):
            for subject, role in self.in_query(query):
                yield subject, f"{name}.{role}"
        for query in memory.offers[:1]:
            yield from ((subject, "offered") for subject, _ in self.in_query(query))
        if asked.shared in ("lapse", "urge"):
            is_sick = (asked.situation or "").endswith("purge")
            yield self.named("vomiting" if is_sick else "binges"), "just_told"
        for name, words in (("topic", memory.topic), ("person", memory.person)):
            yield self.of_topic(words) if words else None, f"remembered.{name}"

    def options(self, parts: Sequence[Part], text: str, memory: Memory) -> Options[Subject]:
        found, diary = self.in_parts(parts, text), self._evidence.diary
        for subject, clue in self._remembered(memory):
            found.add(subject, clue)
        scores = (self.of_metric(m) for m in diary.metrics if m.kind is MetricKind.SCORE)
        days = (self.mood_days(good=good) for good in (True, False))
        topics = map(self.of_topic, ("therapy", "urges") if diary.notes else ())
        missed = Subject("missed", days=Or(MAIN_MEALS)) if MEALS.id in diary.series else None
        for subject in (*map(self.named, _NAMED), *scores, *days, *topics, missed, CHECK_INS, GAPS):
            found.add(subject)
        for subject, clues in found.items():
            if subject and not clues:
                clues.add("unprompted")
        return found
