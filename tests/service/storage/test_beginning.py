"""Runs that a lone server begins without the queue."""

import asyncio
import threading
from unittest.mock import patch

import pytest

from recovered.engine.preflight import preflight
from recovered.service.http import events
from recovered.service.http.access import Caller
from recovered.service.http.service import Service
from recovered.service.storage import StorageSettings, tables
from recovered.service.storage.errors import NotFoundError
from recovered.service.storage.presence import Presence
from recovered.service.storage.worker import Worker
from tests.serving import count, everything_stored, request_for, small_export, wait_for


@pytest.fixture
def held():
    """Each run waits in its first step until this is set. `inside` lists those that got there."""
    release = threading.Event()
    release.inside = []

    def waiting(task, *rest):
        release.inside.append(task.id)
        release.wait(60)
        return preflight(task, *rest)

    with patch("recovered.engine.pipeline.preflight", waiting):
        yield release
        release.set()


def opened(home, **settings):
    return Service.open(StorageSettings(home=home, **settings))


def times_queued(service):
    task_id = service.submit(request_for()).task_id
    wait_for(lambda: service.get(task_id).status == "success")
    return count(service, tables.tasks, task_id=task_id, times_queued=1)


def test_only_a_server_alone_on_sqlite_passes_the_queue_by(service, kind):
    with Worker(service.store).working():
        assert times_queued(service) == (kind != "sqlite")
        other = Presence(service.store.database)
        other.beat()
        wait_for(lambda: other.beat() or not service.store.presence.is_alone)
        assert times_queued(service) == 1


def test_runs_beyond_its_room_wait_their_turn(tmp_path, held):
    with opened(tmp_path, concurrency=1) as service, Worker(service.store).working():
        first, second = (service.submit(request_for()).task_id for _ in range(2))
        wait_for(lambda: service.store.queue.connect().list_workflows(status="PENDING"))
        wait_for(lambda: held.inside)
        assert [service.get(each).status for each in (first, second)] == ["running", "queued"]
        held.set()
        wait_for(lambda: count(service, tables.outputs) == 2)
    assert held.inside == [first, second]


def test_a_run_that_its_server_never_finished_is_taken_over(tmp_path):
    with opened(tmp_path) as service, Worker(service.store).working():
        with patch.object(Worker, "begin"):
            task_id = service.submit(request_for()).task_id
        assert count(service, tables.tasks, status="running", times_queued=0) == 1
    with opened(tmp_path) as service, Worker(service.store).working():
        wait_for(lambda: service.get(task_id).status == "success")
        assert count(service, tables.tasks, times_started=2) == count(service, tables.outputs) == 1


def test_stopping_waits_for_it(tmp_path, held):
    with opened(tmp_path) as service:
        with Worker(service.store).working():
            task_id = service.submit(request_for()).task_id
            threading.Thread(
                target=lambda: wait_for(lambda: not service.store.queue.taker) and held.set()
            ).start()
        assert service.get(task_id).status == "success"


def test_only_its_owner_waits_for_its_events(tmp_path, held, monkeypatch):
    monkeypatch.setattr(events, "SLOWEST_POLL_SECONDS", 120)

    async def follow(service, task_id):
        with pytest.raises(NotFoundError):
            await events.followed(service.acting_for(Caller("person", "bo")), task_id)
        assert service.get(task_id).status == "running"
        asyncio.get_running_loop().call_soon(held.set)
        return await events.followed(service.acting_for(Caller("person", "ada")), task_id)

    with opened(tmp_path) as service, Worker(service.store).working():
        reply = asyncio.run(follow(service, service.submit(request_for()).task_id))
    assert reply.body.count(b"event: step") == 9
    assert b'"status":"success"' in reply.body.rpartition(b"event: done")[2]


def test_it_writes_nothing_once_erased(tmp_path, held):
    with opened(tmp_path) as service:
        with Worker(service.store).working():
            service.submit(request_for(export=small_export("Harmonium")))
            wait_for(lambda: held.inside)
            assert service.erase("ada") == 1
            held.set()
        assert count(service, tables.tasks) == 0
        assert b"Harmonium" not in everything_stored(service)
