"""Whether a note describes a disturbed night: "woke three times" does, "no nightmares" does not."""

import re
from functools import cache

from recovered.diary.packaged import read_toml

_CLAUSE_END = re.compile(r"[.,;!?\n]|\b(?:but|though|although|then|and|so|just)\b")
_NEGATION_REACH = 30


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    lists = read_toml(__package__, "sleep_notes")
    return {name: re.compile(rf"\b(?:{'|'.join(entries)})\b") for name, entries in lists.items()}


def _mentions(kind: str, clause: str) -> set[bool]:
    """True for each plain mention of that kind, and False for each that is denied."""
    negation = _patterns()["negations"]
    return {
        not negation.search(clause, max(0, found.start() - _NEGATION_REACH), found.start())
        and not clause.startswith((" free", "-free"), found.end())
        for found in _patterns()[kind].finditer(clause)
    }


def describes_disturbed_night(note: str) -> bool | None:
    """None when the note says nothing either way."""
    verdict = None
    for part in _CLAUSE_END.split(re.sub("['’]", "", note.lower())):
        clause = part.strip()
        disturbed, good = _mentions("disturbed", clause), _mentions("good", clause)
        denied = good == {False} and not disturbed  # "not great", but not "no nightmares so good"
        if True in disturbed or denied or _patterns()["no_sleep"].search(clause):
            return True
        if disturbed or good:
            verdict = False
    return verdict
