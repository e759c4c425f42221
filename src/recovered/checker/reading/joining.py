"""Join a sentence's fragments into clauses that each make one claim."""

from collections.abc import Sequence

from recovered.checker.reading.clause import Clause

_NEW_CLAIM = {"degree", "move", "same", "link", "streak", "extreme", "common", "order", "range"}


def _leads_the_next(fragment: Clause, following: Clause | None) -> bool:
    """Whether days named by themselves belong to what comes after them."""
    opens = fragment.joiner in ("but", ";") or (fragment.joiner == "and" and fragment.after_comma)
    return opens and following is not None and following.asserts


def _continues_notes(last: Clause, fragment: Clause) -> bool:
    if not (last.content or last.has("quote")):
        return not (fragment.subjects and last.stated)
    says_more = fragment.content or fragment.is_about_notes or (fragment.stated and last.stated)
    return not says_more


def _shares_a_predicate(last: Clause, fragment: Clause) -> bool:
    """For a fragment with a subject of its own."""
    if fragment.is_about_notes:
        return not last.asserts
    if not last.asserts or (last.has("link") and len(last.subjects) < 2):
        return True
    if fragment.has("link") and len(fragment.subjects) == len(last.subjects) == 1:
        return not last.stated and not last.roles - {"not", "clear"}
    if fragment.joiner == "against" and last.compares and not fragment.stated:
        return True
    is_bare = not fragment.asserts and not fragment.scopes
    if is_bare or (not fragment.asserts and not last.scopes):
        return True
    needs_its_word = last.has("common") and not any(n.is_state for n in last.subjects)
    return needs_its_word and not last.has("level")


def _continues(last: Clause, fragment: Clause, following: Clause | None, is_first: bool) -> bool:
    if not last.has_subject and not last.asserts:
        return True
    if not fragment.has_subject and not fragment.asserts:
        return not _leads_the_next(fragment, following)
    if is_first and not last.has_subject and not last.has("unknown"):
        if not (last.stated and fragment.stated):
            return True
    if last.is_about_notes:
        return _continues_notes(last, fragment)
    if last.has("unknown") and fragment.has("unknown"):
        return False
    if fragment.has_subject:
        return _shares_a_predicate(last, fragment)
    if last.has("link"):
        return not fragment.scopes
    if fragment.roles & _NEW_CLAIM:
        is_detail = fragment.joiner not in ("and", "but", "against") and not last.stated
        return not last.asserts or (
            is_detail and not fragment.scopes and not fragment.has("common")
        )
    if last.compares and (len(last.scopes) < 2 or not fragment.scopes):
        return fragment.joiner == "against" or not (fragment.scopes and len(last.stated) > 1)
    if fragment.has("level"):
        return not any(named.is_state for named in last.subjects) and not last.stated
    is_another = fragment.scopes or fragment.has("statistic") or fragment.has("whole")
    return not (is_another and (last.stated or last.has("not") or fragment.has("not")))


def clauses(fragments: Sequence[Clause]) -> list[Clause]:
    found: list[Clause] = []
    for fragment, following in zip(fragments, [*fragments[1:], None], strict=False):
        if found and _continues(found[-1], fragment, following, len(found) == 1):
            found[-1].absorb(fragment)
        else:
            found.append(fragment)
    return found
