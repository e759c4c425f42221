"""Text as lower-case tokens, with shorthand spelled out and each number made one token."""

import re
from functools import cache

from recovered.language.lexicon.numbers import join_numbers
from recovered.language.lexicon.token import Token
from recovered.language.lexicon.words import load

_TOKEN = re.compile(
    r"""\d{4}[-/]\d\d?[-/]\d\d?(?!\d) | \d\d?[-.]\d\d?[-.]\d{4} | \d\d?/\d{1,3}(?:/\d{2,4})?(?!\d)
      | \d\d?:\d\d | (?<=\ )'\d\d\b | \b(?:b4|2day|w/o)\b
      | (?:(?<=[a-z]\ )-)?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:(?:st|nd|rd|th|k)\b)?
      | [^\W\d_]+(?:'[^\W\d_]+)?
      | [<>]=? | [=≥≤%+&\#] | [.?!;:,()\n] | (?<=\d)[-–](?=\d) | (?<=\s)[-–]+(?=\s) | [—–…]""",
    re.VERBOSE | re.IGNORECASE,
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\b"
_MONTHS_JOINED = re.compile(rf"\b({_MONTH})-(?={_MONTH})", re.IGNORECASE)  # A range: "Oct-Dec".
_APOSTROPHES = str.maketrans("’‘`´", "''''")
_SPANS = ("weeks", "months", "years", "winters", "springs", "summers", "autumns")
_DASHES = "-–—"


@cache
def _spellings() -> dict[str, str]:
    listed = load("general")["spellings"]
    return {short: full for full, shorts in listed.items() for short in shorts.split()}


def _spelled_out(word: str) -> list[str]:
    if word in _spellings():
        return _spellings()[word].split()
    if word[0] == "'":  # Sep '25
        return [f"20{word[1:]}"]
    if "'" not in word:
        return ["-" if word[0] in _DASHES and not word[-1].isdigit() else word]
    if (bare := word.replace("'", "")) in _spellings() and len(bare) > 3:
        return _spellings()[bare].split()
    for ending, full in load("general")["contractions"].items():
        if word.endswith(ending) and word != ending:
            return [*_spelled_out(word.removesuffix(ending)), full]
    return _spelled_out(word.partition("'")[0])


def tokenise(text: str) -> list[Token]:
    tokens: list[Token] = []
    for match in _TOKEN.finditer(_MONTHS_JOINED.sub(r"\1–", text.translate(_APOSTROPHES))):
        word = match[0].casefold()
        if word == "." and tokens and _is_abbreviation(tokens[-1], text):
            continue
        if word in _SPANS and tokens and tokens[-1].text == "this":  # "This winters been long."
            word = f"{word[:-1]}'s"
        tokens += [Token(full, *match.span()) for full in _spelled_out(word)]
    return join_numbers(tokens)


def _is_abbreviation(token: Token, text: str) -> bool:
    """Whether a stop after the token belongs to it, as in "Aug. 3" and "vs. last week"."""
    written = text[token.start : token.end].casefold()
    shortened = written != token.text and written[0] == token.text[0]
    follows = text[token.end + 1 : token.end + 3].strip()
    return (
        written == "vs"
        or text[token.start : token.end + 4].casefold() == "no. of"
        or ((shortened or written == "std") and not follows[:1].isupper())
    )
