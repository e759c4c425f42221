"""The `compact` output adapter."""

from typing import Literal

from recovered.contract.compact import (
    CompactCorrelation,
    CompactDashboard,
    CompactInsight,
    CompactMeta,
    CompactSummary,
    CompactTrend,
)
from recovered.contract.dashboard import Dashboard, Insight, Trend
from recovered.contract.steps import strength_word
from recovered.engine.temporal import TREND_WORDS


def _magnitude(trend: Trend) -> Literal["small", "moderate", "large"]:
    size = abs(trend.percent_change or 0)
    return "large" if size > 50 else "moderate" if size > 15 else "small"


def _insight(insight: Insight, trends: list[Trend]) -> CompactInsight:
    trend = next(
        (t for t in trends if insight.type == "trend" and t.metric == insight.metric), None
    )
    return CompactInsight.taken_from(
        insight,
        severity="medium" if insight.severity == "warning" else "low",
        direction=TREND_WORDS[trend.direction] if trend else None,
        magnitude=_magnitude(trend) if trend else None,
    )


def compact(board: Dashboard) -> CompactDashboard:
    return CompactDashboard.taken_from(
        board,
        summary=CompactSummary.taken_from(board.summary),
        insights=[_insight(insight, board.trends) for insight in board.insights],
        trends=[
            CompactTrend.taken_from(
                trend, direction=TREND_WORDS[trend.direction], change=trend.delta
            )
            for trend in board.trends
        ],
        correlations=[
            CompactCorrelation.taken_from(link, strength=strength_word(link.coefficient))
            for link in board.correlations
        ],
        recommendations=[item.description for item in board.recommendations],
        meta=CompactMeta.taken_from(board.meta),
    )
