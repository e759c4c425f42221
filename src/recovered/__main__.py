"""The command's process, set up before anything large is imported."""

import atexit
import gc
import os
import sys


def main() -> None:
    # Our matrices are too small to share out, and idle BLAS threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", os.environ.get("OMP_NUM_THREADS", "1"))
    # Looking for plug-ins reads every installed package, and one would be shown health data.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Imports and diaries make many objects and little garbage, so collecting is mostly waste.
    # A process that goes on must still let go of the runs that it has finished.
    gc.set_threshold(500_000 if sys.argv[1:2] in (["analyze"], ["demo"]) else 100_000)
    atexit.register(gc.freeze)
    from recovered import cli

    cli.main()


if __name__ == "__main__":
    main()
