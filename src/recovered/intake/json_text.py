"""JSON and JSON Lines."""

import json
from typing import Any

from recovered.diary.limits import MAX_NESTING
from recovered.errors import InputError, LimitError
from recovered.intake.rows import Rows

_CONTAINERS = (dict, list, tuple)


def _too_deep() -> LimitError:
    return LimitError(
        f"The JSON is nested more than {MAX_NESTING} levels deep, which is over the limit: "
        "give the export as the app wrote it."
    )


def check_nesting(data: object) -> None:
    level = [data] if isinstance(data, _CONTAINERS) else []
    for _ in range(MAX_NESTING):
        level = list(
            {
                id(child): child  # A value that holds itself must not multiply.
                for parent in level
                for child in (parent.values() if isinstance(parent, dict) else parent)
                if type(child) is not str and isinstance(child, _CONTAINERS)
            }.values()
        )
    if level:
        raise _too_deep()


def _object_on(line: str) -> dict[str, Any] | None:
    try:
        value = json.loads(line)
    except ValueError:
        return None
    return value if isinstance(value, dict) else None


def _json_lines(text: str) -> Rows | None:
    """None unless most lines are an object each."""
    if not text.startswith("{"):
        return None
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    parsed = {number: _object_on(line) for number, line in enumerate(lines, 1) if line.strip()}
    rows = {number: row for number, row in parsed.items() if row is not None}
    if len(rows) * 2 <= len(parsed):
        return None
    broken = dict.fromkeys(parsed.keys() - rows.keys(), "It is not a whole JSON object.")
    return Rows(rows.values(), list(rows), broken)


def parse_json(text: str) -> Any:
    try:
        try:
            return json.loads(text, strict=False)
        except json.JSONDecodeError as error:
            if rows := _json_lines(text.lstrip()):
                return rows
            cause = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
        except ValueError:
            cause = "a number has thousands of digits"
    except RecursionError:
        raise _too_deep() from None
    raise InputError(
        f"Failed to parse JSON: {cause[0].lower()}{cause[1:]}; correct it or export the file again."
    )
