"""What a question turns on: "since I started therapy", "before my last binge"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from recovered.analysis.query import Compare, Query
from recovered.analysis.query.days import About, Anchor, Before, Last, Occasion, Since
from recovered.language.lexicon.parts import Part, read_parts
from recovered.language.read.figures import anchor, leading_metrics
from recovered.language.read.rephrase import merged
from recovered.language.read.signs import signs_of
from recovered.language.read.wording import Wording

_MONTH = 31


def _words(parts: Sequence[Part]) -> str:
    """The event without its grammar: "I started therapy" is "therapy"."""
    signs = signs_of(parts)
    kept = signs.find("*~event_grammar")
    return merged(parts[kept[0] : kept[-1] + 1], "event").text if kept else ""


def _named(parts: Sequence[Part], pattern: str, *facts: str) -> tuple[int, int] | None:
    """The first run of parts that the pattern picks out."""
    signs = signs_of(parts, *facts)
    start = end = next(iter(signs.find(pattern)), None)
    while end in signs.find("*event_word"):
        end = (end or 0) + 1
    return None if start is None or end is None else (start, max(end, start + 1))


def _occasion(w: Wording, words: str, told: Sequence[Part]) -> Occasion:
    days: list[date] = [
        p.when.window.start for p in told if p.when and p.when.window.days <= _MONTH
    ]
    if days == [w.today] and w.evidence.event(words):
        days = []  # "I cried in today's session" is not when therapy began.
    if not days and w.says("window&FROM+break !two_windows"):
        days = [w.windows[0].start]
    return Occasion(words, days[0] if len(days) == 1 else w.memory.events.get(words))


def _turning(w: Wording, at: int, told: Sequence[Part]) -> tuple[int, Anchor | None]:
    """Where the event after an opening word ends, and what it is."""
    signs = signs_of(w.parts[at:])
    start = at + next(iter(signs.find("*~event_opening")), len(w.parts) - at)
    ends = signs_of(w.parts[start:]).find("*event_end")
    end = start + ends[0] if ends else len(w.parts)
    named = w.parts[start:end]
    if signs_of(named).says("logged_occasion"):
        return end, anchor(replace(w, parts=named))
    if last := signs_of(named).find("^+*order.last+~$"):  # "After the last one-to-one."
        return end, Last(About((merged(named[last[0] + 1 :], "topic").written,)))
    earlier = [*told, *w.parts[:at]]
    if not _words(named) and (span := _named(earlier, "*occasion")):  # "Have I been worse since?"
        named = earlier[span[0] : span[1]]
    return end, _occasion(w, _words(named), told) if _words(named) else None


def with_event(w: Wording, told: Sequence[Part]) -> Wording:
    """With the event made one part, whose value is the side asked about. `told` is the chat."""
    signs, side = signs_of(w.parts, *w.facts), "since"
    if dated := signs.find("*dated_event"):
        start, end = dated[0], dated[0] + 1
        words = re.split(" (?:on|in) ", w.parts[start].text)[0].partition(" ")[2]
        named = read_parts(words, w.diary, w.today)
        event: Anchor | None = Occasion(_words(named) or "then", w.windows[0].start)
    elif opening := signs.find("*event_opener"):
        start, (end, event) = opening[0], _turning(w, opening[0], told)
        sides = (
            name for name in ("earlier", "around", "during") if start in signs.find(f"*{name}")
        )
        side = next(sides, side)
        if event is None:  # "Since I started" is the whole diary, or the start of what is named.
            whole = end > start + 1 and signs.says("SINCE+I+STARTED/BEGAN/JOINED")
            rest = replace(w, parts=[*w.parts[:start], *w.parts[end:]])
            return with_event(rest, told) if whole else w
    elif span := _named(w.parts, "*event_subject", *w.facts) or _named(
        w.parts, "*unlisted_event", *w.facts
    ):
        start, end = span
        event = _occasion(w, _words(w.parts[start:end]), told)
    elif signs.says("points_at_event") and (span := _named(told, "*told_event")):
        start, end, event = 0, 0, _occasion(w, _words(told[span[0] : span[1]]), told)
    elif (doer := signs.find("*doer")) and _words(w.parts[doer[0] : doer[-1] + 1]):
        start, end = doer[0], doer[-1] + 1
        event = _occasion(w, _words(w.parts[start:end]), told)
    elif signs.says("heard.event") and (dated := signs.find("*window&SINCE/AFTER")):
        start, end = dated[0], dated[0] + 1
        event = Occasion(
            _words([part for part in told if not part.when]) or "then", w.windows[0].start
        )
    elif signs.says("trend/degree !window/now") and (since := signs_of(told).find("*told_since")):
        start, end, event = 0, 0, _turning(replace(w, parts=told), since[0], ())[1]
    elif signs.says("heard.event") and (span := _named(w.parts, "*event_word&~emotion&~untracked")):
        start, end = span  # Whatever it is, its date can be asked for.
        event = _occasion(w, _words(w.parts[start:end]), [*told, *w.parts])
    else:
        return w
    if event is None:
        return w
    sided = signs_of(w.parts[start:end]).says("earlier>>AFTER/POST/SINCE")
    if side == "since" and signs_of(w.parts[start:end]).says("names_topic>STARTED/BEGAN/START"):
        side = "begun"
    part = Part("event", side, (), merged(w.parts[start:end], "event").written)
    versus = [Part("versus", "compare", (), "")] * sided
    parts = [*w.parts[:start], *versus, part, *w.parts[end:]]
    day = getattr(event, "day", None)
    undated = [each for each in parts if not (each.when and each.when.window.start == day)]
    return replace(w, parts=undated, event=event)


def across_what_was_told(
    w: Wording, told: Sequence[Part], carers: Sequence[str]
) -> tuple[Query, ...]:
    """ "We got the dog in March. Have I been any cheerier since?"."""
    span = _named(told, "*told_event") or _named(told, "*told_doing")
    dated = [told[at] for at in signs_of(told).find("*window&~starts.onwards&~starts.earlier")]
    if not (span or dated or carers):
        return ()
    words = _words(told[span[0] : span[1]]) if span else next(iter(carers), "then")
    event = _occasion(w, words, dated)
    if not (event.day or span or carers):
        return ()
    asked = replace(w, parts=[part for part in w.parts if part not in told])
    named = [asked.metric(item) for item in asked.find("metric&~untracked&~marked")]
    metrics = dict.fromkeys(named or leading_metrics(w))
    return tuple(Compare(metric.id, Since(event), Before(event)) for metric in metrics)[:3]
