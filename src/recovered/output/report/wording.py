"""The report's fixed sentences."""

from typing import Any

from recovered.diary.packaged import read_toml


def wording(*path: str) -> str:
    entry: Any = read_toml(__package__, "wording")
    for key in path:
        entry = entry[key]
    return str(entry)
