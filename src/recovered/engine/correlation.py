"""Step 3: which metrics go together."""

from recovered.analysis.evidence.finding import Finding
from recovered.analysis.query import Fact
from recovered.contract.steps import CorrelationOutput, CorrelationPair
from recovered.engine.agents.jobs.analyses import improve_correlation
from recovered.engine.context import Context
from recovered.engine.runner import StepLog
from recovered.language.write import say

SUMMARISED_LINKS = 2


def _pair(fact: Fact[Finding], r: float, context: Context) -> CorrelationPair:
    link = fact.found
    first, second = (metric.id for metric in link.metrics)
    return CorrelationPair(
        a=first,
        b=second,
        r=r,
        n=link.n,
        p=link.p,
        lag_days=link.lag_days,
        significance=1 - link.p,
        tier=link.tier,
        metrics=[first, second],
        strength=abs(r),
        direction="positive" if r > 0 else "negative",
        insight=context.script.text(context.script.finding(fact)),
    )


def correlation(context: Context, log: StepLog) -> CorrelationOutput:
    shown = [finding for finding in context.findings if finding.found.kind == "link"]
    covered = {frozenset(link.found.metrics) for link in shown}
    tested = context.survey.each(lambda found: found.evidence.effects.links)
    others = [link for link in tested if frozenset(link.found.metrics) not in covered]
    said = [context.script.finding(link) for link in shown if link.found.tier == "finding"]
    computed = CorrelationOutput(
        summary=" ".join(
            context.script.sound(said[:SUMMARISED_LINKS] or [say("findings.no_link")])
        ),
        pairs=[
            _pair(link, r, context) for link in (*shown, *others) if (r := link.found.r) is not None
        ],
    )
    return improve_correlation(context.desk, computed, log) if context.desk else computed
