"""Check a text sentence by sentence. What cannot be confirmed is not valid."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from recovered.checker.effects import Budget
from recovered.checker.judge import Judge
from recovered.checker.layout import lines_of
from recovered.checker.own_words import OwnWords, is_stock, say_gap
from recovered.checker.ruling import Ruling
from recovered.errors import InputError
from recovered.evidence import Evidence
from recovered.phrases import quoted, sentences
from recovered.safety.guard import violation
from recovered.wire.steps import FactCheck, ValidationOutput

LONGEST_TEXT = 50_000
_COMPUTED = Ruling("confirmed", "Computed from your data.")
_SENTENCES_OF_CONTEXT = 2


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
        self._known = {sentence for text in known for sentence in sentences(text)}

    def check(self, text: str) -> ValidationOutput:
        said = _sentences(text)
        return _output(said, self._rulings(said))

    def keep_confirmed(self, text: str) -> str:
        """The text without its failed sentences, nor any that meant something else without them."""
        lines = lines_of(text)
        rulings = iter(list(self._rulings([s for _, found in lines for s in found])))
        kept = [[s for s in found if (r := next(rulings)) is None or r.holds] for _, found in lines]
        if kept == [found for _, found in lines]:
            return text
        shown = (
            marker + " ".join(left) if left else ""
            for (marker, found), left in zip(lines, kept, strict=True)
            if left or not found
        )
        return self.keep_confirmed("\n".join(shown).strip())

    def _rulings(self, said: Sequence[str]) -> Iterator[Ruling | None]:
        judge, followed = None, 0
        for at, sentence in enumerate(said):
            if sentence in self._known:
                yield _COMPUTED
            elif is_stock(sentence):
                yield None
            else:
                judge = judge or Judge(Budget(self._evidence))
                for earlier in said[max(followed, at - _SENTENCES_OF_CONTEXT) : at]:
                    judge.judge(earlier)
                followed = at + 1
                yield judge.judge(sentence)


def _standalone(
    said: Sequence[str], budget: Budget, known: Collection[str]
) -> Iterator[Ruling | None]:
    judge, own = Judge(budget), OwnWords(budget.evidence)
    for sentence in said:
        if sentence in known or is_stock(sentence):
            yield _COMPUTED if sentence in known else None
            continue
        own.follow(judge.parts(sentence))
        compared, heading = judge.last_claims, judge.heading_window
        ruling = judge.judge(sentence)
        if ruling and not ruling.holds:
            is_own = sentence == say_gap(compared) or own.includes(sentence, only_within=heading)
            ruling = _COMPUTED if is_own else ruling
        yield ruling


def verify_text(text: str, evidence: Evidence, known: Iterable[str] = ()) -> ValidationOutput:
    """Check any text, with no question at hand. Its effect claims share one question's 0.05."""
    if not isinstance(text, str):
        raise InputError("The text to check is not a string; pass the words themselves.")
    if len(text) > LONGEST_TEXT:
        raise InputError(f"The text is over {LONGEST_TEXT:,} characters; check it in parts.")
    said, budget = _sentences(text), Budget(evidence, shared_by=1)
    computed = {sentence for each in known for sentence in sentences(each)}
    rulings = list(_standalone(said, budget, computed))
    if len(budget.asked) > 1:
        rulings = list(_standalone(said, Budget(evidence, shared_by=len(budget.asked)), computed))
    warnings = [
        f"{quoted(sentence)} is not safe to show to someone in recovery ({rule})."
        for sentence in said
        if (rule := violation(sentence))
    ]
    return _output(said, rulings).model_copy(update={"warnings": warnings})
