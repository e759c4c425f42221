"""A verdict with its note, and the words that corrections are made of."""

from collections.abc import Iterable
from dataclasses import dataclass

from recovered import phrases
from recovered.checker.claim import Days, State
from recovered.diary import Metric
from recovered.questions.query import Condition
from recovered.wire.steps import Verdict

_OPERATORS = {"above": "above ", "at_least": "at least ", "at_most": "at most ", "below": "below "}


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    note: str

    @property
    def holds(self) -> bool:
        return self.verdict == "confirmed"


def unconfirmed(note: str) -> Ruling:
    return Ruling("unconfirmed", note)


UNREAD = unconfirmed("I could not match this to anything that your data can show.")


def ruling(holds: bool, truth: str) -> Ruling:
    """`truth` is a clause that says what the data shows."""
    note = phrases.capitalised(truth.removesuffix(".")) + "."
    return Ruling("confirmed" if holds else "contradicted", note)


def together(rulings: Iterable[Ruling]) -> Ruling:
    """The worst of them, with the note of each that bad."""
    found = list(rulings)
    for verdict in ("contradicted", "unconfirmed", "confirmed"):
        if notes := dict.fromkeys(each.note for each in found if each.verdict == verdict):
            return Ruling(verdict, " ".join(notes))
    return UNREAD


def any_of(rulings: Iterable[Ruling]) -> Ruling:
    """The first reading that holds, or else the likeliest that could be read."""
    first = UNREAD
    for each in rulings:
        if each.holds:
            return each
        first = each if first is UNREAD else first
    return first


def _say_test(test: Condition, metric: Metric) -> str:
    was = f"your {metric.label} {phrases.was(metric)} {'not ' * test.negated}"
    if test.words:
        words = phrases.listed([phrases.spoken(word) for word in test.words], "or")
        return (
            was + words
            if metric.scale
            else f"you {'did not log' if test.negated else 'logged'} {words}"
        )
    if test.value is None:
        return f"you {'did not log' if test.negated else 'logged'} your {metric.label}"
    if metric.is_binary:
        return f"you {phrases.did(metric, bool(test.value) != test.negated)}"
    if test.upper is not None:
        return f"{was}{phrases.number(test.value)} to {phrases.amount(metric, test.upper)}"
    return f"{was}{_OPERATORS.get(test.op or '', '')}{phrases.level(metric, test.value)}"


def say_state(state: State) -> str:
    """ "You slept badly", "your stress was at least high"."""
    if state.metric is None:
        return "you did not check in" if state.condition.negated else "you checked in"
    return _say_test(state.condition, state.metric)


def say_days(days: Days) -> str:
    """With a space before it, or nothing for the whole diary."""
    said = (
        [f"on {phrases.listed([phrases.WEEKDAYS[d] + 's' for d in days.weekdays])}"]
        if days.weekdays
        else []
    )
    said += [f"{'the day after' if s.lag_days else 'when'} {say_state(s)}" for s in days.states]
    said += ["on the other days"] if days.outside else []
    said += [phrases.window_name(days.window)] if days.window else []
    return "".join(f" {words}" for words in said)


def nothing_logged(state: State, days: Days) -> Ruling:
    what = f"log your {state.metric.label}" if state.metric else "check in"
    return ruling(False, f"you did not {what}{say_days(days)}")
