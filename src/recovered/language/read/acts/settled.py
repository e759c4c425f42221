"""Where the rules' reading stands without a second one, since they can say what no frame can."""

from recovered.analysis.query.days import Shifted, Where
from recovered.language.question import Question
from recovered.language.read.acts.clues import sentences_of
from recovered.language.read.acts.fidelity import A_SEASON
from recovered.language.read.acts.periods import is_a_young_week
from recovered.language.read.acts.subjects import Subjects
from recovered.language.read.leftovers import is_gibberish
from recovered.language.read.message import Message
from recovered.language.read.signs import signs_of
from recovered.language.read.telling import must_be_met
from recovered.language.read.weighing import is_off_topic

_A_BARE_REPLY = 3


def _is_a_reply(ruled: Question, message: Message) -> bool:
    if not signs_of(message.parts).first("replies"):
        return False
    is_taken = ruled.queries and ruled.queries == message.memory.offers[: len(ruled.queries)]
    return bool(is_taken or (ruled.queries and len(message.text.split()) <= _A_BARE_REPLY))


def _is_technical(ruled: Question, message: Message) -> bool:
    numbers = {token.number for part in message.parts for token in part.tokens}
    tests = (node for node in ruled.nodes if isinstance(node, Where) and node.op != "equals")
    has_a_bound = any(test.value in numbers for test in tests)
    has_a_lag = ruled.kind == "comparison" and Shifted in set(map(type, ruled.nodes))
    subjects = Subjects(message.evidence).in_query(next(iter(ruled.queries), None))
    is_unfamiliar = any(each and each.sort == "metric" for each, _ in subjects)
    is_worded_so = signs_of(message.parts).says("is_technical")
    return bool(ruled.queries) and (has_a_bound or has_a_lag or is_unfamiliar or is_worded_so)


def _is_word_for_word(ruled: Question, message: Message) -> bool:
    reading = message.ruled
    if ruled != reading.question or ruled.unread or reading.trust in ("none", "loose"):
        return False
    if any(is_a_young_week(part, message.today) for part in message.parts):
        return False
    is_terse = not message.clauses.is_request and reading.intent == "exact"
    is_sure = reading.trust != "plain" and ruled.kind != "sharing"
    is_only_asked = not message.clauses.told or is_terse or is_sure
    if ruled.kind == "comparison" and A_SEASON.search(message.text):
        return False
    if ruled.untracked:
        return is_only_asked and len(sentences_of(message.parts)) == 1
    is_known = signs_of(message.parts).says("!unknown !wants_a_layout")
    return is_only_asked and is_known


def is_settled(ruled: Question, message: Message) -> bool:
    if not message.diary.about_wellbeing or is_gibberish(message.parts):
        return True
    if must_be_met(ruled, message.text) or _is_a_reply(ruled, message):
        return True
    is_a_follow_up = ruled == message.ruled.question and message.ruled.intent == "follow_up"
    if (is_a_follow_up and not message.memory.asked.act) or _is_technical(ruled, message):
        return True
    memory = message.memory
    if signs_of(message.parts).says("asks_why_it_was") and not (memory.day or memory.stretch):
        return ruled.kind == "around"  # With nothing to point at, "it" is the last hard time.
    is_unrelated = ruled == Question() and is_off_topic(message)
    return not memory.asked.kind and (is_unrelated or _is_word_for_word(ruled, message))
