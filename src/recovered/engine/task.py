"""What the engine is given."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any
from uuid import uuid4

from recovered.agents import ProfileStore
from recovered.diary import Diary
from recovered.wire.request import EngineOptions


def new_task_id() -> str:
    return str(uuid4())


@dataclass(frozen=True)
class Task:
    diary: Diary
    question: str
    options: EngineOptions = field(default_factory=EngineOptions)
    id: str = field(default_factory=new_task_id)
    previous: dict[str, Any] | None = None
    """The `query.reading` of the question that this one may follow up."""
    profiles: ProfileStore | None = None
    """By default the file in `RECOVERED_PROFILES`, or else the built-in profiles."""
    use_model: bool = True
    """False gives the computed result even when a model is set."""

    @property
    def today(self) -> date:
        span = self.diary.span
        return self.options.today or (span.end if span else date.today())
