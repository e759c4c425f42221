"""What each column of a table holds. It is decided from the whole file, and so alike for all."""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Any

from recovered.contract.intake import FileOptions
from recovered.diary import MetricKind, Topic
from recovered.diary.describe import describe, is_body_size, scale_word
from recovered.errors import Choice, InputError, OpenQuestionError
from recovered.intake.cells import lone_number, number, text_of, uses_decimal_comma
from recovered.intake.dates import clock_time
from recovered.intake.tables import worded
from recovered.intake.tables.amounts import Amounts, amounts_in
from recovered.intake.tables.apps import app_of, matches
from recovered.intake.tables.column import NO, Answer, Column, Holds, by_row
from recovered.intake.tables.kinds import WORD, kind_of, spelled_out
from recovered.intake.tables.numeric import Setting, night_unit, numeric
from recovered.intake.tables.plausible import has_stray_zeros
from recovered.intake.tables.table import ABSENT, Table, is_missing
from recovered.intake.tables.timing import holds_times
from recovered.intake.tables.vocabulary import data_file, is_named, words_of
from recovered.intake.tables.worded import METRIC_SHARE, share_of
from recovered.intake.writing import writing_in

_NOT_WRITING = ("private", "person", "zone", "offset", "source", "unit")
_OTHER_ROLES = (*_NOT_WRITING, "left_out", "withdrawn", "time")
_MOST_PHRASES = 300
_RATED = (Topic.MOOD, Topic.STRESS, Topic.ENERGY, Topic.SLEEP)


@dataclass
class Layout:
    columns: list[Column] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    caveats: list[str] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    """Why a column's numbers are not given."""


def _is_left_out(name: str, names: Collection[str]) -> bool:
    if is_body_size(name) or any(is_named(role, name) for role in _OTHER_ROLES):
        return True
    return is_named("about_the_survey", name) and any(is_named("schedule", n) for n in names)


def _answers_among(cells: Sequence[Any], codes: Collection[str]) -> Counter[Any]:
    """How often each cell occurs, apart from those that mean "no answer"."""
    words, numbers = {code.strip().lower() for code in codes}, set(map(number, codes)) - {None}
    counts = Counter(cells)
    for cell in list(counts):
        if is_missing(cell) or (
            codes and (text_of(cell).lower() in words or number(cell) in numbers)
        ):
            del counts[cell]
    return counts


def _is_prose(counts: Counter[Any]) -> bool:
    """Hundreds of different phrases need not be tried, one by one, as every kind of answer."""
    phrases = (c for c in counts if isinstance(c, str) and c[0].isalpha() and c.count(" ") > 1)
    return sum(1 for _ in phrases) > max(_MOST_PHRASES, counts.total() / 2)


def _without_excuses(counts: Counter[Any]) -> Counter[Any]:
    excuses = data_file("words")["no_answer"]
    short = (cell for cell in counts if isinstance(cell, str) and len(cell) < 15)
    return counts - Counter({cell: counts[cell] for cell in short if words_of(cell) in excuses})


