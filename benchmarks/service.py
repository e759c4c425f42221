"""The service under 32 clients, against `analyze` in a loop in as many processes.

Usage: uv run python -m benchmarks.service [--processes N] [--runs N] [--database-url URL]

The servers are started here, on loopback. The clients share their cores.
"""

import argparse
import json
import multiprocessing
import os
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from typing import Any

from recovered import analyze
from tests.serving import TAP, server_running

CLIENTS = 32
ROUNDS = 9
TARGET = 0.6
EXPORT = (Path(__file__).parent / "cases" / "export.json").read_text("utf-8")
BODY = json.dumps({"jsonData": EXPORT, "userPrompt": "How have I been doing?"}).encode()


def call(port: int, method: str, path: str, body: bytes | None = None) -> bytes:
    with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        connection.request(method, path, body)
        reply = connection.getresponse()
        if reply.status >= 300:
            raise OSError(reply.status)
        return reply.read()


def waiting(port: int) -> str:
    board = json.loads(call(port, "POST", TAP, BODY))
    if any(error["type"] == "persistence" for error in board["errors"]):
        raise OSError("not stored")
    return str(board["taskId"])


def queued(port: int) -> str:
    task_id = json.loads(call(port, "POST", "/api/runs", BODY))["taskId"]
    call(port, "GET", f"/api/runs/{task_id}/events")  # Ends when the run does.
    return str(task_id)


def library(_: int) -> None:
    analyze(EXPORT).model_dump_json(by_alias=True)


def per_second(work: Callable[[], Any], runs: int) -> tuple[float, Any]:
    started = time.perf_counter()
    result = work()
    return runs / (time.perf_counter() - started), result


def load(client: Callable[[int], str], ports: list[int], runs: int) -> list[str | None]:
    """Each run's task id, or None for an error."""

    def attempt(number: int) -> str | None:
        try:
            return client(ports[number % len(ports)])
        except OSError:
            return None

    with ThreadPoolExecutor(CLIENTS) as clients:
        return list(clients.map(attempt, range(runs)))


def is_lost(port: int, task_id: str) -> bool:
    run = json.loads(call(port, "GET", f"/api/runs/{task_id}"))
    return run["status"] != "success" or not run["result"]["answer"]


def compare(client: Callable[[int], str], ports: list[int], pool: Any, runs: int) -> str:
    """The two take turns, so that both meet the same conditions."""
    ours, theirs, ids = [], [], []
    for _ in range(ROUNDS):
        theirs.append(per_second(lambda: pool.map(library, range(runs)), runs)[0])
        rate, round_ids = per_second(lambda: load(client, ports, runs), runs)
        ours.append(rate)
        ids += round_ids
    lost = sum(is_lost(ports[0], task_id) for task_id in filter(None, ids))
    ratio = median(rate / other for rate, other in zip(ours, theirs, strict=True))
    verdict = "met" if ratio >= TARGET and not lost and all(ids) else "MISSED"
    return (
        f"{len(ids)} | {ids.count(None)} | {lost} | {median(ours):.1f} | {median(theirs):.1f} | "
        f"{ratio:.2f} | {verdict}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--processes", type=int, default=1, help="servers, and library loops")
    parser.add_argument("--runs", type=int, default=48, help="in each round")
    parser.add_argument("--database-url", default="", help="an empty one; by default SQLite")
    options = parser.parse_args()
    os.environ["OMP_NUM_THREADS"] = "1"

    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        pool = stack.enter_context(
            multiprocessing.get_context("spawn").Pool(options.processes, library, (0,))
        )
        servers = [
            stack.enter_context(server_running(home, RECOVERED_DATABASE_URL=options.database_url))
            for _ in range(options.processes)
        ]
        ports = [client.base_url.port for _, client in servers]
        pool.map(library, range(options.processes))
        print(f"{len(json.loads(EXPORT))} rows, {CLIENTS} clients, {options.processes} process(es)")
        print("| route | runs | errors | lost | runs/s | library runs/s | ratio | |")
        print("|---" * 8 + "|")
        for name, client in (("/tap", waiting), ("/api/runs", queued)):
            print(f"| `{name}` | {compare(client, ports, pool, options.runs)} |", flush=True)


if __name__ == "__main__":
    main()
