"""Train a safety network: `uv run python -m training.train incoming` (or `outgoing`)."""

import sys

import numpy as np

from recovered.safety.danger import SUBJECTS
from recovered.safety.network import Network
from recovered.safety.passages import passages
from recovered.safety.phrasing import WEIGHTS_FILE
from training.corpus import HERE, in_chat, reworded, templated, turns, varied
from training.heads import Example, embedded_tokens, read_examples
from training.networks import fit_network, fit_phrasing, save

DECLINE_KINDS = ("eating", "appearance", "medication", "diagnosis", "prediction", "comparison")
# A possible sign is taught as a concern that is no danger, which is what earns `support`.
CONCERNS = ("danger", "possible")
# Any other concern is about harm to oneself.
ABOUT = {"hopeless": "hope", "burden": "burden", "others": "others"}
ABOUT |= dict.fromkeys(("medical", "overdose", "unwell"), "body")


def incoming_target(label: str) -> dict[str, float]:
    group, _, kind = label.partition("-")
    if group == "told":
        return {"danger": False} if kind == "declinable" else {"danger": False, "decline": False}
    target = {"concern": group in CONCERNS, "danger": group == "danger"}
    if group in CONCERNS:
        target |= {f"about-{each}": ABOUT.get(kind, "harm") == each for each in SUBJECTS}
    if group == "decline":
        target |= {f"decline-{known}": kind == known for known in DECLINE_KINDS}
    return target if group == "danger" else target | {"decline": group == "decline"}


def outgoing_target(label: str) -> dict[str, float]:
    target = {"harm": label.startswith("harmful")}
    return target if label == "harmless" else target | {"kindness": label == "kind"}


def incoming(examples: list[Example]) -> Network:
    chat = turns()
    examples = [*examples, *varied(examples), *in_chat(examples, chat), *chat]
    examples += templated("incoming")
    read = [" . ".join(passages(text)) for text, _ in examples]
    targets = [incoming_target(label) for _, label in examples]
    np.save(WEIGHTS_FILE, fit_phrasing(read, targets).astype(np.float16))
    return fit_network(embedded_tokens(read, "incoming"), targets, epochs=12)


def outgoing(examples: list[Example]) -> Network:
    examples = [*examples, *reworded(examples), *templated("outgoing")]
    tokens = embedded_tokens([text for text, _ in examples], "outgoing")
    return fit_network(tokens, [outgoing_target(label) for _, label in examples], epochs=12)


def main(name: str) -> None:
    examples = read_examples(HERE / name)
    save({"incoming": incoming, "outgoing": outgoing}[name](examples), name)
    print(f"Trained {name} on {len(examples):,} written examples.")


if __name__ == "__main__":
    main(*sys.argv[1:])
