"""The support, in words. None of it repeats what the person wrote."""

from datetime import date

from recovered.diary.phrases import day_name
from recovered.safety.lines import Contacts

FAINT_SIGN = "It sounds as if things may be hard right now."
FAINT_SIGN_BESIDE_GOOD_NEWS = "If things feel harder than that, it matters too."
CLEAR_SIGNS = {
    "body": "This can be hard on your body, so please tell a doctor soon.",
    "harm": "You deserve support with this today, without waiting for it to get worse.",
    "hope": "When it's this hard to see a way forward, you deserve support with it today.",
    "burden": "You matter, even when it doesn't feel that way, and you deserve support.",
    "others": "That sounds frightening, and it's too much to handle on your own.",
}
HALF_SCREENED = "I may miss signs that things are hard at the moment."
RULES_ALONE = "The safety screen ran on its word rules alone, which miss more, because {reason}."
HARD_NOTE = "One of your recent notes sounds as if things may have been hard."
VOMITED = "You logged vomiting recently, which is worth telling a doctor or your care team."
REACHED_FOR_SOS = "You reached for SOS recently, so things may have been hard."
_WHO_TO_TALK_TO = " If talking would help, try someone you trust, or "
_SOFTWARE = "I'm software, so I can't contact anyone for you."


def older_note(day: date | None) -> str:
    note = f"Your note from {day_name(day)}" if day else "One of your earlier notes"
    return f"{note} sounds as if that was a very hard time."


def crisis_message(contacts: Contacts, *, in_question: bool, is_medical: bool) -> str:
    words = "What you wrote" if in_question else "Something you wrote in a recent note"
    if is_medical:
        when = "now" if in_question else "today, unless you have been seen since"
        return (
            f"{words} sounds serious for your body, so please get medical help {when}. "
            f"Go to urgent care, or call {contacts.emergency} if it is still happening or you "
            "can't get there safely. "
            "If you can, ask a person you trust to stay with you. "
            f"{_SOFTWARE} For someone to talk to, at any hour: {_first_line(contacts)}."
        )
    return (
        f"{words} sounds serious, and you deserve support now. {_SOFTWARE} "
        f"Please talk to someone, at any hour: {_first_line(contacts)}. "
        "If you can, tell a person you trust too. "
        f"If you are in danger, hurt or physically unwell, call {contacts.emergency} now."
    )


def support_message(opening: str, contacts: Contacts) -> str:
    return f"{opening}{_WHO_TO_TALK_TO}{_first_line(contacts)}."


def news_in(message: str) -> str | None:
    """What is left to say of a gentle line to someone who has been given the number already."""
    opening = message.partition(_WHO_TO_TALK_TO)[0]
    return None if opening == FAINT_SIGN else opening


def is_about_the_body(message: str) -> bool:
    return message.startswith((CLEAR_SIGNS["body"], VOMITED))


def is_for_clear_sign(message: str) -> bool:
    return message.startswith(tuple(CLEAR_SIGNS.values()))


def _first_line(contacts: Contacts) -> str:
    line = contacts.lines[0]
    return f"{line.name} ({line.contact})"
