"""One builder for each kind of query."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from recovered.diary import Metric, Window
from recovered.diary.metric import Side
from recovered.questions.query import Condition, Counted, Pick, Query
from recovered.questions.reading.comparisons import LATELY_DAYS, read_sides
from recovered.questions.reading.kinds import about_logging, about_notes, is_open_ended
from recovered.questions.reading.question import Question, Unread, Untracked
from recovered.questions.text.levels import OPPOSITE, negated, side_meant
from recovered.questions.text.names import Mention
from recovered.questions.text.terms import Term, lean
from recovered.questions.words import word_set
from recovered.wire.query import QueryKind

_Fields = dict[str, Any]


def read_window(q: Question, *, lately: bool = True) -> Window | None:
    """One window, or neighbours joined: "in July and August"."""
    windows = sorted(q.windows)
    if not windows:
        return Window.ending(q.today, LATELY_DAYS) if lately and q.has("now", "lately") else None
    if any((b.start - a.end).days != 1 for a, b in pairwise(windows)):
        if len(windows) == 2 and "and" not in q.words:
            start, end = max(w.start for w in windows), min(w.end for w in windows)
            if start <= end:  # "since May, before 3 June"
                return Window(start, end)
        raise Unread(*q.all("window"))
    return Window(windows[0].start, windows[-1].end)


def read_days(q: Question, terms: Sequence[Term]) -> _Fields:
    """The window and the conditions. Days of the week add up: "Saturdays and Sundays"."""
    conditions = q.conditions(terms)
    named = [c for c in conditions if c.weekdays and not c.negated and not c.lag_days]
    if len(named) > 1:
        days = Condition(weekdays=tuple(sorted({day for c in named for day in c.weekdays})))
        conditions = [*(c for c in conditions if c not in named), days]
    either = len(conditions) > 1 and q.either([t for t in terms if t.mention or len(named) < 2])
    return {"window": read_window(q), "conditions": conditions, "either": either}


def _metric(mention: Mention) -> Metric:
    if mention.metric is None:
        raise Untracked(mention.name)
    return mention.metric


def _subject(q: Question, *, amount: bool = False) -> tuple[Term, Mention, list[Term]]:
    term, rest = q.subject()
    term = term or q.default_subject()
    return term, q.measured(term, amount=amount), rest


def _extreme(q: Question, term: Term, mention: Mention) -> Side:
    """The end of the scale that is asked for: "least tired" is the highest energy."""
    cues = [*q.all("extreme"), *q.all("common"), *q.all("degree")]
    word = cues[0].value.replace("longest", "higher") if cues else "higher"
    side, leaning = side_meant(word, mention), lean(term)
    if side and word in ("good", "bad"):
        return side
    if side is None or leaning is None:
        raise Unread(*cues[:1], *q.written(term))
    literal = bool(cues) and cues[0].text in ("lowest", "highest") and not term.qualified
    return side if leaning == "higher" or (literal and not mention.side) else OPPOSITE[side]


def _statistic_asked(q: Question, term: Term, mention: Mention) -> str:
    named = {part.value for part in q.all("statistic")}
    if q.has("extreme"):
        if named - {"total"}:
            raise Unread(*q.all("extreme"), *q.all("statistic"))
        return "max" if _extreme(q, term, mention) == "higher" else "min"
    for statistic in ("std_dev", "median", "mean", "total"):
        if statistic in named:
            return statistic
    if order := q.value("order"):
        return "first" if order == "first" else "latest"
    if q.has("now", "now") and not q.windows and not q.has("habit"):
        return "latest"
    metric = _metric(mention)
    adds_up = not (metric.bounds or metric.is_binary or metric.unit in ("%", "bpm", "ms"))
    asks_amount = q.has("count") or {"how", "far"} <= q.words
    return "total" if asks_amount and adds_up and not q.is_habitual else "mean"


def _statistic(q: Question) -> _Fields:
    implied = (
        q.has("feeling")
        or q.previous
        or len(q.diary.series) == 1
        or (q.has("noun", "nights") and q.has("extreme"))
    )
    if not (q.subject()[0] or implied):
        raise Unread()
    term, mention, rest = _subject(q, amount=q.has("extreme"))
    others = [t for t in rest if t.mention and not t.qualified and not q.is_marked(t)]
    if others and not any(p.text in ("and", ",") for p in q.parts[term.end : others[0].start]):
        # "What percentage of my sleep was deep sleep?" names one thing twice.
        if others[1:] or not set(q.parts[term.start].text.split()) < set(
            q.parts[others[0].start].text.split()
        ):
            raise Unread(*q.written(term), *q.written(others[0]))
        term, others = others[0], []
        mention, rest = q.measured(term), [t for t in rest if t is not term]
    if term.qualified and not q.has("extreme") and q.has("statistic"):
        raise Unread(*q.written(term))
    if mention.word and lean(term) is None:
        raise Unread(*q.written(term))
    return {
        "metrics": dict.fromkeys(_metric(m).id for m in (mention, *map(q.measured, others))),
        "statistic": _statistic_asked(q, term, mention),
        **read_days(q, [t for t in rest if t not in others]),
    }


def _happenings(q: Question) -> _Fields:
    """The conditions of a count, a streak or a first or last date, the main one first."""
    terms = sorted(q.terms, key=lambda term: (term.mention is None, q.is_marked(term)))
    fields = read_days(q, q.terms)
    order = [term.metric.id for term in terms if term.metric]
    fields["conditions"].sort(key=lambda c: order.index(c.metric) if c.metric else len(order))
    if q.has("negation") and not q.topic:
        fields["conditions"].insert(0, Condition(negated=True))
    elif not q.metric_terms and not q.topic and not about_logging(q) and not about_notes(q):
        if q.previous and q.previous.conditions:
            fields["conditions"] = [*q.previous.conditions, *fields["conditions"]]
        elif not (q.has("self") or q.has("streak")):
            raise Unread()
    return fields


def _counted(q: Question) -> Counted:
    if q.has("ask", "since"):
        return "days_since"
    nouns = [p for p in q.parts if p.role in ("noun", "weekdays") or p.is_a("ask", "date")]
    noun = next((p for p in (*q.all("count"), *nouns) if p in nouns or "days" in p.text), None)
    of_days = noun is not None and not noun.is_a("noun", "times", "check_ins", "notes")
    if noun and noun.text == "weekends" and q.parts[q.parts.index(noun) - 1].role == "count":
        raise Unread(noun)
    if noun and noun.role == "weekdays":
        of_days = q.parts[q.parts.index(noun) - 1].role == "count"
    if q.has("mention", "about") and not q.topic:
        raise Unread(*q.all("mention"))
    if about_notes(q) and (q.topic or not of_days):
        return "days" if of_days else "notes"
    if about_notes(q):
        raise Unread(*q.all("noun", "notes"), *q.all("mention"))
    if of_days or q.has("negation"):
        return "days"
    alone = any(a.role == "count" and b.role == "grammar" for a, b in pairwise(q.parts))
    named = (p for p in q.parts if p.mention or alone)  # "of the last 30 days, how many ...?"
    if noun is None and any(part.text.endswith(("days", "nights")) for part in named):
        return "days"
    events = any(term.metric and term.metric.is_binary for term in q.terms)
    levelled = noun is None and any(term.qualified for term in q.terms)
    named = q.has("noun", "check_ins") and not q.terms
    return "times" if events or named or (q.has("count", "many") and not levelled) else "days"


def _count(q: Question) -> _Fields:
    if averaged := q.all("statistic", "mean", "median", "std_dev"):
        raise Unread(*averaged, *q.all("count"))
    return {"counted": _counted(q), **_happenings(q)}


def _most_common(q: Question) -> _Fields:
    term, mention, rest = _subject(q)
    if term.condition:
        raise Unread(*q.written(term))
    rarest = "lower" in (q.value("common"), q.value("extreme"))
    pick = "lowest" if rarest else "highest"
    return {"metrics": [_metric(mention).id], "pick": pick, **read_days(q, rest)}


def _ranked(side: Side) -> Pick:
    return "highest" if side == "higher" else "lowest"


def _date(q: Question) -> _Fields:
    if not q.has("extreme"):
        return {"pick": q.value("order") or "last", **_happenings(q)}
    if about_logging(q) and not q.metric_terms:
        raise Unread(*q.all("extreme"))
    term, mention, rest = _subject(q, amount=True)
    if q.value("order") == "first" or _metric(mention).is_binary:
        raise Unread(*q.all("order"), *q.all("extreme"), *q.written(term))
    pick = _ranked(_extreme(q, term, mention))
    return {"metrics": [_metric(mention).id], "pick": pick, **read_days(q, rest)}


def _share(q: Question, term: Term) -> Condition | None:
    """A state to be counted, where the metric's mean would answer another question."""
    if not term.condition or not term.metric or term.metric.is_binary:
        return None
    often = q.has("common") or q.has("count") or q.has("log", "pick") or "often" in q.words
    word = bool(term.mention and term.mention.word)
    return term.condition if often or term.qualified or (word and lean(term) is None) else None


