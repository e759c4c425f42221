"""An upload that continues a held sheet. Their rows are put together, and read as one table."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from recovered.contract.intake import FileOptions
from recovered.diary import DailyRule, Diary, Entry, Metric, Unread, phrases
from recovered.diary.derive import app_of
from recovered.diary.nights import corrected_sleeps
from recovered.intake.cells import text_of
from recovered.intake.tables.reading import read_again
from recovered.intake.tables.vocabulary import first_named
from recovered.intake.tables.written import Written, is_written

OTHER_FILE = "kind:other-file"
"""The metric of a note whose row another file, given with it, corrected."""

_MOST_CODES = 3
_Row = tuple[Entry, Written]


@dataclass
class Continued:
    held: Diary
    """With the upload's rows for the sheets that it held."""
    rest: Diary
    """The upload without them."""
    added: int = 0
    changed: int = 0
    removed: int = 0
    unread: list[Unread] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def _rows_by_source(entries: Iterable[Entry]) -> dict[str, list[_Row]]:
    rows = defaultdict(list)
    for entry in filter(is_written, entries):
        rows[entry.source].append((entry, Written.of(entry)))
    return rows


def _columns(rows: Iterable[_Row]) -> set[Hashable]:
    layouts = {(entry.metric, frozenset(row.frame), *row.cells) for entry, row in rows}
    return {(table, frame, name) for table, frame, *names in layouts for name in names}


def _parts(held: dict[str, list[_Row]], given: Sequence[_Row]) -> list[str]:
    """The sheet with the most nearly the same columns, or the tables that these show together."""
    ours, app = _columns(given), app_of(given[0][0].source)
    theirs = {name: _columns(rows) for name, rows in held.items() if app_of(name) == app}
    nested = [name for name, own in theirs.items() if own <= ours or ours <= own]
    within = [name for name in nested if theirs[name] < ours]
    together = [column for name in within for column in theirs[name]]
    if len(within) > 1 and len(together) == len(set(together)):
        return sorted(within)
    return sorted(nested, key=lambda name: (len(theirs[name] ^ ours), name))[:1]


def _by_moment(rows: Iterable[_Row]) -> dict[Hashable, list[_Row]]:
    """Rows that are corrected together. Another device's row is never a correction."""
    found: dict[Hashable, list[_Row]] = defaultdict(list)
    for entry, row in rows:
        device = row.frame.get(first_named("source", row.frame) or "")
        found[entry.metric, entry.row or (entry.day, entry.time, device)].append((entry, row))
    return found


def _answered(rows: Iterable[_Row]) -> set[str]:
    return {name for _, row in rows for name, cell in row.cells.items() if cell is not None}


def _filled(one: _Row, cells: Mapping[str, Any]) -> _Row:
    """With these cells where it has no answer of its own."""
    entry, row = one
    gaps = {name: cell for name, cell in cells.items() if row.cells.get(name) is None}
    if (filled := row._replace(cells=row.cells | gaps)) == row:
        return one
    return filled.entered(entry), filled


def _restated(old: Sequence[_Row], new: Sequence[_Row]) -> tuple[list[_Row], list[_Row], int]:
    """A moment's rows after these, the ones that are news, and how many old ones they correct.

    A cell that they leave empty keeps its earlier answer.
    """
    names = sorted(_answered(new))

    def said(row: Written) -> Hashable:
        return *map(text_of, map(row.cells.get, names)), *sorted(row.frame.items())

    unmatched, rows, fresh, corrected = defaultdict(list), [], [], list[_Row]()
    for one in old:
        unmatched[said(one[1])].append(one)
    for one in new:
        if same := unmatched[said(one[1])]:
            rows.append(_filled(same.pop(), dict.fromkeys(one[1].cells)))
        else:
            fresh.append(one)
    asked = _answered(fresh)
    for one in (one for same in unmatched.values() for one in same):
        own = _answered([one])
        (corrected if fresh and (own & asked or not own) else rows).append(one)
    rows += fresh[len(corrected) :]
    for at, (entry, row) in enumerate(corrected):
        stays = {name: None if name in asked else cell for name, cell in row.cells.items()}
        if at < len(fresh):
            rows.append(_filled(fresh[at], stays))
        elif any(map(text_of, stays.values())):
            rows.append(_filled((entry, row._replace(cells={})), stays))
    return rows, fresh, len(corrected)


