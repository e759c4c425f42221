"""A run's progress as server-sent events. It comes from the tables, so any machine serves it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

import anyio
from fastapi.sse import KEEPALIVE_COMMENT, format_sse_event
from pydantic_core import to_json

from recovered.service.http.service import Service
from recovered.service.storage.errors import NotFoundError, StorageError
from recovered.service.storage.views import UNFINISHED

QUICKEST_POLL_SECONDS = 0.25
SLOWEST_POLL_SECONDS = 1
KEEPALIVE_SECONDS = 15


def _event(name: str, data: object) -> bytes:
    return format_sse_event(
        event=name, data_str=to_json(data, by_alias=True, ensure_ascii=True).decode()
    )


def _events_so_far(service: Service, task_id: str) -> tuple[list[bytes], str]:
    """With the run's status."""
    try:
        run, board = service.progress(task_id)
    except NotFoundError:
        return [_event("done", {"taskId": task_id, "status": "erased", "error": None})], "erased"
    steps = [_event("step", step) for step in run.steps]
    shown = [_event("dashboard", board)] if board else []
    if run.status in UNFINISHED:
        return [*shown, *steps], run.status
    done = _event("done", {"taskId": task_id, "status": run.status, "error": run.error})
    return [*steps, *shown, done], run.status


async def run_events(service: Service, task_id: str) -> AsyncIterator[bytes]:
    """Everything so far and then each change, ending with `done`."""
    sent: set[bytes] = set()
    endings, ended, last_told = service.store.endings, asyncio.Event(), anyio.current_time()
    tell = partial(asyncio.get_running_loop().call_soon_threadsafe, ended.set)
    # If the database goes away the stream ends, and an EventSource connects again by itself.
    with suppress(StorageError), endings.awaited(task_id, tell):
        if task_id in endings.due:
            with anyio.move_on_after(SLOWEST_POLL_SECONDS):
                await ended.wait()
            ended.clear()
        while True:
            events, status = await anyio.to_thread.run_sync(_events_so_far, service, task_id)
            news = b"".join(event for event in events if event not in sent)
            sent.update(events)
            if news or anyio.current_time() - last_told > KEEPALIVE_SECONDS:
                yield news or KEEPALIVE_COMMENT
                last_told = anyio.current_time()
            if status not in UNFINISHED:
                return
            # Many clients may be waiting on a long queue, so a run that stands still is asked less.
            still = anyio.current_time() - last_told
            wait = min(max(still, QUICKEST_POLL_SECONDS), SLOWEST_POLL_SECONDS)
            announced = status == "queued" and endings.are_quick
            with anyio.move_on_after(SLOWEST_POLL_SECONDS if announced else wait):
                await ended.wait()
            ended.clear()
