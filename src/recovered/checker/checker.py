"""Checks a text sentence by sentence. What cannot be confirmed is not valid."""

import re
from collections.abc import Iterable

from recovered.evidence import Evidence
from recovered.phrases import sentences
from recovered.safety.guard import violation
from recovered.wire.steps import FactCheck, ValidationOutput

_KIND_WORDS = re.compile(r"(thank you for (asking|sharing)|be (gentle with|kind to) yourself)\W*")


class Checker:
    """`known` holds texts that code computed from this same data."""

    def __init__(self, evidence: Evidence, known: Iterable[str] = ()) -> None:
        self._evidence = evidence
        self._known = {sentence for text in known for sentence in sentences(text)}

    def check(self, text: str) -> ValidationOutput:
        checks = [check for sentence in sentences(text) if (check := self._judge(sentence))]
        errors = [f"{c.claim} {c.note}" for c in checks if c.verdict != "confirmed"]
        return ValidationOutput(is_valid=not errors, errors=errors, fact_check=checks)

    def keep_confirmed(self, text: str) -> str:
        return " ".join(s for s in sentences(text) if self.check(s).is_valid)

    def _judge(self, sentence: str) -> FactCheck | None:
        if sentence in self._known:
            return FactCheck(claim=sentence, verdict="confirmed", note="Computed from your data.")
        if _KIND_WORDS.fullmatch(sentence.lower()):
            return None
        return FactCheck(
            claim=sentence, verdict="unconfirmed", note="Your data does not show this."
        )


def verify_text(text: str, evidence: Evidence) -> ValidationOutput:
    warnings = [f"Not safe to show: {s}" for s in sentences(text) if violation(s)]
    return Checker(evidence).check(text).model_copy(update={"warnings": warnings})
