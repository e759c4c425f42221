"""A question on one line, so that a table of wordings can say how each should be read."""

from dataclasses import fields

from recovered.analysis import query as q
from recovered.analysis.query import days as d

_GOING_WITHOUT = ("urge-going_without", "lapse-restricted")
_SIGNS = {"above": ">", "at_least": ">=", "equals": "=", "at_most": "<=", "below": "<"}


def _test(days):  # noqa: C901
    match days:
        case d.Where():
            return f"{days.metric}{_SIGNS[days.op]}{days.value:g}"
        case d.Picked():
            return ":".join([days.metric, *days.words])
        case d.Logged():
            return days.metric or "logged"
        case d.Weekdays():
            return "days" + "".join(map(str, days.days))
        case d.Months():
            return "months" + ",".join(map(str, days.months))
        case d.PartOfDay():
            return days.part
        case d.Missed():
            return f"no {days.meal}"
        case d.Felt():
            return f"felt {days.side}"
        case d.About():
            return "".join(f'"{p}"' if days.literal else f"'{p}'" for p in days.phrases)
        case d.Not():
            return f"not {_test(days.days)}"
        case d.Shifted():
            return f"{_test(days.days)}@{days.by:+}"
        case d.And() | d.Or():
            return (" & " if days.type == "and" else " | ").join(map(_test, days.parts))
        case d.Between():
            return f"{days.start:%y%m%d}..{days.end:%y%m%d}"
        case d.Around():
            return f"{_anchor(days.anchor)} -{days.before}+{days.after}"
    return f"{days.type} {_anchor(days.anchor)}"


def _anchor(anchor):
    if isinstance(anchor, d.Occasion):
        return f"<{anchor.words}{(anchor.day and f' {anchor.day:%y%m%d}') or ''}>"
    if isinstance(anchor, d.Peak):
        return _line(anchor.end, anchor.metric, _days(anchor.among))
    return _line(anchor.type, _days(anchor.days))


def _days(*sets):
    parts = [part for part in d.parts_of(d.both(*sets)) if part != d.Logged()]
    tests = " & ".join(_test(part) for part in parts if part.needs != "dates" or part.type == "or")
    return _line(tests and f"[{tests}]", *(_test(part) for part in parts if part.needs == "dates"))


def _of(of):
    return of if of is None or isinstance(of, str) else f"{of.metric_ids[0]} share({_test(of)})"


def _line(*words):
    return " ".join(filter(None, words))


def _details(query):  # noqa: C901
    match query:
        case q.Measure():
            return query.statistic, query.metric, _days(query.among)
        case q.Count():
            unit = "dates" if query.name_days else query.unit
            return unit, _days(query.what, query.among), query.per and f"per {query.per}"
        case q.DaysSince():
            return "days_since", _days(query.what, query.among)
        case q.Run():
            return "current" if query.current else "longest", _days(query.what, query.among)
        case q.When():
            return (_anchor(query.anchor),)
        case q.Commonest():
            return query.end, query.metric, _days(query.among)
        case q.Rank():
            by = query.by != "weekday" and f"per {query.by}"
            return query.end, _of(query.of), _days(query.among), by
        case q.Compare():
            return _of(query.of), f"({_days(query.a)} vs {_days(query.b)})", _days(query.among)
        case q.Link():
            lag = query.lag_days is not None and f"lag{query.lag_days}"
            return lag, query.of, query.to, _days(query.among)
        case q.Change():
            return _of(query.of), _days(query.among), query.since and f"across {query.since:%y%m%d}"
        case q.Recent():
            return "recent", _of(query.of)
        case q.Factors():
            after = query.looking == "after" and "after"
            return _of(query.of) or query.side, query.end, after, _days(query.among)
        case q.Notes():
            like = query.like and f"like '{query.like}'"
            return query.which != "all" and query.which, like, _days(query.among)
    held = (getattr(query, field.name) for field in fields(query) if field.name != "type")
    return [each if isinstance(each, str | None) else _days(each) for each in held]


def _queries(queries, joint):
    return joint.join(_line(query.kind, *_details(query)) for query in queries)


def shorthand(question):
    if question.untracked:
        said = f"{question.kind} untracked {question.untracked.name}"
    elif question.queries:
        basis = question.asks_basis and "basis"
        unread = question.unread and f"without '{question.unread}'"
        going_without = question.situation in _GOING_WITHOUT and "going_without"
        said = _line(basis, _queries(question.queries, "; "), going_without, unread)
    else:
        said = _line("?", question.courtesy, _queries(question.choices, " or "))
    return _line(said, question.feeling and f"+{question.feeling}")
