"""Folding an upload into the entries already held. Any split, order or repeat ends the same."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from operator import attrgetter

from recovered.contract.intake import FileOptions
from recovered.diary import Diary, Entry, Unread, Window, limits
from recovered.diary.entry import CHECK_IN
from recovered.diary.nights import corrected_sleeps
from recovered.errors import InputError
from recovered.intake.descriptions import (
    as_one_sheet,
    is_sheet,
    joined,
    says_nothing_new,
    under_held_names,
)
from recovered.intake.sheets import continued
from recovered.intake.tables.written import is_written

_LONGEST_SLEEP_DAYS = 2


@dataclass(frozen=True)
class Folded:
    diary: Diary
    put: list[Entry]
    """The entries that are new to the diary."""
    dropped: list[Entry]
    """The entries that it no longer holds. One that was held twice may be dropped once."""
    added: int
    changed: int
    duplicates: int
    removed: int
    """These four count check-ins. The first three add up to those of the upload."""
    notices: list[str]
    """What was passed over in the light of the rows already held."""


def identity(entry: Entry) -> Hashable:
    """Entries that share this are corrected together, as are a day's untimed rows."""
    if entry.row:
        return entry.source, entry.row
    return entry.source, entry.metric, entry.day, entry.time


def _minute(entry: Entry) -> Hashable:
    """What two layouts of one app agree on, when only one of them has ids or seconds."""
    clock = entry.time and (entry.time.hour, entry.time.minute)
    return entry.source, entry.metric, entry.day, clock


def _out_of_reach(held: Sequence[Entry], given: Sequence[Entry]) -> int:
    """How many of the first entries the upload cannot touch: by their days, or by a row's id."""
    first = min((entry.day for entry in given), default=date.max).toordinal() - _LONGEST_SLEEP_DAYS
    start = bisect_left(held, first, key=lambda entry: entry.day.toordinal())
    rows = {entry.row for entry in (*held[start:], *given)} - {""}
    return start if not rows or rows.isdisjoint(map(attrgetter("row"), held[:start])) else 0


def _other_rows(held: Sequence[Entry], given: Sequence[Entry]) -> set[Hashable]:
    """The check-ins at moments when the upload speaks only of other things: another table's."""
    moments = {(one.source, one.day, one.time) for one in given if one.metric == CHECK_IN}
    about: tuple[dict[Hashable, set[str]], ...] = defaultdict(set), defaultdict(set)
    for found, entries in zip(about, (held, given), strict=True):
        for one in entries if moments else ():
            if one.value is not None and (moment := (one.source, one.day, one.time)) in moments:
                found[moment].add(one.metric)
    before, after = about
    return {
        (source, CHECK_IN, day, time)
        for source, day, time in moments
        if (old := before[source, day, time]) and (new := after[source, day, time])
        if old.isdisjoint(new)
    }


def _superseded(held: Sequence[Entry], given: Sequence[Entry]) -> tuple[list[Entry], list[Entry]]:
    """The held entries that the upload restates, and the others."""
    restated = set(map(identity, given)) - _other_rows(held, given)
    restated |= corrected_sleeps(held, given)
    minutes = {(_minute(entry), not entry.row) for entry in given}
    days = {entry.day for entry in given}
    restated |= {
        identity(entry)
        for entry in held
        if entry.day in days and (_minute(entry), bool(entry.row)) in minutes
    }
    parts: tuple[list[Entry], list[Entry]] = [], []
    for entry in held:
        parts[identity(entry) not in restated].append(entry)
    return parts


def _unmentioned(old: Sequence[Entry], given: Sequence[Entry]) -> Counter[Entry]:
    """An upload that only repeats some of a moment's rows says nothing against the others."""
    before, after = Counter(old), Counter(given)
    corrected = set(map(identity, after - before))
    repeated = {identity(entry) for entry in after if not entry.row} - corrected
    return Counter({one: n for one, n in (before - after).items() if identity(one) in repeated})


def _no_less_complete(held: Sequence[Entry], given: Sequence[Entry]) -> list[Entry]:
    """An export made at noon has only part of that day's total, so the fuller total stays."""
    totals = {identity(one): one for one in held if one.check_ins > 1 and one.value is not None}
    if not totals:
        return list(given)
    return [
        max(entry, totals.get(identity(entry), entry), key=attrgetter("check_ins"))
        for entry in given
    ]


def _spans(entries: Iterable[Entry]) -> dict[str, Window]:
    """From each source's first check-in to its last."""
    days = defaultdict(list)
    for entry in entries:
        if entry.check_ins:
            days[entry.source].append(entry.day)
    return {source: Window(min(own), max(own)) for source, own in days.items()}


