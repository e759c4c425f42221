"""What `normalize` costs, against only parsing the export's JSON and the JSON in its values.

uv run python -m benchmarks.intake [EXPORT.json]
"""

import argparse
import json
import time
import tracemalloc
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from recovered import normalize

EXAMPLE = Path(__file__).parents[1] / "examples" / "recovered" / "Recovered_Large.json"


def parse_only(text: str) -> None:
    for row in json.loads(text):
        json.loads(row["value"])


def fastest(calls: list[Callable[[], object]], rounds: int) -> list[float]:
    """Milliseconds for each call. They take turns, so that a busy machine slows all alike."""
    best = [float("inf")] * len(calls)
    for _ in range(rounds):
        for position, call in enumerate(calls):
            started = time.process_time()
            call()
            best[position] = min(best[position], 1000 * (time.process_time() - started))
    return best


def long_export(count: int) -> str:
    def row(number: int) -> dict[str, str]:
        at = f"{date(2000, 1, 1) + timedelta(number // 20)}T{number % 20:02}:00:00Z"
        value = json.dumps({"options": [f"{number % 10 + 1}/10"], "notes": "", "date": at})
        return {"created_at": at, "label": "energy-checkin", "value": value}

    return json.dumps([row(number) for number in range(count)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("export", nargs="?", type=Path, default=EXAMPLE, help="the Large layout")
    export = parser.parse_args().export.read_text("utf-8")
    print(f"{'rows':>8}{'parse ms':>10}{'normalize ms':>14}{'ratio':>8}{'peak MB':>9}")
    for text, rounds in ((export, 60), (long_export(10_000), 5), (long_export(100_000), 2)):
        parse, ours = fastest([partial(parse_only, text), partial(normalize, text)], rounds)
        tracemalloc.start()
        rows = normalize(text).meta.row_count
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(f"{rows:8,}{parse:10.1f}{ours:14.1f}{ours / parse:8.1f}{peak:9.1f}")


if __name__ == "__main__":
    main()
