"""From a grid of cells, as people lay them out, to rows under a header."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from recovered.diary.limits import check_columns
from recovered.errors import InputError
from recovered.intake.cells import number, text_of, tidy
from recovered.intake.dates import is_date
from recovered.intake.rows import Rows, field_key

Line = tuple[int, Sequence[Any]]
"""Its number in the file, and its cells."""

UNNAMED = "unnamed column"
_HEADER_REACH = 50
_DATE_NAME = re.compile(r"date|day|timestamp|createdat|datum|fecha")
_NOTE_NAME = re.compile(r"notes?|comments?|journal")


class NoHeaderError(InputError):
    """Every row looks like data."""


def is_blank(cells: Sequence[Any]) -> bool:
    return not any(text_of(cell) for cell in cells)


def _names_in(cells: Sequence[Any]) -> set[str]:
    """The cells that could name a column; none in a row of data."""
    filled = [cell for cell in cells if text_of(cell)]
    check_columns(len(filled))
    names = {text_of(cell) for cell in filled if isinstance(cell, str) and number(cell) is None}
    return set() if any(map(is_date, filled)) else names


def _is_another_header(cells: Sequence[Any], header: Sequence[Any]) -> bool:
    """Where exports were pasted one under another, each may have its own columns and order."""
    found = _names_in(cells)
    own, other = ([field_key(text_of(cell)) for cell in line] for line in (cells, header))
    shared = set(own) & set(other) - {""}
    dated = [key for key in shared if _DATE_NAME.match(key)]
    in_place = any(own.index(key) == other.index(key) for key in dated)
    only_names = 1 < len(found) == len({text_of(cell) for cell in cells} - {""})
    same_names = shared == set(other) - {""}
    return only_names and (in_place or (len(shared) > 1 and (same_names or bool(dated))))


def _header_position(lines: Sequence[Line]) -> int | None:
    """Titles, export details, group names and units all name fewer columns than the header."""
    names = [_names_in(cells) for _, cells in lines[:_HEADER_REACH]]
    widest = max(map(len, names), default=0)

    def rank(position: int) -> tuple[bool, int]:
        found = names[position]
        dated = any(_DATE_NAME.match(field_key(name)) for name in found)
        return dated and len(found) * 2 >= widest, len(found)

    if not widest:
        return None
    best = max(range(len(names)), key=rank)
    over_data = (at for at in range(best) if any(map(is_date, lines[at + 1][1])))
    return next((at for at in over_data if _is_another_header(lines[at][1], lines[best][1])), best)


def _column_names(cells: Sequence[Any], width: int) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for position in range(width):
        name = " ".join(tidy(text_of(cells[position])).split()) or UNNAMED
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} {seen[name]}")
    return names


def rows_under_header(lines: Sequence[Line], separator: str = ",") -> Rows:
    """`lines` holds no blank ones."""
    position = _header_position(lines)
    if position is None:
        raise NoHeaderError("The table has no header row: add a first row that names each column.")
    header = lines[position][1]
    check_columns(len(header))
    names = _column_names(header, width := len(header))
    spelled = {field_key(name): name for name in reversed(names)}
    known = {name.casefold() for name in names}
    rows, numbers, unreadable = [], [], {}
    for line, cells in lines[position + 1 :]:
        texts = (cell.strip().casefold() for cell in cells if isinstance(cell, str))
        if not known.isdisjoint(texts) and _is_another_header(cells, names):
            check_columns(width := len(cells))
            respelled = [spelled.get(field_key(text_of(cell)), cell) for cell in cells]
            names = names if cells == header else _column_names(respelled, width)
            header = cells
            continue
        if len(cells) > width and not is_blank(cells[width:]):
            ends_in_notes = _NOTE_NAME.fullmatch(field_key(names[-1]))
            if not ends_in_notes or number(cells[width - 1]) is not None:
                unreadable[line] = "It has more cells than the header has columns."
                continue
            cells = [*cells[: width - 1], f"{separator} ".join(cells[width - 1 :])]
        row = dict(zip(names, cells, strict=False))
        rows.append(row if len(row) == width else dict.fromkeys(names, "") | row)
        numbers.append(line)
    return Rows(rows, numbers, unreadable)
