"""The answer to "why?": what the last answer rests on."""

from typing import Any

from recovered.analysis.query import Fact, Factors, Lately, Query
from recovered.analysis.query.factors import Explained
from recovered.analysis.query.overview import Surveyed
from recovered.analysis.query.recent import Now, Shifted
from recovered.analysis.query.stretches import Stretched
from recovered.language.write.answers.factors import say_factor
from recovered.language.write.answers.lately import say_topic
from recovered.language.write.answers.moves import say_move_within
from recovered.language.write.answers.stretches import say_measure
from recovered.language.write.turn import Turn, answer

_MOST_SHOWN = 3


def _of_now(it: Fact[Now], turn: Turn) -> None:
    turn.say("basis.lately", it.part(lambda found: found.lately))
    moves = it.each(lambda found: (found.telling or found.moves)[:_MOST_SHOWN])
    turn.add(*(say_move_within(move, it.found) for move in moves))
    if it.found.is_hard and (window := it.found.window):
        say_topic(it, turn)
        turn.offer_then(window)


def basis(query: Query, it: Fact[Any], turn: Turn) -> None:
    found = it.found
    now = turn.ask(Lately()) if isinstance(found, Surveyed) and not it.period else None
    if now or isinstance(found, Now):
        _of_now(now or it, turn)
    elif isinstance(found, Shifted):
        turn.say("basis.recent", it.part(lambda shifted: shifted.move.shift))
    elif isinstance(found, Stretched):
        turn.say("basis.stretch")
        turn.add(*map(say_measure, it.each(lambda stretched: filter(None, [stretched.measure]))))
    elif isinstance(found, Explained) and isinstance(query, Factors) and found.factors:
        turn.say("basis.factors", it)
        turn.add(say_factor(query, it.part(lambda explained: explained.factors[0])))
    else:
        turn.say("basis.count", it)
        answer(query, it, turn)
    gap = getattr(found, "gap", None) if query.kind == "comparison" else None
    if found.value in ("linked", "up", "down") or (gap and gap.is_clear):
        turn.say("basis.tested")
        turn.note_once("effects.cannot_show_why")
