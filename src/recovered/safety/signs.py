"""Signs in what was logged, apart from the notes, that support may be welcome."""

from itertools import groupby

from recovered.diary import DailySeries, Diary, Topic, Window
from recovered.diary.catalogue import SOS, VOMITING
from recovered.safety.messages import REACHED_FOR_SOS, VOMITED

# Heights are shares of the mood scale: on five levels, the lowest and the lowest two.
_VERY_LOW, _VERY_LOW_RUN = 0.125, 5
_LOW, _LOW_RUN = 0.25, 10
# Vomiting matters more medically, so it is named unless an SOS came this much later.
_MUCH_LATER_DAYS = 7


def logged_sign(diary: Diary, recent: Window) -> str | None:
    """The opening of a gentle line, if the recent days call for one."""
    sos, vomiting = (_last_logged(diary, metric.id, recent) for metric in (SOS, VOMITING))
    if vomiting and sos - vomiting <= _MUCH_LATER_DAYS:
        return VOMITED
    if sos:
        return REACHED_FOR_SOS
    if any(_stayed_low(series, recent) for series in diary.series.values()):
        return "Your mood has been low for a run of days, and that is a lot to carry."
    return None


def _last_logged(diary: Diary, metric_id: str, recent: Window) -> int:
    """The day as an ordinal, or 0."""
    if metric_id not in diary.series:
        return 0
    series = diary.series[metric_id].within(recent)
    return int(series.days[series.values != 0].max(initial=0))


def _stayed_low(series: DailySeries, recent: Window) -> bool:
    metric = series.metric
    # One feeling among many in a table, such as "enthusiastic", is not the person's mood.
    is_mood = metric.topic is Topic.MOOD and (metric.low_up_to or metric.label == "mood")
    if not (is_mood and metric.bounds and metric.better == "higher" and not metric.is_binary):
        return False
    bottom, top = metric.bounds
    values = series.within(recent).values
    return any(
        is_low and len(list(run)) >= length
        for height, length in ((_VERY_LOW, _VERY_LOW_RUN), (_LOW, _LOW_RUN))
        for is_low, run in groupby(values <= bottom + height * (top - bottom))
    )
