"""The long-lived processes: a server, and a worker alone."""

import gc
import logging
import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace

import uvicorn

from recovered import workflow
from recovered.contract.request import DEFAULT_QUESTION, Options
from recovered.engine import agents
from recovered.errors import InputError
from recovered.intake.demo import DEMO_EXPORT
from recovered.language.knowledge import KnowledgeSettings
from recovered.service.http.app import create_app
from recovered.service.http.logs import configure_logs
from recovered.service.http.service import Service
from recovered.service.http.settings import ServerSettings, is_loopback
from recovered.service.storage.worker import Worker

CLOSING_SECONDS = 10

logger = logging.getLogger("recovered.service")


def _warm_up() -> None:
    """Refuse bad settings now, and load what the first request would otherwise wait for."""
    agents.warm_up()
    KnowledgeSettings.load()
    intake = workflow.normalise(DEMO_EXPORT, Options())
    task = workflow.task_for(intake, DEFAULT_QUESTION, Options())
    workflow.analyse(replace(task, use_model=False), intake.report)


@contextmanager
def _running(with_worker: bool) -> Iterator[Service]:
    """Until Ctrl-C or SIGTERM, either of which lets the runs in hand finish."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _warm_up()
    configure_logs()
    with suppress(KeyboardInterrupt), Service.open() as service, ExitStack() as stack:
        if with_worker:
            stack.enter_context(Worker(service.store).working())
        gc.freeze()  # What is loaded by now stays, and need not be searched for garbage again.
        yield service


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0].lower()
        raise InputError(
            f"Cannot listen on {host}:{port} ({cause}); choose another --host or --port."
        ) from None


def serve(host: str, port: int, with_worker: bool) -> None:
    settings = ServerSettings.load()
    settings.check_address(host)
    with _listen(host, port) as listener, _running(with_worker) as service:
        config = uvicorn.Config(
            create_app(service, settings, public=not is_loopback(host)),
            ws="none",
            log_config=None,
            access_log=False,  # The gate writes one with no user ids in it.
            server_header=False,
            timeout_graceful_shutdown=CLOSING_SECONDS,
        )
        shown = f"[{host}]" if ":" in host else host
        logger.info("Serving on http://%s:%d", shown, listener.getsockname()[1])
        uvicorn.Server(config).run([listener])


def work() -> None:
    with _running(with_worker=True):
        logger.info("Waiting for runs")
        threading.Event().wait()
