"""Text that knows the facts in its slots, and the templates that it is made from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any, TypeVar

from recovered.analysis.evidence import Evidence
from recovered.analysis.query import Fact, Overview
from recovered.diary import Diary, Metric
from recovered.diary.packaged import read_toml
from recovered.diary.phrases import capitalised, sentences
from recovered.language.write.slots import KINDS, Setting

Value = TypeVar("Value")
_NO_DIARY = Evidence(Diary(), date.min)


def given(value: Value, of: Evidence | Diary | None = None) -> Fact[Value]:
    """What was asked, or is already at hand. Dates keep their year unless `of` knows the day."""
    evidence = of if isinstance(of, Evidence) else Evidence(of, date.min) if of else _NO_DIARY
    return Fact(Overview(), evidence, value, lambda _: value)


@dataclass(frozen=True)
class Slot:
    text: str
    fact: Fact[Any]
    path: tuple[str, ...]
    spec: str

    def holds(self, result: object) -> bool:
        """Whether the words stand for the value that this result of the fact's query has."""
        try:
            value, setting = _follow(self.fact.locate(result), self.path, self.spec, self.fact)
        except (AttributeError, LookupError, TypeError, ValueError):
            return False  # The fact no longer has such a part.
        return KINDS[self.spec.partition(" ")[0]].stands_for(self.text, value, setting)


def _follow(value: Any, path: Sequence[str], spec: str, fact: Fact[Any]) -> tuple[Any, Setting]:
    metric = None
    for step in (*path, None):
        held = value if isinstance(value, Metric) else getattr(value, "metric", None)
        metric = held if isinstance(held, Metric) else metric
        if step is not None:
            value = value[int(step)] if step.lstrip("-").isdigit() else getattr(value, step)
    words = spec.partition(" ")[2]
    return value, Setting(fact.evidence, metric, words.split("/") if words else [])


@dataclass(frozen=True)
class Phrase:
    pieces: tuple[str | Slot, ...] = ()

    @property
    def text(self) -> str:
        return "".join(piece if isinstance(piece, str) else piece.text for piece in self.pieces)

    @property
    def slots(self) -> list[Slot]:
        return [piece for piece in self.pieces if isinstance(piece, Slot)]

    def __bool__(self) -> bool:
        return bool(self.pieces)

    def __add__(self, other: "Phrase") -> "Phrase":
        return Phrase(self.pieces + other.pieces)


class Sentence(Phrase):
    @property
    def text(self) -> str:
        text = capitalised(super().text)
        return text[:-1] if text.endswith((".”.", "!”.", "?”.", "…”.")) else text

    def opened_by(self, opening: Phrase) -> "Sentence":
        first, *rest = self.pieces
        if isinstance(first, str) and not first.startswith(("I ", "I'")):
            first = first[0].lower() + first[1:]
        return Sentence((*opening.pieces, first, *rest))


class Comfort(Sentence):
    """Kind words that say nothing of the diary. A model may write its own in their place."""


def joined(parts: Iterable[Phrase], conjunction: str = "and") -> Phrase:
    """ "a", "a and b", "a, b and c"."""
    *first, last = [part for part in parts if part] or [Phrase()]
    pieces: list[str | Slot] = []
    for at, part in enumerate(first, 1):
        pieces += [*part.pieces, ", " if at < len(first) else f" {conjunction} "]
    return Phrase(tuple(pieces)) + last


def _flattened(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, list[str]]]:
    for name, held in table.items():
        if isinstance(held, dict):
            yield from _flattened(held, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", [held] if isinstance(held, str) else held


@cache
def templates(file: str) -> dict[str, list[str]]:
    """The variants of each template in one file, by a key that begins with the file's name."""
    return dict(_flattened(read_toml(__package__, f"templates/{file}"), f"{file}."))


def all_templates() -> dict[str, list[str]]:
    names = (file.name for file in files(__package__).joinpath("templates").iterdir())
    return {k: v for name in names for k, v in templates(name.removesuffix(".toml")).items()}


@cache
def fixed_sentences() -> frozenset[str]:
    """Those with no slot, which say nothing of anyone's data."""
    variants = (variant for variants in all_templates().values() for variant in variants)
    return frozenset(s for text in variants for s in sentences(text) if "{" not in s)


@cache
def _parsed(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(template))


def phrase(key: str, it: Fact[Any] | None = None, *, variant: int = 0, **parts: Any) -> Phrase:
    """Fill a template. `{it.a.b:kind}` is a slot over a fact, and `{name}` another phrase."""
    variants = templates(key.partition(".")[0])[key]
    named = {"it": it, **parts}
    pieces: list[str | Slot] = []
    for fixed, field, spec, _ in _parsed(variants[variant % len(variants)]):
        pieces += [fixed] * bool(fixed)
        if field is None:
            continue
        name, *path = field.split(".")
        if not spec:
            pieces += named[name].pieces
            continue
        fact: Fact[Any] = named[name]
        write: Callable[[Any, Setting], str] = KINDS[spec.partition(" ")[0]].write
        pieces.append(Slot(write(*_follow(fact.found, path, spec, fact)), fact, tuple(path), spec))
    return Phrase(tuple(pieces))


def say(key: str, it: Fact[Any] | None = None, *, variant: int = 0, **parts: Any) -> Sentence:
    return Sentence(phrase(key, it, variant=variant, **parts).pieces)
