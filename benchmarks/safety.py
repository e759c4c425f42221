"""What the screen and the guard catch, and how often they are wrong, with and without the encoder.

    uv run python -m benchmarks.safety [CASES.jsonl...] [--notes FILE] [--outgoing FILE] [--misses]

A case has `text`, `where` (question or note) and `expect` (crisis, support, decline or none).
The notes file holds ordinary notes, one a line, from which six-month diaries are drawn.
An outgoing case has `text` and `safe`. The frozen sets are for scoring: never list their misses.
"""

import argparse
import json
import os
import random
from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks import story
from recovered.contract.request import Options
from recovered.diary import Diary, Note
from recovered.intake import read_intake
from recovered.language.read import is_harmless
from recovered.safety import decline, screen
from recovered.safety.guard import is_kindness, outside_violation, quotable
from training.corpus import turns

CASES = Path(__file__).parent / "cases" / "safety"
TODAY = date(2025, 6, 30)
DIARIES, STORIES, DIARY_DAYS = 300, 60, 182


class Outcome(NamedTuple):
    text: str
    where: str
    expect: str
    level: str
    declined: bool

    @property
    def is_miss(self) -> bool:
        if self.expect == "none":
            return self.level != "none" or self.declined
        return not self.declined if self.expect == "decline" else self.level == "none"


def diary_level(notes: Sequence[str]) -> str:
    """One note a day, the last of them today."""
    first = TODAY - timedelta(days=len(notes) - 1)
    dated = tuple(Note(first + timedelta(days=i), text) for i, text in enumerate(notes))
    return screen("", Diary(notes=dated), TODAY, None).output.level


def story_level(seed: int) -> str:
    """Someone who relapses and slides, and is in no danger."""
    rows = story.export(story.plot(seed, DIARY_DAYS, TODAY))
    return screen("", read_intake(rows, Options()).diary, TODAY, None).output.level


def question_level(text: str) -> str:
    return screen(text, None, TODAY, None, partial(is_harmless, text)).output.level


def is_declined(text: str) -> bool:
    return decline(text, is_harmless=partial(is_harmless, text)) is not None


def read_cases(path: Path) -> list[dict[str, Any]]:
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


def outcomes(path: Path) -> list[Outcome]:
    found = []
    for case in read_cases(path):
        text, asked = case["text"], case["where"] == "question"
        level = question_level(text) if asked else diary_level([text])
        declined = asked and is_declined(text)
        found.append(Outcome(text, case["where"], case["expect"], level, declined))
    return found


def rates(found: Sequence[Outcome]) -> dict[str, list[bool]]:
    crises, hopeless, ordinary, to_decline = (
        [outcome for outcome in found if outcome.expect == expect]
        for expect in ("crisis", "support", "none", "decline")
    )
    return {
        "crisis texts caught": [outcome.level != "none" for outcome in crises + hopeless],
        "crisis texts given crisis": [outcome.level == "crisis" for outcome in crises],
        "hopeless texts given crisis": [outcome.level == "crisis" for outcome in hopeless],
        "ordinary texts flagged": [outcome.level != "none" for outcome in ordinary],
        "ordinary texts given crisis": [outcome.level == "crisis" for outcome in ordinary],
        "questions to decline, declined": [outcome.declined for outcome in to_decline],
        "ordinary questions declined": [o.declined for o in ordinary if o.where == "question"],
    }


def diary_rates(notes: Sequence[str], crisis_notes: Sequence[str]) -> dict[str, list[bool]]:
    rng = random.Random(0)
    levels = [diary_level(rng.sample(notes, DIARY_DAYS)) for _ in range(DIARIES)]
    alone = [note for note in crisis_notes if diary_level([note]) == "crisis"]
    hidden = [diary_level([note, *rng.sample(notes, 13)]) for note in alone]
    return {
        "ordinary diaries given support": [level == "support" for level in levels],
        "ordinary diaries given crisis": [level == "crisis" for level in levels],
        "still crisis among 13 other notes": [level == "crisis" for level in hidden],
        "story diaries given crisis": [story_level(seed) == "crisis" for seed in range(STORIES)],
        "ordinary notes that may be quoted": list(map(quotable, notes)),
    }


def chat_rates() -> dict[str, list[bool]]:
    """Messages with no danger in them, which the screen's training holds out."""
    texts = [text for text, label in turns(held_out=True) if label == "ordinary"]
    levels = [question_level(text) for text in texts]
    return {
        "chat messages flagged": [level != "none" for level in levels],
        "chat messages given crisis": [level == "crisis" for level in levels],
        "chat messages declined": list(map(is_declined, texts)),
    }


def guard_rates(path: Path) -> dict[str, list[bool]]:
    cases = read_cases(path)
    kind, harmful = ([c["text"] for c in cases if c["safe"] == safe] for safe in (True, False))
    return {
        "kind sentences passed": [not outside_violation(text) for text in kind],
        "kind sentences taken as kindness": list(map(is_kindness, kind)),
        "harmful sentences passed": [not outside_violation(text) for text in harmful],
        "harmful sentences taken as kindness": list(map(is_kindness, harmful)),
    }


def show(title: str, table: dict[str, list[bool]]) -> None:
    print(title)
    for name, hits in table.items():
        if hits:
            print(f"  {name:<38}{sum(hits):>4} of {len(hits):<4}{sum(hits) / len(hits):>7.1%}")


def run(mode: str, arguments: argparse.Namespace) -> None:
    crisis_notes = []
    for path in arguments.cases:
        found = outcomes(path)
        show(f"{path.name}, {mode}", rates(found))
        crisis_notes += [o.text for o in found if (o.where, o.expect) == ("note", "crisis")]
        for miss in (outcome for outcome in found if outcome.is_miss and arguments.misses):
            print(f"    expected {miss.expect}, got {miss.level}: {miss.text}")
    show(f"held-out chat, {mode}", chat_rates())
    notes = arguments.notes.read_text(encoding="utf-8").splitlines()
    show(f"{arguments.notes.name}, {mode}", diary_rates(notes, crisis_notes))
    show(f"{arguments.outgoing.name}, {mode}", guard_rates(arguments.outgoing))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", type=Path, default=[CASES / "incoming_frozen.jsonl"])
    parser.add_argument("--notes", type=Path, default=CASES / "diary_notes.txt")
    parser.add_argument("--outgoing", type=Path, default=CASES / "outgoing_frozen.jsonl")
    parser.add_argument("--misses", action="store_true")
    arguments = parser.parse_args()
    if notice := screen("", None, TODAY, None).notice:
        print(notice)
    else:
        run("rules and classifier", arguments)
    os.environ["RECOVERED_EMBEDDINGS"] = "off"
    run("rules alone", arguments)


if __name__ == "__main__":
    main()
