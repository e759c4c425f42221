"""The vocabulary, read from the data files beside this one."""

import re
from functools import cache, partial
from itertools import product

from recovered.diary.packaged import read_toml

Phrase = tuple[str, ...]
_CHOICE = re.compile(r"\(([^()]*)\)")

load = partial(read_toml, __name__)


def _spelled_out(entry: str) -> list[str]:
    if "(" not in entry or not (pieces := _CHOICE.split(entry))[1:]:
        return [entry]
    choices = (piece.split("|") if at % 2 else [piece] for at, piece in enumerate(pieces))
    texts = map("".join, product(*choices))
    return [each for text in texts for each in _spelled_out(text)]


def phrases(listing: str) -> list[Phrase]:
    """Commas part the phrases, and brackets hold choices: "go(es|) up, rise" is three."""
    texts = (text for entry in re.split(r"[,\n]", listing) for text in _spelled_out(entry))
    return [phrase for text in dict.fromkeys(texts) if (phrase := tuple(text.split()))]


@cache
def word_set(name: str) -> frozenset[str]:
    """One of the plain lists in `general.toml`."""
    return frozenset(load("general")["lists"][name].split())