def _together(
    held: Sequence[_Row], given: Sequence[_Row], whole_truth: bool
) -> tuple[list[Entry], list[Entry], int]:
    """The same for a sheet."""
    retimed = corrected_sleeps([one for one, _ in held], [one for one, _ in given])
    first, last = min(one.day for one, _ in given), max(one.day for one, _ in given)
    moments = _by_moment(one for one in held if (one[0].source, one[0].row) not in retimed)
    rows, news, corrected = [], [], len(retimed)
    for moment, new in _by_moment(given).items():
        after, fresh, count = _restated(moments.pop(moment, []), new)
        corrected += count
        rows += new if whole_truth else after
        news += fresh
    for own in moments.values():
        rows += [] if whole_truth and first <= own[0][0].day <= last else own
    said = [entry for entry, row in news if not row.cells or any(map(text_of, row.cells.values()))]
    return [entry for entry, _ in rows], said, corrected


def _has_two_scales(apart: Sequence[Entry], rows: Sequence[Entry], whole: Diary) -> bool:
    """Too many different readings are spoilt to be codes or slips: hours have met minutes."""
    (metrics,) = whole.described.values()
    plain = {key for key, one in metrics.items() if one.daily_rule is not DailyRule.SUM}
    moments, together = {one[:2] for one in rows}, defaultdict(set)
    for one in whole.entries:
        together[*one[:3], one.row].add(one.value)
    latest = {(*one[:3], one.row): one for one in apart if one.metric in plain}
    spoilt = {
        (one.metric, one.value)
        for key, one in latest.items()
        if (key in together or (one[:2] in moments and not one.row))
        and one.value not in together.get(key, ())
    }
    return any(count > _MOST_CODES for count in Counter(key for key, _ in spoilt).values())


def _named(rows: Iterable[_Row], source: str) -> list[_Row]:
    return [(entry._replace(source=source), row) for entry, row in rows]


def _swapped(
    diary: Diary, sources: Sequence[str], entries: list[Entry], described: dict[str, Metric] | None
) -> Diary:
    """The first of the sources has these entries, and the others none."""
    others = {name: own for name, own in diary.described.items() if name not in sources}
    own = {} if described is None else {sources[0]: described}
    left = [one for one in diary.entries if one.source not in sources]
    # Only the entries are read from here on, so no series is derived.
    return replace(diary, entries=(*left, *entries), described=others | own)


def continued(held: Diary, upload: Diary, options: FileOptions, whole_truth: bool) -> Continued:
    """With `whole_truth`, the upload's rows are all there are for their dates."""
    result, uploaded = Continued(held, upload), _rows_by_source(upload.entries)
    sheets = _rows_by_source(held.entries) if uploaded else {}
    for source, given in uploaded.items():
        if not (parts := _parts(sheets, given)):
            continue
        old = _named((row for part in parts for row in sheets.pop(part)), parts[0])
        rows, news, corrected = _together(old, _named(given, parts[0]), whole_truth)
        moments = {(one.day, one.time) for one in news}
        rows.sort(key=lambda one: (one.day, one.time) not in moments)  # Their problems are listed.
        whole = read_again(rows, options)
        ours = [one for one in upload.entries if one.source == source]
        theirs = [one for one in held.entries if one.source in parts]
        if not whole or _has_two_scales([*theirs, *ours], rows, whole.diary):
            continue
        notes = {one for one in (*ours, *theirs) if one.metric == OTHER_FILE}
        entries = [one._replace(source=parts[0]) for one in (*whole.diary.entries, *notes)]
        (described,) = whole.diary.described.values()
        result.held = _swapped(result.held, parts, [*entries, *rows], dict(described))
        result.rest = _swapped(result.rest, [source], [], None)
        given_count = sum(one.check_ins for one in ours)
        added = min(given_count, max(0, len(news) - corrected))
        result.added += added
        result.changed += min(given_count - added, len(news) - added)
        result.removed += max(0, len(old) + len(news) - min(corrected, len(news)) - len(rows))
        result.unread += whole.diary.unread
        result.notices += [
            f"{phrases.day_name(row.day)}: {problem.reason}"
            for problem in whole.report.problems
            if ((row := rows[problem.row - 1]).day, row.time) in moments
        ]
    return result
