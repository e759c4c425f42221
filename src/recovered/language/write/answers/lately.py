"""How things are now."""

from recovered.analysis.hardness import is_behaviour
from recovered.analysis.lately import TURNED_DAYS
from recovered.analysis.query import (
    Advice,
    Compare,
    Count,
    DaysSince,
    Fact,
    Factors,
    Lately,
    Notes,
    Rank,
    Recent,
    Strengths,
    Stretches,
)
from recovered.analysis.query.days import About, Between, Not, Where, both
from recovered.analysis.query.recent import Moved, Now, Shifted
from recovered.analysis.stretches import Stretch
from recovered.analysis.topics import are_nested, is_pleasant, may_weigh
from recovered.diary import Topic, Window
from recovered.diary.window import shifted
from recovered.language.write.answers.falls import (
    is_a_comedown,
    say_comedown,
    say_months_of_it,
    say_sharp_dip,
)
from recovered.language.write.answers.moves import is_stale, say_move, say_move_within, say_others
from recovered.language.write.answers.notes import quotations
from recovered.language.write.answers.stretches import now_and_then
from recovered.language.write.days import clause, topic_name
from recovered.language.write.findings import leaning, linked_name
from recovered.language.write.sentence import Sentence, given, phrase, say
from recovered.language.write.turn import Turn, answer

MUCH_ALIKE_SDS = 0.3
_WEEK = 7
_FEWER_DAYS = 2
_ONSET_DAYS = 2
_LONGER = 2
_COMMON = 1 / 3
_REMEMBERED_DAYS = 100


def say_topic(it: Fact[Now], turn: Turn) -> None:
    """What has filled their notes, more than it usually does."""
    for topic in it.each(lambda found: found.topics[:1]):
        turn.say("lately.writing_about", topic)
        turn.remember(topic=topic.found.label)


def _say_turned(it: Fact[Now], turn: Turn) -> bool:
    """Someone who has just climbed out is not told that they are still in it."""
    stretch, turned = it.found.came_through, it.found.turned
    days = stretch and turned and Between.of(stretch.window)
    then = turn.ask(Stretches(ask="against_now", among=days)) if days else None
    if not (stretch and then and then.found.against_now):
        return False
    turn.title("lately.title.turned", given(-1))
    turn.say("lately.turned", it, eased=given(-1))
    turn.add(now_and_then(then))
    turn.is_new("came_through")
    turn.remember(stretch=stretch.window)
    turn.offer_ending(stretch.window, "stretches.offer_turning")
    return True


def say_state(it: Fact[Now], turn: Turn) -> bool:
    """Whether it took a figure to say, as when one thing is harder and the whole is not."""
    if _say_turned(it, turn):
        return True
    now, telling = it.found, it.each(lambda found: found.telling)
    stale = now.window is not None and is_stale(now.window, it)
    state = "usual" if now.value == "usual" else "changed"
    if state == "usual" and (worse := [m for m in telling if m.found.shift.harder]):
        turn.add(say_move(worse[0], worse[0].found.metric.id))
        turn.title("lately.title.one_thing", what=linked_name(worse[0].found.metric))
        turn.say("lately.otherwise_usual")
        return True
    turn.say(f"lately.{state}{'_until' * stale}", it)
    turn.title(f"lately.title.{state}", it)
    return False


def _softening(move: Fact[Moved], turn: Turn) -> None:
    """A harder time may have turned already, or be hard only beside a very good one."""
    found = move.found
    if found.is_counted:
        since = turn.ask(DaysSince(Where(found.metric.id, "above", 0)))
        last = since and since.found.days[0]
        if since and last and sum(day > last for day in found.now.values) >= TURNED_DAYS:
            turn.say("lately.none_since", since, what=given(found.metric))
    elif found.metric.is_improvement(found.shift.now - found.whole.mean):
        turn.say("lately.after_a_good_time", move.part(lambda each: each.whole))


def _longer_stretch(window: Window | None, turn: Turn) -> Fact[Stretch] | None:
    """What has gone on for months is the usual by now, but is still what they are living."""
    for every in filter(None, (turn.ask(Stretches("hard")), turn.ask(Stretches("good")))):
        for stretch in every.each(lambda found: found.stretches[-1:]):
            if (
                window
                and stretch.found.ongoing
                and stretch.found.window.days > _LONGER * window.days
            ):
                turn.remember(stretch=stretch.found.window)
                return stretch
    return None


