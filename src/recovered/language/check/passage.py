"""A whole text: its opening "Yes" or "No", its safety, and the error budget that it shares."""

import re
from collections.abc import Collection, Sequence

from recovered.analysis.evidence import Evidence
from recovered.contract.steps import FactCheck
from recovered.diary.phrases import quoted
from recovered.language.check.claim import Ruling, together, unconfirmed
from recovered.language.check.judge import Judge, within_budget
from recovered.language.check.stock import stock_sentences
from recovered.language.check.wording import say
from recovered.language.lexicon.words import load
from recovered.safety.guard import outside_violation, violation

_EMPHASIS = re.compile(r"\*+|`+|(?<!\w)_+|_+(?!\w)")
_KNOWN = Ruling("confirmed", ("Computed from your data.",))
_UNASKED = unconfirmed("Whether that is a yes or a no depends on the question.")
_SENTENCES_OF_CONTEXT = 2


def _opening(sentence: str) -> tuple[bool | None, str]:
    """Whether it opens with a yes or a no, and the rest of it, without Markdown."""
    sentence = _EMPHASIS.sub("", sentence).strip("| ").replace("|", ":")
    if match := re.match(load("claim_grammar")["yes_or_no"], sentence):
        return (True if match["yes"] else False if match["no"] else None), sentence[match.end() :]
    return None, sentence


def _row(sentence: str, ruling: Ruling, evidence: Evidence) -> FactCheck:
    said = (why if isinstance(why, str) else say(why, evidence) for why in ruling.why)
    return FactCheck(claim=sentence, verdict=ruling.verdict, note=" ".join(dict.fromkeys(said)))


def judged(
    said: Sequence[str], evidence: Evidence, known: Collection[str], *, in_a_run: bool
) -> tuple[list[FactCheck], list[str]]:
    """A row for each sentence that claims something, and a warning for each harm."""
    judge, warnings = Judge(evidence), []
    rulings: list[Ruling | None] = []
    answered: tuple[int, bool] | None = None
    for at, sentence in enumerate(said):
        says_yes, rest = _opening(sentence)
        if sentence in known:
            if not set(said[at + 1 : at + 1 + _SENTENCES_OF_CONTEXT]) <= set(known):
                judge.judge(rest)
            rulings.append(_KNOWN)
            continue
        if sentence in stock_sentences():
            rulings.append(None)
            continue
        ruling = judge.judge(rest) if rest else None
        if says_yes is not None and in_a_run:
            ruling = together([_UNASKED, *filter(None, [ruling])])
        elif says_yes is not None:
            answered = at, says_yes
        comments = bool(rest) and judge.comments
        if rule := (outside_violation if comments else violation)(sentence):
            warnings.append(
                f"{quoted(sentence)} is not safe to show to someone in recovery ({rule})."
            )
            if ruling is None or (ruling.holds and comments):
                ruling = unconfirmed("This is not safe to show to someone in recovery.")
        rulings.append(ruling)
        if answered and (rest or at == len(said) - 1):
            # With no question, a yes has to go on to affirm something and a no to deny it.
            is_borne_out = judge.bears_out(answered[1]) if ruling else bool(rest)
            if not is_borne_out and (ruling is None or ruling.holds):
                rulings[answered[0]] = _UNASKED
            answered = None
    paid = zip(said, within_budget(rulings, in_a_run=in_a_run), strict=True)
    return [_row(sentence, ruling, evidence) for sentence, ruling in paid if ruling], warnings
