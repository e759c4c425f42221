"""A table's rows as they were written, kept among a diary's entries.

What a column holds is decided from all of its cells, so a sheet that comes in parts is read again
as a whole. Only cells that may be analysed are kept: no weight, id or address.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple, Self

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from recovered.diary import Entry
from recovered.diary.describe import describe
from recovered.diary.entry import day_and_time
from recovered.diary.limits import check_columns, check_rows
from recovered.errors import InputError
from recovered.intake.cells import text_of
from recovered.intake.tables.table import ABSENT, Table

WRITTEN = "kind:row:"
"""An entry whose metric is this and a `Heading` has a `Written` row as its one word."""
_Plain = str | bool | int | float
_Cell = _Plain | tuple[_Plain, ...] | None


class Heading(NamedTuple):
    """What the rows of one table share."""

    title: str
    app: str
    ids: dict[str, str]
    date_column: str | None
    metric_columns: list[str]
    category_columns: list[str]


class Written(NamedTuple):
    frame: dict[str, _Cell]
    """When it was, on the person's own clock, and what recorded it."""
    cells: dict[str, _Cell]
    """None is no answer. An empty text is one: nothing was ticked."""
    place: tuple[int, int]
    """Its table's and its own, in the file."""
    separator: str

    @classmethod
    def of(cls, entry: Entry) -> Self:
        row: Self = _parsed(cls, "".join(entry.words))
        return row

    def entered(self, entry: Entry) -> Entry:
        return entry._replace(words=(to_json(self).decode(),))


_shape = cache(TypeAdapter)


def _parsed(shape: Any, text: str) -> Any:
    try:
        return _shape(shape).validate_json(text)
    except ValidationError:
        raise InputError("The export's rows were edited or damaged: export it again.") from None


def is_written(entry: Entry) -> bool:
    return entry.metric.startswith(WRITTEN)


def _plain(cell: Any) -> Any:
    if isinstance(cell, tuple):
        return tuple(_plain(item) or text_of(item) for item in cell)
    text = text_of(cell).encode(errors="replace").decode()
    return cell if isinstance(cell, int | float) and text[-1:].isdigit() else text or None


def entries_of(
    table: Table,
    heading: Heading,
    moments: Sequence[datetime],
    frame: Mapping[str, Sequence[Any]],
    blanks: Mapping[str, str | None],
    place: int,
    separator: str,
) -> Iterator[Entry]:
    """`blanks` has each column to keep, with what an empty cell in it becomes."""
    telling = describe(table.title).topic or any(table.title in name for name in blanks)
    about = WRITTEN + to_json(heading if telling else heading._replace(title="")).decode()
    for at, moment in enumerate(moments):
        cells = {
            name: blank if (plain := _plain(cell)) is None else plain
            for name, blank in blanks.items()
            if (cell := table.columns[name][at]) is not ABSENT
        }
        when = {name: _plain(own[at]) for name, own in frame.items()}
        row = Written(when, cells, (place, at), separator)
        yield row.entered(Entry(*day_and_time(moment), about))


def tables_of(entries: Sequence[Entry]) -> Iterator[tuple[Table, Heading, str]]:
    """With each one's separator. A row's number is its place among the `entries`, from 1."""
    found = defaultdict(list)
    for number, entry in enumerate(entries, 1):
        row = Written.of(entry)
        found[entry.metric, *sorted(row.frame)].append((entry.day, row, number))
    for key in sorted(found, key=lambda key: (max(row.place[0] for _, row, _ in found[key]), key)):
        own = sorted(found[key], key=lambda item: (item[0], item[1].place))
        rows = [row.frame | row.cells for _, row, _ in own]
        layouts = sorted(set(map(tuple, rows)), key=lambda names: (-len(names), names))
        names = dict.fromkeys(name for layout in layouts for name in layout)
        check_columns(len(names))
        check_rows(len(rows), len(rows) * len(names))
        columns = {name: [row.get(name, ABSENT) for row in rows] for name in names}
        heading = _parsed(Heading, key[0].removeprefix(WRITTEN))
        table = Table(columns, [number for *_, number in own], *heading[:3])
        yield table, heading, max(row.separator for _, row, _ in own)
