"""The vocabulary, read from the data files beside this one."""

import re
from functools import cache, partial

from recovered.diary.packaged import read_toml

Phrase = tuple[str, ...]
_MARKS = re.compile(r"([(|),\n])")

load = partial(read_toml, __name__)


def _spelled_out(listing: str) -> list[str]:
    done: list[str] = []
    growing, outer = [""], []
    for piece in _MARKS.split(listing):
        if piece == "(":
            outer.append((done, growing))
            done, growing = [], [""]
        elif piece == ")":
            choices, (done, growing) = done + growing, outer.pop()
            growing = [start + choice for start in growing for choice in choices]
        elif piece in ("|", ",", "\n"):
            done += growing
            growing = [""]
        elif piece:
            growing = [start + piece for start in growing]
    return done + growing


def phrases(listing: str) -> list[Phrase]:
    """Commas part the phrases, and brackets hold choices: "go(es|) up, rise" is three."""
    texts = dict.fromkeys(_spelled_out(listing))
    return [phrase for text in texts if (phrase := tuple(text.split()))]


@cache
def word_set(name: str) -> frozenset[str]:
    """One of the plain lists in `general.toml`."""
    return frozenset(load("general")["lists"][name].split())
