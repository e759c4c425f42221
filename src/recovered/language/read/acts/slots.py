"""Fill an act's slots: each has its options, and a scorer weighs the clues to each."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from recovered.analysis.query.days import Between, Occasion
from recovered.language.lexicon.parts import Part
from recovered.language.read.acts.clues import last_sentence
from recovered.language.read.acts.frame import Filler, Options, Subject
from recovered.language.read.acts.listener import shape_of
from recovered.language.read.acts.periods import event_options, period_options
from recovered.language.read.acts.subjects import Subjects
from recovered.language.read.message import Message
from recovered.language.read.rephrase import rephrased
from recovered.language.read.signs import signs_of
from recovered.language.read.wording import UnreadError

SLOT_NAMES = ("of", "given", "among", "against", "event")
_MOST_WORDS, _STALE_DAYS = 14, 31
_LEAST_DAYS = {"THOSE/THESE+MONTHS": 35, "THOSE/THESE+WEEKS": 9}
_NOT_MEANT = re.compile(
    r"(?:(?:^|[,.;] *(?:no,? )?)not|(?:didn.?t|don.?t) mean|nothing to do with"
    r"|(?:not|n.t)(?: talking| asking)? about)"
    r" (?P<what>(?:[\w']+ ?){1,3})(?=[,.;!]|$)",
    re.IGNORECASE,
)
_UNSAID = ("said", "after.", "soon_after.", "before.", "opens.", "term.", "window.", "touched.")


class Slots:
    """The options for one message's slots, whatever its act."""

    def __init__(self, message: Message) -> None:
        self._message = message

    @cached_property
    def _rejected(self) -> list[Part]:
        """What it says was not meant: the March of "October, not March"."""
        spans = [found.span("what") for found in _NOT_MEANT.finditer(self._message.text)]
        begins = ((part, part.tokens[0].start) for part in self._message.parts if part.tokens)
        return [part for part, at in begins if any(start <= at < end for start, end in spans)]

    @cached_property
    def parts(self) -> list[Part]:
        m = self._message
        meant = [part for part in m.parts if part not in self._rejected]
        return rephrased(meant, m.diary, m.today, m.memory)

    @cached_property
    def ruled_out(self) -> set[Subject | Between]:
        subjects = Subjects(self._message.evidence)
        named = subjects.in_parts(self._rejected, "").keys() - subjects.in_parts(self.parts, "")
        periods = {Between.of(part.when.window) for part in self._rejected if part.when}
        return {*filter(None, named), *periods}

    def _still_open(self, options: Options[Filler]) -> Options[Filler]:
        for filler in self.ruled_out.intersection(options):
            del options[filler]  # type: ignore[arg-type]
        return options

    @cached_property
    def subjects(self) -> Options[Subject]:
        m = self._message
        return self._still_open(Subjects(m.evidence).options(self.parts, m.text, m.memory))

    @cached_property
    def periods(self) -> Options[Between]:
        m = self._message
        found = self._still_open(period_options(self.parts, self.events, m.evidence, m.memory))
        least = max(days * signs_of(m.parts).says(words) for words, days in _LEAST_DAYS.items())
        for each in [each for each in found if each and (each.end - each.start).days < least]:
            del found[each]
        if signs_of(m.clauses.asked).says("only_of_late"):
            stale = (each for each in found if each and (m.today - each.end).days > _STALE_DAYS)
            for each in [each for each in stale if "said" not in found[each]]:
                del found[each]
        return found

    @cached_property
    def events(self) -> Options[Occasion]:
        m, ruled = self._message, None
        with suppress(UnreadError):
            ruled = m.wording(m.clauses.asked, "heard", "heard.event").event
        return event_options(self.parts, m.text, ruled, m.evidence, m.memory)

    @cached_property
    def words(self) -> list[str]:
        """Those of its last sentence, which say what is pointed at: "then", "one", "lately"."""
        words = (each.role if each.when else each.text for each in last_sentence(self.parts))
        return list(dict.fromkeys(words))[-_MOST_WORDS:]

    @cached_property
    def _setting(self) -> list[str]:
        last = next(iter(self._message.memory.asked.queries), None)
        named = {
            subject.sort for subject, own in self.subjects.items() if subject and "said" in own
        }
        facts = [f"follows {last and shape_of(last)}", *(f"names {sort}" for sort in sorted(named))]
        return [*facts, f"metrics {min(len(self._message.diary.series), 2)}"]

    def options(self, slot: str) -> Options[Any]:
        if slot == "event":
            return self.events
        return self.subjects if slot in ("of", "given") else self.periods

    def _clues(self, slot: str, act: str, filler: Any, own: set[str]) -> Iterator[str]:
        family = act.partition("-")[0]
        sorts = [f"sort {filler.sort}"] if isinstance(filler, Subject) else []
        sources = [clue for clue in own if not any(each in clue for each in _UNSAID)]
        sources = [clue for clue in sources if "beside" not in clue]
        for clue in (*own, *sorts):
            yield f"{slot} {clue}"
            yield f"{slot} {clue} {family}"
        for sort in sorts:
            yield from (f"{slot} {sort} {clue}" for clue in own)
        for source in (*sources, *sorts):
            yield f"{slot} {source} is {act}"
            if source != "unprompted":
                yield from (f"{slot} {source} with {each}" for each in self.words)
                yield from (f"{slot} {source} {each}" for each in self._setting)

    def clues(self, slot: str, act: str) -> dict[Any, list[str]]:
        options = self.options(slot).items()
        return {filler: list(self._clues(slot, act, filler, own)) for filler, own in options}
