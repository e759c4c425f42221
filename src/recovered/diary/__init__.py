"""The vocabulary that every other part speaks: metrics, days, notes and windows."""

from recovered.diary.builder import DiaryBuilder
from recovered.diary.diary import Bucket, DailySeries, Diary, Note, Reading
from recovered.diary.metric import DailyRule, Metric, MetricKind, Topic
from recovered.diary.window import Window

__all__ = [
    "Bucket",
    "DailyRule",
    "DailySeries",
    "Diary",
    "DiaryBuilder",
    "Metric",
    "MetricKind",
    "Note",
    "Reading",
    "Topic",
    "Window",
]