def in_longer_stretch(window: Window | None, turn: Turn) -> None:
    stretch, is_for_a_doctor = _longer_stretch(window, turn), turn.question.kind == "appointment"
    if stretch and (turn.is_new("longer stretch") or is_for_a_doctor):
        turn.say("lately.in_longer_stretch", stretch)


def _has_lightened(move: Moved) -> bool:
    """One binge fewer is nothing to point to."""
    before = move.just_before if move.is_counted else None
    is_slight = before and abs(before.yeses - move.now.yeses) < _FEWER_DAYS
    is_better = move.is_noticeable and move.metric.is_improvement(move.size)
    return bool(is_better and not (is_slight or move.metric.sensitive))


def _a_hopeful_lean(it: Fact[Now], turn: Turn) -> bool:
    """Someone who has noticed things easing is shown that first, and is not told "no change"."""
    now = it.found
    if turn.question.supposes != "good" or now.value != "usual" or now.is_hard or now.slipping:
        return False
    eased = [move for move in it.each(lambda found: found.moves) if _has_lightened(move.found)]
    if shown := eased[:1]:
        turn.title("lately.title.usual", it)
        turn.add(say_move(shown[0], shown[0].found.metric.id))
        turn.say("lately.early_days")
    return bool(shown)


def _a_hard_week(turn: Turn, key: str, days: int = _WEEK) -> bool:
    """Whole weeks are not the whole truth for someone who has just had several lapses."""
    week, fresh = (Between.of(Window.ending(turn.evidence.today, n)) for n in (_WEEK, days))
    for metric in (m for m in turn.evidence.diary.metrics if is_behaviour(m) and not m.sensitive):
        lapses = Where(metric.id, "above", 0)
        latest = turn.ask(Count(lapses, fresh))
        if latest and latest.found.value > _FEWER_DAYS:
            turn.say(key, turn.ask(Count(lapses, week)), what=given(metric))
            return True
    return False


def _a_sudden_run(it: Fact[Now], turn: Turn) -> bool:
    """Three lapses in five days are too few for a test, and too many to be told "as usual"."""
    now = it.found
    is_common = any(m.shift.usual > _COMMON for m in now.moves if is_behaviour(m.metric))
    is_unremarkable = now.value == "usual" and not (now.is_hard or is_common)
    if not is_unremarkable or now.turned or not _a_hard_week(turn, "lately.run", TURNED_DAYS):
        return False
    turn.title("lately.title.run")
    turn.say("lately.run_too_soon")
    turn.offer(Advice())
    return True


def describe_now(it: Fact[Now], turn: Turn) -> None:
    """The state, and what shows it."""
    is_level = it.found.value == "usual" and not it.found.changed
    if is_level and not it.evidence.is_old and (stretch := _longer_stretch(it.found.window, turn)):
        turn.title("lately.title.still", stretch)
        turn.say("lately.still_in_stretch", stretch, now=it)
        for move in it.each(lambda found: [m for m in found.moves if not m.is_counted][:1]):
            if stretch.found.side == "hard" and _has_lightened(move.found):
                turn.add(say_move(move, move.found.metric.id))
                turn.say("lately.too_soon")
            else:
                turn.say("lately.mean.against_all", move)
        return
    turn.is_new("wonder")
    ways = (say_comedown, say_months_of_it, _a_hopeful_lean, say_sharp_dip, say_state)
    if any(say_it(it, turn) for say_it in ways):
        return
    now, telling = it.found, it.each(lambda found: found.telling)
    moves = it.each(lambda found: found.moves)
    hard = [move for move in moves if move.found.shift.usually_hard]
    hard.sort(key=lambda move: bool(move.found.metric.sensitive))
    slipping = it.each(lambda found: found.slipping)
    is_hopeful = turn.question.supposes == "good"
    moods = [move for move in moves if move.found.metric.topic is Topic.MOOD]
    lapses = [m for m in moves if is_behaviour(m.found.metric) and not m.found.metric.sensitive]
    feared = [m for m in lapses if m.found.now.yeses and turn.question.supposes == "bad"]
    shown = telling or slipping or hard or feared or moods or moves
    if not shown:
        return
    turn.add(say_move_within(shown[0], now))
    if others := [m for m in telling[1:] if m.found.shift.direction != "stable"]:
        turn.add(say_others(others))
    if now.value == "easier":
        _a_hard_week(turn, "lately.hard_week")
    elif now.value == "harder":
        say_topic(it, turn)
        _softening(shown[0], turn)
    elif now.value == "usual" and shown[0].found.is_noticeable:
        turn.say("lately.too_soon")
    elif hard and now.value == "usual" and not is_hopeful and turn.is_new("still hard"):
        turn.say("lately.still_hard")
    in_longer_stretch(now.window, turn)


