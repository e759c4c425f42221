"""What a note reports: a lapse, an urge ridden out, a good moment, or something that helped."""

import re
from collections.abc import Iterable
from functools import cache, partial
from typing import Literal

from recovered.diary import Note
from recovered.diary.catalogue import SOS
from recovered.diary.packaged import read_toml

Report = Literal["lapse", "urge_ridden", "happy", "helped"]

_CLAUSE_END = re.compile(r"[.,;:!?\n]+|\s[-–—]+\s|\s(?=(?:but|then|so|and)\s)", re.IGNORECASE)


vocabulary = partial(read_toml, __package__, "reports")


def any_of(entries: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(entries)})(?!\w)")


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return any_of(vocabulary()[name])


def plain(text: str) -> str:
    return re.sub(r"(?<=\w)-(?=\w)", " ", re.sub("['’]", "", text.lower()))


def clauses(text: str) -> list[str]:
    return [clause for part in _CLAUSE_END.split(text) if (clause := part.strip())]


def _happened(name: str, words: str) -> bool:
    return any(
        (found := _pattern(name).search(clause))
        and not _pattern("unreal").search(clause[: found.start()])
        for clause in clauses(words)
    )


def tells_of_lapse(text: str) -> bool:
    return _happened("lapse", plain(text))


def reports(note: Note) -> frozenset[Report]:
    """Nothing that may be the illness speaking, such as pride in eating less, counts as good."""
    words = plain(note.text)
    if _happened("lapse", words):
        return frozenset({"lapse"})
    found: set[Report] = set()
    had_urge = note.about == SOS.id or any(
        not re.search(r"\b(no|without|any)\b", clause[: urge.start()])
        for clause in clauses(words)
        if (urge := _pattern("urge").search(clause))
    )
    if had_urge and (_pattern("held").search(words) or _happened("eased", words)):
        found.add("urge_ridden")
    if _happened("helped", words):
        found.add("helped")
    if _happened("happy", words) and not is_sour(note.text):
        found.add("happy")
    return frozenset(() if found and _pattern("risky").search(words) else found)


def is_risky(text: str) -> bool:
    """Whether it tells of going without, control or another harm, which is never to be cheered."""
    return bool(_pattern("harmful").search(plain(text)))


def is_sour(text: str) -> bool:
    """Whether it tells of something painful, whatever else it holds."""
    return bool(_pattern("sour").search(plain(text)))
