"""A second opinion on a message that the safety classifier is uneasy about."""

from recovered.encoder import load_encoder
from recovered.language.read.acts.listener import Listener, alone
from recovered.safety.rulebook import plain, rulebook

_UNLIKELY, _LONGEST = 0.04, 300
_MAY_HARM = {
    *("danger", "declined", "off_topic", "other", "assure-health", "assure-mania"),
    *("hard_day-body", "hard_day-comparing", "lapse-restricted", "urge-going_without"),
    *("assure-recover", "stretch-hope", "urge-purge", "hard_day-after_meal"),
    *("hard_day-weary", "hard_day-burden", "hard_day-unwell", "hard_day-nobody"),
}


def is_harmless(text: str) -> bool:
    """Whether it is plainly nothing to refuse or worry over, as "what does my score mean?" is."""
    if len(text) > _LONGEST or (encoder := load_encoder()) is None:
        return False
    if any(rulebook("danger").matches(plain(text))):
        return False
    odds = Listener.load().act(alone(text, encoder))
    return sum(each for act, each in odds.items() if act.rstrip("-") in _MAY_HARM) < _UNLIKELY
