"""Adding to a stored diary, and taking it away."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from pydantic import Field

from recovered import safety
from recovered.contract.base import WireModel
from recovered.contract.intake import IntakeOptions
from recovered.contract.request import DEFAULT_QUESTION, Country, Day, Options, Zone
from recovered.diary import Diary, Entry, Unread, Window
from recovered.diary.catalogue import MOOD
from recovered.errors import (
    NoSuchColumnError,
    OpenQuestionError,
    RecoveredError,
)
from recovered.intake import Intake, Source
from recovered.intake.canonical import write_canonical
from recovered.intake.dates import orders_shown
from recovered.intake.descriptions import chosen, with_levels
from recovered.intake.fold import Folded, fold, identity
from recovered.intake.sharing import answers_in, asked_for
from recovered.safety.screening import RECENT_DAYS
from recovered.service.http.access import Caller
from recovered.service.http.admission import Fields, Progress, checked_person, parsed, read_own
from recovered.service.http.service import Service
from recovered.service.storage.errors import RequestError, SupportedError, no_such_diary
from recovered.service.storage.kept import Choices, Kept
from recovered.service.storage.people import ME, is_named, person_id
from recovered.service.storage.views import Added


class AddRequest(WireModel):
    """The choices are remembered for later uploads."""

    json_data: Any = Field(default=None, description="JSON text, or the parsed value.")
    replace: bool = Field(default=False, description="It is all there is for its source and dates.")
    timezone: Zone | None = None
    country: Country | None = None
    intake_options: IntakeOptions = Field(default_factory=IntakeOptions)
    today: Day | None = Field(default=None, description="What the screen counts recent days from.")

    @property
    def choices(self) -> Choices:
        return Choices(
            timezone=self.timezone, country=self.country, intake_options=self.intake_options
        )


class Remembered(WireModel):
    """What an export holds beside the entries, under `storedDiary`."""

    user_id: str | None = None
    choices: Choices = Field(default_factory=Choices)
    events: dict[str, date] = Field(default_factory=dict)


def _choices_of(service: Service, user_id: str) -> Choices:
    return Choices.model_validate(service.store.diaries.recall(user_id, "choices_json"))


@dataclass(frozen=True)
class _Upload:
    caller: Caller
    source: Source
    given: Choices
    on_progress: Progress | None

    def _under(self, user_id: str | None, zone: str | None, earlier: IntakeOptions) -> Intake:
        reading = Choices(intake_options=earlier).then(self.given).intake_options
        person = None if user_id == ME else user_id
        options = Options(user_id=person, timezone=zone, intake_options=reading)
        return read_own(self.caller, self.source, options, self.on_progress, to_add=True)

    def read(self, user_id: str | None, known: Choices, zone: str | None) -> Intake:
        """Under the `known` choices, which yield to what this file shows or lacks."""
        remembered = known.intake_options
        # Directions are the whole diary's, and may name a metric that this file lacks.
        if_asked = answers_in(remembered)
        earlier = remembered.model_copy(update={"better": {}} | dict.fromkeys(if_asked))
        while True:
            try:
                return self._under(user_id, zone, earlier)
            except OpenQuestionError as question:
                if (option := asked_for(question)) not in if_asked:
                    raise
                earlier = earlier.model_copy(update={option: if_asked.pop(option)})
            except NoSuchColumnError as error:  # It was chosen for another kind of file.
                others = earlier.model_dump(exclude={error.option, "files"})
                if earlier == (earlier := IntakeOptions(**others)):
                    raise


@dataclass(frozen=True)
class _Read:
    owner: str
    intake: Intake
    day_first: bool | None
    """The order that its dates showed."""
    in_other_zones: list[Diary]
    """The same files, under each other time zone that this diary has been added to in."""


def _carried(intake: Intake) -> Remembered:
    return parsed(Remembered, intake.metadata.get("storedDiary", {}))


def _read(service: Service, named: str | None, upload: _Upload) -> _Read:
    known = _choices_of(service, named or ME)
    with orders_shown() as shown:
        intake = upload.read(named, known, known.then(upload.given).timezone)
    owner = named or person_id(checked_person(intake.person or _carried(intake).user_id)) or ME
    theirs = known if named else _choices_of(service, owner)
    zone = theirs.then(upload.given).timezone
    if theirs.reading != known.reading:
        intake = upload.read(owner, theirs, zone)
    others = [upload.read(owner, theirs, other).diary for other in theirs.zones if other != zone]
    return _Read(owner, intake, shown.pop() if len(shown) == 1 else None, others)


def _own_id(kept: Kept, in_rows: str | None, exported_by: str | None) -> str | None:
    """The id that this diary's uploads carry. `me` is no id, so it takes its first upload's.

    A diary that was exported may begin a new one under any id.
    """
    own = kept.choices.own_id
    for carried, may_adopt in ((in_rows, False), (exported_by, kept.revision is None)):
        if carried and carried != own and not is_named(carried, kept.user_id):
            if own or not (may_adopt or kept.user_id == ME):
                raise RequestError(
                    "This data carries another person's id, so nothing was added; add it to the "
                    "diary of that id."
                )
            own = carried
    return own


def _rezoned(held: Diary, read: _Read) -> tuple[Diary, list[Entry]]:
    """Without the entries that the upload gives again at another hour, and those entries."""
    before = {identity(entry) for diary in read.in_other_zones for entry in diary.entries}
    if not (moved := before and before - set(map(identity, read.intake.diary.entries))):
        return held, []
    left = (entry for entry in held.entries if identity(entry) not in moved)
    gone = [entry for entry in held.entries if identity(entry) in moved]
    return Diary.of(left, held.described, held.unread), gone


def _unscreened(kept: Kept, upload: Diary, folded: Folded, today: date) -> Diary:
    """What is new, and the upload's recent days, so that a repeated add repeats its support."""
    recent = Window.ending(today, RECENT_DAYS).start
    entries = {*folded.put, *(one for one in upload.entries if one.day >= recent)}
    texts, held = {one.text for one in upload.unread}, set(kept.diary.unread)
    unread = [one for one in folded.diary.unread if one.text in texts]
    fresh = [one for one in unread if one not in held or (one.day or today) >= recent]
    return Diary.of(entries, folded.diary.described, fresh)


