"""Recovered's own exports, Small and Large, whether saved as JSON, CSV or a workbook."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from datetime import date, datetime, time, timedelta, tzinfo
from functools import cache, lru_cache, partial
from itertools import repeat
from typing import Any, NamedTuple

from recovered.diary import Entry
from recovered.diary.catalogue import EAT_9, METRIC_OF_KIND
from recovered.diary.describe import slug
from recovered.diary.entry import day_and_time
from recovered.diary.limits import check_rows
from recovered.intake.adapter import Progress, RawIntake
from recovered.intake.cells import identifiers, lone_number, text_of, tidy
from recovered.intake.dates import is_day_first, moment
from recovered.intake.formats.recovered_entry import (
    CheckIn,
    around_date,
    body_of,
    embedded_object,
    inner_moment,
    options_in,
    when,
)
from recovered.intake.formats.recovered_kinds import ACTIVITY_KINDS, BANDS, KindReader, Said
from recovered.intake.ledger import Ledger, RowError
from recovered.intake.people import (
    NO_PERSON,
    PeopleAdapter,
    Readers,
    group_by_person,
    stray_by_person,
)
from recovered.intake.result import Intake
from recovered.intake.rows import Rows, as_rows, field_key, has_fields
from recovered.intake.writing import writing_in

_PERSONAL = ("age", "gender", "goals")
_SCORE_COLUMN = re.compile(r"extra\W.*?([a-z][a-z0-9-]*-score)")
_ID_LIST = re.compile(r"\[(?:, |[^ ])*")
_PROGRESS_ROWS = 5_000
_as_json = json.JSONEncoder(sort_keys=True, default=str).encode
_name = lru_cache(maxsize=1024)(slug)

Timing = tuple[datetime, timedelta, date, time | None]
"""As a `CheckIn` begins."""


def _can_handle(data: Any) -> bool:
    return has_fields(data, "createdat", "value", "label") or has_fields(
        data, "createdat", "value", "kind"
    )


class Cells(NamedTuple):
    """A row's fields, or a list of each for many rows, whatever the layout calls them."""

    createdat: Any
    label: Any
    kind: Any
    value: Any
    extra: Any
    id: Any
    userid: Any
    other: Any
    """The texts in the columns that are not read."""


def _column(rows: Rows, name: str) -> list[Any]:
    """Parsed JSON may hold an object where an export holds its text."""
    cells = list(map(dict.get, rows, repeat(name)))
    if any(issubclass(kind, dict | list) for kind in set(map(type, cells))):
        return [_as_json(cell) if isinstance(cell, dict | list) else cell for cell in cells]
    return cells


def _score_columns(columns: Mapping[str, list[Any]]) -> dict[int, dict[str, Any]]:
    """The Small layout spreads `extra` over columns such as `Extra → Eat-9-score`."""
    scores: dict[int, dict[str, Any]] = defaultdict(dict)
    for name, cells in columns.items():
        if score := _SCORE_COLUMN.fullmatch(_name(str(name))):
            for position, cell in enumerate(cells):
                if cell not in ("", None):
                    scores[position][score[1]] = cell
    return scores


def _writing(cells: Iterable[object]) -> tuple[str, ...]:
    """Without the app's own goals, which it writes as a list of ids."""
    own = [cell for cell in cells if not (isinstance(cell, str) and _ID_LIST.fullmatch(cell))]
    return tuple(writing_in(own))


def _cells(rows: Rows, names: Iterable[str]) -> Cells:
    """Column by column, which is several times quicker than row by row."""
    fields: dict[str, list[Any]] = dict.fromkeys(Cells._fields, [None] * len(rows))
    others, found = {}, set()
    for name in names:
        key, cells = field_key(name), _column(rows, name)
        if key in found:  # Two downloads joined may spell it differently.
            fields[key] = [b if a is None else a for a, b in zip(fields[key], cells, strict=True)]
        elif key in Cells._fields[:-1]:
            fields[key] = cells
            found.add(key)
        elif key not in ("age", "gender"):
            others[name] = cells
    fields["extra"] = list(fields["extra"])
    for position, scores in _score_columns(others).items():
        fields["extra"][position] = _as_json(scores)
    rest = zip(*others.values(), strict=True) if others else repeat((), len(rows))
    fields["other"] = list(map(cache(_writing), rest))
    return Cells(**fields)


def _inner_date(value: object) -> datetime | None:
    return inner_moment(embedded_object(value).get("date"))


def _scores(extra: object) -> dict[str, Any]:
    found = {_name(key): cell for key, cell in embedded_object(extra).items()}
    return {key: cell for key, cell in found.items() if key.endswith("-score") and text_of(cell)}


@lru_cache(maxsize=1024)
def _kind_and_label(kind: Hashable, label: Hashable) -> tuple[str, str, bool]:
    """Also whether the kind is one that needs no score to be understood."""
    label = slug(text_of(label))
    kind = slug(text_of(kind)) or label
    known = METRIC_OF_KIND.get(kind)
    return kind, label, kind in ACTIVITY_KINDS or not (known is None or known is EAT_9)


