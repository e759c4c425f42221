"""A range of calendar days."""

from dataclasses import dataclass
from datetime import date
from typing import Self


@dataclass(frozen=True, order=True)
class Window:
    """Both ends are included."""

    start: date
    end: date

    @classmethod
    def ending(cls, end: date, days: int) -> Self:
        return cls(date.fromordinal(max(1, end.toordinal() - days + 1)), end)

    @property
    def days(self) -> int:
        return (self.end - self.start).days + 1

    def __contains__(self, day: date) -> bool:
        return self.start <= day <= self.end
