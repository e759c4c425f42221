"""Step 6: check what is about to be said against the data."""

from collections.abc import Iterable

from recovered.checker import Checker
from recovered.engine.context import Context
from recovered.engine.explanation import Analyses, computed_reply, with_support
from recovered.engine.runner import StepLog
from recovered.language.facts import fact_sentences, period_noun
from recovered.phrases import counted
from recovered.wire.steps import ExplanationOutput, ValidationOutput


def checker_for(context: Context, analyses: Analyses, also_known: Iterable[str] = ()) -> Checker:
    """A checker that also recognises the sentences that code computed for this question."""
    computed = with_support(context, computed_reply(context, analyses.domain))
    known = [computed, *fact_sentences(context.evidence), *analyses.domain.recommendations]
    return Checker(context.evidence, [*known, *also_known])


def checked(text: str, checker: Checker, context: Context) -> ValidationOutput:
    validation = checker.check(text)
    if context.evidence.confidence != "low":
        return validation
    diary = context.evidence.diary
    days = counted(diary.day_count, period_noun(diary))
    warning = f"Limited data ({days}), so confidence is low."
    return validation.model_copy(update={"warnings": [*validation.warnings, warning]})


def validation(
    context: Context, analyses: Analyses, explanation: ExplanationOutput, log: StepLog
) -> ValidationOutput:
    points = [point for point in explanation.key_points if point not in explanation.narrative]
    text = "\n".join([explanation.narrative, *points])
    return checked(text, checker_for(context, analyses), context)
