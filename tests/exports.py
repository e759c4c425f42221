"""Small Recovered exports for tests."""

import json
from datetime import date, timedelta
from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "examples" / "recovered"


def check_in(day, kind, *options, notes="", user="7"):
    """`day` counts from Monday, June 2, 2025."""
    return {
        "created_at": f"{date(2025, 6, 2) + timedelta(day)}T20:00:00",
        "label": kind,
        "value": json.dumps({"options": options, "notes": notes}),
        "user_id": user,
    }


def series(name, values, start=date(2025, 9, 1)):
    points = [{"t": str(start + timedelta(day)), "v": value} for day, value in enumerate(values)]
    return {"id": name, "label": name.capitalize(), "points": points}
