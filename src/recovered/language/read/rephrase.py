"""Turns of speech that stand for something plainer: "my eating", "calmer", "that day"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import groupby

from recovered.analysis.topics import Topics, as_they_would_say, is_person
from recovered.diary import Diary, MetricKind, Topic, Window
from recovered.diary.window import shifted
from recovered.language.lexicon.names import Mention, names_of, stem
from recovered.language.lexicon.parts import Part
from recovered.language.lexicon.token import Token
from recovered.language.lexicon.windows import When
from recovered.language.question import Memory
from recovered.language.read.follow_ups import anchor_of
from recovered.language.read.signs import Signs, rules, signs_of

_Swaps = dict[int, list[Part]]
_NEAR = 14
_AND = Part("grammar", "and", (Token("and", 0, 0),), "")
_SOMEONE_ELSE = re.compile(
    r"\b(?:she|he)(?P<is>['’]?s)?\b(?!['’]|\s+(right|wrong))|\bhim\b|\bher\b(?=\s*([?.,!]|$)|"
    r"\s+(or|and|how|in|on|at|about|over|"
    r"before|after|since|again|more|less|lately|recently|much|a lot)\b)",
    re.IGNORECASE,
)
_A_RELATIVE = re.compile(r"\bi(['’]?m| am) (her|his)\b", re.IGNORECASE)
_OF_THEMSELVES = re.compile(r"\b(i|im|ive|me|my|say|said)\b", re.IGNORECASE)


def with_person_named(text: str, topics: Topics, memory: Memory) -> str:
    """ "Am I happier when I see her?". With no "I" about, "she" is the diary's writer."""
    pronoun = _SOMEONE_ELSE.search(text)
    if not (pronoun and _OF_THEMSELVES.search(text)) or _A_RELATIVE.search(text):
        return text
    before = text[: pronoun.start()]
    named = filter(is_person, [*topics.labels_in(before), *topics.seldom_named(before)])
    person = next(map(as_they_would_say, named), memory.person)
    return _SOMEONE_ELSE.sub(lambda it: person + " is" * bool(it["is"]), text) if person else text


def merged(parts: Sequence[Part], role: str, value: str = "") -> Part:
    tokens = tuple(token for part in parts for token in part.tokens)
    return Part(role, value, tokens, " ".join(part.written for part in parts))


def with_unknowns_joined(parts: Sequence[Part]) -> list[Part]:
    runs = groupby(parts, lambda part: part.role == "unknown")
    return [p for unknown, run in runs for p in ([merged([*run], "unknown")] if unknown else run)]


def _eating(part: Part, diary: Diary) -> list[Part]:
    """Each measure of eating that may be brought up unasked, the behaviours first."""
    metrics = [m for m in diary.metrics if m.topic is Topic.EATING and not m.sensitive]
    metrics.sort(key=lambda metric: not metric.is_binary)
    mentions = (Mention((metric,), metric.label, neutral=True) for metric in metrics)
    return [replace(part, role="metric", mention=mention) for mention in mentions] or [part]


def _months(part: Part, window: Window) -> Part:
    """ "In winter", said of any year."""
    steps = range(3 if signs_of([part]).says("season") else 1)
    months = (str((window.start.month + step - 1) % 12 + 1) for step in steps)
    return Part("months", " ".join(months), part.tokens, part.written)


def _recast(parts: Sequence[Part], signs: Signs) -> _Swaps:
    found = {}
    for sign, cue in rules("recast").items():
        for at in signs.find(f"*{sign}"):
            role, _, value = cue.partition(".")
            found[at] = [Part(role, value or parts[at].value, parts[at].tokens, parts[at].written)]
    for at in signs.find("*of_any_year"):
        if when := parts[at].when:
            found[at] = [_months(parts[at], when.window)]
    return found


