"""Time and memory for reading a generated Apple Health export, against a bare streaming parse.

uv run python -m benchmarks.apple_health [--megabytes 1000] [--steps-only]
"""

import argparse
import random
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import datetime, timedelta
from multiprocessing import get_context
from pathlib import Path
from xml.etree.ElementTree import iterparse

DAYS = 3000
DEVICE = "&lt;&lt;HKDevice: 0x281&gt;, name:Apple Watch, manufacturer:Apple Inc., model:Watch&gt;"
# What a watch writes most: heart rate, energy and distance, with steps about one record in seven.
MIX = ("HeartRate", "HeartRate", "ActiveEnergyBurned", "ActiveEnergyBurned", "BasalEnergyBurned")
MIX += ("DistanceWalkingRunning", "StepCount")


def record(kind: str, source: str, start: datetime, seconds: int, value: object) -> str:
    end = start + timedelta(seconds=seconds)
    return (
        f' <Record type="{kind}" sourceName="{source}" sourceVersion="10.2" device="{DEVICE}" '
        f'unit="count" creationDate="{end} +0100" startDate="{start} +0100" '
        f'endDate="{end} +0100" value="{value}"/>\n'
    )


def day_of_records(day: datetime, size: int, mix: tuple[str, ...]) -> Iterator[str]:
    rng = random.Random(day.toordinal())
    for hour in range(-1, 7):
        stage = "HKCategoryValueSleepAnalysisAsleepCore"
        start = day + timedelta(hours=hour)
        yield record("HKCategoryTypeIdentifierSleepAnalysis", "Watch", start, 3600, stage)
    while size > 0:
        start = day + timedelta(seconds=rng.randrange(25_000, 82_000))
        kind, source = f"HKQuantityTypeIdentifier{rng.choice(mix)}", rng.choice(("Watch", "Phone"))
        line = record(kind, source, start, 60, rng.randrange(1, 120))
        size -= len(line)
        yield line


def write_export(path: Path, size: int, mix: tuple[str, ...]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n<HealthData locale="en_GB">\n')
        for offset in range(DAYS):
            day = datetime(2017, 1, 1) + timedelta(offset)
            file.writelines(day_of_records(day, size // DAYS, mix))
        file.write("</HealthData>\n")


def bare_parse(path: Path) -> int:
    count = 0
    events = iterparse(path, events=("start",))
    _, root = next(events)
    for _, element in events:
        count += element.tag == "Record"
        root.clear()
    return count


def intake(path: Path) -> int:
    from recovered.intake import read_intake

    return read_intake(path).report.rows_read


def measured(read: Callable[[Path], int], path: Path) -> tuple[int, float, float]:
    """Records, processor seconds and peak megabytes."""
    started = time.process_time()
    count = read(path)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return count, time.process_time() - started, peak / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=1000)
    parser.add_argument("--steps-only", action="store_true", help="the worst case: all is kept")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "export.xml")
        write_export(path, args.megabytes * 1_000_000, ("StepCount",) if args.steps_only else MIX)
        print(f"{path.stat().st_size / 1e6:,.0f} MB")
        print(f"{'':12}{'records':>12}{'seconds':>10}{'ratio':>8}{'peak MB':>10}")
        baseline = None
        for read in (bare_parse, intake):
            # A process each, so that each peak is its own.
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                count, seconds, peak = pool.submit(measured, read, path).result()
            baseline = baseline or seconds
            print(
                f"{read.__name__:12}{count:12,}{seconds:10.1f}{seconds / baseline:8.2f}{peak:10.0f}"
            )


if __name__ == "__main__":
    main()
