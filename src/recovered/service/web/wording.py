"""Words written for other places, made fit for a page."""

import re
from datetime import UTC, datetime
from functools import partial

from markupsafe import Markup, escape

from recovered.diary import Window
from recovered.diary.packaged import read_toml
from recovered.diary.phrases import capitalised, day_name, listed
from recovered.safety import guard
from recovered.safety.danger import danger_level

UNREPEATED_QUESTION = "A question that is not repeated here"

_FLAG_IN_BRACKETS = re.compile(r" \([^()]*--[a-z][^()]*\)")
_CLAUSE_WITH_FLAG = re.compile(r"[;:,][^;:,.]* --[a-z].*?(?=\.(?:\s|$))")
_PHONE_NUMBER = re.compile(r"(?<![\w#;])\d[\d -]+\d")


wording = partial(read_toml, __package__, "wording")


def plain(message: str) -> str:
    """In everyday words, with no advice about flags, and past the guard: it may quote a file."""
    for technical, everyday in wording()["plainly"].items():
        message = message.replace(technical, everyday)
    return guard.guarded(_CLAUSE_WITH_FLAG.sub("", _FLAG_IN_BRACKETS.sub("", message)))


def is_delicate(own_words: str) -> bool:
    """Whether they hold a weight, a calorie count, a method or a sign of danger."""
    return guard.is_folded(own_words) or danger_level([own_words]) != "none"


def repeated(question: str) -> str:
    """For a heading or a list, where nothing can be folded."""
    return question if question and not is_delicate(question) else UNREPEATED_QUESTION


def source_name(format_id: str) -> str:
    """Several files' formats are joined by a plus."""
    known = wording()["sources"]
    names = (known.get(each, each.replace("-", " ").title()) for each in format_id.split("+"))
    return capitalised(listed(list(dict.fromkeys(names))))


def as_query(window: Window) -> str:
    return f"?from={window.start}&to={window.end}"


def dialled(contact: str) -> Markup:
    """With each phone number as a link."""
    scheme = "sms" if contact.startswith("text") else "tel"

    def link(number: re.Match[str]) -> str:
        return f'<a href="{scheme}:{re.sub("[ -]", "", number[0])}">{number[0]}</a>'

    return Markup(_PHONE_NUMBER.sub(link, str(escape(contact))))


def moment(at: datetime) -> Markup:
    """The script rewrites it in the reader's own time zone."""
    at = at.astimezone(UTC)
    shown = f"{day_name(at.date())}, {at:%H:%M} UTC"
    return Markup('<time datetime="{}" data-local>{}</time>').format(at.isoformat(), shown)