def _named(parts: Sequence[Part], signs: Signs, diary: Diary) -> _Swaps:
    found, names = {}, names_of(diary).exact
    for at in signs.find("*all_of_eating"):
        found[at] = [part for each in _eating(parts[at], diary) for part in (_AND, each)][1:]
    for at in signs.find("*main_of_eating"):
        found[at] = _eating(parts[at], diary)[:1]
    for at in signs.find("*mood_as_state"):  # "calmer" is less stressed, unless it is a column
        part, state = parts[at], names[rules("states")[parts[at].text],]
        others = [each.mention.metric for each in parts if each.mention]
        if state.metric and state.metric not in others and (not part.mention or part.mention.word):
            found[at] = [replace(part, role="metric", mention=state)]
    for at in signs.find("*noun_as_mood"):  # "my anxiety", where "anxious" is a mood to pick
        if (word := names.get((stem(parts[at].text),))) and word.word:
            found[at] = [replace(parts[at], mention=word)]
    scores = [metric for metric in diary.metrics if metric.kind is MetricKind.SCORE]
    for at in signs.find("*the_score") if len(scores) == 1 else ():
        score = Mention((scores[0],), scores[0].label)
        found[at] = [replace(parts[at], role="metric", mention=score)]
    for sign, name in rules("stands_for").items():
        for at in signs.find(f"*{sign}"):
            found[at] = [replace(parts[at], role="metric", mention=names[name,])]
    return found


def _moods(parts: Sequence[Part], signs: Signs, diary: Diary) -> _Swaps:
    found, mood = {}, names_of(diary).exact["mood",].metric
    for at in signs.find("*unknown&plural") + signs.find("*listed_level"):
        # "How many rads?", or "good or rad", where these are moods to pick.
        if mood and (picked := parts[at].text.removesuffix("s")) in mood.scale:
            word = Mention((mood,), mood.label, word=picked)
            found[at] = [replace(parts[at], role="metric", mention=word)]
    for at in signs.find("*okay_day"):  # The middle of the scale, or better.
        if mood and (levels := sorted(mood.scale, key=mood.scale.__getitem__)):
            word = Mention((mood,), mood.label, word=levels[len(levels) // 2])
            or_better = replace(parts[at], role="bound_after", value="at_least")
            found[at] = [replace(parts[at], role="metric", mention=word), or_better]
    return found


def _pointed_at(parts: Sequence[Part], signs: Signs, memory: Memory) -> _Swaps:
    found: _Swaps = {}
    day = Window(memory.day, memory.day) if memory.day else None
    # An answer about now ends on the stretch that was come through.
    is_of_now = memory.asked.kind in ("lately", "strengths", "sharing")
    last = anchor_of(memory)
    stretch = memory.stretch if is_of_now or signs.says("STRETCH/PATCH/SPELL") else None
    remembered = {"that_day": day, "those_days": stretch or last}
    for sign, window in remembered.items():
        if window and (places := signs.find(f"*{sign}")):
            found |= {at: [] for at in places}
            found[places[0]] = [replace(merged([parts[places[0]]], "window"), when=When(window))]
    return found


def _latest_weekday(parts: Sequence[Part], signs: Signs, today: date) -> _Swaps:
    """ "What happened on Friday?" is of one day."""
    days = {
        at: shifted(today, -((today.weekday() - int(parts[at].value)) % 7))
        for at in signs.find("*one_past_weekday")
    }
    return {
        at: [replace(merged([parts[at]], "window"), when=When(Window(day, day)))]
        for at, day in days.items()
    }


def _this_time_of_year(parts: Sequence[Part], signs: Signs, today: date) -> _Swaps:
    """ "Around this time of year" and "every May and June" are each one set of months."""
    places = signs.find("*this_time_of_year") or signs.find("*months_together")
    days = [when.window.start for at in places if (when := parts[at].when)]
    days = days or [shifted(today, each) for each in (-_NEAR, 0, _NEAR)]
    months = dict.fromkeys(str(day.month) for day in days)
    named = [merged([parts[at]], "months", " ".join(months)) for at in places[:1]]
    return {at: named if at == places[0] else [] for at in places}


def rephrased(
    parts: Sequence[Part], diary: Diary, today: date, memory: Memory, *facts: str
) -> list[Part]:
    signs = signs_of(parts, *facts, f"after_{memory.asked.kind}")
    swaps = _recast(parts, signs) | _named(parts, signs, diary)
    swaps |= _latest_weekday(parts, signs, today) | _this_time_of_year(parts, signs, today)
    swaps |= _moods(parts, signs, diary) | _pointed_at(parts, signs, memory)
    return [each for at, part in enumerate(parts) for each in swaps.get(at, [part])]
