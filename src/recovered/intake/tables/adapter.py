"""The adapter for any dated table."""

from recovered.intake.adapter import RawIntake
from recovered.intake.people import PeopleAdapter, Readers

NOT_RECOGNISED = (
    "Input format not recognized as Recovered export: it has no check-ins, series or column "
    "of dates, so give an export from Recovered or another app, or a table with a header row "
    "and full dates (--date-column names the column)."
)


def _split(intake: RawIntake) -> Readers:
    from recovered.intake.tables.reading import readers_of  # Large, and no app's export needs it.

    return readers_of(intake)


ADAPTER = PeopleAdapter(
    "table",
    "Dated table",
    "Any CSV, TSV, workbook, JSON or JSON Lines table with dates, and other apps' exports.",
    lambda data: isinstance(data, list | tuple | dict),
    _split,
)
