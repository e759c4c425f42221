"""One pass over a text's sentences, inside a run or with no question at hand."""

from collections.abc import Collection, Iterator, Sequence

from recovered.checker.effects import Budget
from recovered.checker.judge import Judge
from recovered.checker.own_words import OwnWords, is_stock, say_gap
from recovered.checker.verdicts import COMPUTED, Ruling
from recovered.evidence import Evidence
from recovered.language.answers import bare_claims

_SENTENCES_OF_CONTEXT = 2


def in_a_run(
    said: Sequence[str], evidence: Evidence, known: Collection[str]
) -> Iterator[Ruling | None]:
    """Only the run's own findings confirm an effect."""
    judge, followed = Judge(Budget(evidence)), 0
    for at, sentence in enumerate(said):
        if sentence in known or is_stock(sentence):
            yield COMPUTED if sentence in known else None
            continue
        for earlier in said[max(followed, at - _SENTENCES_OF_CONTEXT) : at]:
            judge.judge(earlier)
        followed = at + 1
        yield judge.judge(sentence)


def _under(budget: Budget, said: Sequence[str], known: Collection[str]) -> Iterator[Ruling | None]:
    judge, own = Judge(budget), OwnWords(budget.evidence)
    for sentence in said:
        if sentence in known or is_stock(sentence):
            yield COMPUTED if sentence in known else None
            continue
        own.follow(judge.parts(sentence))
        compared, heading = judge.last_claims, judge.heading_window
        ruling = judge.judge(sentence)
        if ruling and not ruling.holds:
            is_own = sentence == say_gap(compared) or own.includes(sentence, only_within=heading)
            ruling = COMPUTED if is_own else ruling
        yield ruling


def standalone(
    said: Sequence[str], evidence: Evidence, known: Collection[str]
) -> list[Ruling | None]:
    """A first pass counts the effects claimed; they then share one question's 0.05."""
    said, budget = bare_claims(said), Budget(evidence, shared_by=1)
    rulings = list(_under(budget, said, known))
    if len(budget.asked) > 1:
        return list(_under(Budget(evidence, shared_by=len(budget.asked)), said, known))
    return rulings
