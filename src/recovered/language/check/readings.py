"""Which kind of claim a clause makes. A cue that its kind has no use for leaves it unread."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product

from recovered.analysis.evidence import Evidence
from recovered.analysis.query import Compare, Count
from recovered.analysis.query.days import Not, Where, both
from recovered.diary import Window
from recovered.diary.window import shifted
from recovered.language.check import amounts, changes, contrasts, effects, records
from recovered.language.check.claim import Claim, Readings
from recovered.language.check.clauses import Clause
from recovered.language.check.notes import as_topics, was_written
from recovered.language.check.terms import State, UnreadError

Reader = Callable[[Clause, Evidence], Readings]

_ALWAYS = {"noun", "log", "checkin", "write", "tone", "total"}
_RECORDS: tuple[tuple[str, Reader, str], ...] = (
    ("elapsed", records.elapsed, "order"),
    ("in_a_row", records.run, "extreme order not range"),
    ("common", records.common, "habit"),
    ("extreme", records.extreme, "statistic order habit range usual"),
    ("order", records.order, ""),
    ("range", records.span, "statistic"),
)
_OF_ONE_SIDE = (amounts.plain, *(reader for _, reader, _ in _RECORDS))
_OF_EFFECTS = "not clear chance habit usual manner"


def _compared(clause: Clause, evidence: Evidence) -> tuple[Reader, str]:
    other = clause.other
    figures = (figure for side in (clause, other) if side for figure in side.figures)
    has_figures = any(figure.use != "base" for figure in figures)
    is_named = other and (
        other.scopes or other.has("order") or other.state.days != clause.state.days
    )
    is_general = clause.has("clear") or clause.has("habit") or not (clause.is_past or has_figures)
    is_general |= clause.goes_by_a_way
    if clause.among("condition", "calendar") and is_general and not clause.has("same"):
        return effects.link, f"{_OF_EFFECTS} lag"
    is_over_time = (
        any(s.moves for s in clause.states) or clause.has("becoming") or clause.has("same")
    )
    is_of_now = clause.among("lately") or (clause.window and clause.window.end == evidence.today)
    if not (has_figures or clause.among("condition", "calendar") or clause.has("order")):
        is_against_usual = not is_named or (
            other and not other.window and other.among("window", "lately")
        )
        if is_against_usual and (is_over_time or is_of_now):
            return changes.trend, f"{_OF_EFFECTS} same becoming"
    return contrasts.contrast, "same manner statistic order usual habit becoming earlier"


def _kind(clause: Clause, evidence: Evidence) -> tuple[Reader, str]:
    """Its reader, and the roles of the cues that this reader takes into account."""
    has_way = any(state.way for state in clause.states)
    if clause.has("stretch"):
        return changes.stretch, "stretch extreme ended order"
    if not any(state.mention or state.test for state in clause.states):
        if not (has_way or clause.has("same")):
            raise UnreadError
        return changes.lately, f"{_OF_EFFECTS} same becoming"
    if clause.has("rhythm"):
        return effects.rhythm, f"{_OF_EFFECTS} rhythm"
    if clause.has("link") or (len(clause.states) == 2 and clause.has("habit")):
        return effects.link, f"{_OF_EFFECTS} link strength lag"
    if has_way or clause.has("same") or any(figure.use == "gap" for figure in clause.figures):
        return _compared(clause, evidence)
    if clause.has("habit") and clause.among("condition", "calendar") and not clause.figures:
        return effects.link, f"{_OF_EFFECTS} lag"
    for role, reader, others in _RECORDS:
        if clause.has(role):
            return reader, f"{role} {others}"
    return amounts.plain, "statistic per not usual habit"


def _borne_out(clause: Clause) -> Claim:
    """That the days of "June asked a lot of you, with ..." lean that way, on what is measured."""
    of = clause.state.quantity(counted=any(figure.is_count for figure in clause.figures))
    sign = clause.state.sign(clause.said("tone"), of_test=not isinstance(of, str))
    if not (sign and clause.figures and (clause.scopes or clause.state.test)):
        raise UnreadError
    if not clause.scopes:
        return Claim(
            (Count(clause.state.days),),
            lambda found: (found.sample.mean - 0.5) * sign > 0 or None,
            is_quiet=True,
        )
    query = Compare(of, clause.days, Not(clause.days))
    return Claim((query,), lambda found: found.gap.size * sign >= 0 or None, None, is_quiet=True)


def _preconditions(clause: Clause) -> Iterator[Claim]:
    picked = both(*(scope.days for scope in clause.among("condition")))
    denied = clause.has("not") or any(not (f.value or f.upper) for f in clause.figures)
    for state in (*clause.states, *(scope.state for scope in clause.scopes if scope.state)):
        if state.wording:
            yield was_written(state, denied=denied)
    if clause.has("tone"):
        yield _borne_out(clause)
    # A count on some days is read against the others, so it may flatter something risky.
    for state in clause.states if clause.among("condition") else ():
        if state.test:
            query = Compare(state.test, picked, Not(picked))
            yield Claim((query,), lambda _: True, if_empty=True, is_quiet=True)


def _of_clause(clause: Clause, evidence: Evidence) -> Readings:
    reader, understood = _kind(clause, evidence)
    sides = [clause, *([clause.other] if clause.other else [])]
    roles = {role for side in sides for role, _ in side.cues}
    if not roles <= _ALWAYS.union(understood.split()):
        raise UnreadError
    if clause.goes_by_a_way and reader is not effects.link:
        raise UnreadError
    if clause.other and reader in _OF_ONE_SIDE:  # "6.2 on bad nights, against 7.7 on good ones"
        each = (_of_clause(replace(side, other=None), evidence) for side in sides)
        yield from (first + second for first, second in product(*each))
    else:
        yield from (
            [*_preconditions(clause), *claims] for claims in reader(clause, evidence) if claims
        )


def _narrowly(clause: Clause) -> Clause:
    states = tuple(replace(state, test=state.narrowly or state.test) for state in clause.states)
    return replace(clause, states=states, other=clause.other and _narrowly(clause.other))


def _against_other_days(clause: Clause, window: Window, evidence: Evidence) -> Iterator[Clause]:
    state, span = clause.state, evidence.diary.span
    if state.moves and clause.figures and span and span.start < window.start:  # "had fallen to 7"
        earlier = Window(span.start, shifted(window.start, -1))
        yield replace(clause, other=Clause((replace(state, way="", moves=False),)).on(earlier))
    is_a_level = state.metric and not state.metric.is_binary and isinstance(state.test, Where)
    if is_a_level and state.side and window.days >= 7 and not (state.way or clause.figures):
        # "Your energy was low in May" may mean low for this person.
        lean = State(state.mention and replace(state.mention, side=None))
        lean = replace(lean, way="higher" if state.side > 0 else "lower")
        rest = Clause((replace(lean, way=""),), clause.rest())
        yield replace(clause.about(lean), other=rest, cues=clause.cues | {("manner", "much")})


def _meanings(clause: Clause, evidence: Evidence) -> Iterator[Clause]:
    yield clause
    window = clause.window
    if clause.has("not"):
        # "No binge since the 21st" leaves out the 21st.
        if window and window.days > 1 and any(scope.is_since for scope in clause.scopes):
            yield clause.on(Window(shifted(window.start, 1), window.end))
    elif len(clause.states) == 1:
        if clause.figures or not clause.state.is_quote:
            yield from map(clause.about, as_topics(clause.state))
        if clause.state.narrowly and any(figure.value for figure in clause.figures):
            yield _narrowly(clause)
        if (
            clause.has("same") and not clause.state.test
        ):  # "Sleep was alike" in length, if not in kind.
            amount = clause.state.as_amount()
            yield replace(clause.about(amount), other=clause.other and clause.other.about(amount))
        if window and not clause.other:
            yield from _against_other_days(clause, window, evidence)


def readings(clause: Clause, evidence: Evidence) -> Readings:
    """Nothing, if it makes no claim that can be checked."""
    for meant in _meanings(clause, evidence):
        with suppress(UnreadError):
            yield from _of_clause(meant, evidence)
