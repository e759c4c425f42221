"""Quotations, and what the notes are said to be about."""

import re
from collections.abc import Sequence
from functools import cache

from recovered.checker.checks.counts import fits
from recovered.checker.claim import Claim, Days
from recovered.checker.ruling import UNREAD, Ruling, ruling, say_days, together, unconfirmed
from recovered.checker.words import load
from recovered.diary import Note
from recovered.evidence.notes import stems, themes
from recovered.phrases import counted, day_name, listed, quoted
from recovered.safety.guard import quotable

_WORD = re.compile(r"[^\W_]+")
_NEGATION = re.compile(r"\b(?:not|no|never|without|\w+n['’]t)\b", re.IGNORECASE)
_DATES_SHOWN = 3
_OFTEN = 5
NO_SUCH_NOTE = unconfirmed("I can't confirm that from your notes.")


def _plain(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.casefold().replace('’', '').replace(chr(39), '')))} "


def _quoting(notes: Sequence[Note], quote: str) -> list[Note]:
    """The notes that hold these very words, unless the cut leaves out a "not"."""
    pieces = [_plain(piece) for piece in re.split(r"…|\.\.\.", quote) if _WORD.search(piece)]
    pattern = re.compile(".*".join(re.escape(piece[:-1]) + r"(?= )" for piece in pieces))
    found = []
    for note in notes if pieces else ():
        if match := pattern.search(text := _plain(note.text)):
            before = text[: match.start()].split()[-2:]
            if not _NEGATION.search(" ".join(before)) and not any(
                w.endswith("nt") and w[:-2] in _AUXILIARIES for w in before
            ):
                found.append(note)
    return found


_AUXILIARIES = ("do", "did", "does", "was", "is", "ca", "could", "have", "wo", "were")


@cache
def _same_stems() -> dict[str, str]:
    groups = (stems(group) for group in load("notes")["alike"])
    return {stem: group[0] for group in groups for stem in group}


@cache
def _light_stems() -> frozenset[str]:
    return frozenset(stems(load("notes")["light"]))


def _gist(text: str) -> set[str]:
    return {_same_stems().get(stem, stem) for stem in stems(text)}


def _about(notes: Sequence[Note], topic: str) -> list[Note]:
    """The notes that have every telling word of a paraphrase, and agree with it on "not"."""
    wanted = _gist(_NEGATION.sub("", topic)) - _light_stems()
    texts = {
        text
        for text in {note.text for note in notes}
        if wanted and wanted <= _gist(text)
        if len(wanted) == 1 and not _NEGATION.search(topic) or _agrees(text, topic, wanted)
    }
    return [note for note in notes if note.text in texts]


def _agrees(text: str, topic: str, wanted: set[str]) -> bool:
    clauses = [
        clause for clause in re.split(r"[.,;!?]| and | but ", text) if _gist(clause) & wanted
    ]
    return any(map(_NEGATION.search, clauses)) == bool(_NEGATION.search(topic))


def _counts_hold(claim: Claim, found: Sequence[Note], among: Sequence[Note]) -> bool:
    days = len({note.day for note in found})
    for figure in claim.figures:
        count = days if figure.kind in ("days", "nights") else len(found)
        if figure.is_base:
            holds = figure.allows(len(among), exact=True) or figure.kind != "notes"
        elif figure.is_often:
            holds = count >= _OFTEN
        elif figure.unit and figure.kind != "share":
            holds = False
        else:
            holds = fits(figure, count, len(among))
        if not holds:
            return False
    return bool(claim.stated) or bool(found)


def _kept(claim: Claim, notes: Sequence[Note], days: Days) -> list[Note]:
    kept = days.keep(dict.fromkeys(note.day for note in notes), claim.diary)
    return [note for note in notes if note.day in kept]


def _rule(claim: Claim, matching: Sequence[Note], what: str, days: Days) -> Ruling:
    found, among = _kept(claim, matching, days), _kept(claim, claim.diary.notes, days)
    holds = _counts_hold(claim, found, among)
    for word in claim.clause.cues.get("order", ()):
        pool = matching if what or not claim.has("write", "noun") else claim.diary.notes
        edge = (min if word == "first" else max)(note.day for note in pool)
        if not days.window:
            edge = (min if word == "first" else max)(note.day for note in claim.diary.notes)
        holds &= any(note.day == edge for note in found)
    truth = (
        f"you wrote {what}in {counted(len(found), 'note')}"
        if what
        else f"you wrote {counted(len(found), 'note')}"
    )
    truth += say_days(days, claim.diary)
    if not found and what and claim.diary.has_days:
        dates = sorted({note.day for note in matching})[-_DATES_SHOWN:]
        truth = f"you wrote {what}on {listed([day_name(day) for day in dates])}, but not{say_days(days, claim.diary)}"
    return ruling(holds, truth)


def _check_quote(claim: Claim, quote: str) -> Ruling:
    matching = _quoting(claim.diary.notes, quote)
    if not any(quotable(note.text) for note in matching):
        return NO_SUCH_NOTE
    what = f"{quoted(quote.rstrip('.,'))} "
    return together(_rule(claim, matching, what, days) for days in claim.sides)


def _check_topic(claim: Claim, topic: str) -> Ruling:
    notes = claim.diary.notes
    if _NEGATION.match(topic) and claim.has("write"):
        return UNREAD
    theme = next((t.notes for t in themes(notes) if stems(t.name) == stems(topic)), ())
    rulings = [
        together(_rule(claim, matching, "about that ", days) for days in claim.sides)
        for matching in (_about(notes, topic), theme)
        if any(quotable(note.text) for note in matching)
    ]
    return next((each for each in rulings if each.holds), rulings[0] if rulings else NO_SUCH_NOTE)


def check_notes(claim: Claim) -> Ruling:
    topic = " ".join(claim.clause.content)
    is_idle = not _gist(topic) - _light_stems()
    if quotes := claim.clause.cues.get("quote"):
        # "Your sleep note" names the check-in that it was written beside.
        beside = {note.about for note in _quoting(claim.diary.notes, quotes[0])}
        is_placed = all(s.metric and s.metric.id in beside and not s.test for s in claim.subjects)
        if not is_idle and not (is_placed and claim.says_only("write", "quote", "order")):
            return UNREAD
        return together(_check_quote(claim, quote) for quote in quotes)
    if is_idle:
        has_claim = claim.stated or claim.days.window
        return (
            _rule(claim, claim.diary.notes, "", claim.days)
            if has_claim and claim.diary.notes
            else UNREAD
        )
    return _check_topic(claim, topic)


def check_event(claim: Claim) -> Ruling:
    """Something said to have happened stands only on a note that tells of it."""
    topic = " ".join(claim.clause.content)
    is_specific = len(_gist(topic) - _light_stems()) > 1 or claim.days.window
    return _check_topic(claim, topic) if is_specific else NO_SUCH_NOTE
