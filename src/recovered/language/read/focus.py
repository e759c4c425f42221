"""Tell the question from the chat around it. The rules are in `rules/1-chat.toml`."""

import re
from collections.abc import Sequence
from itertools import chain, pairwise, takewhile
from typing import NamedTuple

from recovered.language.lexicon.parts import Part
from recovered.language.lexicon.thresholds import NOTHING
from recovered.language.read.signs import rules, signs_of

_Clause = Sequence[Part]
_REACTION = re.compile(
    r"""\s*(?:
        (?: no|nah|nope|whoa|ok|okay|oh|wow|huh|god|hm+|lol|right|wait|really|fine|tomorrow|later
          | not?\ (?:ideas|advice) | pls | please | (?:good\ )?(?:morning|evening)
          | thanks | thank\ you | (?:it|that)['’]?s | not\ now | leave\ it | never\ mind
          | (?:only\ )?\d+(?:\ days)? | (?:since|nearly|over)(?:\ \w+){1,2}(?=\?\?)
        )\b[\s,]*
    ){1,6}[.!?]+\s+
    (?=  # Only before a question.
        (?:(?:and|so|but|anyway|just|ok),?\ )*
        (?:how|what|when|why|which|who|is|was|am|do|does|did|has|have|can|could)(?:['’]?s)?\b
    )""",
    re.IGNORECASE | re.VERBOSE,
)


class Focus(NamedTuple):
    asked: list[Part]
    told: list[Part]
    is_request: bool


def without_reaction(text: str) -> str:
    """In "23 days!! Is that my longest?", the first words belong to the answer before."""
    reaction = _REACTION.match(text)
    return text[reaction.end() :] if reaction else text


def _clauses(parts: Sequence[Part]) -> list[_Clause]:
    signs = signs_of(parts)
    starts = [0]
    sure, possible = signs.find("*new_clause"), signs.find("*new_request")
    for at in sorted({*sure, *possible} - {0}):
        if at in sure or signs_of(parts[starts[-1] : at]).says("chat"):
            starts.append(at)
    return [parts[start:end] for start, end in pairwise([*starts, len(parts)])]


def _borrowed(question: _Clause, asides: Sequence[_Clause]) -> list[Part]:
    """What "it" or "then" stands for, from the nearest aside that has it."""
    asked = signs_of(question)
    wanted = "/".join(tags for sign, tags in rules("borrows").items() if asked.says(sign))
    for aside in reversed(asides if wanted else ()):
        if taken := signs_of(aside).find(f"*{wanted}"):
            return [*(aside[at] for at in taken), NOTHING]
    return []


def separate_questions(parts: Sequence[Part]) -> list[_Clause]:
    """ "How was my sleep, and how often did I binge?" is two."""
    starts = [0, *signs_of(parts).find("*another_question"), len(parts)]
    pieces = [parts[start:end] for start, end in pairwise(starts)]
    return pieces if all(signs_of(piece).says("whole_question") for piece in pieces) else [parts]


def last_question(parts: Sequence[Part]) -> _Clause | None:
    """Of several sentences, the last that asks something, if it needs nothing from the others."""
    starts = [0, *signs_of(parts).find("./?/break.!+*~$&~break"), len(parts)]
    sentences = [parts[start:end] for start, end in pairwise(starts)]
    asked = next((each for each in reversed(sentences) if signs_of(each).says("asks")), None)
    others = [part for each in sentences if each is not asked for part in each]
    return asked if others and not signs_of(others).says("narrows_a_question") else None


def focus(parts: Sequence[Part]) -> Focus:
    clauses = [(clause, signs_of(clause)) for clause in _clauses(parts)]
    is_request = any(signs.says("requests_something") for _, signs in clauses)
    believed = [(clause, signs) for clause, signs in clauses if not signs.says("only_checks")]
    if believed and believed != clauses and not any(s.says("asks") for _, s in believed):
        # In "I'm worse in winter. Is that true?", what is asked is what was told.
        return Focus([part for clause, _ in believed for part in clause], [], True)
    core = next((s for s in ("asks_of_diary", "terse") if any(c.says(s) for _, c in clauses)), None)
    if core is None:
        content = [clause for clause, signs in clauses if signs.says("content/adds/asks")]
        told = [clause for clause, signs in clauses if not signs.says("requests_something")]
        return Focus(list(chain(*content)) or list(parts), list(chain(*told)), is_request)
    asked = signs_of([part for clause, signs in clauses if signs.says(core) for part in clause])
    adding = "adds !states !asks" + " !sigh" * asked.says("stands_alone")
    kept = [clause for clause, signs in clauses if signs.says(core) or signs.says(adding)]
    asides = [clause for clause, _ in clauses if clause not in kept]
    question = list(chain(*kept))
    told_parts = list(chain(*asides) if is_request else parts)
    # "I feel guilty for asking", said afterwards, is not what the question is about.
    later = list(takewhile(lambda each: each not in kept, (c for c, _ in reversed(clauses))))
    lenders = [a for a in asides if not (a in later and signs_of(a).says("emotion"))]
    return Focus([*_borrowed(question, lenders), *question], told_parts, is_request)
