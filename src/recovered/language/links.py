"""The words for the size of a correlation."""

from typing import Literal

STRONG_ABOVE = 0.7
MODERATE_ABOVE = 0.3


def strength_word(r: float) -> Literal["strong", "moderate", "weak"]:
    size = abs(r)
    return "strong" if size > STRONG_ABOVE else "moderate" if size > MODERATE_ABOVE else "weak"