def _check_in(cells: Sequence[Any], row_id: str, timing: Callable[[Any, Any], Timing]) -> CheckIn:
    created, label, kind, value, extra, _, _, _ = cells
    kind, label, plain = _kind_and_label(kind, label)
    body = body_of(value, kind)
    inside = body.get("date")
    at, shift, day, clock = timing(created, None if isinstance(inside, (dict, list)) else inside)
    notes = text_of(note) if (note := body.get("notes")) else ""
    scores = {} if plain else _scores(extra)
    if kind in BANDS and not scores and lone_number(value) is not None:
        kind = "eat-9"
    if not (kind or scores or notes):
        raise RowError("It has no kind or label to say what was logged.")
    info = embedded_object(body.get("extraInfo") or body.get("extra_info"))
    options = options_in(body)
    return CheckIn(at, shift, day, clock, kind, label, body, options, info, scores, notes, row_id)


def _other_words(repeats: Iterable[Cells], ledger: Ledger, day_first: bool) -> None:
    """A repeated id may come with another note."""
    noted = {entry.note for entry in ledger.entries}
    for cells in repeats:
        note = tidy(text_of(embedded_object(cells.value).get("notes")))
        if note not in noted:
            ledger.unread(note, moment(cells.createdat, day_first=day_first, serials=True))


def _read_person(
    rows: Rows,
    columns: Cells,
    person: str | None,
    *,
    layout: str,
    left_out: list[str],
    day_first: bool,
    levels: dict[str, float],
    zone: tzinfo | None,
    on_progress: Progress,
) -> Intake:
    ledger = Ledger(layout, rows)
    ledger.left_out += left_out
    reader = KindReader(ledger, levels, zone)
    repeats = []

    @lru_cache(16)  # One sitting writes several rows with one timestamp.
    def timing(created: Hashable, inside: Hashable) -> Timing:
        written = moment(created, day_first=day_first, serials=True)
        at, shift = when(written, inner_moment(inside), zone)
        return at, shift, *day_and_time(at)

    # Most check-ins differ from an earlier one in their date alone, and are not read again.
    known: dict[Hashable, Said] = {}
    passed_over: dict[tuple[Any, ...], list[date]] = defaultdict(list)
    ids, source = identifiers(columns.id), ledger.source
    may_repeat = len(set(ids) - {""}) < len(ids)
    every = zip(rows.numbers, ids, zip(*columns, strict=True), strict=True)
    for done, (number, row_id, cells) in enumerate(every, 1):
        if not done % _PROGRESS_ROWS:
            on_progress(done / len(rows))
        created, label, kind, value, extra, _, _, other = cells
        # The person's id may be written two ways, so it is no part of what makes a row the same.
        if may_repeat and ledger.is_repeat(row_id or cells[:5]):
            repeats.append(Cells(*cells))
            continue
        before, inside, after = around_date(value)
        try:
            if said := known.get(shape := (kind, label, extra, before, after)):
                _, _, day, clock = timing(created, inside)
            else:
                row = _check_in(cells, row_id, timing)
                said, day, clock = reader.read(number, row), row.day, row.clock
                if said.timeless and row.body.get("date") == inside:
                    known[shape] = said
        except RowError as error:
            ledger.problem(number, str(error))
            ledger.unread_in(
                (value, extra, other), moment(created, day_first=day_first, serials=True)
            )
            continue
        about, score, words, note, unread, _ = said
        fields = day, clock, about, score, words, note, 1, source, row_id
        ledger.enter_one(number, tuple.__new__(Entry, fields))  # Twice as quick as `Entry(...)`.
        if unread or other or extra:
            passed_over[*unread, *other, extra].append(day)
    for texts, days in passed_over.items():
        ledger.unread_in(list(texts), max(days))
    if repeats:
        _other_words(repeats, ledger, day_first)
    return ledger.close(person)


def _split(intake: RawIntake) -> Readers:
    given, options = as_rows(intake.raw_data), intake.options.intake_options
    spellings = sorted(set().union(*given), key=str)
    check_rows(len(given), len(given) * len(spellings))
    columns, names = _cells(given, spellings), {field_key(name): str(name) for name in spellings}
    groups, unclaimed = group_by_person(columns.userid)
    unreadable = {**given.unreadable, **{given.numbers[i]: NO_PERSON for i in unclaimed}}
    rows = Rows(columns.id, given.numbers, unreadable, given.notices)
    read = partial(
        _read_person,
        layout="large" if "_" in names.get("createdat", "") or "extra" in names else "small",
        left_out=[name for name in _PERSONAL if name in names],
        day_first=is_day_first(
            columns.createdat, options.day_first, map(_inner_date, columns.value)
        ),
        levels=options.scale,
        zone=intake.zone,
        on_progress=intake.on_progress,
    )
    stray = stray_by_person(given.stray, groups)

    def part(own: list[int]) -> Cells:
        return columns if len(groups) == 1 else Cells(*([c[at] for at in own] for c in columns))

    return {
        who: partial(read, rows.taking(own, stray[who]), part(own), who)
        for who, own in groups.items()
    }


ADAPTER = PeopleAdapter(
    "recovered",
    "Recovered export",
    "Check-ins from the Recovered app, in the Small or Large layout.",
    _can_handle,
    _split,
)