def _weekday(q: Question) -> _Fields:
    if q.has("noun", "check_ins") and not q.metric_terms:
        raise Unread(*q.all("noun", "check_ins"))
    term, mention, rest = _subject(q)
    share = _share(q, term)
    if share:
        rarest = "lower" in (q.value("common"), q.value("extreme"))
        pick: Pick = "lowest" if rarest else "highest"
    else:
        pick = _ranked(_extreme(q, term, mention))
    return {"metrics": [_metric(mention).id], "pick": pick, "share_of": share, **read_days(q, rest)}


def _streak(q: Question) -> _Fields:
    longest = q.has("extreme") or q.words & {"longest", "best", "biggest", "record", "ever"}
    ongoing = q.has("now", "now") or q.words & {"current", "am", "have", "has", "this"}
    if q.has("extreme", "lower"):
        raise Unread(*q.all("extreme"))
    fields = _happenings(q)
    said = {token.text for part in q.free.values() if not part.when for token in part.tokens}
    if said & word_set("gaps") and not any(t.negated for t in q.terms) and "without" not in q.words:
        main, *others = fields["conditions"] or [Condition()]
        metric = q.diary.series[main.metric].metric if main.metric else None
        fields["conditions"] = [negated(main, metric), *others]
    if "today" in q.words and len(q.windows) == 1 and not longest:  # "as of today"
        ongoing, fields["window"] = True, None
    return {"current": bool(ongoing and not longest), **fields}


