"""A run's progress as server-sent events. It comes from the tables, so any machine serves it."""

import json
from collections.abc import AsyncIterator

import anyio
from fastapi.sse import KEEPALIVE_COMMENT, format_sse_event

from recovered.errors import RecoveredError
from recovered.server.service import Service
from recovered.storage.errors import NotFoundError
from recovered.storage.views import UNFINISHED

POLL_SECONDS = 0.2
QUEUED_POLL_SECONDS = 0.5
KEEPALIVE_SECONDS = 15


def _event(name: str, data: object) -> bytes:
    return format_sse_event(event=name, data_str=json.dumps(data))


async def run_events(service: Service, task_id: str) -> AsyncIterator[bytes]:
    """Everything so far and then each change, ending with `done`."""
    sent: set[bytes] = set()
    last_spoke = anyio.current_time()
    while True:
        try:
            run, board = await anyio.to_thread.run_sync(service.progress, task_id)
        except NotFoundError:
            yield _event("done", {"taskId": task_id, "status": "erased", "error": None})
            return
        except RecoveredError:
            return  # The database is away. An EventSource connects again by itself.
        steps = [_event("step", step.to_wire()) for step in run.steps]
        shown = [_event("dashboard", board)] if board else []
        # The computed dashboard comes before the steps, and the final one after them.
        events = [*shown, *steps] if run.status in UNFINISHED else [*steps, *shown]
        for event in events:
            if event not in sent:
                sent.add(event)
                yield event
        if run.status not in UNFINISHED:
            yield _event("done", {"taskId": run.task_id, "status": run.status, "error": run.error})
            return
        if anyio.current_time() - last_spoke > KEEPALIVE_SECONDS:
            last_spoke = anyio.current_time()
            yield KEEPALIVE_COMMENT
        await anyio.sleep(QUEUED_POLL_SECONDS if run.status == "queued" else POLL_SECONDS)
