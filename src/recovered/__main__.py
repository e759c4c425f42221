"""The command's process, set up before anything large is imported."""

import atexit
import gc
import os
import sys


def _leave(statuses: list[object]) -> None:
    """Runs last, once threads have ended. The system frees memory far quicker than Python."""
    gc.freeze()
    if statuses == [0]:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
        os._exit(0)


def main() -> None:
    # Our matrices are too small to share out, and idle BLAS threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", os.environ.get("OMP_NUM_THREADS", "1"))
    # Looking for plug-ins reads every installed package, and one would be shown health data.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Imports and diaries make many objects and little garbage, so collecting is mostly waste.
    # A process that goes on must still let go of the runs that it has finished.
    is_brief = sys.argv[1:2] in (["analyze"], ["demo"])
    gc.set_threshold(500_000 if is_brief else 100_000)
    statuses: list[object] = []
    atexit.register(_leave, statuses)
    from recovered import cli

    try:
        cli.main()
    except SystemExit as end:
        if is_brief:
            statuses.append(end.code)
        raise


if __name__ == "__main__":
    main()
