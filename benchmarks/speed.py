"""Time and memory, as ratios within one run. Each pair is timed in turn, and medians compared.

Usage: uv run python -m benchmarks.speed
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import tee
from pathlib import Path
from statistics import median

from benchmarks import notebook
from benchmarks.exports import export
from benchmarks.simulator import simulate
from recovered import analyze, normalize

Work = Callable[[], object]
SIX_MONTHS = 180


def export_text(days: int, seed: int = 0) -> str:
    return json.dumps(export(simulate("link", days, seed), seed=seed, rich=True))


def cpu_seconds() -> float:
    """Of this process and of those that it has waited for."""
    return time.process_time() + os.times().children_user + os.times().children_system


def timed_in_turn(
    clock: Callable[[], float], first: Work, second: Work, rounds: int
) -> tuple[float, float]:
    """Median milliseconds of each, after one warm-up."""
    times: tuple[list[float], list[float]] = [], []
    for _ in range(rounds + 1):
        for work, taken in zip((first, second), times, strict=True):
            started = clock()
            work()
            taken.append(1000 * (clock() - started))
    return median(times[0][1:]), median(times[1][1:])


def peak_megabytes(work: Work) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def just_parse(text: str) -> list[object]:
    return [json.loads(row["Value"]) for row in json.loads(text)]


def process(bytecode: str, *arguments: object) -> Work:
    """The warm-up leaves compiled modules in `bytecode`, as a first run does for a user."""
    command = list(map(str, arguments))
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
    return lambda: subprocess.run(command, check=True, capture_output=True, env=env)


def show(name: str, pair: tuple[float, float], unit: str, target: float) -> None:
    ours, other = pair
    ratio = ours / other
    verdict = "met" if ratio <= target else "MISSED"
    sizes = f"{ours:,.1f} {unit} | {other:,.1f} {unit}"
    print(f"| {name} | {sizes} | {ratio:.2f} | {target} | {verdict} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cpu", action="store_true", help="count CPU time, not the clock's")
    clock = cpu_seconds if parser.parse_args().cpu else time.perf_counter
    in_turn = partial(timed_in_turn, clock)
    text, tenfold = export_text(SIX_MONTHS), export_text(10 * SIX_MONTHS)
    print("| measure | ours | against | ratio | at most | |\n|---|---|---|---|---|---|")
    pair = in_turn(lambda: analyze(text), lambda: notebook.notebook(text), 21)
    show("warm `analyze`, against the notebook", pair, "ms", 0.4)
    ours, theirs = tee([export_text(SIX_MONTHS, seed) for seed in range(1, 23)])
    pair = in_turn(lambda: analyze(next(ours)), lambda: notebook.notebook(next(theirs)), 21)
    show("the same, with another person each time", pair, "ms", 0.4)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "export.json")
        path.write_text(text)
        command = Path(sys.executable).with_name("recovered"), "analyze", path
        script = sys.executable, notebook.__file__, path
        pair = in_turn(process(folder, *command), process(folder, *script), 21)
    show("the whole command, against the notebook script", pair, "ms", 0.75)
    pair = in_turn(lambda: normalize(text), lambda: just_parse(text), 201)
    show("`normalize`, against parsing alone", pair, "ms", 3.5)
    show("`normalize` memory", (peak_megabytes(lambda: normalize(text)), 15), "MB", 1)
    pair = in_turn(lambda: analyze(tenfold), lambda: analyze(text), 7)
    show("time, five years against six months", pair, "ms", 12)
    pair = peak_megabytes(lambda: analyze(tenfold)), peak_megabytes(lambda: analyze(text))
    show("memory, five years against six months", pair, "MB", 12)

    huge, started = export_text(23_000), clock()
    rows = analyze(huge).intake.rows_used
    print(f"\n{rows:,} rows took {clock() - started:.1f} s.")


if __name__ == "__main__":
    main()
