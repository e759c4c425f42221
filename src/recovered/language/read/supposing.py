"""What a question supposes, so that its answer can open with yes or no. In doubt, nothing."""

from typing import Any, cast

from recovered.analysis.query import Change, Compare, Count, Lately, Link, Measure, Query, Recent
from recovered.diary.metric import Side
from recovered.language.lexicon.levels import OPPOSITE, side_meant
from recovered.language.lexicon.terms import lean
from recovered.language.question import Supposition
from recovered.language.read.wording import Item, Wording

_WAYS: tuple[Supposition, ...] = ("higher", "lower", "good", "bad")


def _cues(w: Wording) -> list[tuple[Item, Supposition]]:
    return [(item, way) for way in _WAYS for item in w.find(f"*directed&way.{way}")]


def _side(w: Wording, item: Item, way: Supposition | None) -> Side | None:
    """The way that the metric itself goes: "less tired" is higher energy."""
    mention = w.mention(item)
    if way in ("good", "bad"):
        return side_meant(way, mention)
    if mention.neutral and item in w.find("nightly&~qualified"):
        return side_meant("bad" if way == "lower" else "good", mention)
    side = lean(item.term) if item.term else None
    return side and (OPPOSITE[side] if way == "lower" else side)


def _of_change(w: Wording, of: object) -> Supposition | None:
    ways = {way for _, way in _cues(w)}
    if len(ways) != 1:
        return (
            None
            if ways
            else "higher"
            if w.says("AGAIN state")
            else "so"
            if w.says("differing")
            else None
        )
    way, item = ways.pop(), w.subject()[0] or next(iter(w.find("metric")), None)
    of_quality, of_share = way in ("good", "bad"), of and not isinstance(of, str)
    if of_share and of_quality:  # "my anxiety is better" is less of it
        is_good = bool(item and item.term and lean(item.term) == "higher")
        return "higher" if (way == "good") == is_good else "lower"
    if item is None or of_share or w.says("metric&~marked>>metric&~marked"):
        return way if of or of_quality else None
    return _side(w, item, way)


def _of_link(w: Wording) -> Supposition | None:
    items, cues = w.find("metric"), _cues(w)
    if not cues and not w.says("qualified/negated/sided"):
        return "so"
    ways = {}
    for cue, way in cues if items else ():  # A verb is about its object; the rest, the nearest.
        nearest = min(reversed(items), key=lambda item: abs(item.at - cue.at))
        ways[items[-1] if cue in w.find("link/advice") else nearest] = way
    sides = [_side(w, item, ways.get(item)) for item in items]
    if len(sides) != 2 or None in sides or len(ways) < len(cues):
        return None
    return "higher" if sides[0] == sides[1] else "lower"


def supposition(w: Wording, query: Query) -> Supposition | None:
    if w.says("future/WORRIED") or w.says("GOING+TO"):  # Now is no forecast, and no all-clear.
        return None
    if isinstance(query, Lately) and w.says("is.lately-better !worsening !NOT"):
        return "good"
    if isinstance(query, Compare) and (way := w.signs.first("cause_supposes")):
        return cast(Supposition, way)
    if not w.says("settled_by_yes"):
        return None
    supposed: Any = None
    match query:
        case Change() | Recent():
            supposed = _of_change(w, query.of)
        case Compare(swings=True):
            supposed = "higher" if w.says("degree.higher+swings&~CONSISTENT") else None
        case Compare() if w.says("first_side_leads !ALWAYS/EVERY"):
            supposed = _of_change(w, query.of)
        case Lately():
            supposed = w.signs.first("lately_supposes")
        case Link():
            supposed = _of_link(w)
        case Measure() if w.says("window&one_day"):
            sided = w.find("sided&~qualified&~marked")
            supposed = w.mention(sided[0]).side if sided else None
        case _ if (isinstance(query, Count) and not w.says("count")) or w.topic:
            supposed = None if w.says("judging/noun.periods") else w.signs.first("count_supposes")
    return supposed or None
