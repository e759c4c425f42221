"""The sentences of a text that may be laid out in Markdown."""

import re

from recovered.phrases import sentences

_LINE_MARKER = re.compile(r"^\s*(?:[-*+•>]\s+|#{1,6}\s+|\d{1,2}[.)]\s+)+")
_EMPHASIS = re.compile(r"\*+|`+|(?<!\w)_+|_+(?!\w)")
_TABLE_RULE = re.compile(r"[\s|:=-]*")


def lines_of(text: str) -> list[tuple[str, list[str]]]:
    """Each line's list marker, and its sentences."""
    found = []
    for line in text.splitlines():
        marker = match[0] if (match := _LINE_MARKER.match(line)) else ""
        found.append(
            (marker, [] if _TABLE_RULE.fullmatch(line) else sentences(line[len(marker) :]))
        )
    return found


def unmarked(sentence: str) -> str:
    """Without emphasis, and with the cells of a table row set apart as a label and its value."""
    return _EMPHASIS.sub("", sentence).strip("| ").replace("|", ":")
