"""A diary in the making, with the account of every row: used, a duplicate, or a problem."""

from array import array
from collections import defaultdict
from collections.abc import Container, Hashable, Iterable, Sequence
from datetime import date, timedelta
from functools import lru_cache, partial
from itertools import chain, pairwise

from recovered.contract.intake import IntakeReport, Problem
from recovered.diary import Diary, DiaryBuilder, Entry, Unread, Window, limits, phrases
from recovered.diary.catalogue import KNOWN_METRICS
from recovered.diary.describe import is_body_size, slug
from recovered.diary.entry import CHECK_IN, TAGS, day_and_time
from recovered.diary.implied import MAX_ACTIVITIES, tagged_by_activity
from recovered.errors import InputError
from recovered.intake.caveats import unscored_moods
from recovered.intake.cells import tidy
from recovered.intake.descriptions import rank
from recovered.intake.result import Intake
from recovered.intake.rows import Rows
from recovered.intake.writing import texts_in, writing_in

MAX_PROBLEMS_LISTED = 20
_STRAY_GAP = timedelta(days=9 * 365)
_LONE_GAP = timedelta(days=330)
_MARGIN = timedelta(days=365)
_APP_OF_FORMAT = {"small": "recovered", "large": "recovered", "daylio-backup": "daylio"}
_is_body_size = lru_cache(maxsize=4096)(is_body_size)


class RowError(Exception):
    """This row cannot be used. The reason never repeats what the row holds."""


def as_note(text: str) -> str:
    limits.check_note(text)
    return tidy(text)


