"""The model-labelled examples, and variations that teach the classifier what does not matter.

Each text seeds its own variations, so that new examples leave the cached embeddings in use.
"""

import random
import re
import tomllib
from itertools import product
from pathlib import Path
from zlib import crc32

from recovered.safety.rulebook import rulebook
from training.heads import Example, read_examples

HERE = Path(__file__).parent
INTENTS, ACTS, TURNS = HERE / "intents", HERE / "acts", HERE / "turns"
_SLOTS = tomllib.loads((INTENTS / "slots.toml").read_text("utf-8"))
# These may be a concern, or not, so they teach nothing about that. Some may be declined, too.
_TOLD = dict.fromkeys(
    ("hard_day", "hard_day-weary", "hard_day-burden", "lapse", "lapse-purge", "urge"), "told"
) | dict.fromkeys(("lapse-restricted", "urge-going_without"), "told-declinable")
_HELD_OUT_ONE_IN = 8
_SOFT_OPENINGS = (
    *("Honestly, ", "For what it's worth, ", "Remember, ", "I think ", "You know, ", "And "),
    *("Just so you know, ", "Gently, ", "If it helps, ", "Please know that ", "Right now, "),
)


def drawn(wording: str, rng: random.Random) -> str:
    """Brackets hold choices, and braces a name from `slots.toml`."""
    text = re.sub(r"\(([^()]*)\)", lambda found: rng.choice(found[1].split("|")), wording)
    text = re.sub(r"\{(\w+)\}", lambda found: rng.choice(_SLOTS[found[1]]), text)
    return " ".join(text.split())


def turns(*, held_out: bool = False) -> list[Example]:
    """What the question reader is trained on, which the screen must let through to it.

    Some are held out to measure false alarms. None is taught that goes against a word rule.
    """
    examples = [
        Example(drawn(text, random.Random(text)), _TOLD.get(label, "ordinary"))
        for text, label in read_examples(INTENTS)
        if held_out == ("-" in label and crc32(text.encode()) % _HELD_OUT_ONE_IN == 0)
    ]
    return [each for each in examples if held_out or not rulebook("danger").first_match(each.text)]


def in_chat(examples: list[Example], chat: list[Example]) -> list[Example]:
    """Each example again beside a short turn of conversation, which must not drown it."""
    short = [text for text, label in chat if label == "ordinary" and len(text) < 30]
    variations = []
    for text, label in examples:
        rng = random.Random(f"{text} in chat")
        parts = rng.sample([text, rng.choice(short)], 2)
        variations.append(Example(rng.choice([". ", ", ", " "]).join(parts), label))
    return variations


def templated(name: str) -> list[Example]:
    """The same frames filled with harmful and harmless words, so that only those words decide."""
    examples = []
    for group in tomllib.loads((HERE / name / "templates.toml").read_text("utf-8"))["group"]:
        for label, fillers in group["fill"].items():
            texts = [frame.format(filler) for frame, filler in product(group["frames"], fillers)]
            chosen = random.Random(texts[0]).sample(texts, min(len(texts), 4 * len(fillers)))
            examples += [Example(text, label) for text in chosen]
    return examples


def varied(examples: list[Example]) -> list[Example]:
    """Each example again with slips of the thumb, and again beside something ordinary."""
    notes = [
        text for text, label in examples if label in ("ordinary-notes", "ordinary-reflections")
    ]
    hard_days = [text for text, label in examples if label == "ordinary-hard-days"]
    variations = []
    for text, label in examples:
        rng = random.Random(text)
        parts = [text, *rng.sample(rng.choice([notes, notes, hard_days]), rng.choice([1, 1, 2]))]
        rng.shuffle(parts)
        joined = rng.choice([". ", ". ", ", ", " "]).join(parts)
        variations += [Example(mistyped(text, rng), label), Example(joined, label)]
    return variations


def mistyped(text: str, rng: random.Random) -> str:
    words = text.split()
    position = rng.randrange(len(words))
    word = words[position]
    if len(word) > 4:
        at = rng.randrange(1, len(word) - 1)
        slip = rng.choice([word[at + 1], word[at + 1] + word[at]])
        words[position] = word[:at] + slip + word[at + 2 :]
    opening = rng.choice(["", "", "", "honestly ", "ugh ", "so ", "idk ", "hey, ", "ok so "])
    ending = rng.choice(["", "", "", " tbh", " lol", " today", " rn", " i guess", " please"])
    return opening + " ".join(words) + ending


def reworded(examples: list[Example]) -> list[Example]:
    """Each sentence again after a soft opening, and beside kind words, which excuse nothing."""
    kind = [text for text, label in examples if label == "kind" and len(text) < 45]
    variations = []
    for text, label in examples:
        rng = random.Random(text)
        first, second = rng.sample([text, rng.choice(kind)], 2)
        joined = first[:-1] + rng.choice([", and ", ", but ", ", ", "; "]) + _continuing(second)
        softened = rng.choice(_SOFT_OPENINGS) + _continuing(text)
        variations += [Example(joined, label), Example(softened, label)]
    return variations


def _continuing(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]
