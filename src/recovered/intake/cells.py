"""Reading one cell: as text, an id, a number, a duration or a yes/no."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import time, timedelta
from html import unescape
from typing import Any

from recovered.diary.limits import MAX_NUMBER

MISSING = frozenset(
    ["", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "nat", "null", "not set", "--", *"-–—.?"]
)
YES_NO = {
    **dict.fromkeys(
        ["yes", "y", "true", "x", "✓", "✔", "✅", "ja", "oui", "sí", "si", "wahr"], 1.0
    ),
    **dict.fromkeys(["no", "n", "false", "✗", "❌", "nein", "nee", "non", "falsch"], 0.0),
}

_WHOLE_NUMBER = re.compile(r"(\d{1,3}(?:[,.\s'’]\d{3})+|\d+)(?:\.0{1,2})?")
_NUMBER_LINES = re.compile(r"(?:[0-9]++(?:,[0-9]{3})*+\n)*+")
_GROUP_MARKS = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")
_POINT_NUMBER = re.compile(
    r"[+-]?(?:(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?"
)
_SWAP_MARKS = str.maketrans(",.", ".,")
_CLOCK_DURATION = re.compile(r"(\d{1,2}):([0-5]\d)(?::([0-5]\d))?")
_SPOKEN_DURATION = re.compile(
    r"(?:(\d{1,3}(?:[.,]\d+)?) ?h(?:ours?|rs?)?)? ?(?:(\d{1,4}) ?(m(?:in(?:ute)?s?)?)?)?"
)
_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")
_BREAK_TAG = re.compile(r"<br ?/?>|</(?:p|li|div)>", re.IGNORECASE)
_STYLE_TAG = re.compile(r"</?(?:b|i|u|s|p|em|strong|strike|ul|ol|li|div|span|font)(?: [^<>]*)?>")


def text_of(cell: object) -> str:
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None or cell != cell else str(cell)


def tidy(text: str) -> str:
    """Text without control characters, with its accents composed and its line ends alike."""
    if text.isascii() and text.isprintable():
        return text.strip()
    text = _CONTROLS.sub("", text).replace("\r\n", "\n").replace("\xa0", " ")
    return unicodedata.normalize("NFC", text).strip()


def without_markup(text: str) -> str:
    """A note from a rich-text editor, as plain text."""
    return unescape(_STYLE_TAG.sub("", _BREAK_TAG.sub("\n", text)))


def piped_items(cell: object) -> list[str]:
    """The names in "work | friends"."""
    return [item for part in tidy(text_of(cell)).split("|") if (item := part.strip())]


def identifier(cell: object) -> str:
    """Formatted downloads write numbers with separators: "5,216", "5216" and 5216 are one id."""
    text = cell.strip() if isinstance(cell, str) else text_of(cell)
    digits = text.replace(",", "") if text[-4:-3] == "," else text
    if digits.isdigit():  # The usual case, on every row of a download.
        return digits
    whole = _WHOLE_NUMBER.fullmatch(text)
    return re.sub(r"\D", "", whole[1]) if whole else "" if text.lower() in MISSING else text


def identifiers(cells: Sequence[Any]) -> list[str]:
    """Of a whole column, which is quicker where all are whole numbers, as in a download."""
    if set(map(type, cells)) == {str} and _NUMBER_LINES.fullmatch(text := "\n".join([*cells, ""])):
        ids = text.replace(",", "").split()
        if len(ids) == len(cells):
            return ids
    return ["" if cell is None else identifier(cell) for cell in cells]


def number(cell: object, *, decimal_comma: bool = False) -> float | None:
    """A finite number of ordinary size, with or without thousands separators."""
    if isinstance(cell, str) and cell.isascii() and cell.isdigit():
        cell = float(cell)
    elif isinstance(cell, str):
        text = unicodedata.normalize("NFKC", cell).strip().lower().replace("−", "-")
        text = _GROUP_MARKS.sub("", text.translate(_SWAP_MARKS) if decimal_comma else text)
        if not _POINT_NUMBER.fullmatch(text):
            return None
        cell = float(text.replace(",", ""))
    if isinstance(cell, int | float) and not isinstance(cell, bool) and abs(cell) <= MAX_NUMBER:
        return float(cell)
    return None


def lone_number(cell: object) -> float | None:
    """A number with no column around it to show which mark is the decimal one."""
    value = number(cell)
    return number(cell, decimal_comma=True) if value is None else value


def uses_decimal_comma(cells: Iterable[object]) -> bool | None:
    """Decided by the cells that read only one way; None when there are none, as with "1,234"."""
    balance = sum(
        (number(cell) is None) - (number(cell, decimal_comma=True) is None)
        for cell in cells
        if isinstance(cell, str) and len(cell) < 30 and ("," in cell or "." in cell)
    )
    return balance > 0 if balance else None


def hours(cell: object) -> float | None:
    """A length of time such as "7:30", "7h 30m" or "45 min"."""
    if isinstance(cell, timedelta):
        return cell.total_seconds() / 3600
    text = cell.isoformat("seconds") if isinstance(cell, time) else text_of(cell).lower()
    text = " ".join(text.split())
    if clock := _CLOCK_DURATION.fullmatch(text):
        return int(clock[1]) + int(clock[2]) / 60 + int(clock[3] or 0) / 3600
    spoken = _SPOKEN_DURATION.fullmatch(text)
    if spoken and (spoken[1] or spoken[3]):
        return float((spoken[1] or "0").replace(",", ".")) + int(spoken[2] or 0) / 60
    return None
