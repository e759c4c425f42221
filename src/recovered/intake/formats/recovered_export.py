"""Recovered's own exports, Small and Large, whether saved as JSON, CSV or a workbook."""

import re
from collections.abc import Callable, Hashable, Sequence
from datetime import datetime, tzinfo
from functools import lru_cache, partial
from typing import Any

from recovered.diary.catalogue import METRIC_OF_KIND
from recovered.diary.describe import slug
from recovered.intake.adapter import RawIntake
from recovered.intake.cells import identifier, lone_number, text_of
from recovered.intake.dates import is_day_first, moment
from recovered.intake.formats.recovered_entry import (
    Entry,
    body_of,
    embedded_object,
    inner_moment,
    when,
)
from recovered.intake.formats.recovered_kinds import ACTIVITY_KINDS, BANDS, KindReader
from recovered.intake.ledger import Ledger, RowError
from recovered.intake.people import NO_PERSON, PeopleAdapter, Readers, group_by_person
from recovered.intake.result import Intake
from recovered.intake.rows import Row, Rows, as_rows, field_key, has_fields

_PERSONAL = ("age", "gender", "goals")
_PROGRESS_ROWS = 5_000
_name = lru_cache(maxsize=1024)(slug)


def _can_handle(data: Any) -> bool:
    return has_fields(data, "createdat", "value", "label") or has_fields(
        data, "createdat", "value", "kind"
    )


def _standard_name(name: str) -> str:
    """`Extra → Eat-9-score` keeps its own name, whatever became of the arrow in saving."""
    score = re.fullmatch(r"extra\W.*?([a-z][a-z0-9-]*-score)", _name(name))
    return score[1] if score else field_key(name)


def _standardised(rows: Rows) -> Rows:
    layouts: dict[tuple[str, ...], list[str]] = {}
    renamed = []
    for row in rows:
        names = layouts.get(layout := tuple(row))
        if names is None:
            names = layouts[layout] = [_standard_name(str(name)) for name in layout]
        renamed.append(dict(zip(names, row.values(), strict=True)))
    return Rows(renamed, rows.numbers, rows.unreadable, rows.notices)


def _inner_date(row: Row) -> datetime | None:
    return inner_moment(embedded_object(row.get("value")).get("date"))


def _scores(row: Row) -> dict[str, Any]:
    found = {key: cell for key, cell in row.items() if key.endswith("-score")}
    found |= {_name(key): cell for key, cell in embedded_object(row.get("extra")).items()}
    return {key: cell for key, cell in found.items() if key.endswith("-score") and text_of(cell)}


def _entry(row: Row, day_first: bool, zone: tzinfo | None) -> Entry:
    body = body_of(row.get("value"))
    written = moment(row.get("createdat"), day_first=day_first, serials=True)
    at, shift = when(written, inner_moment(body.get("date"), day_first), zone)
    label = _name(text_of(row.get("label")))
    kind = _name(text_of(row.get("kind"))) or label
    known = METRIC_OF_KIND.get(kind)
    plain = (known and not known.id.endswith("-score")) or kind in ACTIVITY_KINDS
    scores = {} if plain else _scores(row)
    if kind in BANDS and not scores and lone_number(row.get("value")) is not None:
        kind = "eat-9"
    if not (kind or scores or body.get("notes")):
        raise RowError("It has no kind or label to say what was logged.")
    return Entry(at, kind, label, body, scores, shift)


def _identity(row: Row) -> Hashable:
    if row_id := identifier(row.get("id")):
        return row_id
    get = row.get
    cells = get("createdat"), get("label"), get("kind"), get("value"), get("extra")
    return tuple([cell if isinstance(cell, str) else text_of(cell) for cell in cells])


def _read_person(
    rows: Rows,
    person: str | None,
    *,
    unclaimed: Sequence[int],
    layout: str,
    day_first: bool,
    levels: dict[str, float],
    zone: tzinfo | None,
    on_progress: Callable[[float], None],
) -> Intake:
    ledger = Ledger(layout, rows)
    ledger.left_out += [name for name in _PERSONAL if name in rows[0]]
    reader = KindReader(ledger, levels, zone)
    for number in unclaimed:
        ledger.problem(number, NO_PERSON)
    for done, (number, row) in enumerate(zip(rows.numbers, rows, strict=True), 1):
        if not done % _PROGRESS_ROWS:
            on_progress(done / len(rows))
        if ledger.is_repeat(_identity(row)):
            continue
        try:
            reader.read(number, _entry(row, day_first, zone))
        except RowError as error:
            ledger.problem(number, str(error))
    reader.finish()
    return ledger.close(person)


def _split(intake: RawIntake) -> Readers:
    given = as_rows(intake.raw_data)
    rows, options = _standardised(given), intake.options.intake_options
    large = any("_" in str(name) and field_key(name) == "createdat" for name in given[0])
    groups, unclaimed = group_by_person(row.get("userid") for row in rows)
    stamps = [row.get("createdat") for row in rows]
    read = partial(
        _read_person,
        unclaimed=[rows.numbers[position] for position in unclaimed],
        layout="large" if large or "extra" in rows[0] else "small",
        day_first=is_day_first(stamps, options.day_first, map(_inner_date, rows)),
        levels=options.scale,
        zone=intake.zone,
        on_progress=intake.on_progress,
    )
    return {person: partial(read, rows.taking(own), person) for person, own in groups.items()}


ADAPTER = PeopleAdapter(
    "recovered",
    "Recovered export",
    "Check-ins from the Recovered app, in the Small or Large layout.",
    _can_handle,
    _split,
)
