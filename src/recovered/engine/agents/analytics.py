"""Merge a model's analytics into the computed ones, keeping only what the diary bears out."""

import re
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter, ValidationError

from recovered.contract.dashboard import BackendLogging
from recovered.engine.agents.themes import notes_about
from recovered.engine.agents.vetting import Vetter
from recovered.engine.runner import StepLog
from recovered.safety import guard

MAX_ENTRIES = 12
UNPARSED = "Failed to parse backend logging JSON"
_LABEL = re.compile(r"[A-Za-z][A-Za-z_-]{0,39}")
_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\d(T[\d:.]{5,15}(Z|[+-]\d\d:\d\d)?)?")
_MOODS = {
    "session_type": ("reflection", "celebration", "concern"),
    "mood_tone": ("neutral", "positive", "struggling"),
}


@dataclass
class _Merge:
    computed: BackendLogging
    vetter: Vetter
    refused: int = 0

    def _keep(self, sound: bool) -> bool:
        self.refused += not sound
        return sound

    def mood(self, key: str, value: object) -> object:
        """A computed concern is never talked down."""
        ours, allowed = getattr(self.computed, key), _MOODS[key]
        sound = value == ours or (value in allowed and ours != allowed[-1])
        return value if self._keep(sound) else ours

    def themes(self, proposed: object) -> list[str]:
        diary, ours = self.vetter.evidence.diary, self.computed.themes_active
        tracked = {*ours, *(name for m in diary.metrics for name in (m.label, m.topic) if name)}
        names = [str(name).lower() for name in proposed] if isinstance(proposed, list) else [""]
        kept = [
            name
            for name in names[:MAX_ENTRIES]
            if self._keep(name in tracked or bool(notes_about(name, self.vetter)))
        ]
        return list(dict.fromkeys([*ours, *kept]))

    def labels(self, proposed: object, ours: dict[str, Any]) -> dict[str, Any]:
        entries = list(proposed.items()) if isinstance(proposed, dict) else [("", None)]
        kept = {
            key: value
            for key, value in entries[:MAX_ENTRIES]
            if self._keep(ours[key] == value if key in ours else self._is_label(key, value))
        }
        return kept | ours

    def _is_label(self, key: str, value: object) -> bool:
        """Only what says nothing of a metric, since "stress_rising" is a claim left unchecked."""
        worded = isinstance(value, str) and not _TIMESTAMP.fullmatch(value)
        labels = [key, str(value)] if worded else [key]
        if not isinstance(value, bool | str) or not all(map(_LABEL.fullmatch, labels)):
            return False
        words = re.sub(r"[_-]|(?<=[a-z])(?=[A-Z])", " ", " ".join(labels))
        if not guard.quotable(words) or any(part.mention for part in self.vetter.parts(words)):
            return False
        # The guard knows a diagnosis or a verdict only as a statement about the person.
        said = (f"You {verb} {word}." for word in words.split() for verb in ("have", "are"))
        return not any(map(guard.violation, said))


def merged(computed: BackendLogging, block: str, vetter: Vetter, log: StepLog) -> BackendLogging:
    try:
        proposed = TypeAdapter(dict[str, Any]).validate_json(block)
    except ValidationError:
        log.report("backend_logging", UNPARSED)
        return computed
    merge = _Merge(computed, vetter)
    fields = {key: merge.mood(key, proposed.pop(key, getattr(computed, key))) for key in _MOODS}
    fields["themes_active"] = merge.themes(proposed.pop("themes_active", []))
    flags = proposed.pop("personalization_flags", {})
    fields["personalization_flags"] = merge.labels(flags, computed.personalization_flags)
    fields |= merge.labels(proposed, {})
    if merge.refused:
        log.report("backend_logging", "Analytics that could not be confirmed were left out.")
    return BackendLogging.model_validate(fields)
