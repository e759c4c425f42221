"""What in a diary calls for advice: hard stretches and findings, and never a hint."""

from recovered.analysis.evidence import Evidence
from recovered.analysis.evidence.facts import Buildup, Stretch
from recovered.analysis.evidence.finding import Finding
from recovered.diary import Topic

Concern = Stretch | Buildup | Finding

_FEELINGS = (Topic.MOOD, Topic.STRESS, Topic.ENERGY, Topic.SLEEP)
_MOST_PRESSING_FIRST = ("change", "link", "cycle", "weekly")


def concerns(evidence: Evidence) -> dict[str, Concern]:
    """The first reason for each topic, what is hard now ahead of what was found over time."""
    found: dict[str, Concern] = {}
    recent: list[Stretch | Buildup] = [*evidence.facts.hard_stretches, *evidence.facts.buildups]
    for fact in recent:
        found.setdefault(str(fact.metric.topic), fact)
    findings = [finding for finding in evidence.findings if finding.tier == "finding"]
    for finding in sorted(findings, key=lambda finding: _MOST_PRESSING_FIRST.index(finding.kind)):
        if topic := _topic_of(finding):
            found.setdefault(str(topic), finding)
    return found


def _topic_of(finding: Finding) -> Topic | None:
    first = finding.metrics[0]
    if finding.kind == "link":
        return _topic_of_link(finding)
    if finding.kind == "change":
        worse = first.is_improvement(finding.focus.mean - finding.rest.mean) is False
        return first.topic if worse and first.topic in (*_FEELINGS, Topic.EATING) else None
    # A monthly rhythm in mood says nothing about periods.
    if finding.kind == "cycle":
        return first.topic if first.topic is Topic.CYCLE and first.better else None
    return first.topic if first.topic in _FEELINGS else None


def _topic_of_link(finding: Finding) -> Topic | None:
    """The side that advice could reach, when the hard ends of the two go together."""
    first, second = finding.metrics
    if not all(metric.topic in (*_FEELINGS, Topic.CYCLE) for metric in finding.metrics):
        return None
    alike = (first.better == "higher") == (second.better == "higher")
    if alike != (finding.direction == "positive"):
        return None
    reachable = (Topic.CYCLE, Topic.SLEEP, Topic.STRESS)
    return next((topic for topic in reachable if topic in (first.topic, second.topic)), None)
