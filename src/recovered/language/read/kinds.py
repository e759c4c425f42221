"""Fill one kind of question from its wording."""

from dataclasses import replace

from recovered.analysis.query import Query
from recovered.analysis.query.days import Between
from recovered.language.question import Question, Untracked
from recovered.language.read import follow_ups, open  # noqa: F401  Importing adds its builders.
from recovered.language.read.builders import BUILDERS
from recovered.language.read.leftovers import judge_leftovers, judge_subject, unapplied
from recovered.language.read.supposing import supposition
from recovered.language.read.wording import UnreadError, UntrackedError, Wording

MOST_QUERIES = 3


def filled(w: Wording, name: str) -> Question:
    """What the head has heard may leave words over, unless it only heard an exact question."""
    build, kind, is_exact = BUILDERS[name]
    w = replace(w, facts=(*w.facts, f"as.{name}"))
    try:
        if is_exact and w.says("~heard/heard.exact"):
            judge_leftovers(w)
        judge_subject(w)
        w.refuse("unanswerable")
        if not (queries := build(w)[:MOST_QUERIES]):
            raise UnreadError()
        window = follow_ups.window_of(w.previous)
        if window and w.says("same_period"):
            queries = [follow_ups.in_period(query, Between.of(window)) for query in queries]
    except UntrackedError as lack:
        return Question(untracked=Untracked(kind=kind, name=lack.name))
    except UnreadError as unread:
        return Question(unread=unread.words)
    return Question(
        queries=tuple(queries),
        supposes=supposition(w, queries[0]),
        asks_meaning=name == "score",
        asks_why=w.says("asks_why"),
        asks_long_view=w.says("as.lately is.lately-long_view long_view"),
        unread=unapplied(w),
    )


def amended(w: Wording, asked: Query) -> Question:
    try:
        if not w.says("asks_of_the_same"):
            judge_leftovers(replace(w, facts=(*w.facts, "as.fragment")))
        return Question(queries=(follow_ups.amended(w, asked),))
    except UntrackedError as lack:
        return Question(untracked=Untracked(kind=asked.kind, name=lack.name))
    except UnreadError as unread:
        return Question(unread=unread.words)
