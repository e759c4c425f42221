"""Everything that code has written in one run, so that each sentence can be checked at the end."""

from collections.abc import Iterable
from typing import Any

from recovered.analysis.evidence import Evidence
from recovered.analysis.evidence.finding import Finding
from recovered.analysis.query import Fact, Result, evaluate
from recovered.analysis.query.base import Operation
from recovered.diary.phrases import sentences
from recovered.language.write.findings import say_finding
from recovered.language.write.sentence import Sentence, Slot


class Script:
    def __init__(self) -> None:
        self._said: dict[str, Sentence] = {}
        self._afresh: dict[tuple[Operation[Result], Evidence], Result] = {}
        self._parts: dict[Fact[Any], object] = {}
        self._findings: dict[int, Sentence] = {}

    def finding(self, fact: Fact[Finding]) -> Sentence:
        """Most steps tell the same few. A sentence holds its finding, so the id stays its own."""
        key = id(fact.found)
        return self._findings.get(key) or self._findings.setdefault(key, say_finding(fact))

    def text(self, sentence: Sentence) -> str:
        text = sentence.text
        self._said.update(dict.fromkeys(sentences(text), sentence))
        return text

    def texts(self, said: Iterable[Sentence]) -> list[str]:
        return [self.text(sentence) for sentence in said]

    def sound(self, said: Iterable[Sentence]) -> list[str]:
        """The texts of those that hold, for places with no room to report one that does not."""
        return self.texts(sentence for sentence in said if not self.wrong_slots(sentence))

    def find(self, text: str) -> Sentence | None:
        return self._said.get(text)

    def wrong_slots(self, sentence: Sentence) -> list[Slot]:
        """Each fact is evaluated afresh, and each slot's words are read back against it."""
        return [slot for slot in sentence.slots if not slot.holds(self._found_again)]

    def _found_again(self, fact: Fact[Any]) -> object:
        if fact not in self._parts:
            if (key := (fact.query, fact.evidence)) not in self._afresh:
                self._afresh[key] = evaluate(*key)
            self._parts[fact] = fact.locate(self._afresh[key])
        return self._parts[fact]
