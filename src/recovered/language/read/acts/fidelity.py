"""Readings that pass over what the message names, or bring back what it rules out."""

import re

from recovered.analysis.query import Compare, Count
from recovered.analysis.query.days import About, Between
from recovered.diary import Window
from recovered.language.lexicon.calendar import period_before
from recovered.language.question import Question
from recovered.language.read.acts.periods import overlap
from recovered.language.read.acts.slots import Slots
from recovered.language.read.acts.subjects import Subjects
from recovered.language.read.message import Message
from recovered.language.read.signs import signs_of

_A_FEW_DAYS = 0.1
A_SEASON = re.compile(r"\b(this|last) (winter|spring|summer|autumn)\b", re.IGNORECASE)
_FROM_THE_WORDS = {
    *("as_said", "whole_month", "year_before", "in_that_year", "so_far_last_year"),
    *("first_half", "second_half", "its_hard", "its_good", "joined", "lately"),
}


def _is_of_someone_else(question: Question, slots: Slots, subjects: Subjects) -> bool:
    """Whoever was spoken of before, a question that names a person is of that one."""
    said = {each: own for each, own in slots.subjects.items() if each and "said" in own}
    asked = (each for each, own in said.items() if {"by_name", "said.last.asked"} <= own)
    used = {subjects.of_days(node) for node in question.nodes if isinstance(node, About)}
    return any(each.sort == "person" for each in asked) and bool(used) and used.isdisjoint(said)


def _is_another_pair(a: Between, b: Between, slots: Slots, message: Message) -> bool:
    """Whether two periods are not the two that were to be compared."""
    if overlap(a, b) > _A_FEW_DAYS:
        return True
    last = {"said.last.asked", "said.last.told"}
    said = [each for each, own in slots.periods.items() if each and "as_said" in own and own & last]
    if len(said) == 2 and not overlap(*said):
        # "That May" may be of another year, so each side need only come from the words.
        return any(_FROM_THE_WORDS.isdisjoint(slots.periods.get(side, ())) for side in (a, b))
    before = period_before(Window(a.start, a.end))
    if A_SEASON.search(message.text) and (a.start - b.end).days == 1 and b not in said:
        return any(
            a.start == each.start for each in said
        )  # The winter before this one is not the autumn.
    is_by_default = a in said and b == Between.of(before) and a.end < message.today
    return is_by_default and signs_of(message.parts).says("against_now")


def strays(question: Question, slots: Slots, message: Message) -> bool:
    subjects, query = Subjects(message.evidence), next(iter(question.queries), None)
    if question.kind in (None, "sharing", "advice"):
        return False
    used = {each for each, _ in subjects.in_query(query)}
    if slots.ruled_out.intersection([*used, *question.nodes]):
        return True
    if isinstance(query, Count) and isinstance(query.what, About):
        meant = subjects.of_days(query.what)  # A session may be noted under either name.
        if meant and meant.sort == "care" and meant.days != query.what:
            return True
    if isinstance(query, Compare) and isinstance(query.a, Between) and isinstance(query.b, Between):
        return _is_another_pair(query.a, query.b, slots, message)
    return _is_of_someone_else(question, slots, subjects)