class ColumnReader:
    """`days` tells whose day each row belongs to."""

    def __init__(
        self, table: Table, days: Sequence[Hashable], options: FileOptions, separator: str
    ) -> None:
        self.layout = Layout(left_out=list(table.dropped))
        self._table, self._days, self._options, self._separator = table, days, options, separator
        self._app = app_of(table)
        self._chosen = {table.find(name) for name in options.metric_columns}
        self._tagged = {table.find(name) for name in options.category_columns}
        self._levels = {scale_word(word): level for word, level in options.scale.items()}

    def _codes(self, name: str, *, own: bool = False) -> list[str]:
        """The codes for no answer, which may be given for one column, as in "pulse=0"."""
        split = (code.rpartition("=") for code in self._options.missing_codes)
        return [code for of, _, code in split if (self._table.find(of) == name if of else not own)]

    def _add(self, name: str, holds: Holds, answers: dict[Any, Answer], **more: Any) -> None:
        answered = by_row(self._table.columns[name], answers)
        self.layout.columns.append(Column(name, holds, answered, **more))

    def _leave_out(self, name: str, counts: Counter[Any]) -> None:
        self.layout.left_out.append(name)
        self._screen(name, counts)

    def _screen(self, name: str, counts: Counter[Any]) -> None:
        if not any(is_named(role, name) for role in _NOT_WRITING):
            cells = (cell for cell in counts if not clock_time(text_of(cell)))
            texts = {cell: ", ".join(writing_in(cell)) for cell in cells}
            if written := {cell: Answer(text=text) for cell, text in texts.items() if text}:
                self._add(name, Holds.UNREAD, written)

    def is_left_out(self, name: str, dated: Collection[str]) -> bool:
        """By its name alone, whatever it holds."""
        if name in self._chosen or name in self._tagged:
            return is_body_size(name)
        return name in dated or _is_left_out(name, self._table.columns)

    def read(
        self, taken: Collection[str | None], used: Collection[str | None], dated: Collection[str]
    ) -> Layout:
        """Columns that are `taken` or `used` have another role; the latter may hold writing."""
        counted = {
            name: counts
            for name, cells in self._table.columns.items()
            if name not in taken and (counts := _answers_among(cells, self._codes(name)))
        }
        comma = uses_decimal_comma(c for counts in counted.values() for c in list(counts)[:200])
        amounts, names = {}, self._table.columns
        for name, counts in counted.items():
            asked_for = name in self._chosen or name in self._tagged
            if name in used:
                self._screen(name, counts)
            elif self.is_left_out(name, dated):
                self._leave_out(name, counts)
            elif is_named("mood", name) and not _without_excuses(counts):
                continue
            elif not asked_for and _is_prose(counts) and not matches(self._app.tags, name):
                self._read_text(name, counts, 0)
            elif not self._read_words(name, counts):
                amounts[name] = self._amounts(name, _without_excuses(counts) or counts, comma)
        for name in names:
            if name not in counted and matches(self._app.ticks, name):
                self._add(name, Holds.TICKS, self._blanks(name))
        setting = self._setting(amounts)
        for name, found in amounts.items():
            self._read_numbers(
                name, Counter({c: counted[name][c] for c in found.values}), found, setting
            )
        order = {name: at for at, name in enumerate([*self._table.dropped, *self._table.columns])}
        self.layout.columns.sort(key=lambda column: order[column.name])
        self.layout.left_out.sort(key=order.__getitem__)
        return self.layout

    def _read_words(self, name: str, counts: Counter[Any]) -> bool:
        """False for a column that may yet be one of numbers."""
        kind, app = kind_of(name), self._app
        answered = _without_excuses(counts) or counts
        found = None
        if name not in self._tagged and not matches(app.tags, name):
            found = (
                worded.as_period(name, counts)
                or worded.as_yes_no(name, answered, kind)
                or worded.as_mood(name, counts, self._levels, ordered=not app.feelings)
                or worded.as_levels(name, counts, self._levels)
            )
            items = [item for cell in counts if isinstance(cell, tuple) for item in cell]
            listed = items and (kind.key != "rating" or lone_number(items[0]) is None)
            if not (found or listed or self._holds_choices(name, counts)):
                return False
        if not found:
            self._add(name, Holds.TAGS, worded.as_tags(name, list(counts)))
        elif self._chosen - {None} and name not in self._chosen:
            self._leave_out(name, counts)
        elif self._holds_ticks(name, found):
            self._add(name, Holds.TICKS, found[1] | self._blanks(name), metric=found[0], kind=kind)
        else:
            self._add(name, Holds.MEASURE, found[1], metric=found[0], kind=WORD)
        return True

    def _holds_choices(self, name: str, counts: Counter[Any]) -> bool:
        return name not in self._chosen and worded.holds_choices(
            name, counts, stated=self._app.choices, comma_separated=self._separator == ","
        )

    def _holds_ticks(self, name: str, found: worded.Worded) -> bool:
        """Nobody wrote a no, so an empty cell is one."""
        metric, answers = found
        only_yes = metric.is_binary and all(answer.value for answer in answers.values())
        blank = bool(self._blanks(name)) or matches(self._app.ticks, name)
        return only_yes and blank and not is_named("period", name)

    def _blanks(self, name: str) -> dict[Any, Answer]:
        cells = set(self._table.columns[name]) - {ABSENT}
        return {cell: NO for cell in cells if not text_of(cell)}

    def _amounts(self, name: str, counts: Counter[Any], comma: bool | None) -> Amounts:
        stated = describe(spelled_out(name)).unit
        found = amounts_in(name, counts, kind_of(name), stated, comma)
        for cell in (cell for cell, value in found.values.items() if value is None):
            if isinstance(cell, tuple):  # Several marks on one day.
                marks = [mark for item in cell if (mark := lone_number(item)) is not None]
                found.values[cell] = fmean(marks) if len(marks) == len(cell) else None
            elif self._levels:
                found.values[cell] = self._levels.get(scale_word(text_of(cell)))
        return found

    def _setting(self, amounts: dict[str, Amounts]) -> Setting:
        numbers = {
            name: values
            for name, found in amounts.items()
            if (values := [value for value in found.values.values() if value is not None])
        }
        kinds = {name: kind_of(name).key for name in numbers}
        nights = [name for name in numbers if kinds[name] in ("asleep", "in_bed")]
        named = [name for name in nights if not is_named("just_sleep", name)]
        out_of_ten = any(
            kinds[name] == "rating"
            and any(5 < value <= 10 for value in values)
            and not amounts[name].unit
            for name, values in numbers.items()
        )
        unstated = next((name for name in named if not amounts[name].unit), None)
        return Setting(
            self._app,
            bool(self._table.app),
            about_sleep=bool(nights),
            marks_out_of_ten=out_of_ten or any(kinds[name] == "asleep" for name in named),
            time_unit=night_unit(numbers[unstated]) if unstated else None,
        )

    def _read_numbers(
        self, name: str, counts: Counter[Any], found: Amounts, setting: Setting
    ) -> None:
        share, chosen = share_of(counts, found.values), name in self._chosen
        if share < METRIC_SHARE and not (chosen and share):
            self._read_text(name, counts, share)
            return
        read = numeric(name, counts, found, setting)
        if read.refused:
            self.layout.refusals.append(f"The {name} column was not read, since {read.refused}")
        if read.refused or (self._chosen - {None} and not chosen):
            self._leave_out(name, counts)
            return
        column = Column(
            name,
            Holds.MEASURE,
            by_row(self._table.columns[name], read.answers),
            read.metric,
            read.kind,
        )
        tally = Counter(value for value in column.values if value is not None)
        if not tally or (tally.keys() == {0} and read.kind.of_sleep):  # It was never measured.
            self._leave_out(name, counts)
            return
        if tally.keys() <= {0, 1}:
            column = self._as_yes_no(column, tally)
        elif has_stray_zeros(tally) and not self._codes(name, own=True):
            self._query_zeros(column, tally)
        if read.kind.event and 0 not in tally and (blanks := self._blanks(name)):
            answers = read.answers | blanks  # Only the times that it happened were written.
            self._add(name, Holds.TICKS, answers, metric=column.metric, kind=read.kind)
        else:
            self.layout.columns.append(column)
        self.layout.notices += [found.notice] if found.notice else []

    def _read_text(self, name: str, counts: Counter[Any], share: float) -> None:
        if name in self._chosen:
            raise InputError(
                f"The column {name!r} holds no numbers: give its words levels with --scale."
            )
        if holds_times(list(counts)):
            self._leave_out(name, counts)
            return
        texts = {
            c: ", ".join(map(text_of, c)) if isinstance(c, tuple) else text_of(c) for c in counts
        }
        self._add(name, Holds.NOTES, {c: Answer(text=t) for c, t in texts.items() if t != "[]"})
        if share >= METRIC_SHARE / 2:
            self.layout.caveats.append(
                f"The {name} column mixes numbers with text, so it was read as notes; name it "
                "with --metric-column to use its numbers."
            )

    def _as_yes_no(self, column: Column, tally: Counter[float]) -> Column:
        """Noughts and ones are no and yes, unless they count what happened twice in a day."""
        metric, kind = column.metric, column.kind
        days = [day for day, value in zip(self._days, column.values, strict=True) if value]
        flag = 0 in tally and not words_of(column.name).endswith(("s", "count"))
        counted = kind.adds and len(set(days)) < len(days) and not flag
        plain = not metric.unit and metric.kind in (MetricKind.AMOUNT, MetricKind.COUNT)
        if counted or not plain or not (kind.event or len(tally) == 2):
            return column
        return replace(column, metric=worded.yes_no_metric(column.name, kind), kind=WORD)

    def _query_zeros(self, column: Column, tally: Counter[float]) -> None:
        name, metric = column.name, column.metric
        if column.kind.adds and column.kind.key != "steps":
            return
        if metric.topic not in _RATED or metric.bounds or self._table.app:
            self.layout.caveats.append(
                f"Some zeros in your {metric.label} are far from every other value and may mean "
                f"“no reading”; --missing {metric.id}=0 leaves them out."
            )
        elif metric.better != "lower" or max(tally) > 10:
            raise OpenQuestionError(
                f"The zeros in {name} are far from its other values: give --missing "
                f"{name + '=0'!r} if they mean no reading, or --missing {name + '=none'!r} if they "
                "count (missingCodes in intakeOptions).",
                f"What does 0 mean under “{name}”?",
                [
                    Choice("Nothing was recorded", "missingCodes", [f"{name}=0"]),
                    Choice("It really was 0", "missingCodes", [f"{name}=none"]),
                ],
            )
