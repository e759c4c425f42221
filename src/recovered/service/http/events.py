"""A run's progress as server-sent events. It comes from the tables, so any machine serves it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import partial
from typing import Any

import anyio
from fastapi import Response
from fastapi.sse import KEEPALIVE_COMMENT, EventSourceResponse, format_sse_event
from pydantic_core import to_json

from recovered.service.http.service import Service
from recovered.service.storage.errors import NotFoundError, StorageError
from recovered.service.storage.views import UNFINISHED, Run

QUICKEST_POLL_SECONDS = 0.25
SLOWEST_POLL_SECONDS = 1
KEEPALIVE_SECONDS = 15
_UNBUFFERED = {"X-Accel-Buffering": "no"}


def _event(name: str, data: object) -> bytes:
    return format_sse_event(
        event=name, data_str=to_json(data, by_alias=True, ensure_ascii=True).decode()
    )


def _events_of(run: Run, board: dict[str, Any] | None) -> list[bytes]:
    steps = [_event("step", step) for step in run.steps]
    shown = [_event("dashboard", board)] if board else []
    if run.status in UNFINISHED:
        return [*shown, *steps]
    done = _event("done", {"taskId": run.task_id, "status": run.status, "error": run.error})
    return [*steps, *shown, done]


def _events_so_far(service: Service, task_id: str) -> tuple[list[bytes], str]:
    """With the run's status."""
    try:
        run, board = service.progress(task_id)
    except NotFoundError:
        return [_event("done", {"taskId": task_id, "status": "erased", "error": None})], "erased"
    return _events_of(run, board), run.status


def _teller(ended: asyncio.Event) -> Callable[[], object]:
    return partial(asyncio.get_running_loop().call_soon_threadsafe, ended.set)


async def _if_about_to_end(service: Service, task_id: str) -> None:
    """Wait for it. Not for someone else's, which the delay would show to exist."""
    endings, ended, only = service.store.endings, asyncio.Event(), service.caller.only
    with endings.awaited(task_id, _teller(ended)), anyio.move_on_after(SLOWEST_POLL_SECONDS):
        if task_id in endings.due and only in (None, endings.due.get(task_id)):
            await ended.wait()


async def followed(service: Service, task_id: str) -> Response:
    """A run that has ended needs no stream, and is sent in one piece."""
    await _if_about_to_end(service, task_id)
    run, board = await anyio.to_thread.run_sync(service.progress, task_id)
    if run.status in UNFINISHED:
        return EventSourceResponse(run_events(service, run.task_id), headers=_UNBUFFERED)
    return Response(b"".join(_events_of(run, board)), media_type=EventSourceResponse.media_type)


async def run_events(service: Service, task_id: str) -> AsyncIterator[bytes]:
    """Everything so far and then each change, ending with `done`."""
    sent: set[bytes] = set()
    endings, ended, last_told = service.store.endings, asyncio.Event(), anyio.current_time()
    # If the database goes away the stream ends, and an EventSource connects again by itself.
    with suppress(StorageError), endings.awaited(task_id, _teller(ended)):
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
