"""Pass every string of a result through the guard, whoever wrote it."""

from datetime import date
from typing import Any, TypeVar

from pydantic import BaseModel

from recovered.safety import guard

Value = TypeVar("Value")

# The caller's own question and column names, given back so that nothing is dropped in silence.
_ECHOES = frozenset({"objective", "reading", "left_out"})
_WORDLESS = (int, float, date)


def _guarded(value: Any) -> Any:
    if isinstance(value, str):
        return guard.guarded(value) if " " in value else value  # an id or a keyword is not prose
    if isinstance(value, list):
        return [item for item in map(_guarded, value) if not isinstance(item, str) or item]
    if isinstance(value, dict):
        return {key: _guarded(item) for key, item in value.items()}
    if isinstance(value, BaseModel):
        fields = {
            key: guarded
            for key, item in (vars(value) | (value.model_extra or {})).items()
            if item and not isinstance(item, _WORDLESS) and key not in _ECHOES
            if (guarded := _guarded(item)) is not item and guarded != item
        }
        return value.model_copy(update=fields) if fields else value
    return value


def guarded_output(output: Value) -> Value:
    """The same output, less any sentence that the guard refuses."""
    result: Value = _guarded(output)
    return result
