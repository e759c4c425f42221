"""The week beside the week before, with what is new."""

from collections.abc import Collection
from datetime import date, timedelta

from recovered.analysis.evidence.finding import Finding
from recovered.analysis.query import Fact
from recovered.analysis.query.review import Review, Reviewed
from recovered.contract.base import DateRange
from recovered.contract.updates import Digest, News
from recovered.diary import Diary
from recovered.language.question import Memory, Question
from recovered.language.write import Turn, finding_output, say, say_finding
from recovered.language.write import digest as words
from recovered.output.dashboard.lately import lately_output
from recovered.output.updates.look import LONGEST_PERIOD, Look, measures
from recovered.safety import screen

_MOST_NEWS = 2
"""The rest wait for the next digest."""
_OLD_DAYS = 182


def _key(finding: Finding) -> str:
    """Its date, its lag and its strength move as days are added, and that is no news."""
    way = finding.direction if finding.kind in ("change", "link") else None
    return " ".join(filter(None, [finding.kind, *sorted(m.id for m in finding.metrics), way]))


def _is_timely(finding: Finding, look: Look) -> bool:
    """A change of long ago is no news, and in a hard time it is the latest change that counts."""
    if finding.since is None:
        return True
    return (look.today - finding.since).days <= _OLD_DAYS and look.evidence.lately.state != "harder"


def _news(review: Fact[Reviewed], announced: Collection[str], look: Look) -> list[Fact[Finding]]:
    fresh = review.each(lambda found: (f for f in found.findings if _key(f) not in announced))
    timely = (each for each in fresh if _is_timely(each.found, look))
    return [each for each in timely if look.texts([say_finding(each)])][:_MOST_NEWS]


def digest(
    diary: Diary,
    today: date,
    since: date | None = None,
    *,
    user_id: str = "me",
    country: str | None = None,
    announced: Collection[str] = (),
) -> Digest:
    """`announced` holds the keys of earlier news. In a crisis the text is the support alone."""
    look = Look(diary, today)
    period = look.period(since, words.WEEK)
    safety = screen("", diary, today, country).output
    review = look.ask(Review(period))
    turn = Turn(Question(), look.evidence, Memory(), seed=today.toordinal() // words.WEEK)
    wins: list[str] = []
    news: list[Fact[Finding]] = []
    if review is None:
        turn.add(say("updates.digest.no_days"))
    elif safety.level != "crisis":
        words.write_period(review, turn)
        if review.found.n:
            wins, news = look.texts(words.wins(period, turn)), _news(review, announced, look)
    paragraphs = [
        [] if safety.level == "crisis" else [*look.texts(turn.body), *wins[:1]],
        look.texts(words.news(news)),
        [safety.message or ""],
    ]
    return Digest(
        user_id=user_id,
        period=DateRange(start=period.start, end=period.end),
        previous=DateRange(start=period.before().start, end=period.before().end),
        lately=lately_output(look.evidence.lately),
        measures=measures(review),
        wins=wins,
        news=[News(**dict(finding_output(each)), key=_key(each.found)) for each in news],
        safety=safety,
        text="\n\n".join(filter(None, map(" ".join, paragraphs))),
    )


def first_unseen(diary: Diary, today: date, seen: date | None) -> date | None:
    """Where the digest of the days after `seen` begins, if any was logged."""
    if not (seen and diary.has_days and any(seen < day <= today for day in diary.check_ins)):
        return None
    return max(seen + timedelta(1), today - timedelta(LONGEST_PERIOD))
