"""Links and rhythms: claims that only a test can confirm."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from recovered.analysis.evidence import Evidence
from recovered.analysis.evidence.finding import Finding
from recovered.analysis.query import Compare, Link, Rank, Result
from recovered.analysis.query.base import Operation
from recovered.analysis.query.compare import Compared
from recovered.analysis.query.days import Between, Shifted, Weekdays
from recovered.analysis.query.link import Linked
from recovered.contract.steps import strength_word
from recovered.diary import Window
from recovered.language.check.amounts import figure_claims
from recovered.language.check.claim import Claim, Readings
from recovered.language.check.clauses import Clause
from recovered.language.check.contrasts import contrast, sides
from recovered.language.check.terms import Scope, State, UnreadError

SIGNS = {"up": 1, "positive": 1, "direct": 1, "down": -1, "negative": -1, "inverse": -1}
_STRENGTHS: dict[str, Callable[[float], bool]] = {
    "modest": lambda r: abs(r) < 0.5,
    "total": lambda r: abs(r) > 0.9,
}
_LEAST_P = 1e-300

Shown = tuple[str | None, float | None]
"""An effect's tier among the findings, and its p if it is clear when tested alone."""


def between(window: Window | None) -> Between | None:
    return Between.of(window) if window else None


def shown_by(finding: Finding, evidence: Evidence) -> Shown:
    tiers = (f.tier for f in evidence.findings if (f.id, f.n) == (finding.id, finding.n))
    return next(tiers, None), finding.p if finding.tier == "finding" else None


def effect(
    clause: Clause,
    query: Operation[Result],
    shown: Callable[[Any], Shown],
    agrees: Callable[[Any], bool | None],
) -> Claim:
    """A hint has to be worded as possibly chance. "No clear link" can hold; "no link" cannot."""
    denies = clause.has("not") or clause.has("clear", "unsure")
    enough = ("finding", "hint") if clause.has("chance") else ("finding",)

    def holds(found: Result) -> bool | None:
        tier, p = shown(found)
        if denies:
            return False if tier == "finding" else (clause.has("clear") and p is None) or None
        return agrees(found) if p is not None or tier in enough else None

    def chance(found: Result) -> float:
        tier, p = shown(found)
        return 0 if denies or tier in enough else p or _LEAST_P

    return Claim((query,), holds, (denies and clause.has("clear")) or None, chance)


def _pull(state: State) -> int:
    """Which way the words say that the metric itself goes; 0 if they do not say."""
    return state.sign(state.way) if state.way else state.side * bool(state.test)


def _link(clause: Clause, states: list[State], lag: Any, evidence: Evidence) -> Claim:
    first, second = (state.metric.id for state in states if state.metric)
    pulls = list(map(_pull, states))
    signs = {SIGNS[value] for role, value in clause.cues if role == "link" and value in SIGNS}
    differs = any(state.way == "any" for state in states)
    # "Stress goes with low mood" means more stress; "mood goes with binges" has no sign.
    is_guessed = not (signs or all(pulls))
    if not (signs or differs) and (all(pulls) or any(s.way or s.has_level for s in states)):
        signs = {(pulls[0] or 1) * (pulls[1] or 1)}
    if any(figure.kind == "share" for figure in clause.figures):
        raise UnreadError
    if first == second or (is_guessed and not (clause.has("link") or clause.has("not") or differs)):
        raise UnreadError

    def agrees(found: Linked) -> bool | None:
        r = found.link.r or 0
        if not signs <= {SIGNS[str(found.link.direction)]}:
            return None if is_guessed else False
        said = clause.said("strength")
        sizes = [not said or _STRENGTHS.get(said, lambda r: strength_word(r) == said)(r)]
        for figure in clause.figures:
            fitting = (found.n,) if figure.is_count else (r, abs(r)) if signs else (r,)
            sizes.append(any(figure.allows(each, exact=figure.is_count) for each in fitting))
        return all(sizes)

    query = Link(first, second, lag, between(clause.window))
    return effect(clause, query, lambda found: shown_by(found.link, evidence), agrees)


def gap(clause: Clause, evidence: Evidence) -> Claim:
    """A difference between two kinds of day that no link between metrics describes."""
    first, second = sides(clause)
    state = first.state
    of = state.quantity(counted=state.way in ("oftener", "rarer"))
    sign = state.sign(
        state.way or ("higher" if state.test else ""), of_test=not isinstance(of, str)
    )
    is_said = sign or state.way == "any" or clause.has("link") or clause.has("not")
    if state.days != second.state.days or not is_said or clause.has("strength"):
        raise UnreadError
    weekdays = [scope.days.days for scope in first.scopes if isinstance(scope.days, Weekdays)]
    tries = 7 if weekdays and len(weekdays[0]) == 1 else 1
    rhythm = evidence.finding("weekly", state.metric.id) if weekdays and state.metric else None

    def shown(found: Compared) -> Shown:
        if found.gap.p is None or not found.gap.is_clear:
            return None, None
        return rhythm.tier if rhythm else None, found.gap.p * tries

    query = Compare(of, first.days, second.days)
    return effect(clause, query, shown, lambda found: found.gap.size * sign >= 0)


def link(clause: Clause, evidence: Evidence) -> Readings:
    """ "Stress goes with low mood", "you binge more when stressed", "weekends are calmer"."""
    conditions = clause.among("condition")
    states = [*(scope.state or State() for scope in conditions), *clause.states]
    is_lagged = clause.has("lag") or any(isinstance(scope.days, Shifted) for scope in conditions)
    states = states[::-1] if clause.has("lag", "before") else states
    own = tuple(f for f in clause.figures if f.kind == "r" or len(clause.states) == 2)
    facts = replace(clause, figures=tuple(f for f in clause.figures if f not in own))
    stated = figure_claims(facts) + (figure_claims(sides(facts)[1]) if clause.other else [])
    stated += next(contrast(facts, evidence)) if any(f.use == "gap" for f in facts.figures) else []
    clause = replace(clause, figures=own)
    is_of_metrics = all(s.metric and s.side and not s.is_missed_meal for s in states)
    if len(states) == 2 and is_of_metrics and not clause.among("calendar"):
        yield [
            _link(clause, states, 1 if is_lagged else 0 if conditions else None, evidence),
            *stated,
        ]
        return
    if len(clause.states) == 2 and not conditions:
        cause, outcome = states if states[0].test else states[::-1]
        scope = Scope("condition", Shifted(cause.days, 1) if is_lagged else cause.days)
        clause = replace(clause.about(outcome), scopes=(*clause.scopes, scope))
    if not own and clause.among("condition", "calendar"):
        yield [gap(clause, evidence), *stated]


def rhythm(clause: Clause, evidence: Evidence) -> Readings:
    """That there is a weekly pattern, or no clear one."""
    if clause.among("calendar", "condition") or clause.figures:
        raise UnreadError

    def shown(found: Result) -> Shown:
        return shown_by(found.established[0], evidence) if found.established else (None, None)

    yield [effect(clause, Rank(clause.state.quantity(), "weekday", among=clause.days), shown, bool)]
