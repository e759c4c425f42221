"""Find the adapter for each file, run it, and settle the result."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from recovered.contract.canonical import CanonicalInput
from recovered.contract.registry import settled
from recovered.contract.request import Options
from recovered.diary import Diary, limits
from recovered.diary.describe import is_body_size
from recovered.errors import InputError, RecoveredError
from recovered.intake.adapter import (
    IntakeAdapter,
    Progress,
    RawIntake,
    ignore_progress,
    intake_adapter_registry,
)
from recovered.intake.canonical import is_canonical
from recovered.intake.canonical.entries import with_entries
from recovered.intake.descriptions import chosen, metric_named
from recovered.intake.formats import ADAPTERS
from recovered.intake.formats.passthrough import from_canonical, report_on
from recovered.intake.ledger import Ledger
from recovered.intake.merge import merge
from recovered.intake.people import PeopleAdapter, Reader, Readers
from recovered.intake.result import Intake
from recovered.intake.rows import Rows
from recovered.intake.salvage import salvaging
from recovered.intake.sharing import SharedOptions
from recovered.intake.sources import Source, by_name, opened, parts_of
from recovered.intake.tables.adapter import NOT_RECOGNISED

logger = logging.getLogger("recovered")
_COPIES_IN_MERGING = 4

for _adapter in reversed(ADAPTERS):
    intake_adapter_registry.register(_adapter)


def _accepts(adapter: IntakeAdapter, data: Any) -> bool:
    try:
        return bool(adapter.can_handle(data))
    except RecoveredError:
        raise
    except Exception as error:  # An adapter that trips over a shape was not written for it.
        logger.debug("Adapter %s passed after %s", adapter.id, type(error).__name__)
        return False


def _adapter_for(data: Any) -> IntakeAdapter:
    if isinstance(data, Rows) and data.unreadable and not data:
        raise Ledger("table", data).nothing_usable()
    if data is None or (isinstance(data, list | dict | tuple) and not data):
        raise InputError(
            "Input format not recognized as Recovered export: the data is empty, with no rows, "
            "so export it again after logging something."
        )
    for adapter in intake_adapter_registry:
        if _accepts(adapter, data):
            return adapter
    raise InputError(NOT_RECOGNISED)


def _from_diary(diary: Diary, format_id: str) -> Intake:
    left_out = [m.id for m in diary.metrics if is_body_size(m.id) or is_body_size(m.label)]
    kept = {key: one for key, one in diary.series.items() if one.metric.id not in left_out}
    diary = with_entries(replace(diary, series=kept), format_id)
    return Intake(diary, report_on(diary, format_id, left_out))


def _as_intake(result: object, adapter: IntakeAdapter, raw: RawIntake) -> Intake:
    if isinstance(result, Intake):
        return result
    if isinstance(result, Diary):
        return _from_diary(result, adapter.id)
    if isinstance(result, CanonicalInput):
        result = result.to_wire()
    if isinstance(result, Mapping) and is_canonical(result):
        return from_canonical(result, adapter.id, raw.zone)
    if isinstance(result, Mapping) and "input" in result:
        intake = _as_intake(result["input"], adapter, raw)
        return replace(intake, metadata=result.get("metadata") or {})
    raise InputError(
        f"The {adapter.id} adapter returned neither a diary nor canonical input: tell its author."
    )


def _transformed(adapter: IntakeAdapter, raw: RawIntake) -> Intake:
    try:
        result = settled(adapter.transform(raw))
    except Exception as error:
        if isinstance(error, RecoveredError) or adapter in ADAPTERS:
            raise
        raise InputError(
            f"The {adapter.id} adapter failed with {type(error).__name__}: check the file, or "
            "tell the adapter's author."
        ) from error
    return _as_intake(result, adapter, raw)


def _with_directions(intake: Intake, options: Options) -> Intake:
    """Apply the caller's word on which way is better."""
    known = intake.diary.series
    for name, side in options.intake_options.better.items():
        if metric_named(intake.diary, name) is None:
            raise InputError(
                f"There is no metric {name!r} to call better when {side}: name one of "
                f"{', '.join(list(known)[:12])}."
            )
    return replace(intake, diary=chosen(intake.diary, options.intake_options))


def _read_data(data: Any, on_progress: Progress, keep_rows: bool, options: Options) -> Intake:
    return _transformed(_adapter_for(data), RawIntake(data, options, on_progress, keep_rows))


def read_intake(
    source: Source,
    options: Options | None = None,
    on_progress: Progress | None = None,
    to_add: bool = False,
) -> Intake:
    """Read one person's data. `on_progress` is given the fraction done, from 0 to 1."""
    options = options or Options()
    parts = parts_of(source)
    intakes: list[Intake] = []

    def report(fraction: float) -> None:
        (on_progress or ignore_progress)((len(intakes) + fraction) / len(parts))

    shared = SharedOptions(options, len(parts))
    with salvaging(parts):
        for name, part in by_name(parts).items():
            keep_rows = (to_add or len(parts) > 1) and name not in options.intake_options.files
            try:
                with opened(part) as (data, size):
                    intake = shared.tried(name, partial(_read_data, data, report, keep_rows))
            except InputError as error:
                error.file = name if len(parts) > 1 else ""
                raise
            report(1)
            intakes.append(replace(intake, input_chars=size))
            if len(parts) > 1:  # Merging holds each entry several times over.
                entries = sum(len(one.diary.entries) for one in intakes)
                limits.check_room(entries * _COPIES_IN_MERGING * limits.ENTRY_BYTES)
        shared.check_all_used()
        return _with_directions(merge(intakes, options.intake_options, to_add), options)


def _read_one(reader: Reader, options: Options) -> Intake:
    return _with_directions(reader(), options)


def read_people(source: Source, options: Options) -> Readers:
    """A reader for each person in one file, which is parsed once."""
    with opened(source) as (data, _):
        adapter, raw = _adapter_for(data), RawIntake(data, options)
        if not isinstance(adapter, PeopleAdapter):
            return {None: partial(_with_directions, _transformed(adapter, raw), options)}
        readers = adapter.split(raw)
    return {person: partial(_read_one, reader, options) for person, reader in readers.items()}
