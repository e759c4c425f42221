"""What the engine is given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property
from itertools import pairwise
from typing import Any
from uuid import uuid4

from recovered.contract.request import EngineOptions
from recovered.diary import Diary, Unread, Window
from recovered.engine.agents import ProfileStore, Session

_OPENING_ENTRIES = 20


_RECENT = timedelta(days=14)
_STEADY_RUN = 7
_FEW_STRAYS = 3


def new_task_id() -> str:
    return str(uuid4())


def _last_check_in(days: Sequence[date]) -> date:
    """One day long after a steady run is more likely a mistyped month than the latest entry."""
    if len(days) > _STEADY_RUN:
        run = days[-_STEADY_RUN - 1 : -1]
        longest = max(later - earlier for earlier, later in pairwise(run))
        if days[-1] - days[-2] > max(_RECENT, 3 * longest):
            return days[-2]
    return days[-1]


def default_today(diary: Diary, real: date) -> date:
    """The real date if the last check-in is near it; else that check-in's date."""
    days = list(diary.check_ins)
    if not days:
        return real
    if not diary.dated:
        return days[-1]
    # It may be tomorrow already where the person lives. A few dates beyond that are slips.
    past = [day for day in days if (day - real).days <= 1]
    ahead = len(days) - len(past)
    if not past or (ahead > _FEW_STRAYS and days[-1] - real > _RECENT):
        return _last_check_in(days)
    return max(real, past[-1]) if real - past[-1] <= _RECENT else _last_check_in(past)


@dataclass(frozen=True)
class Task:
    whole: Diary
    """As it was given. `diary` is the part that may be used."""
    question: str
    options: EngineOptions = field(default_factory=EngineOptions)
    id: str = field(default_factory=new_task_id)
    previous: dict[str, Any] | None = None
    """The `query.reading` of the question that this one may follow up."""
    events: Mapping[str, date] = field(default_factory=dict, repr=False)
    """The dates that the person has given to events, by their words for them."""
    stored: bool = False
    """A stored diary is looked at again and again, so what it shows unasked needs more proof."""
    profiles: ProfileStore | None = None
    """By default the file in `RECOVERED_PROFILES`, or else the built-in profiles."""
    use_model: bool = True
    """False gives the computed result at once: no model is asked, and no outside search made."""
    in_full: bool = True
    """False where only the dashboard is read. It words the evidence of steps 1 to 3 itself."""
    person: str | None = field(default=None, repr=False)
    """The export's own id. It only keeps them on one side of an A/B split."""
    conversation: str | None = None
    """Does the same for someone with no id."""

    def open_session(self) -> Session | None:
        """None unless a model is set and there is a diary to write about."""
        if not (self.use_model and self.diary.check_ins):
            return None
        # With nothing else to go by, a diary is known by how it begins.
        known_by = self.options.user_id or self.person or self.conversation
        split_key = known_by or repr(self.diary.entries[:_OPENING_ENTRIES])
        return Session.open(self.question, self.options.hints, self.profiles, split_key)

    @cached_property
    def today(self) -> date:
        return self.options.today or default_today(self.whole, date.today())

    @property
    def today_is_assumed(self) -> bool:
        """Whether `today` is only an old diary's last check-in, so that nothing was "ago"."""
        return not self.options.today and abs(self.today - date.today()).days > 1

    @property
    def days_set_aside(self) -> list[date]:
        """Days with a check-in after a `today` that nobody chose: probably mistyped."""
        given = self.options.today or not self.whole.dated
        return [] if given else [day for day in self.whole.check_ins if day > self.today]

    @cached_property
    def diary(self) -> Diary:
        """Nothing after `today` is used, but what was written then is still screened."""
        whole, today = self.whole, self.today
        ends = (*whole.check_ins, *(entry.day for entry in whole.entries[-1:]))
        if not whole.dated or max(ends, default=today) <= today:
            return whole
        later = (Unread(note.text, note.day) for note in whole.notes if note.day > today)
        return replace(whole.within(Window(date.min, today)), unread=(*whole.unread, *later))
