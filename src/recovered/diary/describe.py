"""What can be told about an unfamiliar metric from its name alone. Scales are never borrowed."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache, lru_cache, partial

from recovered.diary.catalogue import KNOWN_METRICS
from recovered.diary.labels import is_code, is_noun_phrase
from recovered.diary.metric import DailyRule, Metric, MetricKind, Side, Topic
from recovered.diary.packaged import read_entry

MAX_NAME_LENGTH = 80

_CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])|(?<=[a-z]{2})(?=ID\b)")
_SEPARATORS = re.compile(r"[\s\x00-/:-@\[-`{-\x7f\u2010-\u2027\u2190-\u21ff\ud800-\udfff\ufeff]+")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\ud800-\udfff]")
_ASIDE = re.compile(r"\s*[(\[][^()\[\]]*[)\]]")
_STATED_RANGE = re.compile(
    r"(?<![\d.])([01])\s*(?:-|–|to|_)\s*(\d{1,3})\W*$|(?:/|out of )(\d{1,3})\W*$"
)
_STATED_SIDE = re.compile(r"\b(higher|lower)\s*(?:=|is)\s*(better|worse)", re.IGNORECASE)
_CAPITALS = re.compile(r"\b[A-Z]{2,5}\b")
_RATIO = re.compile(r"\b\d\d? ?: ?\d\b")
_ITEM = re.compile(r"[a-z]|(?:[a-z]|var|col) ?\d+[a-z]?")
_DURATIONS = ("hours", "minutes", "seconds")


_vocabulary = partial(read_entry, __package__, "names")


@cache
def _pattern(*path: str) -> re.Pattern[str]:
    entries = _vocabulary(*path)
    return re.compile(rf"\b(?:{'|'.join(entries)})\b")


def _first_match(table: str, words: str) -> str | None:
    return next((key for key in _vocabulary(table) if _pattern(table, key).search(words)), None)


def _parts(name: str) -> list[str]:
    name = unicodedata.normalize("NFKC", name[: 4 * MAX_NAME_LENGTH]).replace("%", " percent ")
    return _SEPARATORS.sub(" ", _CAMEL_HUMP.sub(" ", name)).split()


def slug(name: str) -> str:
    """A name as an id: `mood_down`, "Mood down" and `moodDown` are all `mood-down`."""
    return ("-".join(_parts(name)) or name.strip()).lower()[:MAX_NAME_LENGTH]


def plain_words(name: str) -> str:
    """A name in lower case, without accents or punctuation, for matching against word lists."""
    decomposed = unicodedata.normalize("NFD", " ".join(_parts(name)).lower())
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))


def scale_word(text: str) -> str:
    """A picked word in one spelling. Punctuation stays: a mood "good+" is not "good"."""
    text = _CAMEL_HUMP.sub(" ", unicodedata.normalize("NFKC", text[:MAX_NAME_LENGTH]))
    return "-".join(_UNPRINTABLE.sub(" ", text).replace("_", " ").lower().split())


def is_body_size(name: str) -> bool:
    """Weight, BMI, calories and body measurements, which never become metrics."""
    words = _pattern("not_body_size").sub("", plain_words(name))
    return bool(_pattern("body_size").search(words))


def _better(name: str, words: str) -> Side | None:
    if stated := _STATED_SIDE.search(name):
        higher = (stated[1].lower() == "higher") == (stated[2].lower() == "better")
        return "higher" if higher else "lower"
    if _pattern("better", "unclear").search(words):
        return None
    if _pattern("better", "lower").search(words):
        return "lower"
    rest, found = _pattern("better", "higher").subn("", words)
    return "higher" if found and not _pattern("fillers").sub("", rest).strip() else None


def _sensitive(words: str) -> Side | None:
    if _pattern("sensitive", "higher").search(words):
        return "higher"
    if _pattern("sensitive", "neither").search(words):
        return None
    return "lower" if _pattern("sensitive", "lower").search(words) else None


def _is_private_code(name: str, *, binary: bool) -> bool:
    """No list knows every name for fasting ("IF", "16:8"), so one that says nothing may be it."""
    bare = _STATED_RANGE.sub("", _ASIDE.sub("", name)).strip() or name
    words = plain_words(bare)
    if not binary and _ITEM.fullmatch(words):  # A questionnaire's Q3.
        return False
    known = _vocabulary("acronyms")
    capitals = [] if bare.isupper() else _CAPITALS.findall(" ".join(_parts(bare)))
    telling = _pattern("not_telling").sub("", _pattern("fillers").sub("", words)).split()
    if any(word in known for word in telling):
        return False
    unknown = any(is_code([word.lower()]) and word.lower() in telling for word in capitals)
    return bool(_RATIO.search(name)) or unknown or is_code(telling or words.split())


def without_range(name: str) -> str:
    return _STATED_RANGE.sub("", name)


def _label(name: str, unit: str | None) -> str:
    """The name as it reads after "your", without its unit or range."""
    bare = _STATED_RANGE.sub("", _ASIDE.sub("", name))
    bare = bare.replace(" / ", " or ").replace(" & ", " and ")
    parts = _parts(bare) or _parts(name) or [name.strip()]
    text = " ".join(parts).lower()
    if unit:
        text = " ".join(_pattern("units", unit).sub("", text).split())
        text = re.sub(r"^(of|in) | (of|in)$", "", text) or " ".join(parts).lower()
        text = "sleep" if text in ("slept", "asleep") else text
        if unit == "%" and "percent" in plain_words(bare) and not re.search("percent|score$", text):
            text += " percentage"
        elif unit in _DURATIONS and not re.search(rf"(sleep|time|duration|ing|{unit})\b", text):
            text = f"time {text}" if text.endswith("ed") else f"{text} time"
    acronyms = _vocabulary("acronyms")
    return " ".join(
        word.upper() if word in acronyms or re.fullmatch(r"[a-z]\d+|[b-hj-z]", word) else word
        for word in text.split()
    )[:MAX_NAME_LENGTH]


def _quoted_if_odd(metric: Metric, name: str) -> Metric:
    """ "Your mood suspic rose" is not English, but "your ‘mood suspic’ score rose" is."""
    if name.startswith("‘"):
        return replace(metric, label=name[:MAX_NAME_LENGTH])
    known = _vocabulary("acronyms")
    words = [word for word in metric.label.lower().split() if word not in known]
    if metric.unit and words[:1] == ["time"]:  # "time walked"
        return metric
    if is_noun_phrase(words, typed=" " in name.strip()):
        return metric
    own = f"‘{metric.label}’"
    if metric.is_binary:
        yes, no = f"answered yes to {own}", f"answered no to {own}"
        return replace(metric, label=f"{own} answers", plural=True, yes_phrase=yes, no_phrase=no)
    noun = "figure" if metric.unit else "score"
    label = own if metric.label.endswith(noun) else f"{own} {noun}"
    return replace(metric, label=label, plural=False)


def _stated_bounds(name: str) -> tuple[float, float] | None:
    """The range in a name such as "Mood (1-10)"."""
    found = _STATED_RANGE.search(name[:MAX_NAME_LENGTH])
    if not found or int(found[2] or found[3]) < 3:
        return None
    return int(found[1] or 0), int(found[2] or found[3])


@lru_cache(maxsize=4096)
def describe(name: str, kind: MetricKind = MetricKind.AMOUNT) -> Metric:
    """A metric for this name, claiming only what the name makes plain."""
    every_word = plain_words(name)
    words = " ".join(_pattern("false_friends").sub("", plain_words(_ASIDE.sub("", name))).split())
    binary = kind in (MetricKind.YES_NO, MetricKind.ACTIVITY)
    unit = None if binary else _first_match("units", every_word)
    bounds = (0, 1) if binary else _stated_bounds(name)
    found = _first_match("topics", words) or ("body" if "heart rate" in every_word else None)
    topic = Topic(found) if found else None
    label = _label(name, unit)
    sleep_length = label in ("sleep", "total sleep", "sleep duration") and unit in _DURATIONS
    if kind is MetricKind.AMOUNT and bounds:
        kind = MetricKind.RATING
    sensitive = _sensitive(_pattern("false_friends").sub("", every_word).strip())
    if not (sensitive or topic or kind is MetricKind.SCORE):
        sensitive = "higher" if _is_private_code(name, binary=binary) else None
    metric = Metric(
        slug(name),
        label,
        kind,
        DailyRule.MAX if binary else DailyRule.MEAN,
        topic,
        unit,
        bounds,
        better="higher" if sleep_length else _better(name, words),
        sensitive=sensitive,
        plural=bool(re.search(r"[^siu']s$", label)),
        nightly=topic is Topic.SLEEP and not re.search(r"\bnaps?\b|sleep(y|iness)", words),
    )
    # An activity is in the person's own words already, and a questionnaire has its own name.
    own_words = kind in (MetricKind.ACTIVITY, MetricKind.SCORE)
    return metric if own_words else _quoted_if_odd(metric, name)


def _fits(metric: Metric, values: Iterable[float]) -> bool:
    low, high = metric.bounds or (0, 24 if metric.unit == "hours" else float("inf"))
    return all(low <= value <= high for value in values)


def metric_for(name: str, values: Collection[float], *, yes_no: bool = False) -> Metric:
    """The known metric with exactly this id if the values are on its scale; else a description."""
    known = KNOWN_METRICS.get(slug(name))
    if known and _fits(known, values) and (known.is_binary or not yes_no):
        return known
    is_score = _pattern("questionnaires").search(plain_words(_ASIDE.sub("", name)))
    kind = MetricKind.SCORE if is_score else MetricKind.AMOUNT
    metric = describe(name, MetricKind.YES_NO if yes_no else kind)
    if metric.bounds and not _fits(metric, values):
        return replace(metric, kind=MetricKind.AMOUNT, bounds=None)
    return metric
