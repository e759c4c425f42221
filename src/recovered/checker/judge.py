"""Judge the sentences of one text in order, each in the light of those before it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from recovered.checker.checks import check_claim
from recovered.checker.claim import Days, claims
from recovered.checker.effects import Budget
from recovered.checker.harmless import is_harmless
from recovered.checker.layout import unmarked
from recovered.checker.reading.clause import Clause
from recovered.checker.reading.context import completions
from recovered.checker.reading.fragments import fragments
from recovered.checker.reading.joining import clauses
from recovered.checker.reading.parts import read_parts
from recovered.checker.ruling import UNREAD, Ruling, together, unconfirmed
from recovered.phrases import quoted
from recovered.questions.text.names import names_of
from recovered.questions.text.parts import Part
from recovered.questions.text.periods import Clock

LONGEST_SENTENCE = 1200
_SEAM = re.compile(r"\s*(?:[,;:—–]|\s-\s)\s*(?:(?:and|but|so)\s+)?|\s(?:and|but|so)\s")
_QUOTED = re.compile(r'“[^“”]*”|"[^"]*"')
_MOST_SEAMS = 12


@dataclass(frozen=True)
class _Context:
    last: Clause | None = None
    days: Days | None = None
    heading: Clause | None = None
    """A line that only names days or a metric, which governs the lines under it."""


class Judge:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._diary = budget.evidence.diary
        self._names = names_of(self._diary)
        self._context = _Context()

    def parts(self, sentence: str) -> list[Part]:
        anchor = self._context.days.window if self._context.days else None
        clock = Clock(self._budget.evidence.today, self._diary.span, anchor)
        return read_parts(unmarked(sentence), self._names, clock)

    def follow(self, sentence: str) -> None:
        """Take in a sentence that needs no checking, for what later ones may refer to."""
        _, self._context = Judge._read(self, sentence, checked=False)

    def judge(self, sentence: str) -> Ruling | None:
        """None if it claims nothing."""
        if len(sentence) > LONGEST_SENTENCE:
            return unconfirmed("This sentence is too long to check.")
        sentence = unmarked(sentence)
        if is_harmless(sentence, self._names):
            return None
        found, context = self._read(sentence)
        if found and not found.holds:
            for core in self._without_kind_words(sentence):
                ruling, after = self._read(core)
                if ruling and ruling.verdict != "unconfirmed":
                    found, context = ruling, after
                    break
        self._context = context
        return found

    def _without_kind_words(self, sentence: str) -> Iterator[str]:
        """What is left when harmless clauses are taken from its start, its end or both."""
        masked = _QUOTED.sub(lambda match: "x" * len(match[0]), sentence)
        seams = list(_SEAM.finditer(masked))[:_MOST_SEAMS]
        starts = [s.end() for s in seams if is_harmless(sentence[: s.start()], self._names)]
        ends = [s.start() for s in seams if is_harmless(sentence[s.end() :], self._names)]
        start, end = max(starts, default=0), min(ends, default=len(sentence))
        for cut in dict.fromkeys([(0, end), (start, len(sentence)), (start, end)]):
            if cut != (0, len(sentence)) and cut[0] < cut[1]:
                yield sentence[cut[0] : cut[1]]

    def _read(self, sentence: str, *, checked: bool = True) -> tuple[Ruling | None, _Context]:
        context = self._context
        found = clauses(list(fragments(self.parts(sentence), self._names)))
        if len(found) == 1 and not found[0].asserts and _is_heading(sentence, found[0]):
            heading = replace(found[0], scope_leads=True)
            return None, _Context(
                heading, None, heading
            ) if heading.scopes or heading.subjects else context
        rulings = []
        for at, clause in enumerate(found):
            following = found[at + 1] if at + 1 < len(found) else None
            under = context.heading if at == 0 and not clause.has("then") else None
            last, near = under or context.last, at > 0 or under is not None
            readings = list(completions(clause, last, following, self._names, near=near))
            ruling, clause, days = self._best(readings, clause, context.days, checked)
            context = replace(context, last=clause, days=days)
            rulings.append(ruling)
        return together(rulings), context

    def _best(
        self, readings: list[Clause], clause: Clause, earlier: Days | None, checked: bool
    ) -> tuple[Ruling, Clause, Days | None]:
        """The first reading that holds, or else the likeliest that could be checked."""
        best: tuple[Ruling, Clause, Days | None] = (_unread(clause), clause, None)
        is_read = False
        for reading in readings:
            for claim in claims(reading, self._diary, earlier):
                ruling = check_claim(claim, self._budget) if checked else UNREAD
                if ruling.holds or not checked:
                    return ruling, reading, claim.days
                if not is_read and ruling != UNREAD:
                    best, is_read = (ruling, reading, claim.days), True
        return best


def _is_heading(sentence: str, clause: Clause) -> bool:
    return (
        not sentence.endswith((".", "!", "?"))
        and not re.search(r"(?i)\b(you|i)\b", sentence)
        and not clause.figures
        or sentence.endswith(":")
        and not clause.figures
    )


def _unread(clause: Clause) -> Ruling:
    words = [*clause.cues.get("unknown", ())]
    if not words:
        return UNREAD
    return unconfirmed(f"I found nothing in your data to confirm {quoted(words[0])}.")
