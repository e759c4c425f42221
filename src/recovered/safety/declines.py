"""Questions that are better not answered by software."""

from recovered.safety.rulebook import data_file, rulebook


def decline(question: str) -> str | None:
    """A warm refusal that says whom to ask and what can be done instead; None if ordinary."""
    kind = rulebook("declines").first_match(question)
    replies: dict[str, str] = data_file("declines")["replies"]
    return replies[kind] if kind else None
