"""The small pattern language in which the reader's rules are written, in `rules/*.toml`.

A text is a row of items, each with tags: its role (`count`, `count.many`), its words in capitals
(`HOW`), and the name of each word list that it is in. `^` and `$` stand at the ends. In a pattern:

    a b     both are somewhere      a/b   an item with either tag    a+b    b is next, past "the"
    !a      no item is an a         a&b   an item with both          a>b    b is later in the clause
    *a      the item meant          ~a    an item without the tag    a>>b   b is anywhere later

A sign is a named list of patterns, and a tag itself: of the items meant, or with no `*`, of all.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache, reduce
from importlib.resources import files
from operator import or_
from typing import Any

from recovered.analysis.topics import topic_named
from recovered.diary.packaged import read_toml
from recovered.language.lexicon.cues import find_phrases
from recovered.language.lexicon.parts import Part
from recovered.language.lexicon.words import Phrase, load, phrases, word_set

Places = int
"""A bit for each place: the lowest is `^`, the next the first item."""
Row = tuple[frozenset[str], ...]
_STEP = re.compile(r"(\+|>>|>)")
_ENDINGS = {
    "ly": "adverb",
    "ing": "gerund",
    "ed": "participle",
    "s": "plural",
    "ier": "comparative",
}
_LENGTHS = {"one_day": 1, "under_2_weeks": 13, "under_3_weeks": 20}


@cache
def _rule_files() -> list[dict[str, Any]]:
    names = sorted(path.name for path in files(__package__).joinpath("rules").iterdir())
    return [read_toml(__package__, f"rules/{name.removesuffix('.toml')}") for name in names]


@cache
def rules(table: str) -> dict[str, Any]:
    """One table, joined from all the files, in the order written."""
    return {name: entry for each in _rule_files() for name, entry in each.get(table, {}).items()}


@cache
def _lists() -> dict[Phrase, list[str]]:
    found = defaultdict(list)
    shared = {name: word_set(name) for name in ("auxiliaries", "past_tense")}
    ways = {f"way.{way}": words.split() for way, words in load("general")["directions"].items()}
    listed = {name: ",".join(words) for name, words in (shared | ways).items()}
    for name, listing in (listed | rules("words")).items():
        for phrase in phrases(listing):
            found[phrase].append(name)
    return found


@lru_cache(maxsize=256)
def tags_of(parts: tuple[Part, ...]) -> Row:
    tagged = []
    for part in parts:
        tags = {part.role, f"{part.role}.{part.value}", *(t.text.upper() for t in part.tokens)}
        tags |= {tag for ending, tag in _ENDINGS.items() if part.text.endswith(ending)}
        if len(part.tokens) == 1:
            tags |= {"single", f"written.{part.written.upper()}"}
        if part.written.istitle() and not part.when:
            tags.add("capitalised")
        if part.tokens:
            tags |= {f"starts.{name}" for name in _lists().get((part.tokens[0].text,), ())}
            tags.add(f"ends.{part.tokens[-1].text.upper()}")
        if part.mention and not part.mention.metric:
            tags.add("untracked")
        if part.role in ("unknown", "metric") and topic_named(part.text):
            tags.add("names_topic")
        if part.when:
            tags |= {tag for tag, most in _LENGTHS.items() if part.when.window.days <= most}
        tagged.append(tags)
    owners = [at for at, part in enumerate(parts) for _ in part.tokens]
    for span in find_phrases([token for part in parts for token in part.tokens], _lists()):
        for at in owners[span.start : span.end]:
            tagged[at].update(span.value)
    return tuple(map(frozenset, tagged))


@cache
def _clauses(pattern: str) -> list[tuple[bool, bool, str, list[str]]]:
    """Of each: whether it has `!`, and `*`; its first item; and the steps and items that follow."""
    split = ((clause, _STEP.split(clause.removeprefix("!"))) for clause in pattern.split())
    return [(c[0] == "!", "*" in c, first.removeprefix("*"), rest) for c, (first, *rest) in split]


@cache
def _choices(tests: str) -> list[list[str]]:
    return [test.split("/") for test in tests.split("&")]


class Signs:
    """What holds of one row of items. `facts` are tags of the whole."""

    def __init__(self, items: Row, facts: Iterable[str]) -> None:
        self._count, self._all = len(items), (4 << len(items)) - 1
        self._known: dict[str, Places] = {}
        for at, tags in enumerate([("^", "break"), *items, ("$", "break")]):
            for tag in tags:
                self._known[tag] = self._known.get(tag, 0) | 1 << at
        self._known |= dict.fromkeys(facts, self._all)
        self._signs = rules("signs")
        self._items: dict[str, Places] = {}
        self._patterns: dict[str, Places] = {}

    def says(self, pattern: str) -> bool:
        return bool(self._pattern(pattern))

    def find(self, pattern: str) -> list[int]:
        """The items meant, in order."""
        places = self._pattern(pattern)
        return [at for at in range(self._count) if places & 2 << at]

    def fitting(self, table: str) -> Iterator[str]:
        """The names in a table of patterns that fit, in order."""
        return (name for name, listed in rules(table).items() if any(map(self.says, listed)))

    def first(self, table: str) -> str | None:
        return next(self.fitting(table), None)

    def _tag(self, name: str) -> Places:
        if name.startswith("~"):
            return self._all & ~self._tag(name[1:])
        if name not in self._known and name in self._signs:
            self._known[name] = reduce(or_, map(self._match, self._signs[name]), 0)
        return self._known.get(name, 0)

    def _pattern(self, pattern: str) -> Places:
        if pattern not in self._patterns:
            self._patterns[pattern] = self._match(pattern)
        return self._patterns[pattern]

    def _match(self, pattern: str) -> Places:
        meant = self._all
        for is_denied, is_meant, first, rest in _clauses(pattern):
            found = self._item(first)
            found = self._followed(found, rest) if found and rest else found
            if bool(found) == is_denied:
                return 0
            meant = found if is_meant else meant
        return meant

    def _item(self, tests: str) -> Places:
        if tests not in self._items:
            places = self._all
            for names in _choices(tests):
                if not (places := places & reduce(or_, map(self._tag, names))):
                    break
            self._items[tests] = places
        return self._items[tests]

    def _followed(self, starts: Places, rest: list[str]) -> Places:
        trails = {(1 << at, 1 << at) for at in range(starts.bit_length()) if starts & 1 << at}
        for step, tests in zip(rest[::2], rest[1::2], strict=True):
            fitting = self._item(tests.removeprefix("*")) if trails else 0
            trails = {
                (at if tests.startswith("*") else meant, at)
                for meant, last in (trails if fitting else ())
                for at in self._reach(last, step)
                if at & fitting
            }
        return sum({meant for meant, _ in trails})

    def _reach(self, at: Places, step: str) -> Iterator[Places]:
        while (at := at << 1) < self._all:
            yield at
            if step == "+" and not at & self._item("determiner&single"):
                return
            if step == ">" and at & self._tag("stop"):
                return


# One reading meets the same row many times, and most people's first question is the same.
signs_of_row = lru_cache(maxsize=256)(Signs)


def signs_of(parts: Sequence[Part], *facts: str) -> Signs:
    return signs_of_row(tags_of(tuple(parts)), facts)
