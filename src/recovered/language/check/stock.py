"""The product's fixed sentences, which say nothing of anyone's data: tips, support, refusals."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product

from recovered.diary.phrases import sentences
from recovered.language.knowledge import base_sentences
from recovered.language.lexicon.words import load
from recovered.language.write import fixed_sentences
from recovered.safety import messages
from recovered.safety.lines import contacts
from recovered.safety.rulebook import data_file
from recovered.safety.settings import SafetySettings


def _of_safety() -> Iterator[str]:
    yield from (messages.FAINT_SIGN, messages.HALF_SCREENED, *messages.CLEAR_SIGNS.values())
    yield from data_file("declines")["replies"].values()
    own_list = SafetySettings.load().support_lines
    for country in data_file("support_lines"):
        lines = contacts(country, own_list)[0]
        yield messages.support_message("", lines)
        for asked, medical in product((True, False), repeat=2):
            yield messages.crisis_message(lines, in_question=asked, is_medical=medical)


@cache
def stock_sentences() -> frozenset[str]:
    resulting = re.compile(load("kindness")["resulting"])
    written = (sentence for sentence in fixed_sentences() if not resulting.search(sentence))
    return base_sentences().union(written, *map(sentences, _of_safety()))
