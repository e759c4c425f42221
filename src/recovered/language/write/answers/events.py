"""Where an event's date came from."""

from recovered.analysis.query import When
from recovered.analysis.query.days import Occasion
from recovered.language.write.days import echoed
from recovered.language.write.sentence import say
from recovered.language.write.turn import Turn
from recovered.safety.guard import quotable


def say_source(occasion: Occasion, turn: Turn) -> None:
    dated = turn.ask(When(occasion))
    if dated is None or not turn.is_first:
        return
    turn.remember(day=dated.found.day)
    if occasion.day:
        turn.remember(events={**turn.memory.events, occasion.words: occasion.day})
        turn.notes.append(say("notes.event.given", dated))
        return
    if not turn.is_new(f"dated {dated.found.day}") and turn.question.kind != "date":
        return
    event = dated.part(lambda _: turn.evidence.event(occasion.words))
    note = event.found and event.found.note
    form: str = event.found.source if event.found and note and quotable(note.text) else "unquoted"
    if turn.question.kind == "date" and form == "note":
        form = "asked"
    turn.notes.append(say(f"notes.event.{form}", event, what=echoed(occasion.words)))
    if form not in ("note", "asked"):
        turn.note_once("notes.event.correct_me")
