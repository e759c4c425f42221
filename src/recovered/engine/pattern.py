"""Step 2: named patterns, and the themes of the notes."""

from itertools import islice

from recovered.engine.context import Context
from recovered.engine.runner import StepLog
from recovered.evidence.notes import NoteTheme
from recovered.evidence.patterns import named_patterns
from recovered.language.facts import say_pattern
from recovered.phrases import quoted
from recovered.safety import guard
from recovered.wire.steps import CONFIDENCE_SCORES, DetectedPattern, PatternOutput, Theme

EXAMPLES = 2


def theme_output(theme: NoteTheme) -> Theme:
    latest = {note.text: note for note in theme.notes}
    newest_first = sorted(latest.values(), key=lambda note: note.day, reverse=True)
    shown = islice((note for note in newest_first if guard.quotable(note.text)), EXAMPLES)
    return Theme(
        theme=theme.name,
        occurrences=len(theme.notes),
        examples=[f"{note.day}: {quoted(note.text)}" for note in shown],
    )


def pattern(context: Context, log: StepLog) -> PatternOutput:
    evidence = context.evidence
    detected = [
        DetectedPattern(name=found.name, series=found.series, detail=say_pattern(found))
        for found in named_patterns(evidence)
    ]
    return PatternOutput(
        matches=list(dict.fromkeys(found.detail for found in detected)),
        confidence=CONFIDENCE_SCORES[evidence.confidence],
        detected_patterns=detected,
        themes=[theme_output(theme) for theme in evidence.themes],
    )
