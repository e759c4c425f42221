"""Text that knows the facts in its slots, and the templates that it is made from."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any, NamedTuple, TypeVar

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


class Field(NamedTuple):
    """`{name.path:kind words}` in a template."""

    name: str
    path: tuple[str | int, ...]
    kind: str
    words: tuple[str, ...]

    def follow(self, value: Any, evidence: Evidence) -> tuple[Any, Setting]:
        metric = None
        for step in (*self.path, None):
            held = getattr(value, "metric", value)
            metric = held if isinstance(held, Metric) else metric
            if step is not None:
                value = getattr(value, step) if isinstance(step, str) else value[step]
        return value, Setting(evidence, metric, self.words)


class Slot(NamedTuple):
    text: str
    fact: Fact[Any]
    field: Field

    def holds(self, find: Callable[[Fact[Any]], object]) -> bool:
        """Whether the words stand for the value that the fact has when it is found again."""
        try:
            value, setting = self.field.follow(find(self.fact), self.fact.evidence)
        except (AttributeError, LookupError, TypeError, ValueError):
            return False  # The fact no longer has such a part.
        return KINDS[self.field.kind].stands_for(self.text, value, setting)


@dataclass(frozen=True)
class Phrase:
    pieces: tuple[str | Slot, ...] = ()

    @property
    def text(self) -> str:
        return "".join([piece if isinstance(piece, str) else piece.text for piece in self.pieces])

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
        *lead, joint = opening.pieces or ("",)
        is_second_colon = joint == ": " and ": " in self.text
        if is_second_colon and isinstance(first, str):
            return Sentence((*lead, ". ", capitalised(first), *rest))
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


def _field(place: str, spec: str) -> Field:
    (name, *steps), (kind, _, words) = place.split("."), spec.partition(" ")
    path = tuple(int(step) if step.lstrip("-").isdigit() else step for step in steps)
    return Field(name, path, kind, tuple(words.split("/")) if words else ())


@cache
def _parsed(template: str) -> list[tuple[str, Field | str | None]]:
    """Each run of fixed text, with the slot or the name of the phrase that follows it."""
    parsed = Formatter().parse(template)
    return [(fixed, _field(at, spec) if at and spec else at) for fixed, at, spec, _ in parsed]


def phrase(key: str, it: Fact[Any] | None = None, *, variant: int = 0, **parts: Any) -> Phrase:
    """Fill a template. `{it.a.b:kind}` is a slot over a fact, and `{name}` another phrase."""
    variants = templates(key.partition(".")[0])[key]
    parts["it"] = it
    pieces: list[str | Slot] = []
    for fixed, field in _parsed(variants[variant % len(variants)]):
        if fixed:
            pieces.append(fixed)
        if isinstance(field, str):
            pieces += parts[field].pieces
        elif field:
            fact: Fact[Any] = parts[field.name]
            text = KINDS[field.kind].write(*field.follow(fact.found, fact.evidence))
            pieces.append(Slot(text, fact, field))
    return Phrase(tuple(pieces))


def say(key: str, it: Fact[Any] | None = None, *, variant: int = 0, **parts: Any) -> Sentence:
    return Sentence(phrase(key, it, variant=variant, **parts).pieces)
