"""What a person typed, as typed queries: choose the kind, then fill its parts by rule."""

from recovered.language.read.acts.harmless import is_harmless
from recovered.language.read.reader import read_question
from recovered.language.read.stored import load_memory

__all__ = ["is_harmless", "load_memory", "read_question"]
