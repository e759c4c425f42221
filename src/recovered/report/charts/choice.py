"""Which metrics are drawn without being asked for."""

from recovered.diary import Metric, MetricKind, Topic
from recovered.evidence import Evidence


def may_be_ranked(metric: Metric) -> bool:
    """A picture that sets day against day would turn eating or exercise into a scorecard."""
    return metric.topic is not Topic.EATING and metric.sensitive is None


def featured_metrics(evidence: Evidence, limit: int | None = None) -> list[Metric]:
    """One metric a topic first (mood, stress, energy, sleep), then those with findings."""
    in_findings = {metric.id for finding in evidence.findings for metric in finding.metrics}
    metrics = [
        summary.metric
        for summary in evidence.facts.summaries.values()
        if may_be_ranked(summary.metric) and summary.metric.kind is not MetricKind.ACTIVITY
    ]
    leading = {metric.topic: metric.id for metric in reversed(metrics) if metric.topic}.values()
    return sorted(metrics, key=lambda m: 0 if m.id in leading else 1 if m.id in in_findings else 2)[
        :limit
    ]