def _comparison(q: Question) -> _Fields:
    term, rest = q.subject()
    if term is None and not q.has("feeling") and (q.windows[1:] or q.has("count")):
        term = next(iter(q.metric_terms), None)  # "binge days in May against June"
        rest = [other for other in rest if other is not term]
    if (q.has("noun", "check_ins") or about_notes(q)) and term is None and not q.topic:
        raise Unread(*q.all("noun"))
    if other := q.all("statistic", "median", "std_dev"):
        raise Unread(*other)
    term = term or q.default_subject()
    if others := [t for t in rest if t.mention and not t.condition and not q.is_marked(t)]:
        raise Unread(*q.written(others[0]))
    sides, shared, window = read_sides(q, rest)
    return {
        "metrics": [_metric(q.measured(term)).id],
        "sides": sides,
        "conditions": shared,
        "window": window,
        "share_of": _share(q, term),
    }


def _tested(q: Question, term: Term) -> str:
    """A link or a trend is of a whole metric, so one mood among many cannot have its own."""
    mention = term.mention
    if mention and mention.word and lean(term) is None:
        raise Unread(*q.written(term))
    near = q.parts[max(term.start - 1, 0) : term.end + 1]
    amount = any(part.is_a("degree", "higher", "lower") or part.role == "count" for part in near)
    plain = mention and not amount and len(q.metric_terms) > 1
    return _metric(mention if mention and plain else q.measured(term)).id