def _outside(entries: Sequence[Entry], spans: Mapping[str, Window]) -> list[Entry]:
    """Without the rows that were logged within their source's span, whatever days they tell of."""

    def inside(entry: Entry) -> bool:
        return entry.source in spans and entry.day in spans[entry.source]

    logged = {identity(entry): inside(entry) for entry in entries if entry.check_ins}
    return [entry for entry in entries if not logged.get(identity(entry), inside(entry))]


def _without_rows(entries: Iterable[Entry], sources: Container[str]) -> list[Entry]:
    return [one for one in entries if not (one.source in sources and is_written(one))]


def _check_ins(entries: Iterable[Entry]) -> int:
    return sum(entry.check_ins for entry in entries)


def _said(entry: Entry) -> Hashable:
    return _minute(entry), entry.value, entry.words, entry.note


def _tally(given: Sequence[Entry], old: Sequence[Entry]) -> tuple[int, int]:
    """How many of the upload's check-ins are added, and how many changed."""
    added = max(0, _check_ins(given) - _check_ins(old))
    known = _check_ins(given) - added
    before = Counter(map(_said, old))
    rows = {entry.row for entry in old if entry.row}
    moments = {(entry.source, entry.day, entry.time) for entry in old}
    keys = {_minute(entry) for entry in old}
    differing = set()
    for entry in given:
        if before[said := _said(entry)]:
            before[said] -= 1
            continue
        moment = entry.source, entry.day, entry.time
        # A check-in that is new at a known moment was added; anything else there is a correction.
        if entry.row in rows or (_minute(entry) in keys if entry.check_ins else moment in moments):
            differing.add(entry.row or (_minute(entry) if entry.check_ins else moment))
    return added, min(known, len(differing))


def _unread(held: Diary, upload: Diary, replace: bool, today: date | None) -> list[Unread]:
    """Undated writing is dated by its first upload, or it would count as recent for ever."""
    known = {one.text for one in held.unread}
    new = [Unread(text, day or today) for text, day in upload.unread if day or text not in known]
    span = upload.span if replace and len(held.described) == len(upload.described) else None
    texts = {one.text for one in upload.unread}
    gone = {one for one in held.unread if span and one.day and one.day in span}
    return [one for one in held.unread if one not in gone or one.text in texts] + new


def fold(
    held: Diary,
    upload: Diary,
    options: FileOptions | None = None,
    *,
    replace: bool = False,
    today: date | None = None,
) -> Folded:
    """The upload wins where it differs. `replace` makes it all there is for its source and dates.

    `today` dates the unread writing that has no date of its own.
    """
    if not upload.has_days:
        raise InputError(
            "Data is added day by day, and this has weeks, months or no dates: analyse it alone, "
            "or give its full form."
        )
    stored, uploaded = held, _check_ins(upload.entries)
    unread = _unread(held, upload, replace, today)
    sheets = continued(held, upload, options or FileOptions(), replace)
    held = as_one_sheet(sheets.held, sheets.rest)
    given, described = under_held_names(sheets.rest, held.described)
    if mixed := {name for name in described if name in held.described and is_sheet(name)}:
        # From here on these sheets' kept rows would not be all that they hold.
        given = _without_rows(given, mixed)
        if len(rest := _without_rows(held.entries, mixed)) < len(held.entries):
            held = Diary.of(rest, held.described)
    start = _out_of_reach(held.entries, given) if held is stored else 0
    near = held.entries[start:]
    given = given if replace else _no_less_complete(near, given)
    old, kept = _superseded(near, given)
    if not replace and (others := _unmentioned(old, given)):
        old, kept = list((Counter(old) - others).elements()), [*kept, *others.elements()]
    left = _outside(kept, _spans(given)) if replace else kept
    before, after = Counter(old), Counter(given)
    if replace:
        before += Counter(kept) - Counter(left)
    later, metrics = [*left, *given], held.described
    if held is not stored or before - after or not says_nothing_new(described, metrics):
        metrics = joined(metrics, described, [*held.entries[:start], *later])
    limits.check_columns(sum(map(len, metrics.values())))
    diary = held.revised(start, later, metrics, [*unread, *sheets.unread])
    limits.check_span(diary.span)
    if held is not stored:
        before.update(stored.entries)
        after.update(held.entries)
    added, changed = _tally(given, old)
    added, changed = added + sheets.added, changed + sheets.changed
    gone = _check_ins(kept) - _check_ins(left) + max(0, _check_ins(old) - _check_ins(given))
    return Folded(
        diary,
        list((after - before).elements()),
        list((before - after).elements()),
        added,
        changed,
        duplicates=uploaded - added - changed,
        removed=gone + sheets.removed,
        notices=sheets.notices,
    )
