"""What to look for in notes: "mention my mum", "notes about work", 'the word "tired"'."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from recovered.analysis.query.days import About
from recovered.analysis.topics import Topics, listed_topics, topic_named
from recovered.language.lexicon.parts import Part
from recovered.language.question import Memory
from recovered.language.read.rephrase import merged
from recovered.language.read.signs import rules, signs_of

_LEAST_DAYS = 4
_QUOTED = re.compile(r"""["“]([^"“”]+)["”]|(?<!\w)['‘]([^'‘’]+)['’](?!\w)""")


def _quoted(text: str) -> list[str]:
    return [(quote[1] or quote[2]).strip(" .,?!") for quote in _QUOTED.finditer(text)]


def _places(parts: Sequence[Part], *facts: str) -> list[int]:
    """The first way of naming a topic that fits, up to where the topic ends."""
    signs = signs_of(parts, *facts)
    ends = signs.find("*topic_end")
    for pattern in rules("topics")["named"]:
        if found := signs.find(pattern):
            return [at for at in found if not any(found[0] < end <= at for end in ends)]
    return []


def _made_one(parts: Sequence[Part], first: int, last: int, role: str = "") -> list[Part]:
    topic = Part("topic", role, (), merged(parts[first : last + 1], "topic").written)
    return [*parts[:first], topic, *parts[last + 1 :]]


def _recurring(word: str, topics: Topics, *, may_be_event: bool) -> str | None:
    """The word, or else its topic, if the notes keep coming back to it."""
    own = (label.lower().split()[-1] for label in topics.every)
    listed = listed_topics(word)
    if not (listed or topic_named(word) or word.lower() in own):
        return None
    for words in (word, *listed[:1]):
        notes = topics.about(words)
        if len({note.day for note in notes}) >= _LEAST_DAYS:
            # Seeing a therapist, by whatever name, is something that began.
            return None if may_be_event and topics.is_carer(words) else words
    return None


def with_cause(
    parts: Sequence[Part], topics: Topics, memory: Memory, *facts: str
) -> tuple[list[Part], About | None]:
    """ "Does seeing my mum set me off?" names no metric, but something that is written about."""
    signs = signs_of(parts, *facts, f"after_{memory.asked.kind}")
    if not signs.says("asks_of_a_cause"):
        return list(parts), None
    contact = signs.find("*contact")
    for at in reversed(signs.find("*may_be_cause")):
        pair = merged(parts[max(at - 1, 0) : at + 1], "topic").written  # "social media"
        is_pair = at - 1 in signs.find("*may_be_cause") and topic_named(pair) is not None
        named = pair if is_pair else parts[at].written
        if signs.says("may_be_cause>>OR/AND>>may_be_cause"):  # "Sing or play piano" is music.
            named = next(iter(listed_topics(named)), named)
        if words := _recurring(named, topics, may_be_event=signs.says("helping")):
            first = min((each for each in contact if 0 < at - each <= 3), default=at - is_pair)
            last = at + (at + 1 in signs.find("*worry_about"))
            return _made_one(parts, first, last, "cause"), About((words,), against_noted=True)
    earlier = next((node for node in memory.asked.nodes if isinstance(node, About)), None)
    if earlier and (pointers := signs.find("*person_meant")):
        about = replace(earlier, against_noted=True)
        return _made_one(parts, pointers[0], pointers[0], "cause"), about
    return list(parts), None


def with_topic(parts: Sequence[Part], text: str, *facts: str) -> tuple[list[Part], About | None]:
    """The parts with the words searched for made one part, `topic`, and the days about them."""
    signs = signs_of(parts, *facts)
    if not signs.says("about_notes"):
        return list(parts), None
    quotes = [quote.span() for quote in _QUOTED.finditer(text)]
    places = [
        at
        for at, part in enumerate(parts)
        if part.tokens and any(start < part.tokens[0].start < end for start, end in quotes)
    ] or _places(parts, *facts)
    if not places:
        return list(parts), None
    named = parts[places[0] : places[-1] + 1]
    pieces = (
        [*run] for apart, run in groupby(named, lambda p: p.text in ("or", "and")) if not apart
    )
    kept = ([part for part in piece if part in [parts[at] for at in places]] for piece in pieces)
    phrases = [text[each[0].tokens[0].start : each[-1].tokens[-1].end] for each in kept if each]
    about = About(tuple(_quoted(text) or phrases), literal=bool(quotes) or signs.says("very_word"))
    return _made_one(parts, places[0], places[-1]), about
