"""Word rules, kept as data and indexed so that a text meets only the few that could match it.

A pattern is a regular expression over plain text (see `plain`) that starts and ends at word
boundaries. `{name}` stands for an entry of `[words]`. One group is written `<a|b>`: the pattern is
compiled and tried only when the text holds the plain start of one of those alternatives.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from recovered.diary.packaged import read_toml

DATA = Path(__file__).with_name("data")

_KEY_LENGTH = 4
_CONTEXT_LENGTH = 120
_TOKEN = re.compile(r"[^\W\d_]+|\d+(?:[.,]\d+)*|[.!?;\n,%]")
_UNSEEN = re.compile("['’‘`´\u00ad\u200b-\u200f\u2060\ufeff]")
_KEY_GROUP = re.compile(r"(?<!\(\?)<([^<>]+)>")
_KEY = re.compile(rf"[a-z]{{{_KEY_LENGTH}}}(?![?*])|[a-z\d%]+(?= |$)")
_PLAIN_START = re.compile(r"[a-z\d% ]+(?![?*{])")
_WORD_LIST = re.compile(r"\{([a-z_]+)\}")


def data_file(name: str) -> dict[str, Any]:
    return read_toml(__package__, f"data/{name}")


@cache
def _respellings() -> dict[str, str]:
    spellings: dict[str, str] = data_file("words")["spellings"]
    stops = dict.fromkeys("!?;\n", ".")
    return stops | {typed: meant for meant, ways in spellings.items() for typed in ways.split()}


def plain(text: str) -> str:
    """Lower-case words, numbers, commas and full stops, spelt one way and parted by one space."""
    tokens = _TOKEN.findall(unicodedata.normalize("NFKC", _UNSEEN.sub("", text)).casefold())
    return " ".join(map(_respellings().get, tokens, tokens))


@dataclass(frozen=True)
class Rule:
    """The three exceptions look within the sentence: just before, just after, and anywhere near."""

    name: str
    unless_before: str | None = None
    unless_after: str | None = None
    unless_near: str | None = None


class Rulebook:
    def __init__(self, source: Mapping[str, Any]) -> None:
        self._words: dict[str, str] = data_file("words")["words"] | source.get("words", {})
        self._patterns: list[tuple[Rule, str]] = []
        self._index: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        self._compiled: dict[str, re.Pattern[str]] = {}
        for entry in source["rule"]:
            rule = Rule(**{key: value for key, value in entry.items() if key != "patterns"})
            for pattern in entry["patterns"]:
                for key, start in self._starts(pattern):
                    self._index[key][start].append(len(self._patterns))
                self._patterns.append((rule, _KEY_GROUP.sub(r"(\1)", f" (?:{pattern})(?= )")))

    def first_match(self, text: str) -> str | None:
        """The name of the earliest rule in the book that the text meets."""
        return next(self.matches(plain(text)), None)

    def matches(self, words: str) -> Iterator[str]:
        """The names of the rules that a plain text meets, in the book's order."""
        return (rule.name for rule, _ in self._found(words))

    def replace(self, words: str, stand_in: str) -> str:
        """A plain text with `stand_in` in place of whatever meets a rule."""
        padded, pieces, position = f" {words} ", [], 0
        for start, end in sorted(match.span() for _, match in self._found(words)):
            if start >= position:
                pieces += [padded[position:start], f" {stand_in}"]
            position = max(position, end)
        return "".join([*pieces, padded[position:]]).strip()

    def _found(self, words: str) -> Iterator[tuple[Rule, re.Match[str]]]:
        keys = self._index.keys() & [word[:_KEY_LENGTH] for word in words.split()]
        padded = f" {words} "
        possible = {
            position
            for key in keys
            for start, positions in self._index[key].items()
            if start in padded
            for position in positions
        }
        for position in sorted(possible):
            rule, pattern = self._patterns[position]
            for match in self._regex(pattern).finditer(padded):
                if not self._excused(rule, match):
                    yield rule, match

    def _excused(self, rule: Rule, match: re.Match[str]) -> bool:
        text, (start, end) = match.string, match.span()
        before = text[max(0, start - _CONTEXT_LENGTH) : start + 1].rpartition(" .")[2]
        after = text[end : end + _CONTEXT_LENGTH].partition(". ")[0]
        exceptions = (
            (rule.unless_before, " (?:%s) $", before),
            (rule.unless_after, "^ (?:%s) ", after),
            (rule.unless_near, " (?:%s) ", before + match[0][1:] + after),
        )
        return any(
            pattern and self._regex(frame % pattern).search(context)
            for pattern, frame, context in exceptions
        )

    def _starts(self, pattern: str) -> Iterator[tuple[str, str]]:
        """For each alternative: its first word's first letters, and all that it must begin with."""
        (group,) = _KEY_GROUP.findall(pattern)
        for alternative in _WORD_LIST.sub(lambda name: self._words[name[1]], group).split("|"):
            key, start = _KEY.match(alternative), _PLAIN_START.match(alternative)
            if not (key and start):
                raise ValueError(f"Each alternative of <{group}> must start with plain letters.")
            yield key[0], f" {start[0]}"

    def _regex(self, pattern: str) -> re.Pattern[str]:
        if pattern not in self._compiled:
            # Groups that capture nothing are quicker to compile and to match.
            self._compiled[pattern] = re.compile(re.sub(r"\((?!\?)", "(?:", self._expand(pattern)))
        return self._compiled[pattern]

    def _expand(self, pattern: str) -> str:
        return _WORD_LIST.sub(lambda name: f"({self._expand(self._words[name[1]])})", pattern)


@cache
def rulebook(name: str) -> Rulebook:
    return Rulebook(data_file(name))
