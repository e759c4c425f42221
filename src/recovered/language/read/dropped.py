"""A person or a subject of their notes that a question names is never left out of its reading."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from recovered.analysis.query import (
    Compare,
    Count,
    Factors,
    Lately,
    Link,
    Notes,
    Query,
    Sharing,
    When,
)
from recovered.analysis.query.days import (
    EVERY_DAY,
    About,
    Before,
    First,
    Last,
    Logged,
    Occasion,
    Since,
    both,
)
from recovered.analysis.topics import are_nested, restates, topic_named
from recovered.diary import Topic
from recovered.language.lexicon.parts import Part
from recovered.language.question import Question
from recovered.language.read import kinds
from recovered.language.read.figures import leading_metrics
from recovered.language.read.message import Message, as_written
from recovered.language.read.replies import with_occasion
from recovered.language.read.signs import signs_of
from recovered.language.read.wording import UnreadError

_GENERAL = (None, "lately", "overview", "relationship", "trend")
_OF_CAUSES = ("relationship", "appointment")
_OF_NOBODY = (None, "lately", "overview", "around", "stretches", "strengths", "statistic")


def _named(message: Message) -> tuple[str, ...]:
    """The first topic of their notes that the question itself names, and no rule claimed."""
    asked = message.clauses.asked
    unclaimed = " ".join(asked[at].written for at in signs_of(asked).find("*may_be_cause"))
    topics = message.topics.touched_by(unclaimed) if unclaimed else []
    return tuple(each for each in topics if not restates(each, Topic))[:1]


def _causes_in(parts: Sequence[Part], message: Message) -> list[str]:
    words = as_written(parts, message.text) if parts else ""
    return [each for each in message.topics.touched_by(words) if not restates(each, Topic)]


def _leaves_out_its_cause(question: Question, message: Message) -> bool:
    """ "I keep scrolling. Does that go with my binges?"; or after triggers, "and scrolling?"."""
    signs, first = signs_of(message.clauses.asked), next(iter(question.queries), None)
    has_cause = any(isinstance(node, About | Occasion) for node in question.nodes)
    if isinstance(first, Link | Compare) and not has_cause and signs.says("points_at_a_cause"):
        return bool(_causes_in(message.clauses.told, message))
    is_settled = isinstance(first, Compare | Link) or question.kind in ("advice", "appointment")
    asked = message.memory.asked
    is_after_triggers = asked.kind in _OF_CAUSES or (asked.kind == "comparison" and asked.asks_why)
    if not is_after_triggers or is_settled or not signs.says("weighs_a_factor"):
        return False
    return bool(
        _causes_in(message.parts if signs.says("THAT/IT") else message.clauses.asked, message)
    )


def _of_what_is_pointed_at(query: Query | None, message: Message) -> Query | None:
    """ "How often do I do it?" and "when did I first write about that?" are not of check-ins."""
    if not signs_of(message.clauses.asked).says("points_at_a_topic"):
        return None
    earlier = (node.phrases[0] for node in message.memory.asked.nodes if isinstance(node, About))
    topic = next(iter((*_causes_in(message.parts, message), *earlier)), None)
    match query:
        case Count(what=Logged(metric=None)) if topic:
            return replace(query, what=About((topic,)), unit="days")
        case When(First(Logged(metric=None)) | Last(Logged(metric=None)) as end) if topic:
            return When(replace(end, days=About((topic,))))
        case Notes(which="all" | "first" | "last", like=None) if topic and query.among == EVERY_DAY:
            return replace(query, among=About((topic,)))
    return None


def _of_someone(message: Message) -> Question | None:
    """What someone said or did, or when they were last seen, is only in the notes."""
    signs, person = signs_of(message.clauses.asked), About((message.people[0],))
    if signs.says("seen_of_late"):
        return Question(queries=(When(Last(person)),))
    if not signs.says("what_someone_did"):
        return None
    named = [message.clauses.asked[at].when for at in signs.find("*window&~BEFORE")]
    among = next((when.window for when in named if when), None)
    return Question(queries=(Notes(both(person, among)) if among else Notes(like=message.text),))


def _its_beginning(topic: str, message: Message) -> Query:
    """What has come with a harder time is dated by that time, and not by any older mention."""
    now = message.evidence
    window = now.lately.window if now.lately.is_still_harder else None
    written = [d.metric.label for d in now.unusual(window) if d.kind == "topic"] if window else []
    is_recent = any(topic == each or are_nested(topic, each) for each in written)
    return Lately() if is_recent else When(First(About((topic,))))


def _as_a_cause(message: Message) -> Question | None:
    # Its "after" is about to be taken for an event's.
    lag = filter(signs_of(message.parts).says, ["the_night_after"])
    with suppress(UnreadError):
        found = kinds.filled(message.wording(message.parts, "heard", *lag), "one_cause")
        return found.model_copy(update={"unread": None}) if found.queries else None
    return None


def _dated_by_its_topic(question: Question, message: Message) -> Question | None:
    """In "Ten weeks with Anita. Has it made a dent?", it is Anita that the diary can date."""
    evidence = message.evidence
    events = [node for node in question.nodes if isinstance(node, Occasion) and not node.day]
    if not (events and message.carers) or evidence.event(events[0].words):
        return None
    queries = with_occasion(question.queries, words=message.carers[0])
    return question.model_copy(update={"queries": queries})


def _takes_a_person_for_an_event(question: Question, message: Message) -> bool:
    """The first note about a friend or a parent is the start of nothing."""
    events = (node.words for node in question.nodes if isinstance(node, Occasion) and not node.day)
    named = {label for words in events for label in message.topics.touched_by(words)}
    is_a_person = named & (set(message.people) - set(message.carers))
    return bool(is_a_person) and signs_of(message.parts).says("!SINCE/occasion/LEFT/MET/DIED/ONCE")


def _since_seeing(carer: str, message: Message) -> Question:
    """ "Is that down to seeing Dominic?"."""
    began = Occasion(carer, message.memory.events.get(carer))
    metrics = leading_metrics(message.wording([]))
    return Question(queries=tuple(Compare(m.id, Since(began), Before(began)) for m in metrics))


def with_its_topic(question: Question, message: Message) -> Question | None:
    """Another reading, if this one has left out what was named."""
    signs, first = signs_of(message.clauses.asked), next(iter(question.queries), None)
    if isinstance(first, Compare) and question.asks_why and signs_of(message.parts).says("OR>ELSE"):
        others = Factors(first.of, "highest" if signs.says("risk") else None)
        return question.model_copy(update={"queries": (first, others)})  # "Mum, or something else?"
    if question.kind == "lately" and signs_of(message.parts).says("worried_by_a_meal"):
        return _as_a_cause(message)
    if pointed := _of_what_is_pointed_at(first, message):
        return Question(queries=(pointed,))
    if _leaves_out_its_cause(question, message):
        return _as_a_cause(message)
    if question.courtesy or not (message.people or signs.says("may_be_cause/a_meal")):
        return None
    return _with_someone_or_something(question, message)


def _with_someone_or_something(question: Question, message: Message) -> Question | None:
    signs, first = signs_of(message.clauses.asked), next(iter(question.queries), None)
    follows_triggers = message.memory.asked.kind == "relationship" and not signs.says("notes_cue")
    if follows_triggers and isinstance(first, Notes) and first.which == "all":
        return _as_a_cause(message) if signs.says("yes_no") else None  # "Is she not part of it?"
    has_event = any(isinstance(node, Occasion) for node in question.nodes)
    if message.carers and signs.says("STOP/QUIT/FINISH+SEEING/WITH"):
        return Question(queries=(Sharing("hard_day"),), situation="hard_day-stopping_care")
    if _takes_a_person_for_an_event(question, message):
        person = About((message.people[0],))
        asks_of_help = signs.says("HELPED/HELP !metric")
        return (
            Question(queries=(Notes(person, "helped"),)) if asks_of_help else _as_a_cause(message)
        )
    if has_event and signs.says("opening&DO+I AFTER !SINCE/NOW/STILL/window"):
        return _as_a_cause(message)  # A habit, and no one day: "Do I binge after seeing Mum?"
    is_open = question.kind not in ("appointment", "notes") and not has_event
    if message.carers and is_open and signs.says("credits_someone"):
        return _since_seeing(message.carers[0], message)
    if question.kind == "comparison" and signs.says("opening&IS+IT/THIS !degree"):
        causes = [node.phrases[0] for node in question.nodes if isinstance(node, About)]
        if causes and _its_beginning(topic_named(causes[0]) or causes[0], message) == Lately():
            return Question(queries=(Lately(),), asks_why=True)  # Too new to be counted.
    if any(isinstance(node, About | Occasion) for node in question.nodes):
        return _dated_by_its_topic(question, message)
    return _with_what_was_named(question, message)


def _with_what_was_named(question: Question, message: Message) -> Question | None:
    signs, first = signs_of(message.clauses.asked), next(iter(question.queries), None)
    named = _named(message)
    if message.people and question.kind in _OF_NOBODY and (asked := _of_someone(message)):
        return asked
    if named and isinstance(first, Notes) and not first.like and first.which == "all":
        if message.people and signs.says("unknown&~DOWN>>unknown&~DOWN"):
            return Question(queries=(Notes(like=message.text),))  # More than who it was.
        return Question(queries=(Notes(both(About(named), first.among)),))
    is_of_someone = message.people != message.carers and signs_of(message.parts).says("!window")
    is_expected = is_of_someone or message.memory.asked.kind in _OF_CAUSES
    may_be_of_causes = question.choices and (is_expected or signs.says("opening&IS/COULD+IT/THIS"))
    if may_be_of_causes and (named or signs.says("a_meal !degree/trend")):  # "The boss thing?"
        is_recent = named and _its_beginning(named[0], message) == Lately()
        return Question(queries=(Lately(),), asks_why=True) if is_recent else _as_a_cause(message)
    if named and isinstance(first, Count):
        return Question(queries=(Count(About(named), both(first.what, first.among)),))
    if named and signs.says("asks_when_it_began") and question.kind in (*_GENERAL, "stretches"):
        return Question(queries=(_its_beginning(named[0], message),))
    is_general = question.kind in _GENERAL or (question.untracked and question.kind == "comparison")
    if named and isinstance(first, Factors) and signs.says("asks_of_one_cause"):
        return _as_a_cause(message)  # "Is my manager part of why I binge?"
    if named and question.kind == "lately" and signs.says("yes_no link.with"):
        return _as_a_cause(message)  # "Is the scrolling really connected?"
    is_unread = named and not (first or question.choices)
    if (
        is_general
        and (message.people != message.carers or is_unread)
        and signs.says("in_company !ask")
    ):
        return _as_a_cause(message)
    return None


def as_the_event_asked_for(message: Message) -> Question | None:
    """Asked for a date, they may name something that the diary can date: "my first session"."""
    asked, evidence = message.memory.asked, message.evidence
    if not signs_of(message.parts).says("SINCE/FROM/WHEN/MEANT/MEAN !plainly_asks"):
        return None
    named = (*message.people, *message.topics.touched_by(message.text))
    for words in filter(evidence.event, named):
        return asked.model_copy(update={"queries": with_occasion(asked.queries, words=words)})
    return None
