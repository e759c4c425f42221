"""What a message is after: an act, and what fills its slots."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from recovered.analysis.query.days import Between, Days, Occasion

Side = Literal["good", "bad"]
Filler = TypeVar("Filler")


@dataclass(frozen=True)
class Subject:
    """Something that is measured, or that some days have."""

    sort: str
    """What any diary would call it: `binges`, `good days`, `person`."""
    metric: str | None = None
    days: Days | None = None


@dataclass(frozen=True)
class Frame:
    act: str
    of: Subject | None = None
    given: Subject | None = None
    among: Between | None = None
    against: Between | None = None
    event: Occasion | None = None
    side: Side | None = None


class Options(defaultdict[Filler | None, set[str]], Generic[Filler]):
    """What could fill a slot, each with the clues that point to it. None leaves the slot empty."""

    def __init__(self) -> None:
        super().__init__(set, {None: {"empty"}})

    def add(self, filler: Filler | None, *clues: str) -> None:
        if filler is not None:
            self[filler].update(clues)
