"""Diaries with a known story, and a way to talk to one."""

from datetime import date, timedelta

from recovered import analyze
from recovered.language.read import message, weighing
from recovered.language.read.intent import FEELINGS

RELAPSE_ENDS = date(2025, 6, 29)


def _relapse_day(ago):
    binged = (ago < 10 and ago not in (3, 7)) or (ago >= 120 and ago % 3 > 0)
    return {
        "date": (RELAPSE_ENDS - timedelta(ago)).isoformat(),
        "mood": (2 if binged else 3) + (ago % 4 == 0),
        "stress": 2 + (ago * 7 % 5 > 2),
        "binge": "yes" if binged else "no",
    }


# A plain table: 40 binges in the first 60 days, none for 110, and then 8 in the last 10.
RELAPSE = [_relapse_day(ago) for ago in reversed(range(180))]


def talk(source, *questions, **options):
    """One dashboard for each turn of a conversation."""
    boards = []
    for question in questions:
        boards.append(analyze(source, question, previous=boards[-1] if boards else None, **options))
    return boards


def hearing(monkeypatch, **odds):
    labels = dict.fromkeys((*FEELINGS, "exact", "greeting", "thanks", "overview"), 0.001)
    for module in (message, weighing):
        monkeypatch.setattr(module, "hear", lambda text: labels | odds)
