"""Check a text sentence by sentence. What cannot be confirmed is not valid."""

import re
from collections.abc import Collection, Iterable

from recovered.analysis.evidence import Evidence
from recovered.contract.steps import FactCheck, ValidationOutput
from recovered.diary.phrases import quoted, sentences
from recovered.errors import InputError

LONGEST_TEXT = 50_000
_LINE_MARKER = re.compile(r"^\s*(?:[-*+•>]\s+|#{1,6}\s+|\d{1,2}[.)]\s+)+")
_TABLE_RULE = re.compile(r"[\s|:=-]*")


def _sentences_of(text: str) -> list[str]:
    """Without the list markers or table rules of Markdown."""
    lines = (line for line in text.splitlines() if not _TABLE_RULE.fullmatch(line))
    return [sentence for line in lines for sentence in sentences(_LINE_MARKER.sub("", line))]


def _checked(
    text: str, evidence: Evidence, known: Collection[str], *, in_a_run: bool
) -> ValidationOutput:
    said = _sentences_of(text)
    checks = [
        FactCheck(claim=s, verdict="confirmed", note="Computed from your data.") for s in said
    ]
    warnings: list[str] = []
    # With no model every sentence is known, and the parser is never loaded.
    if any(sentence not in known for sentence in said):
        from recovered.language.check.passage import judged

        checks, warnings = judged(said, evidence, known, in_a_run=in_a_run)
    errors = [
        f"{quoted(c.claim)} is {c.verdict}. {c.note}" for c in checks if c.verdict != "confirmed"
    ]
    return ValidationOutput(
        is_valid=not errors, errors=errors, warnings=warnings, fact_check=checks
    )


def _each_sentence(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(sentence for text in texts for sentence in _sentences_of(text))


class Checker:
    """Checks what a model writes during a run, where only the run's findings confirm an effect.

    `known` holds texts that code computed from this same data.
    """

    def __init__(self, evidence: Evidence, known: Iterable[str] = ()) -> None:
        self._evidence, self._known = evidence, _each_sentence(known)

    def check(self, text: str) -> ValidationOutput:
        return _checked(text, self._evidence, self._known, in_a_run=True)


def verify_text(text: str, evidence: Evidence, known: Iterable[str] = ()) -> ValidationOutput:
    """Check any text, with no question at hand. `known` is for what intake says of the file."""
    if not isinstance(text, str):
        raise InputError("The text to check is not a string; pass the words themselves.")
    if len(text) > LONGEST_TEXT:
        raise InputError(f"The text is over {LONGEST_TEXT:,} characters; check it in parts.")
    return _checked(text, evidence, _each_sentence(known), in_a_run=False)
