"""A query's result in sentences. The first one answers the question."""

from collections.abc import Callable

from recovered.evidence import Evidence
from recovered.language.answers import counts, effects, figures, notes, unanswered
from recovered.questions import QueryResult

__all__ = ["say_result"]

_Writer = Callable[[QueryResult, Evidence], list[str]]
_BY_STATUS: dict[str, _Writer] = {
    "not_understood": unanswered.say_not_understood,
    "not_tracked": unanswered.say_not_tracked,
    "no_data": unanswered.say_no_data,
    "too_little_data": unanswered.say_too_little_data,
    "declined": unanswered.say_declined,
}
_BY_KIND: dict[str | None, _Writer] = {
    "statistic": figures.say_statistic,
    "count": counts.say_count,
    "most_common": figures.say_most_common,
    "date": counts.say_date,
    "weekday": figures.say_weekday,
    "streak": counts.say_streak,
    "comparison": effects.say_comparison,
    "relationship": effects.say_relationship,
    "trend": effects.say_trend,
    "notes": notes.say_notes,
}


def say_result(result: QueryResult, evidence: Evidence) -> list[str]:
    """`evidence` covers the whole diary. Empty for an answered overview or request for advice."""
    if result.status in _BY_STATUS:
        return _BY_STATUS[result.status](result, evidence)
    if result.kind == "count" and result.query.counted == "notes":
        return notes.say_note_count(result, evidence)
    write = _BY_KIND.get(result.kind)
    return write(result, evidence) if write else []
