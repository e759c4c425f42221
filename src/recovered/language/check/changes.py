"""How things have gone: a trend, the latest days against the usual, a hard or good stretch."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from recovered.analysis.evidence import Evidence
from recovered.analysis.query import Change, Lately, Recent, Result, Stretches
from recovered.analysis.query.change import Changed
from recovered.language.check.amounts import figure_claims
from recovered.language.check.claim import Claim, Readings
from recovered.language.check.clauses import Clause
from recovered.language.check.contrasts import apart_by, contrast
from recovered.language.check.effects import SIGNS, Shown, between, effect, gap, shown_by
from recovered.language.check.terms import UnreadError

_DATED_WITHIN = timedelta(14)
_LONGEST_LATELY = 31
_STEADY = 0.35
"""The most that earlier and later days may differ by, in standard deviations."""


def _is_recent(clause: Clause, evidence: Evidence) -> bool:
    if (window := clause.window) is None:
        return bool(clause.among("lately"))
    return window.end >= evidence.today - timedelta(1) and 1 < window.days <= _LONGEST_LATELY


def _change(clause: Clause, query: Change, sign: int, evidence: Evidence) -> Claim:
    window = None if query.among else clause.window

    def shown(found: Changed) -> Shown:
        if found.changes:
            return shown_by(found.changes[0], evidence)
        return None, found.gap.p if found.gap and found.gap.is_clear else None

    def agrees(found: Changed) -> bool | None:
        change = found.changes[0] if found.changes else None
        step = change.since if change and change.shape == "step" else None
        if step and clause.has("manner", "gradual"):
            return None
        if window and step and not window.start - _DATED_WITHIN <= step <= window.end:
            return None
        if window and not step and window.end < evidence.today:
            return None
        return sign in (0, SIGNS.get(str(change.direction if change else found.value)))

    def is_steady(found: Changed) -> bool | None:
        if found.value != "unclear" or found.gap is None:
            return False if shown(found)[0] == "finding" else None
        return apart_by(found.gap.a, found.gap.b) <= _STEADY or None

    if clause.has("same"):
        return Claim((query,), is_steady, None)
    return effect(clause, query, shown, agrees)


def trend(clause: Clause, evidence: Evidence) -> Readings:
    """ "Has been falling", "stayed steady", "more often lately", "no clear change"."""
    state, window = clause.state, clause.window
    of = state.quantity(counted=state.way in ("oftener", "rarer") and bool(state.test))
    sign = state.sign(state.way, of_test=not isinstance(of, str))
    is_said = sign or state.way == "any" or clause.has("same")
    if clause.figures and all(figure.use == "base" for figure in clause.figures):
        stated = figure_claims(clause)
        yield from (each + stated for each in trend(replace(clause, figures=()), evidence))
        return
    if clause.figures or clause.among("condition", "calendar") or not is_said:
        raise UnreadError
    if clause.has("same") and clause.has("not"):
        raise UnreadError
    if clause.among("window") and not window:  # "since you started therapy"
        yield [gap(clause, evidence)]
        return
    is_recent, is_denied = _is_recent(clause, evidence), clause.has("same") or clause.has("not")
    if is_recent and not clause.has("same"):
        yield [
            effect(
                clause,
                Recent(of),
                lambda found: ("finding", 0) if found.value in SIGNS else (None, None),
                lambda found: sign in (0, SIGNS[found.value]),
            )
        ]
    if not (window and is_denied) and (not is_recent or clause.has("becoming")):
        yield [_change(clause, Change(of), sign, evidence)]
    if window:
        yield [_change(clause, Change(of, between(window)), sign, evidence)]
    if window and sign and clause.is_past and (is_recent or window.end < evidence.today):
        yield from contrast(clause, evidence)


def lately(clause: Clause, evidence: Evidence) -> Readings:
    """Of things as a whole: "the last two weeks have been harder than usual"."""
    way = clause.states[0].way if clause.states else ""
    wanted = {"good": "easier", "bad": "harder"}.get(way)
    if (
        clause.figures
        or clause.among("condition", "calendar")
        or (way and not wanted and way != "any")
    ):
        raise UnreadError

    def holds(found: Result) -> bool | None:
        if clause.has("not") or clause.has("same"):
            return found.value != wanted if wanted else found.value == "usual"
        return None if found.value == "usual" else found.value == (wanted or found.value)

    if _is_recent(clause, evidence):
        yield [Claim((Lately(),), holds, None)]
    elif clause.has("not") and clause.has("clear"):
        anything = Change(among=between(clause.window))
        yield [Claim((anything,), lambda found: found.value == "unclear" or None, True)]


def stretch(clause: Clause, evidence: Evidence) -> Readings:
    """ "You came through a hard stretch in April"."""
    if clause.states or clause.among("condition", "calendar") or clause.has("not"):
        raise UnreadError
    side: Any = {"good": "good", "bad": "hard"}.get(clause.said("extreme"), clause.said("stretch"))
    ask: Any = {"": "all", "higher": "longest"}.get(clause.said("extreme"), "deepest")
    window = clause.days.period(evidence) if clause.window or clause.among("lately") else None

    def holds(found: Any) -> bool | None:
        return (
            any(
                all(figure.lasts(each.window.days) for figure in clause.figures)
                and (not window or each.window.overlaps(window))
                and each.ongoing
                != (clause.is_past if clause.has("ended") or not clause.is_past else None)
                for each in (found.stretches if ask == "all" else filter(None, [found.chosen]))
            )
            or None
        )

    yield [Claim((Stretches(side, ask),), holds, None)]
