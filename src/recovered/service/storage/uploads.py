"""The diary of an upload, as it is kept with its runs.

It is never the export, which may hold other people and fields that are not analysed.
"""

import json
from dataclasses import dataclass, replace
from functools import cache

from pydantic import TypeAdapter

from recovered.contract.intake import IntakeReport
from recovered.diary import Diary, Entry, Metric, Unread
from recovered.diary.derive import app_of
from recovered.diary.entry import CANONICAL
from recovered.intake import intake_adapter_registry
from recovered.intake.canonical import read_canonical, write_canonical
from recovered.intake.formats import ADAPTERS
from recovered.service.storage.sql import as_json

_ENTRIES = '{"entries":'


@dataclass(frozen=True)
class _Entries:
    entries: tuple[Entry, ...]
    described: dict[str, dict[str, Metric]]
    unread: tuple[Unread, ...]
    metrics: dict[str, Metric]
    """Those of its series, with the person's word on which way is better."""


@cache
def _shape() -> TypeAdapter[_Entries]:
    return TypeAdapter(_Entries)


def _came_as_entries(diary: Diary) -> bool:
    """Any other came as series, which its entries need not give back exactly."""
    whole = {CANONICAL, *(each.id for each in intake_adapter_registry if each not in ADAPTERS)}
    return bool(diary.entries) and diary.has_days and whole.isdisjoint(map(app_of, diary.described))


def written(diary: Diary, report: IntakeReport) -> str:
    """Its entries alone are much quicker to write than the lossless canonical form."""
    if _came_as_entries(diary):
        metrics = {key: series.metric for key, series in diary.series.items()}
        described = {source: dict(own) for source, own in diary.described.items()}
        held = vars(_Entries(diary.entries, described, diary.unread, metrics))
        # Plain tuples are written the same as named ones, and twice as quickly.
        return as_json(held | {"entries": list(map(tuple, diary.entries))})
    canonical = write_canonical(diary, report, objective="", full=True)
    # Datasets and summaries only repeat the series.
    return as_json(canonical.model_copy(update={"datasets": [], "compacted_rows": []}))


def read(text: str) -> Diary:
    if not text.startswith(_ENTRIES):
        return read_canonical(json.loads(text))
    held = _shape().validate_json(text)
    diary = Diary.of(held.entries, held.described, held.unread)
    series = {key: replace(diary.series[key], metric=one) for key, one in held.metrics.items()}
    return replace(diary, series=series)
