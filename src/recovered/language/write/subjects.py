"""What a query is about, for an offer, a choice between readings or a headline."""

from recovered.analysis import Evidence
from recovered.analysis.query import (
    Advice,
    Compare,
    Describe,
    Factors,
    Notes,
    Query,
    Rank,
    Stretches,
    When,
)
from recovered.analysis.query.days import (
    About,
    Around,
    Between,
    Days,
    First,
    Last,
    Occasion,
    Peak,
    parts_of,
)
from recovered.language.write.days import clause, echoed, known_scope, split_tests, topic_name
from recovered.language.write.findings import linked_name
from recovered.language.write.sentence import Phrase, given, joined, phrase

_NAMED_COUNSEL = ("reaching_out", "should_tell", "tell_carer", "urge", "seeing_someone", "prevent")


def names(query: Query, evidence: Evidence, most: int = 2) -> Phrase:
    """ "your stress and your mood"; with no metric, "things"."""
    series = evidence.diary.series
    metrics = [series[key].metric for key in query.metric_ids[:most] if key in series]
    return joined(map(linked_name, metrics)) or phrase("subjects.things")


def _what_happened(days: Days, evidence: Evidence) -> Phrase:
    tests = split_tests(days)[0]
    tracked = evidence.diary.series.keys() >= set(tests.metric_ids)
    return clause(tests, evidence) if tracked else phrase("subjects.that_happened")


def _setting(query: Query, evidence: Evidence) -> Phrase:
    when = known_scope(getattr(query, "among", None), evidence)
    match query:
        case Rank(by=by):
            return phrase(f"subjects.by.{by}") + when
        case Compare(a=Between() as side, b=Between() as other):
            against = phrase("subjects.against", when=known_scope(other, evidence))
            return known_scope(side, evidence) + against + when
        case Compare(a=side):
            return known_scope(side, evidence) + when
    return when


def _of_notes(query: Notes, evidence: Evidence) -> Phrase:
    if query.like or query.which in ("helped", "urges", "people"):
        return phrase(f"subjects.{'alike' if query.like else 'helped'}")
    if topics := [part for part in parts_of(query.among) if isinstance(part, About)]:
        return phrase("subjects.notes_about", what=topic_name(topics[0].phrases[0], evidence))
    return phrase("subjects.notes", when=_setting(query, evidence))


def subject(query: Query, evidence: Evidence) -> Phrase:
    """Can follow "look at"."""
    when = _setting(query, evidence)
    key, what = query.type, names(query, evidence, most=1 if isinstance(query, Compare) else 2)
    if not isinstance(counted := getattr(query, "what", ""), str):
        what = _what_happened(counted, evidence)
    match query:
        case Stretches(ask=ask):
            return phrase(f"subjects.stretches.{ask}", given(query.side))
        case Advice(about=about) if about:
            return phrase(f"subjects.counsel.{about if about in _NAMED_COUNSEL else 'other'}")
        case Factors(of=None):
            return phrase("subjects.factors_of_days", given(query.side))
        case Factors(looking="after"):
            return phrase("subjects.aftermath", what=what)
        case Describe(Around(Last(), before)) if before:
            return phrase("subjects.lead_up")
        case Notes():
            return _of_notes(query, evidence)
        case When(First(tests) | Last(tests)):
            what = _what_happened(tests, evidence)
        case When(Peak(_, end, among)):
            return phrase("subjects.peak", given(end), what=what, when=known_scope(among, evidence))
        case When(Occasion(words)):
            return phrase("subjects.occasion", what=echoed(words))
    return phrase(f"subjects.{key}", what=what, when=when)
