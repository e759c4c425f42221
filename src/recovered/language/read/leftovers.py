"""Judge the words that nothing claimed. A question is never swapped for a simpler one."""

from collections.abc import Sequence

from recovered.language.lexicon.parts import Part
from recovered.language.lexicon.spelling import is_english
from recovered.language.read.signs import signs_of
from recovered.language.read.wording import Item, UnreadError, UntrackedError, Wording, written

_LONGEST_NAME = 4


def is_gibberish(parts: Sequence[Part]) -> bool:
    words = [part for part in parts if part.role not in ("break", "number")]
    if not words or any(part.role != "unknown" for part in words):
        return False  # Before the dictionary is asked, which is slow to load.
    return 2 * sum(is_english(part.text) for part in words) < len(words)


def _name(item: Item) -> str | None:
    """The words, if they could name something that a person tracks."""
    part = item.parts[0]
    if signs_of(item.parts).says("emotion") and part.tokens[1:]:
        return None
    real = part.written.isupper() or all(
        len(t.text) > 1 and is_english(t.text) for t in part.tokens
    )
    return part.text if real and len(part.tokens) <= _LONGEST_NAME else None


def judge_leftovers(w: Wording) -> None:
    """For an exact question: raise, unless all that is left over is harmless."""
    for item in w.find("metric&untracked"):
        w.metric(item)
    w.refuse("unsupported&~ranked_by")
    if w.says("unknown lacks_metric"):
        named = w.find("MY+*unknown") or w.find("unknown")
        if w.says("may_name_metric") and (name := _name(named[0])):
            raise UntrackedError(name)
        raise UnreadError(*w.find("*unknown&~emotion term"))
    for item in w.find("picks_days&~idle_word"):
        name = _name(item)
        raise UntrackedError(name) if name else UnreadError(item)
    w.refuse("narrows&~idle_word")
    w.refuse("dangling")


def judge_subject(w: Wording) -> None:
    """ "What triggers my eczema?" is not answered with what triggers something else."""
    for item in w.find("MY+*metric&untracked&~patch as.lately/as.overview/as.stretches"):
        w.metric(item)
    for item in w.find("*own_subject as.triggers/as.lately/as.overview !metric"):
        if name := _name(item):
            raise UntrackedError(name)


def unapplied(w: Wording) -> str | None:
    """For an open question: the words that narrow it in a way that its answer does not."""
    return written(w.find("unapplied"))
