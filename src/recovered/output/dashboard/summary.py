"""The headline, and what it rests on."""

from recovered.contract.dashboard import Summary
from recovered.diary import phrases
from recovered.engine.context import Context
from recovered.language.write import Sentence, facts, period_noun, say
from recovered.language.write.answers.overview import picture
from recovered.language.write.subjects import subject

CRISIS_HEADLINE = "You deserve support right now"
CRISIS_SUB_HEADLINE = "You do not have to get through this alone."


def _headline(context: Context) -> Sentence:
    """About what was asked."""
    survey, question = context.survey, context.preflight.question
    if context.reply.headline:
        return context.reply.headline
    if not survey.found.n:
        return say("overview.title.empty")
    if question.kind in ("overview", "lately") and not context.period:
        if runs := survey.each(lambda found: found.hard_runs):
            return say(
                "overview.title.hard", runs[0].part(lambda run: "hard" if run.hard else "good")
            )
        if movers := survey.each(lambda found: filter(None, [found.biggest_mover])):
            return say("overview.title.mover", movers[0])
    if not context.facts or context.result.status == "declined":
        return say("overview.title.plain")
    return say("overview.title.subject", subject=subject(question.queries[0], context.whole))


def _headlines(context: Context) -> list[str]:
    if context.in_crisis:
        return [CRISIS_HEADLINE, CRISIS_SUB_HEADLINE]
    survey, reply = context.survey, context.reply
    told = [sentence for sentence in reply.body if sentence.slots]
    answered = context.result.status == "answered"
    runs = survey.each(lambda found: found.hard_runs if context.query.kind == "overview" else [])
    below = [*map(facts.say_stretch, runs[: not reply.headline]), *(told if answered else ())]
    below += [picture(survey)] if survey.found.n and len(below) < 2 else []
    title = context.script.sound([_headline(context), say("overview.title.plain")])[0]
    return [title, context.script.sound([*below[:2], say("overview.title.try_another")])[0]]


def summary(context: Context) -> Summary:
    diary = context.evidence.diary
    title, subtitle = _headlines(context)
    span = diary.span or context.period
    check_ins = phrases.counted(diary.check_in_count, "check-in")
    days = phrases.counted(diary.day_count, period_noun(diary))
    return Summary(
        headline=title,
        sub_headline=subtitle,
        confidence_level=context.evidence.confidence,
        period_summary=f"Based on {check_ins} over {days}" if diary.dated else f"Based on {days}",
        date_range=phrases.date_range(span) if span and diary.dated else "",
    )
