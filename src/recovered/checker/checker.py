"""Check a text sentence by sentence. What cannot be confirmed is not valid."""

from collections.abc import Iterable, Sequence

from recovered.checker.layout import lines_of
from recovered.checker.verdicts import COMPUTED, Ruling
from recovered.errors import InputError
from recovered.evidence import Evidence
from recovered.phrases import quoted
from recovered.safety.guard import violation
from recovered.wire.steps import FactCheck, ValidationOutput

LONGEST_TEXT = 50_000


def _sentences(text: str) -> list[str]:
    return [sentence for _, found in lines_of(text) for sentence in found]


def _output(said: Sequence[str], rulings: Iterable[Ruling | None]) -> ValidationOutput:
    checks = [
        FactCheck(claim=sentence, verdict=ruling.verdict, note=ruling.note)
        for sentence, ruling in zip(said, rulings, strict=True)
        if ruling
    ]
    errors = [
        f"{quoted(c.claim)} is {c.verdict}. {c.note}" for c in checks if c.verdict != "confirmed"
    ]
    return ValidationOutput(is_valid=not errors, errors=errors, fact_check=checks)


class Checker:
    """Checks what is written during a run, where only the run's findings confirm an effect.

    `known` holds texts that code computed from this same data.
    """

    def __init__(self, evidence: Evidence, known: Iterable[str] = ()) -> None:
        self._evidence = evidence
        self._known = {sentence for text in known for sentence in _sentences(text)}

    def check(self, text: str) -> ValidationOutput:
        said = _sentences(text)
        return _output(said, self._rulings(said))

    def keep_confirmed(self, text: str) -> str:
        """The text without its failed sentences, nor any that meant something else without them."""
        lines = lines_of(text)
        rulings = iter(self._rulings(_sentences(text)))
        kept = [[s for s in found if (r := next(rulings)) is None or r.holds] for _, found in lines]
        if kept == [found for _, found in lines]:
            return text
        shown = (
            marker + " ".join(left) if left else ""
            for (marker, found), left in zip(lines, kept, strict=True)
            if left or not found
        )
        return self.keep_confirmed("\n".join(shown).strip())

    def _rulings(self, said: Sequence[str]) -> Iterable[Ruling | None]:
        if self._known.issuperset(said):
            return [COMPUTED] * len(said)
        # With no model every sentence is known, and the parser is never loaded.
        from recovered.checker.passes import in_a_run

        return in_a_run(said, self._evidence, self._known)


def verify_text(text: str, evidence: Evidence, known: Iterable[str] = ()) -> ValidationOutput:
    """Check any text, with no question at hand. `known` is for what intake says of the file."""
    from recovered.checker.passes import standalone

    if not isinstance(text, str):
        raise InputError("The text to check is not a string; pass the words themselves.")
    if len(text) > LONGEST_TEXT:
        raise InputError(f"The text is over {LONGEST_TEXT:,} characters; check it in parts.")
    said = _sentences(text)
    rulings = standalone(said, evidence, {each for text in known for each in _sentences(text)})
    warnings = [
        f"{quoted(sentence)} is not safe to show to someone in recovery ({rule})."
        for sentence in said
        if (rule := violation(sentence))
    ]
    return _output(said, rulings).model_copy(update={"warnings": warnings})
