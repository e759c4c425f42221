"""Step 2: named patterns, and the themes of the notes."""

from itertools import islice

from recovered.analysis.evidence.patterns import named_patterns
from recovered.analysis.topics import NoteTopic
from recovered.contract.steps import CONFIDENCE_SCORES, DetectedPattern, PatternOutput, Theme
from recovered.diary.phrases import quoted
from recovered.engine.agents.jobs.analyses import improve_patterns
from recovered.engine.context import Context
from recovered.engine.runner import StepLog
from recovered.language.write.facts import say_pattern
from recovered.safety import guard

EXAMPLES = 2


def theme_output(theme: NoteTopic) -> Theme:
    latest = {note.text: note for note in theme.notes}
    newest_first = sorted(latest.values(), key=lambda note: note.day, reverse=True)
    shown = islice((note for note in newest_first if guard.quotable(note.text)), EXAMPLES)
    return Theme(
        theme=theme.label,
        occurrences=len(theme.notes),
        examples=[f"{note.day}: {quoted(note.text)}" for note in shown],
    )


def pattern(context: Context, log: StepLog) -> PatternOutput:
    evidence = context.evidence
    detected = [
        DetectedPattern.taken_from(each.found, detail=context.script.text(say_pattern(each)))
        for each in context.survey.each(lambda found: named_patterns(found.evidence))
    ]
    computed = list(dict.fromkeys(found.detail for found in detected))
    written = improve_patterns(context.desk, computed, log) if context.desk else None
    matches, further_themes = written or (computed, [])
    return PatternOutput(
        matches=matches,
        confidence=CONFIDENCE_SCORES[evidence.confidence],
        source="agent" if written else "algorithmic",
        agent_used=written is not None,
        detected_patterns=detected,
        themes=[theme_output(theme) for theme in (*evidence.topics[:8], *further_themes)],
    )
