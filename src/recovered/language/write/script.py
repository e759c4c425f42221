"""Everything that code has written in one run, so that each sentence can be checked at the end."""

from collections.abc import Iterable

from recovered.analysis.evidence import Evidence
from recovered.analysis.query import Result, evaluate
from recovered.analysis.query.base import Operation
from recovered.diary.phrases import sentences
from recovered.language.write.sentence import Sentence, Slot


class Script:
    def __init__(self) -> None:
        self._said: dict[str, Sentence] = {}
        self._afresh: dict[tuple[Operation[Result], Evidence], Result] = {}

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
        return [slot for slot in sentence.slots if not slot.holds(self._result(slot))]

    def _result(self, slot: Slot) -> Result:
        key = slot.fact.query, slot.fact.evidence
        return self._afresh.get(key) or self._afresh.setdefault(key, evaluate(*key))