def _comes_second(q: Question, first: Term, second: Term) -> bool:
    """Whether the metric named first is the one that follows: "do I binge when I'm tired?"."""
    for at, part in q.free.items():
        if part.is_a("lag", "after", "before") and first.end <= at < second.start:
            if part.text.endswith(("after", "following")):
                return True
            return part.text.startswith(("previous", "the previous"))
    if q.has("lag", "before"):
        return next(at for at, part in q.free.items() if part.role == "lag") >= second.end
    between = q.parts[first.end : second.start]
    return any(
        p.role == "marker" or p.is_a("link", "follows") or p.text == "after" for p in between
    )


def _link_lag(q: Question, first: Metric, second: Metric) -> int | None:
    """A night belongs to the day of waking: its "next day" may be either, and "that night" is next."""
    if second.nightly and any("night" in part.text for part in q.all("lag")):
        return 1
    if first.nightly and not q.has("lag", "same"):
        return None
    return {"same": 0, "after": 1, "before": 1}.get(q.value("lag") or "")


def _relationship(q: Question) -> _Fields:
    if days := [term for term in q.terms if not term.mention]:
        raise Unread(*q.written(days[0]))
    terms = list(q.metric_terms) or [q.default_subject()]
    if len(terms) > 1 and _comes_second(q, terms[0], terms[-1]):
        terms.reverse()
    if len(terms) == 1 and (q.previous or q.has("feeling") or q.is_yes_no) and not is_open_ended(q):
        terms.append(q.default_subject())
    ids = list(dict.fromkeys(_tested(q, term) for term in terms))
    if len(ids) > 2:
        raise Unread(*(part for term in terms for part in q.written(term)))
    first, second = (q.diary.series[key].metric for key in (ids[0], ids[-1]))
    # "Stress today and sleep tomorrow" is about any day.
    if "today" in q.words and (q.has("lag") or "yesterday" in q.words):
        return {"metrics": ids, "lag_days": 1}
    window = read_window(q, lately=False)
    return {"metrics": ids, "lag_days": _link_lag(q, first, second), "window": window}


def _trend(q: Question) -> _Fields:
    if marked := [t for t in q.terms if not t.mention or (q.is_marked(t) and q.metric_terms[1:])]:
        raise Unread(*q.written(marked[0]))
    if about_logging(q) and not q.metric_terms:
        raise Unread(*q.all("noun"), *q.all("log"))
    terms = q.metric_terms or [q.default_subject()]
    ids = dict.fromkeys(_tested(q, term) for term in terms)
    return {"metrics": ids, "window": read_window(q, lately=False)}


def _notes(q: Question) -> _Fields:
    pick = q.value("order") or "highest"
    return {"pick": pick, **read_days(q, q.terms)}


def _general(q: Question) -> _Fields:
    ids = dict.fromkeys(term.metric.id for term in q.terms if term.metric)
    return {"metrics": ids}


def _overview(q: Question) -> _Fields:
    if days := [term for term in q.terms if not term.mention]:
        raise Unread(*q.written(days[0]))
    return {**_general(q), "window": read_window(q, lately=False)}


_BUILDERS: dict[QueryKind, Callable[[Question], _Fields]] = {
    "statistic": _statistic,
    "count": _count,
    "most_common": _most_common,
    "date": _date,
    "weekday": _weekday,
    "streak": _streak,
    "comparison": _comparison,
    "relationship": _relationship,
    "trend": _trend,
    "notes": _notes,
    "advice": _general,
    "overview": _overview,
}


def build(question: Question, kind: QueryKind) -> Query:
    fields = _BUILDERS[kind](question)
    return Query.model_validate(
        {**fields, "kind": kind, "metrics": tuple(fields.get("metrics", ()))}
    )
