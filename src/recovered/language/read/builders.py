"""The functions that fill a query from a wording, by the name that the rules pick them by."""

from collections.abc import Callable
from typing import NamedTuple

from recovered.analysis.query import Query
from recovered.contract.query import QueryKind
from recovered.language.read.wording import Wording

_Fill = Callable[[Wording], list[Query]]


class Builder(NamedTuple):
    fill: _Fill
    kind: QueryKind
    is_exact: bool
    """The rules must account for every word of an exact question."""


BUILDERS: dict[str, Builder] = {}


def reads(kind: QueryKind, name: str = "", *, exact: bool = False) -> Callable[[_Fill], _Fill]:
    """Its name in `rules/` is the function's own, unless another is given."""

    def register(fill: _Fill) -> _Fill:
        BUILDERS[name or fill.__name__] = Builder(fill, kind, exact)
        return fill

    return register