def close_now(it: Fact[Now], turn: Turn) -> None:
    now, struggling = it.found, it.found.is_hard and not is_a_comedown(it.found)
    was_comforted = turn.question.is_self_blame or turn.question.feeling
    turn.remember(period=now.came_through.window if now.turned and now.came_through else now.window)
    if struggling and (earlier := now.came_through) and turn.is_new("came_through"):
        one_month = earlier.window.end.replace(day=1) <= earlier.window.start
        turn.say("lately.came_through" if one_month else "lately.came_through_long", it)
        turn.remember(stretch=earlier.window)
        turn.offer_ending(earlier.window, "lately.offer_ending")
    elif struggling and not was_comforted and turn.is_new("kind_word"):
        turn.comfort("lately.kind_word")
    if struggling or now.slipping or now.lately.usual_is_hard:
        turn.offer(Advice() if turn.evidence.diary.about_wellbeing else Factors())
    turn.offer(Strengths())


def _is_new_since(topic: str, now: Now, turn: Turn) -> bool:
    """Whether it may weigh, and half its notes or more are from this harder time."""
    start = now.window and shifted(now.window.start, -_ONSET_DAYS)
    notes = turn.evidence.notes_about(topic)
    recent = [note for note in notes if start and note.day >= start]
    return may_weigh(topic) and bool(recent) and 2 * len(recent) >= len(notes)


def _timing(it: Fact[Now], turn: Turn) -> bool:
    """For "why?" and "is it the exams?": what they were writing about as it began."""
    lately = [topic.label for topic in it.found.topics]
    asked = [
        topic
        for topic in turn.topics
        if any(topic == each or are_nested(topic, each) for each in lately)
    ]
    if it.found.value == "harder":  # A coffee with a friend is not why.
        lately = [each for each in lately if not (is_pleasant(each) or each.istitle())]
        asked = asked or [each for each in turn.topics if _is_new_since(each, it.found, turn)]
    is_of_a_cause = turn.question.asks_why or not turn.question.is_self_blame
    topic = next(iter(asked or (lately if turn.question.asks_why else ())), None)
    topic = topic if is_of_a_cause else None
    window = it.found.window
    if topic is None or window is None:
        return False
    start = shifted(window.start, -_ONSET_DAYS)
    written = turn.ask(Notes(both(About((topic,)), Between(start, window.end))))
    first = quotations(written, lambda found: found.notes, 1) if written else []
    what = topic_name(topic, turn.evidence)
    if it.found.value == "harder":
        turn.title("lately.title.changed", it)
        turn.say("lately.timing_fits" if asked else "lately.timing", it, what=what)
    else:
        turn.say("lately.timing_alone", it, what=what)
    turn.add(*first)
    turn.say("lately.not_proof")
    turn.is_new("kind_word")
    turn.remember(topic=topic)
    return True


def _no_cause_in_sight(it: Fact[Now], turn: Turn) -> None:
    """A "why?" is not left hanging."""
    if turn.question.asks_why and it.found.value != "usual":
        turn.say("lately.notes_give_no_cause" if it.evidence.diary.notes else "lately.no_notes")
        turn.is_new("came_through")


def _long_view(it: Fact[Now], turn: Turn) -> bool:
    """ "Am I back to my old self?" is not of the last weeks' usual, which may be a low one."""
    mood = next((move.metric for move in it.found.moves if move.metric.topic is Topic.MOOD), None)
    now = it.found.lately.present
    if mood is None or now is None:
        return False
    days = Between.of(now)
    if not (compared := turn.ask(Compare(mood.id, days, Not(days)))):
        return False
    gap = compared.part(lambda found: found.gap)
    is_alike = abs(gap.found.size) <= MUCH_ALIKE_SDS * gap.found.b.series.values.std()
    turn.title("lately.title.long_view")
    turn.say("lately.long_view.alike" if is_alike else "lately.long_view.apart", gap)
    if not is_alike and mood.is_improvement(gap.found.size) is False:
        years = turn.ask(Rank(mood.id, "year", "highest" if mood.better == "higher" else "lowest"))
        best = years.each(lambda found: found.places[:1]) if years else []
        if best and best[0].found.name != str(now.end.year):
            turn.say("lately.long_view.best_year", best[0])
    for move in it.each(lambda found: [m for m in found.moves if is_behaviour(m.metric)][:1]):
        turn.add(say_move(move, move.found.metric.id))
    in_longer_stretch(now, turn)
    return True


