"""The report's fixed sentences."""

from recovered.diary.packaged import read_entry


def wording(*path: str) -> str:
    return str(read_entry(__package__, "wording", *path))
