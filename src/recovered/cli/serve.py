"""`recovered serve`, `worker` and `mcp`."""

from typing import Annotated

from typer import Option


def serve(
    host: Annotated[str, Option(help="Beyond loopback, both keys must be set.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = 4111,
    worker: Annotated[bool, Option(help="Also do queued runs in this process.")] = True,
) -> None:
    """Serve the web app, the HTTP API and MCP."""
    from recovered.service.http import process

    process.serve(host, port, worker)


def worker() -> None:
    """Do queued runs, beside any number of servers on the same database."""
    from recovered.service.http import process

    process.work()


def mcp() -> None:
    """Serve the MCP tools on standard input and output, for an assistant on this machine."""
    from recovered.service.http.logs import configure_logs
    from recovered.service.http.mcp import stdio_server
    from recovered.service.http.service import Service

    configure_logs()
    with Service.open() as service:
        stdio_server(service).run("stdio")
