"""The reply laid out with its caveats and support: as code says it, and as a draft for a model."""

from collections.abc import Sequence

from recovered.engine.agents import Desk, Draft
from recovered.engine.plan import is_factual
from recovered.engine.preflight import PreflightOutput
from recovered.language.write import Script, Sentence, Turn
from recovered.language.write.sentence import Comfort
from recovered.safety.messages import (
    FAINT_SIGN,
    FAINT_SIGN_BESIDE_GOOD_NEWS,
    is_about_the_body,
    news_in,
)

_ASIDE = "One more thing, and it takes nothing away from that."


def _told(preflight: PreflightOutput, said: Sequence[Sentence], script: Script) -> list[str]:
    return list(filter(None, [preflight.stated_refusal, *script.texts(said), preflight.read_as]))


def _joined(*paragraphs: Sequence[str | None]) -> str:
    return "\n\n".join(filter(None, (" ".join(filter(None, each)) for each in paragraphs)))


def laid_out(
    preflight: PreflightOutput,
    reply: Turn,
    script: Script,
    support: str | None,
    caveats: Sequence[str],
    *,
    answered: bool,
) -> str:
    """Support comes first in a crisis, and alone when that is what the question was about."""
    told = _told(preflight, [*reply.body, *reply.notes], script)
    offer = script.texts(filter(None, [reply.closing]))
    asked = preflight.safety.source == "question"
    if preflight.safety.level == "crisis":
        wanted = not asked or (answered and is_factual(preflight.question))
        return _joined([support], told if wanted else [])
    if asked and not answered:
        question = preflight.question
        wanted = bool(preflight.refusal or question.queries or question.courtesy)
        return _joined([support], told + offer if wanted else [])
    if support and asked and _is_good_news(reply):
        support = support.replace(FAINT_SIGN, FAINT_SIGN_BESIDE_GOOD_NEWS)
    is_aside = support and not asked and _is_good_news(reply)
    if support and is_aside and is_about_the_body(support):
        support = news_in(support)  # A doctor is whom it takes; a crisis line would jar.
    return _joined(told + offer, caveats, [_ASIDE if is_aside else None, support])


def _is_good_news(reply: Turn) -> bool:
    question = reply.question
    if question.shared:
        return question.shared == "win"
    eased = question.kind in ("lately", "overview") and reply.evidence.lately.state == "easier"
    return (eased and not question.metric_ids) or question.kind == "strengths"


def draft_of(preflight: PreflightOutput, reply: Turn, desk: Desk, after: str) -> Draft | None:
    """None where code alone speaks: of a sensitive metric, or when a slot fails its check."""
    briefing, series = desk.briefing, reply.evidence.diary.series
    script = briefing.script
    said = [each for each in (*reply.body, *reply.notes) if not isinstance(each, Comfort)]
    offer = list(filter(None, [reply.closing]))
    named = (series[key].metric for key in preflight.question.metric_ids if key in series)
    if any(metric.sensitive for metric in named) or any(map(script.wrong_slots, said + offer)):
        return None
    facts = (*_told(preflight, said, script), *script.texts(offer))
    plain = {each.text for each in said if each.slots} if reply.question.kind != "advice" else set()
    return Draft(
        facts,
        desk.vetter,
        hidden=frozenset(each.text for each in said + offer if briefing.is_private(each)),
        exact=frozenset(facts).difference(briefing.rewordable(plain)),
        ends_with_offer=bool(offer),
        needs_kindness=any(isinstance(each, Comfort) for each in reply.body),
        is_good_news=_is_good_news(reply),
        later_paragraphs=after,
    )