def _store(service: Service, read: _Read, request: AddRequest) -> Added:
    intake, carried = read.intake, _carried(read.intake)
    shown = Choices(intake_options=IntakeOptions(day_first=read.day_first))
    with service.store.diaries.revising(read.owner) as revision:
        kept = revision.kept
        own_id = _own_id(kept, person_id(intake.person), person_id(checked_person(carried.user_id)))
        choices = carried.choices.then(kept.choices).then(shown).then(request.choices)
        zones = list(dict.fromkeys([*choices.zones, choices.timezone]))
        choices = choices.model_copy(update={"own_id": own_id, "zones": zones})
        today = request.today or choices.today
        held, moved = _rezoned(kept.diary, read)
        reading = choices.intake_options
        folded = fold(held, intake.diary, reading, replace=request.replace, today=today)
        diary = chosen(folded.diary, reading)
        events = {**carried.events, **kept.events}
        revision.kept = replace(kept, diary=diary, choices=choices, events=events)
        revision.days = {entry.day for entry in (*folded.put, *folded.dropped, *moved)}
    retimed = min(folded.added, sum(entry.check_ins for entry in moved))
    new = _unscreened(kept, intake.diary, folded, today)
    notices = [*intake.report.notices, *folded.notices]
    return Added(
        user_id=read.owner,
        added=folded.added - retimed,
        changed=folded.changed + retimed,
        duplicates=folded.duplicates,
        removed=folded.removed,
        intake=intake.report.model_copy(update={"notices": notices}),
        safety=safety.screen("", new, today, choices.country).output,
    )


def add(
    service: Service,
    user_id: str | None,
    fields: Fields,
    source: Source | None = None,
    on_progress: Progress | None = None,
) -> Added:
    """The person is the one named, else the caller, else the data's own id, else `me`.

    Data that shows danger gets its support even when it cannot be added.
    """
    named = service.caller.only if user_id is None else service.person(user_id)
    request = parsed(AddRequest, fields)
    if (source := request.json_data if source is None else source) is None:
        raise RequestError("The request has no jsonData; give the export, or the new rows.")
    written = Diary()
    try:
        read = _read(service, named, _Upload(service.caller, source, request.choices, on_progress))
        written = read.intake.diary
        return _store(service, read, request)
    except RecoveredError as error:
        written = replace(written, unread=(*written.unread, *map(Unread, error.unread)))
        today = request.today or request.choices.today
        support = safety.screen("", written, today, request.country).output
        if support.level == "crisis":
            raise SupportedError(error, support) from None
        raise


def choose(service: Service, user_id: str | None, fields: Fields) -> None:
    """Change what a diary remembers. Mood levels hold for every entry, however old."""
    given = parsed(AddRequest, fields).choices
    with_levels(MOOD, given.intake_options.scale)  # Refuses a level that is off the scale.
    with service.store.diaries.revising(service.person(user_id)) as revision:
        if (kept := revision.kept).revision is None:
            raise no_such_diary()
        choices = kept.choices.then(given)
        diary = chosen(kept.diary, choices.intake_options)
        revision.kept = replace(kept, choices=choices, diary=diary)


def export(service: Service, user_id: str | None) -> dict[str, Any]:
    """The lossless canonical form, with what the diary remembers."""
    kept = service.diary(user_id)
    whole = write_canonical(kept.diary, kept.report, objective=DEFAULT_QUESTION, full=True)
    owner = kept.choices.own_id or (None if kept.user_id == ME else kept.user_id)
    remembered = Remembered(user_id=owner, choices=kept.choices, events=dict(kept.events))
    return whole.to_wire() | {"storedDiary": remembered.to_wire()}
