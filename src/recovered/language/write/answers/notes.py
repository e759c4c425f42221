"""Answers that quote or count the person's notes."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, pairwise
from typing import Any, TypeVar

from recovered.analysis.query import Advice, Fact, Notes, Result
from recovered.analysis.query.days import About, Days, Logged, both, parts_of
from recovered.analysis.query.notes import Written
from recovered.analysis.reports import reports
from recovered.analysis.topics import (
    Topics,
    as_they_would_say,
    is_person,
    listed_topics,
    may_weigh,
    restates,
)
from recovered.diary import Note, Topic
from recovered.diary.phrases import sentences
from recovered.language.write import facts
from recovered.language.write.days import scope, topic_name
from recovered.language.write.sentence import Sentence, joined, phrase, say
from recovered.language.write.turn import Turn, answer
from recovered.safety.guard import quotable

Whole = TypeVar("Whole")
_CONTINUES = re.compile(r"(?i)(but|and|so|then|it|that|she|he|they|we|not|never)\b")
_FEW_SENTENCES = 2
_MOST_QUOTED = 3
_A_HEADING = 3
_MOST_NAMED = re.compile(r"\b(write|wrote|written|talk|mention|comes? up)\w*\b.* most", re.I)
_MOST_ALIKE = 2
_MOST_TOPICS = 3
_MOST_TRIED = 12
_MOST_WEIGHED = 60


def _distinct(notes: Iterable[Note]) -> list[Note]:
    by_text: dict[str, Note] = {}
    for note in notes:
        by_text.setdefault(note.text, note)
    return list(by_text.values())[:_MOST_TRIED]


def excerpt(note: Note, tells: Callable[[Note], object]) -> Note:
    """Of a note on several things, the part that tells of the one wanted."""
    said = sentences(note.text)
    if len(said) <= _FEW_SENTENCES:
        return note
    # A sentence on a topic opens a new part, and "Loved it" stays with what it is said of.
    starts = [0, *(at for at in range(1, len(said)) if _opens_a_part(said[at])), len(said)]
    parts = (note._replace(text=" ".join(said[a:b])) for a, b in pairwise(starts))
    part = next((part for part in parts if part.text in note.text and tells(part)), note)
    if len(part.text.split()) <= _A_HEADING:  # "Session with Ruth." is of what follows it.
        at = next((at for at, each in enumerate(said) if each == part.text), len(said))
        longer = note._replace(text=" ".join(said[at : at + 2]))
        return longer if longer.text and longer.text in note.text and not reports(longer) else part
    return part


def _opens_a_part(sentence: str) -> bool:
    topics = listed_topics(sentence)
    return any(not restates(each, Topic) for each in topics) and not _CONTINUES.match(sentence)


def quotable_notes(
    it: Fact[Whole], pick: Callable[[Whole], Iterable[Note]]
) -> Iterator[Fact[Note]]:
    """Each text once. Screening is slow, so it is done as they are taken."""
    return (
        note for note in it.each(lambda found: _distinct(pick(found))) if quotable(note.found.text)
    )


def _on_its_topic(note: Fact[Note]) -> Fact[Note]:
    about = [p for node in note.query.walk() if isinstance(node, About) for p in node.phrases]
    if not about:
        return note
    return note.part(lambda whole: excerpt(whole, lambda n: any(map(Topics([n]).about, about))))


def quotations(
    it: Fact[Whole], pick: Callable[[Whole], Iterable[Note]], most: int
) -> list[Sentence]:
    """The first few that may be quoted, in order of time."""
    chosen = map(_on_its_topic, islice(quotable_notes(it, pick), most))
    notes = sorted(chosen, key=lambda note: note.found.day)
    same_day = [False, *(a.found.day == b.found.day for a, b in pairwise(notes))]
    return [
        say("notes.also", note) if again else facts.say_note(note)
        for note, again in zip(notes, same_day, strict=False)
    ]


def _telling_first(found: Result) -> list[Note]:
    """The latest, and then those that tell of something helping."""
    latest, others = found.notes[-1:], found.notes[-2:-_MOST_WEIGHED:-1]
    return [*latest, *sorted(others, key=lambda n: not reports(n) & {"helped", "urge_ridden"})]


def _asked_for(found: Result, turn: Turn) -> list[Note]:
    """Of the notes on therapy, "what homework did he set?" wants the one about homework."""
    notebook, notes = turn.evidence.notebook, found.notes
    words = {word for word in re.findall(r"[a-z]{4,}", turn.message) if notebook.as_written(word)}
    telling = ([n for n in notebook.about(word) if n in notes] for word in sorted(words))
    few = (own for own in telling if 2 * len(own) < len(notes))
    return [note for own in sorted(few, key=len) for note in reversed(own)]


def _quote_latest(it: Fact[Result], most: int, turn: Turn) -> None:
    said = quotations(it, lambda found: [*_asked_for(found, turn), *_telling_first(found)], most)
    turn.add(*said)
    latest = list(dict.fromkeys(note.text for note in reversed(it.found.notes)))[:most]
    if not said and not all(map(quotable, latest)):
        turn.say("notes.left_out")
    if it.found.notes:
        turn.remember(day=it.found.notes[-1].day)


def _how_many(days: Days, it: Fact[Any], turn: Turn) -> bool:
    """True if a topic was searched for."""
    topics = [part for part in parts_of(days) if isinstance(part, About)]
    rest = both(*(part for part in parts_of(days) if part not in (*topics, Logged())))
    asked = ((words, topic.literal) for topic in topics for words in topic.phrases)
    what = joined((topic_name(words, turn.evidence, literal) for words, literal in asked), "or")
    count = it.part(lambda found: len(found.notes))
    form = ("mentions" if topics[0].literal else "about") if topics else "any"
    turn.say(
        f"notes.{form}{'' if count.found else '_none'}",
        count,
        what=what,
        when=scope(rest, turn.evidence),
    )
    return bool(topics)


def say_note_count(days: Days, it: Fact[Result], turn: Turn) -> None:
    if _how_many(days, it, turn):
        _quote_latest(it, 1, turn)


def _what_helped(it: Fact[Written], turn: Turn) -> None:
    """Asked again, they get other notes, while there are any."""
    turn.title("notes.helped_title")
    turn.say("notes.helped")
    fresh = (n for n in quotable_notes(it, lambda f: reversed(f.notes)) if turn.is_fresh(n.found))
    if said := [*map(facts.say_note, islice(fresh, _MOST_QUOTED))]:
        turn.add(*said)
    else:
        _quote_latest(it, _MOST_QUOTED, turn)


def _name_people(key: str, people: list[str], turn: Turn) -> None:
    turn.say(key, who=joined(topic_name(each, turn.evidence) for each in people[:_MOST_TOPICS]))
    turn.remember(person=as_they_would_say(people[0]))


def _who_is_there(it: Fact[Written], turn: Turn) -> None:
    turn.title("notes.people_title")
    labels = turn.evidence.notebook.every
    counts = {each: len(set(labels[each]) & set(it.found.notes)) for each in labels}
    people = sorted(filter(is_person, filter(counts.get, counts)), key=lambda each: -counts[each])
    everyone = sorted(filter(is_person, labels), key=lambda each: -len(labels[each]))
    if everyone and _MOST_NAMED.search(turn.message):
        _name_people("notes.people_most", everyone, turn)
    elif people:
        _name_people("notes.people", [e for e in people if not may_weigh(e)] or people, turn)
        turn.add(
            *quotations(it, lambda found: [*_telling_first(found)[1:], *found.notes], _MOST_ALIKE)
        )
    elif others := [each for each in everyone if not may_weigh(each)]:
        _name_people("notes.people_named", others, turn)
    else:
        turn.say("notes.no_people")
        turn.offer(Advice(about="reaching_out"), "told.offer.reach_out")


@answer.register
def notes(query: Notes, it: Fact[Written], turn: Turn) -> None:
    found = it.found
    searched = any(isinstance(part, About) for part in parts_of(query.among))
    if not (query.like or query.which == "people"):  # What only comes closest is no yes.
        turn.verdict(it, lambda written: bool(written.notes))
    if query.like:
        turn.say("notes.alike" if found.notes else "notes.none_alike")
        nearest = quotable_notes(it, lambda written: reversed(written.notes))
        turn.add(*map(facts.say_note, islice(nearest, 1 if searched else _MOST_ALIKE)))
    elif query.which == "people":
        _who_is_there(it, turn)
    elif found.notes and query.which in ("helped", "urges"):
        _what_helped(it, turn)
    elif found.notes and query.which != "all":
        _quote_latest(it, 1, turn)
    elif query.which in ("helped", "urges") and turn.evidence.diary.notes:
        turn.say("notes.none_helped")
        turn.offer(Advice(about="urge" if query.which == "urges" else None), "told.offer.ideas")
    elif found.topics and found.notes[_MOST_QUOTED:] and not (searched or turn.question.act):
        topics = it.each(lambda written: written.topics[:_MOST_TOPICS])
        counted = (
            phrase("notes.topic", t, count=t.part(lambda each: len(each.notes))) for t in topics
        )
        turn.say("notes.topics", it, topics=joined(counted), when=scope(query.among, turn.evidence))
        turn.add(*quotations(topics[0], lambda topic: reversed(topic.notes), 1))
        turn.remember(topic=found.topics[0].label)
        turn.offer(Notes(both(query.among, About((found.topics[0].label,)))))
    else:
        is_one_day = it.period and it.period.days == 1
        if (searched and not is_one_day) or not 0 < len(found.notes) <= _MOST_QUOTED:
            _how_many(query.among, it, turn)
        _quote_latest(it, _MOST_QUOTED, turn)
