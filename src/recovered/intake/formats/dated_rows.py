"""The rows of an app's CSV export that are new and have a date."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from recovered.intake.cells import text_of
from recovered.intake.dates import NO_DATE, moment
from recovered.intake.ledger import Ledger
from recovered.intake.rows import Row


def dated_rows(
    ledger: Ledger,
    numbers: Iterable[int],
    rows: Iterable[Row],
    dates: Iterable[object],
    day_first: bool,
) -> Iterator[tuple[int, Row, datetime]]:
    """Each with its number and day. The ledger accounts for repeats and for rows with no date."""
    for number, row, cell in zip(numbers, rows, dates, strict=True):
        if ledger.is_repeat(tuple(map(text_of, row.values()))):
            continue
        if day := moment(cell, day_first=day_first, serials=True):
            yield number, row, day
        else:
            ledger.problem(number, NO_DATE)
