"""The few cards that a dashboard leads with."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Literal, NamedTuple

from recovered.analysis.evidence.finding import Finding
from recovered.analysis.evidence.patterns import is_improvement
from recovered.analysis.evidence.trends import course_of
from recovered.analysis.query import Lately
from recovered.contract.dashboard import Insight
from recovered.diary import Metric, Topic, Window
from recovered.engine.context import Context
from recovered.language.write import Sentence, facts
from recovered.language.write.answers.moves import say_move

MAX_INSIGHTS = 5
_MOST_MOVES = 2
Severity = Literal["info", "warning", "positive"]
InsightType = Literal["trend", "alert", "pattern", "link"]

_SEVERITY: dict[bool | None, Severity] = {True: "positive", False: "warning", None: "info"}
_TYPES: dict[str, InsightType] = {"change": "trend", "link": "link"}
_ICONS: dict[Topic | None, str] = {
    Topic.STRESS: "wind",
    Topic.MOOD: "sun",
    Topic.ENERGY: "battery",
    Topic.SLEEP: "moon",
    Topic.CYCLE: "calendar",
    Topic.EATING: "heart",
}


class Card(NamedTuple):
    metric: Metric
    kind: InsightType
    sentence: Sentence
    good: bool | None = None
    window: Window | None = None
    """The days behind it, if not all of them."""

    def to_insight(self) -> Insight:
        # Eating is shown, never marked as doing well or badly.
        metric, statement = self.metric, self.sentence.text
        judged = metric.topic is not Topic.EATING and not metric.sensitive
        return Insight(
            category=metric.topic or "general",
            description=statement,
            icon=_ICONS.get(metric.topic, "chart"),
            severity=_SEVERITY[self.good if judged else None],
            type=self.kind,
            metric=metric.id,
            statement=statement,
        )


def _finding_card(finding: Finding, sentence: Sentence) -> Card:
    changed = finding.kind == "change" and finding.tier == "finding"
    good = is_improvement(finding) if changed else None
    return Card(finding.metrics[-1], _TYPES.get(finding.kind, "pattern"), sentence, good)


def _candidates(context: Context) -> Iterator[Card]:
    survey, evidence = context.survey, context.evidence
    now = None if context.period else context.reply.ask(Lately())
    for move in now.each(lambda found: found.changed[:_MOST_MOVES]) if now else ():
        shift = move.found.shift
        kind: InsightType = "alert" if shift.harder else "trend"
        yield Card(shift.metric, kind, say_move(move, shift.metric.id), shift.easier, shift.window)
    for run in survey.each(lambda found: found.evidence.facts.hard_stretches):
        yield Card(run.found.metric, "alert", facts.say_stretch(run), False, run.found.window)
    for rise in survey.each(lambda found: found.evidence.facts.buildups):
        yield Card(rise.found.metric, "alert", facts.say_buildup(rise), False, rise.found.window)
    relevant = survey.each(lambda found: filter(context.shows, found.findings))
    others = (each for each in context.findings if not survey.found.is_overtaken(each.found))
    for fact in (*relevant, *others):
        yield _finding_card(fact.found, context.script.finding(fact))
    for summary in survey.each(lambda found: found.pictured):
        course, metric = course_of(summary.found, evidence), summary.found.metric
        if course.is_plain_fact and course.direction != "stable" and evidence.diary.dated:
            good = metric.is_improvement(summary.found.delta)
            yield Card(metric, "trend", facts.say_halves(summary), good)
    for run in survey.each(lambda found: found.evidence.facts.easier_stretches):
        yield Card(run.found.metric, "pattern", facts.say_stretch(run), True, run.found.window)


def cards(context: Context) -> list[Card]:
    found = list({card.sentence.text: card for card in _candidates(context)}.values())
    covered = {card.metric for card in found}
    rest = (
        Card(summary.found.metric, "pattern", facts.say_summary(summary))
        for summary in context.survey.each(lambda surveyed: surveyed.pictured)
        if summary.found.metric not in covered
    )
    fitting = (card for card in chain(found, rest) if not (context.in_crisis and card.good))
    shown = list(islice(fitting, MAX_INSIGHTS))
    return [card for card in shown if context.script.sound([card.sentence])]


def insights(context: Context) -> list[Insight]:
    return [card.to_insight() for card in cards(context)]
