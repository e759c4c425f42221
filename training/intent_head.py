"""Train the head that hears what a message is after: `uv run python -m training.intent_head`."""

import random

from scipy.sparse import csr_array, vstack

from recovered.encoder import LinearHead
from recovered.encoder.embedding import WIDTH
from recovered.language.read.intent import HEAD_FILE, TOLD, features, intent_of
from training.corpus import INTENTS, drawn, mistyped
from training.heads import Example, embedded, fit_linear, read_examples

_DRAWS = 5
_PENALTY = 2e-6
_NO_QUESTION = (*TOLD, "greeting", "thanks", "reply")


def variations(wording: Example, told: list[str]) -> list[Example]:
    """A few fillings; one mistyped; and one after something told, which changes no question."""
    rng, intent = random.Random(wording.text), intent_of(wording.label)
    texts = list(dict.fromkeys(drawn(wording.text, rng) for _ in range(_DRAWS)))
    texts = [t + "?" * (intent not in _NO_QUESTION and rng.random() < 0.3) for t in texts]
    more = [mistyped(rng.choice(texts), rng)]
    if intent not in (*_NO_QUESTION, "off_topic") and rng.random() < 0.25:
        more.append(f"{drawn(rng.choice(told), rng)}. {rng.choice(texts)}")
    return [Example(text.replace("??", "?"), wording.label) for text in texts + more]


def fit(wordings: list[Example]) -> LinearHead:
    told = [text for text, label in wordings if intent_of(label) in ("hard_day", "lapse")]
    texts, labels = zip(*(each for w in wordings for each in variations(w, told)), strict=True)
    print(f"Training on {len(texts):,} texts from {len(wordings):,} written wordings.")
    vectors = embedded(texts, "intents")
    rows = vstack([csr_array(features(*each)[None]) for each in zip(texts, vectors, strict=True)])
    return fit_linear([rows[:, :WIDTH].toarray(), rows[:, WIDTH:]], labels, _PENALTY)


if __name__ == "__main__":
    fit(read_examples(INTENTS)).save(HEAD_FILE)
