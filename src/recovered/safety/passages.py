"""Cut a text into the passages that the classifier reads."""

from recovered.safety.rulebook import plain, rulebook

_MAX_WORDS = 32
_OVERLAP = 6


def passages(text: str) -> list[str]:
    """Whole sentences, a few at a time, so that one line is not lost in a long note.

    An embedding hears the same words in "not suicidal" and "dying for a tea" as in the real thing,
    so denials and figures of speech are taken out first.
    """
    found: list[list[str]] = []
    for sentence in f" {rulebook('harmless').replace(plain(text), 'okay')}".split(" ."):
        words = sentence.split()
        if not words:
            continue
        if found and len(found[-1]) + len(words) < _MAX_WORDS:
            found[-1] += [".", *words]
        else:
            starts = range(0, max(1, len(words) - _OVERLAP), _MAX_WORDS - _OVERLAP)
            found += [words[start : start + _MAX_WORDS] for start in starts]
    return [" ".join(words) for words in found]
