"""Find the model's files in the Hugging Face cache, or fetch them into it."""

import hashlib
import logging
import os
import sys
from contextlib import suppress
from mmap import ACCESS_READ, mmap
from pathlib import Path

from platformdirs import user_cache_path

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
MODEL_FILE = "onnx/model_quantized.onnx"
TOKENIZER_FILE = "tokenizer.json"
REACH_SECONDS = 5.0

_REVISIONS = {DEFAULT_MODEL: "751bff37182d3f1213fa05d7196b954e230abad9"}
_SHA256 = {
    TOKENIZER_FILE: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    MODEL_FILE: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
}

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


class ModelUnavailableError(Exception):
    """The message completes "because ..."."""


def cached_folder(name: str) -> Path | None:
    """The folder of a whole, undamaged copy, found with no network call.

    Asking the hub's client takes a fifth of a second to import, so its answer is remembered.
    """
    from huggingface_hub.constants import HF_HUB_CACHE

    key = hashlib.sha256(os.fsencode(f"{HF_HUB_CACHE} {name}")).hexdigest()[:16]
    memo = user_cache_path("recovered") / f"model-{key}"
    with suppress(OSError, ValueError):
        folder = Path(memo.read_text(encoding="utf-8"))
        if _is_whole(name, folder):
            return folder
    from huggingface_hub import hf_hub_download

    try:
        revision = _REVISIONS.get(name)
        found = hf_hub_download(name, TOKENIZER_FILE, revision=revision, local_files_only=True)
    except (OSError, ValueError):
        return None
    folder = Path(found).parent
    if not _is_whole(name, folder):
        return None
    with suppress(OSError, ValueError):
        memo.parent.mkdir(parents=True, exist_ok=True)
        memo.write_text(str(folder), encoding="utf-8")
    return folder


def fetch(name: str) -> Path:
    """Download whatever is missing or damaged, however slow the link."""
    print(
        f"Fetching the safety screen's model, {name}, once. None of your data is sent.",
        file=sys.stderr,
    )
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    revision = _REVISIONS.get(name)
    try:
        # A download retries for minutes, so first see whether the hub answers at all.
        get_hf_file_metadata(hf_hub_url(name, MODEL_FILE, revision=revision), timeout=REACH_SECONDS)
        for file in _SHA256:
            if not _is_sound(name, file, Path(hf_hub_download(name, file, revision=revision))):
                hf_hub_download(name, file, revision=revision, force_download=True)
    except Exception as error:  # The hub's errors and its HTTP client's share no base.
        raise ModelUnavailableError("its model could not be fetched") from error
    if folder := cached_folder(name):
        return folder
    raise ModelUnavailableError("its model arrived damaged")


def _is_whole(name: str, folder: Path) -> bool:
    return all(_is_sound(name, file, folder / file) for file in _SHA256)


def _is_sound(name: str, file: str, path: Path) -> bool:
    """Only the default model has known hashes."""
    try:
        # In one piece: a loading thread would wait for the GIL again after each block.
        with path.open("rb") as opened, mmap(opened.fileno(), 0, access=ACCESS_READ) as content:
            digest = hashlib.sha256(content).hexdigest()
    except (OSError, ValueError):
        return False
    return name != DEFAULT_MODEL or digest == _SHA256[file]
