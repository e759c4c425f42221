"""Answers that say whether something is more than chance."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from statistics import fmean

from recovered.evidence import Evidence
from recovered.evidence.effects import ASKED_LEVEL
from recovered.evidence.finding import Finding
from recovered.evidence.summary import summarise
from recovered.language.answers.clauses import (
    amount,
    clause,
    dates,
    logged,
    on_days,
    preposition,
)
from recovered.language.answers.figures import yeses
from recovered.language.facts import say_halves
from recovered.language.findings import headline, say_finding, say_unclear
from recovered.phrases import capitalised, did, listed
from recovered.questions import QueryResult, Selection

GAP_IS_CLEAR = "That gap is bigger than your ordinary ups and downs."
GAP_IS_ORDINARY = "That gap is within your ordinary ups and downs, so it may be chance."
GAP_IS_UNTESTED = "That is too little to tell whether the gap is more than ordinary ups and downs."
NOT_A_CAUSE = "Going together does not show that one causes the other."
CANNOT_SHOW_WHY = "Check-ins can show what goes together, but they cannot show why."
_MOST_NAMED = 6


def side_name(result: QueryResult, side: Selection) -> str:
    return on_days(side.conditions, result.diary) + dates(side.window)


def _side(result: QueryResult, side: Selection, values: Mapping[date, float], share: bool) -> str:
    diary, metric = result.diary, result.metrics[0]
    if share:
        return f"{preposition(diary)} {yeses(values, diary, metric)}{side_name(result, side)}"
    mean = amount(metric, fmean(values.values()))
    return f"{mean}{side_name(result, side)} ({logged(len(values), diary, metric)})"


def say_comparison(result: QueryResult, _: Evidence) -> list[str]:
    query, diary, metric = result.query, result.diary, result.metrics[0]
    share = bool(query.share_of) or (metric.is_binary and diary.bucket == "day")
    a, b = (_side(result, *each, share) for each in zip(query.sides, result.samples, strict=True))
    lead = f"your {metric.label} averaged"
    if share:
        lead = clause(query.share_of, diary) if query.share_of else f"you {did(metric)}"
    dated = all(side.window for side in query.sides) and not query.window
    shared = (on_days(query.conditions, diary) + ("" if dated else dates(result.window))).strip()
    first = capitalised(f"{shared}{', ' * bool(shared)}{lead} {a} and {b}.")
    if len({fmean(values.values()) for values in result.samples}) == 1:
        return [first]
    if result.gap_p is None:
        return [first, GAP_IS_UNTESTED]
    return [first, GAP_IS_CLEAR if result.gap_p <= ASKED_LEVEL else GAP_IS_ORDINARY]


def dated(sentence: str, result: QueryResult) -> str:
    """The sentence, led by the dates that it is about."""
    opening = sentence[:1] if sentence.startswith("I ") else sentence[:1].lower()
    lead = f"Looking at your entries{dates(result.window)}"
    return f"{lead}, {opening}{sentence[1:]}" if result.window else sentence


def _verdict(finding: Finding, result: QueryResult) -> list[str]:
    """The verdict first, then its figures. A hint is not a yes, so it follows "nothing clear"."""
    if finding.tier != "finding":
        if finding.kind == "link" and not finding.lag_days:
            unclear = say_unclear(replace(finding, metrics=result.metrics))  # in the order asked
        else:
            unclear = say_unclear(finding)
        verdict, comma, basis = unclear.partition(", going by")
        said = f"{verdict}{dates(result.window)}{comma}{basis}" if comma else dated(unclear, result)
        return [said, say_finding(finding)] if finding.tier else [said]
    if finding.kind != "link":
        return [dated(say_finding(finding), result)]
    looking = f", looking at your entries{dates(result.window)}"
    return [f"{headline(finding)}{looking}.", say_finding(finding)]


def _nothing_goes_with(result: QueryResult) -> str:
    diary, metric = result.diary, result.metrics[0]
    others = [m.label for m in diary.metrics if m != metric and not m.sensitive]
    tried = listed(others, "or") if 0 < len(others) <= _MOST_NAMED else ""
    between = f"your {tried}" if tried else "anything else you log"
    return (
        f"There is no clear link yet between your {metric.label} and {between}"
        f"{dates(result.window)}, going by {logged(result.n, diary, metric)}."
    )


def say_relationship(result: QueryResult, _: Evidence) -> list[str]:
    links = [each for each in result.tested if isinstance(each, Finding)]
    linked = result.value == "linked"
    if linked or len(result.query.metrics) == 2:
        said = [*_verdict(links[0], result), *map(say_finding, links[1:3])]
    else:
        said = [_nothing_goes_with(result), *map(say_finding, links[:1])]
    if result.query.asks_why:
        return [*said, CANNOT_SHOW_WHY]
    return [*said, NOT_A_CAUSE] if linked else said


def say_trend(result: QueryResult, evidence: Evidence) -> list[str]:
    changes = [each for each in result.tested if isinstance(each, Finding)]
    said = [sentence for change in changes for sentence in _verdict(change, result)]
    if len(changes) == 1 and changes[0].tier is None:
        diary = evidence.within(result.query.window).diary
        said.append(say_halves(summarise(diary.series[result.query.metrics[0]]), diary))
    return said
