"""Answers that say whether something is more than chance."""

from collections.abc import Mapping
from datetime import date
from statistics import fmean

from recovered.evidence import Evidence
from recovered.evidence.effects import ASKED_LEVEL
from recovered.evidence.finding import Finding
from recovered.evidence.summary import summarise
from recovered.language.answers.clauses import clause, dates, logged, on_days, preposition
from recovered.language.answers.figures import yeses
from recovered.language.facts import say_halves
from recovered.language.findings import say_finding, say_unclear
from recovered.phrases import amount, capitalised, did, listed
from recovered.questions import QueryResult, Selection

GAP_IS_CLEAR = "That gap is bigger than your ordinary ups and downs."
GAP_IS_ORDINARY = "That gap is within your ordinary ups and downs, so it may be chance."
GAP_IS_UNTESTED = "That is too little to tell whether the gap is more than ordinary ups and downs."
NOT_A_CAUSE = "Going together does not show that one causes the other."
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


def _dated(sentence: str, result: QueryResult) -> str:
    if result.window is None:
        return sentence
    return f"Looking at your entries{dates(result.window)}, {sentence[0].lower()}{sentence[1:]}"


def _verdict(finding: Finding) -> list[str]:
    """A hint is not a yes, so it comes after "nothing clear"."""
    if finding.tier == "hint":
        return [say_unclear(finding), say_finding(finding)]
    return [say_finding(finding)]


def _nothing_goes_with(result: QueryResult) -> str:
    diary, metric = result.diary, result.metrics[0]
    others = [m.label for m in diary.metrics if m != metric and not m.sensitive]
    tried = listed(others, "or") if 0 < len(others) <= _MOST_NAMED else ""
    between = f"your {tried}" if tried else "anything else you log"
    return (
        f"There is no clear link yet between your {metric.label} and {between}, "
        f"going by {logged(result.n, diary, metric)}."
    )


def say_relationship(result: QueryResult, _: Evidence) -> list[str]:
    links = [each for each in result.tested if isinstance(each, Finding)]
    if len(result.query.metrics) == 2:
        first, *rest = _verdict(links[0])
    else:
        unclear = [_nothing_goes_with(result)] * (result.value == "unclear")
        first, *rest = unclear + [say_finding(link) for link in links[:3]]
    return [_dated(first, result), *rest, *[NOT_A_CAUSE] * (result.value == "linked")]


def say_trend(result: QueryResult, evidence: Evidence) -> list[str]:
    changes = [each for each in result.tested if isinstance(each, Finding)]
    first, *rest = (sentence for change in changes for sentence in _verdict(change))
    if len(changes) == 1 and changes[0].tier is None:
        diary = evidence.within(result.query.window).diary
        rest.append(say_halves(summarise(diary.series[result.query.metrics[0]]), diary))
    return [_dated(first, result), *rest]
