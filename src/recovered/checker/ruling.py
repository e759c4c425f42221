"""A verdict with its note, and the words that corrections are made of."""

from collections.abc import Iterable
from dataclasses import dataclass

from recovered import phrases
from recovered.checker.claim import Days, State
from recovered.diary import Diary
from recovered.language.answers.clauses import clause, dates, on_days
from recovered.questions.query import Condition
from recovered.wire.steps import Verdict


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


def say_state(state: State, diary: Diary) -> str:
    """ "You slept badly", "your stress was high or very high"."""
    said = [clause(each.condition, diary) for each in (state, state.joined) if each]
    return phrases.listed(said, "or" if state.either else "and")


def say_days(days: Days, diary: Diary) -> str:
    """With a space before it, or nothing for the whole diary."""
    conditions = [state.condition for state in days.states]
    conditions += [Condition.model_validate({"weekdays": days.weekdays})] * bool(days.weekdays)
    return (
        on_days(conditions, diary) + " on the other days" * bool(days.outside) + dates(days.window)
    )


def nothing_logged(state: State, days: Days, diary: Diary) -> Ruling:
    what = f" for your {state.metric.label}" if state.metric else ""
    return ruling(False, f"there is nothing logged{what}{say_days(days, diary)}")
