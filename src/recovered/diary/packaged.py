"""The files that ship beside the code: vocabulary, templates, prompts and styles."""

from functools import cache, reduce
from importlib.resources import files
from operator import getitem
from typing import Any

import tomli  # `tomllib`, compiled: over twice as quick.


def read_text(package: str, path: str) -> str:
    return files(package).joinpath(path).read_text("utf-8")


@cache
def read_toml(package: str, name: str) -> dict[str, Any]:
    """Read on first use and then shared, so the caller must not change it."""
    return tomli.loads(read_text(package, f"{name}.toml"))


def read_entry(package: str, name: str, *keys: str) -> Any:
    """What lies under these keys, each inside the one before."""
    return reduce(getitem, keys, read_toml(package, name))
