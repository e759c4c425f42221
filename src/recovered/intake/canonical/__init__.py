"""A diary to and from canonical input."""

from recovered.intake.canonical.read import pass_through, read_canonical
from recovered.intake.canonical.shapes import is_canonical
from recovered.intake.canonical.write import write_canonical

__all__ = ["is_canonical", "pass_through", "read_canonical", "write_canonical"]
