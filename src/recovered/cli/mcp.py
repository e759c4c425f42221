"""`recovered mcp`."""


def mcp() -> None:
    """Serve the MCP tools on standard input and output, for an assistant on this machine."""
    from recovered.server.logs import configure_logs
    from recovered.server.mcp import stdio_server
    from recovered.server.service import Service

    configure_logs()
    with Service.open() as service:
        stdio_server(service).run("stdio")
