"""From a path, an upload, JSON text or parsed JSON to the data that adapters see."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

from recovered.intake.json_text import check_nesting, parse_json


@dataclass(frozen=True)
class Upload:
    """A file that is not on disk."""

    name: str
    content: bytes | BinaryIO = field(repr=False)


Source: TypeAlias = PathLike[str] | Upload | str | bytes | Mapping[str, Any] | Sequence[Any]


def parts_of(source: Source) -> list[Source]:
    files = isinstance(source, list | tuple) and source and isinstance(source[0], PathLike | Upload)
    return list(source) if files else [source]


@contextmanager
def opened(source: Source) -> Iterator[tuple[Any, int]]:
    if isinstance(source, Upload):
        content = source.content
        source = (content if isinstance(content, bytes) else content.read()).decode("utf-8-sig")
    if isinstance(source, PathLike):
        source = Path(source).read_text("utf-8-sig")
    data = parse_json(source) if isinstance(source, str) else source
    check_nesting(data)
    yield data, len(source) if isinstance(source, str) else 0