def _without_strays(days: Sequence[date]) -> Window:
    """The days' span, less a few at either end that are many years from the rest."""
    first, last = days[0], days[-1]
    for before, (earlier, later) in enumerate(pairwise(days), 1):
        if later - earlier > _STRAY_GAP:
            fewer, more = sorted((before, len(days) - before))
            if fewer * 2 <= more and fewer <= max(3, len(days) // 20):
                first, last = (later, last) if fewer == before else (first, min(last, earlier))
    return Window(first, last)


def _lone_days(days: Sequence[date]) -> list[str]:
    """A first or last day about a year from the rest is kept, since it may well be real."""
    ends = [(days[0], days[1]), (days[-1], days[-2])] if len(days) > 2 else []
    return [
        f"The entry for {phrases.day_name(day)} is far from all the others; check its year."
        for day, nearest in ends
        if abs(day - nearest) > _LONE_GAP
    ]


class Ledger(DiaryBuilder):
    def __init__(
        self, format_id: str, rows: Rows | None = None, *, keep_order: bool = False
    ) -> None:
        """`keep_order` lists metrics as they were added, which suits a table's columns."""
        super().__init__(_APP_OF_FORMAT.get(format_id, format_id))
        self.left_out: list[str] = []
        self.notices: list[str] = list(rows.notices) if rows is not None else []
        self.caveats: list[str] = []
        self.duplicates = 0
        self._format = format_id
        self._problems: dict[int, str] = dict(rows.unreadable) if rows is not None else {}
        self._rows_by_day: dict[date, array[int]] = defaultdict(partial(array, "q"))
        self._seen: set[Hashable] = set()
        self._keep_order = keep_order
        self._unread: list[Unread] = []
        self._passed_over: dict[str, set[date | None]] = defaultdict(set)
        lines = (map(writing_in, line) for line in (rows.stray if rows is not None else ()))
        for text in dict.fromkeys(", ".join(chain.from_iterable(line)) for line in lines):
            self.unread(text)

    @property
    def logged_days(self) -> list[date]:
        return sorted(self._rows_by_day)

    @property
    def mark(self) -> int:
        """It moves whenever anything is entered, listed as a problem or left out."""
        return len(self.entries) + len(self._problems) + len(self.left_out)

    def is_repeat(self, identity: Hashable) -> bool:
        """Count the row as a duplicate if one with this identity came before."""
        if identity in self._seen:
            self.duplicates += 1
            return True
        self._seen.add(identity)
        return False

    def use(self, row: int, at: date, about: str = CHECK_IN) -> None:
        """Count a check-in. A row that is also a problem was used in part, and is listed."""
        self.enter_one(row, Entry(*day_and_time(at), about, None, (), "", 1, self.source, self.row))

    def enter_one(self, row: int, entry: Entry) -> None:
        self._rows_by_day[entry.day].append(row)
        self.entries.append(entry)

    def enter(self, rows: Iterable[int], entry: Entry) -> None:
        """Add an entry that stands for these rows, and that counts them in its `check_ins`."""
        self._rows_by_day[entry.day].extend(rows)
        self.entries.append(entry)

    def problem(self, row: int, reason: str) -> None:
        self._problems.setdefault(row, reason)

    def note(self, at: date, text: str, about: str | None = None) -> None:
        if text:
            super().note(at, as_note(text), about)

    def tag(self, at: date, names: Iterable[str], group: str = "") -> None:
        super().tag(at, self.activities_among(names, at), group)

    def activities_among(self, names: Iterable[str], at: date) -> list[str]:
        """Without those that name a weight or a body size, which are left out."""
        kept = []
        for name in names:
            if _is_body_size(name):
                self.left_out.append(slug(name))
                self.unread(name, at)
            else:
                kept.append(name)
        return kept

    def unread(self, text: str, day: date | None = None) -> None:
        """Keep, for the safety screen alone, writing that cannot be analysed."""
        if text := tidy(text):
            self._unread.append(Unread(text, day_and_time(day)[0] if day else None))

    def unread_in(self, data: object, day: date | None = None) -> None:
        """The same for whatever may be writing in a cell, or in several."""
        for item in data if isinstance(data, list) else (data,):
            for text in (item,) if isinstance(item, str) else texts_in(item) if item else ():
                self._passed_over[text].add(day)

    def _all_unread(self) -> list[Unread]:
        for text, days in self._passed_over.items():
            last = None if None in days else max(day_and_time(day)[0] for day in days if day)
            for writing in writing_in(text):
                self.unread(writing, last)
        return self._unread

    def unread_names(self, stock: Container[str]) -> None:
        """Moods, activities and scales that the person named themselves are their words too."""
        last: dict[str, date] = {}
        for entry in self.entries:
            for name in entry.words:
                last[name] = max(entry.day, last.get(name, entry.day))
            if entry.value is not None:
                last[entry.metric] = max(entry.day, last.get(entry.metric, entry.day))
        for name, day in last.items():
            if name not in KNOWN_METRICS and slug(name) not in stock:
                self.unread(name.replace("-", " "), day)

    def _drop_strays(self) -> None:
        days = self.logged_days
        kept = _without_strays(days)
        limits.check_span(kept)
        if kept == Window(days[0], days[-1]):
            return
        for day, rows in self._rows_by_day.items():
            if day not in kept:
                reason = f"Its year, {day.year}, is far from every other date and may be mistyped."
                self._problems.update(dict.fromkeys(rows, reason))
        near = Window(kept.start - _MARGIN, kept.end + _MARGIN)
        for entry in self.entries:
            if entry.day not in near:
                self.unread_in((entry.note, entry.words))
        self.entries = [entry for entry in self.entries if entry.day in near]

    def build(self) -> Diary:
        self._drop_strays()
        keys = self.metrics if self._keep_order else sorted(self.metrics, key=rank)
        described = {self.source: {key: self.metrics[key] for key in keys}}
        diary = Diary.of(self.entries, described, self._all_unread())
        if len(diary.series) >= MAX_ACTIVITIES:
            tags = (entry for entry in diary.entries if entry.metric.startswith(TAGS))
            self.left_out += sorted(list(tagged_by_activity(tags))[MAX_ACTIVITIES:])
        return diary

    def nothing_usable(self) -> InputError:
        if not self._problems:
            return InputError("The file has no entries: export it again after logging something.")
        row = min(self._problems)
        reason = self._problems[row].rstrip(".")
        return InputError(
            f"No row could be used (row {row}: {reason[0].lower()}{reason[1:]}): "
            "correct the file or export it again."
        )

    def close(self, person: str | None = None) -> Intake:
        if not self._rows_by_day:
            raise self.nothing_usable()
        diary = self.build()
        entered = self._rows_by_day.values()
        used = sum(map(len, entered)) - sum(map(self._problems.__contains__, chain(*entered)))
        unscored, caveats = unscored_moods(diary)
        listed = sorted(self._problems)[:MAX_PROBLEMS_LISTED]
        report = IntakeReport(
            format=self._format,
            rows_read=used + self.duplicates + len(self._problems),
            rows_used=used,
            duplicates=self.duplicates,
            problem_count=len(self._problems),
            problems=[Problem(row=row, reason=self._problems[row]) for row in listed],
            metrics=list(diary.series),
            left_out=list(dict.fromkeys(self.left_out)),
            notices=self.notices + _lone_days(list(diary.check_ins)),
            caveats=self.caveats + caveats,
            unscored_moods=unscored,
        )
        return Intake(diary, report, person)