def _better_than_before(it: Fact[Now], turn: Turn) -> list[Sentence]:
    """The usual may hold a hard stretch that is over, so "no change" would hide their recovery."""
    earlier, now = it.found.came_through, it.found.window
    if it.found.value != "usual" or it.found.is_hard or it.found.slipping or not (earlier and now):
        return []
    if any(move.is_noticeable and move.leans_harder for move in it.found.moves):
        return []
    days = Between.of(earlier.window)
    is_remembered = (now.end - days.end).days <= _REMEMBERED_DAYS
    is_remembered |= earlier.window == turn.memory.stretch
    then = turn.ask(Stretches(ask="against_now", among=days)) if is_remembered else None
    gaps = then.each(lambda found: found.against_now or ()) if then else []
    if not (then and gaps and gaps[0].found.size < 0 and gaps[0].found.is_clear):
        return []
    turn.remember(stretch=earlier.window)
    turn.is_new("still hard")
    turn.offer(Strengths())
    easier = say("lately.than_that_stretch", gaps[0], then=then.part(lambda found: found.chosen))
    return [easier, now_and_then(then)]


@answer.register
def lately(query: Lately, it: Fact[Now], turn: Turn) -> None:
    if it.found.value == "easier":  # A bare "yes" to "am I relapsing?" would be a diagnosis.
        turn.verdict(it, lambda _: {"good": True, "bad": False}.get(turn.question.supposes or ""))
    if not turn.question.asks_long_view and _a_sudden_run(it, turn):
        close_now(it, turn)
        return
    better = _better_than_before(it, turn)
    if turn.question.asks_long_view and _long_view(it, turn):
        better = []
    elif better and turn.question.supposes == "good":
        turn.title("lately.title.turned", given(-1))
    elif not (it.found.is_hard and _timing(it, turn)):
        describe_now(it, turn)
        _no_cause_in_sight(it, turn)
    turn.add(*(better if turn.question.supposes == "good" else better[:1]))
    fears_a_slip = turn.question.supposes == "bad" and not turn.question.is_self_blame
    if it.found.is_hard and fears_a_slip and turn.is_new("not_failing"):
        turn.comfort("lately.not_failing")
    close_now(it, turn)


def _no_clear_change(query: Recent, move: Fact[Moved], turn: Turn) -> None:
    """Someone who has noticed a rise is shown it, and is not told that there is none."""
    if move.found.is_noticeable:
        turn.add(say_move(move, query.of))
        turn.say("lately.too_soon")
        return
    what = linked_name(move.found.metric)
    if not isinstance(query.of, str):
        what = phrase("lately.how_often", what=clause(query.of, turn.evidence))
    turn.say("lately.no_change", what=what)
    turn.add(say_move(move, query.of))


@answer.register
def recent(query: Recent, it: Fact[Shifted], turn: Turn) -> None:
    move = it.part(lambda found: found.move)
    metric, shift = move.found.metric, move.found.shift
    if shift.direction == "stable":
        _no_clear_change(query, move, turn)
    else:
        turn.verdict(move, lambda found: turn.agrees(metric, found.size))
        if isinstance(query.of, str):
            turn.title("lately.title.recent", leaning=leaning(move, metric))
        turn.add(say_move(move, query.of))
    turn.remember(period=shift.window)
    if metric.topic is Topic.MOOD:
        in_longer_stretch(shift.window, turn)
    if shift.harder and metric.topic is Topic.EATING and turn.is_new("no_blame"):
        turn.comfort("lately.no_blame")
    elif shift.usually_hard and shift.direction == "stable" and not move.found.is_noticeable:
        turn.say("lately.still_hard")
    diary = turn.evidence.diary
    if move.found.leans_harder and isinstance(query.of, str) and (diary.notes or diary.metrics[1:]):
        turn.offer(Factors(query.of, "highest" if move.found.size > 0 else "lowest"))
