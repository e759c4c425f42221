"""The dashboard in a terminal: the answer first, then the data behind it."""

from collections.abc import Iterable, Iterator

from rich.console import Console
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from recovered.analysis.evidence import Evidence
from recovered.analysis.evidence.summary import MetricSummary
from recovered.cli.output import printable
from recovered.cli.sparkline import GAP, sparkline
from recovered.contract.dashboard import Dashboard
from recovered.contract.intake import IntakeReport
from recovered.contract.result import SafetyOutput
from recovered.contract.steps import ValidationOutput
from recovered.diary import MetricKind, phrases
from recovered.engine.plan import ANALYSIS_STEPS

MAX_WIDTH = 100
MAX_SPARKLINES = 10
MAX_LISTED = 5
_LABEL_WIDTH = 22
_TYPICAL_WIDTH = 24
_VERDICTS = {
    "confirmed": ("✓", "green"),
    "unconfirmed": ("?", "yellow"),
    "contradicted": ("✗", "red"),
}


def new_console() -> Console:
    console = Console(highlight=False, emoji=False)
    console.width = min(console.width, MAX_WIDTH)
    return console


def plain_text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def show_section(console: Console, title: str, items: Iterable[tuple[str, Text]]) -> None:
    grid = Table.grid(padding=(0, 1))
    grid.add_column()
    grid.add_column(overflow="fold")
    for mark, item in items:
        grid.add_row(f" {mark}", item)
    if grid.row_count:
        console.print(Text(f"\n{title}", "bold"), grid, sep="")


def _typical(summary: MetricSummary, evidence: Evidence) -> str:
    metric = summary.metric
    if metric.is_binary and evidence.diary.bucket == "day":
        days = phrases.counted(summary.n, phrases.day_noun(metric))
        return f"{round(summary.mean * summary.n)} of {days}"
    if metric.kind is MetricKind.SCORE:
        return f"latest {phrases.amount(metric, summary.latest.value)}"
    if summary.usual_word:
        return f"most often {phrases.spoken(summary.usual_word)}"
    return f"average {phrases.amount(metric, summary.mean)}"


def _sparklines(console: Console, board: Dashboard, evidence: Evidence) -> None:
    diary, summaries = evidence.diary, evidence.facts.summaries
    if diary.span is None or diary.day_count < 2:
        return
    spoken_of = [*board.query.metrics, *(key for f in board.findings for key in f.metrics)]
    # The lines share an axis, so fasting under mood would draw the link that is never stated.
    safe = [key for key, summary in summaries.items() if not summary.metric.sensitive]
    chosen = [key for key in dict.fromkeys([*spoken_of, *safe]) if key in safe]
    if not chosen:
        return
    width = max(8, console.width - _LABEL_WIDTH - _TYPICAL_WIDTH - 5)
    grid = Table.grid(padding=(0, 2))
    grid.add_column(max_width=_LABEL_WIDTH, no_wrap=True)
    grid.add_column(no_wrap=True)
    grid.add_column(max_width=_TYPICAL_WIDTH, no_wrap=True, style="dim")
    for key in filter(chosen[:MAX_SPARKLINES].__contains__, summaries):
        line = Text(sparkline(diary.series[key], diary.span, width), "cyan")
        line.highlight_words([GAP], "dim default")
        label = plain_text(f" {phrases.capitalised(summaries[key].metric.label)}")
        grid.add_row(label, line, plain_text(_typical(summaries[key], evidence)))
    console.print(Text.assemble(("\nOver time", "bold"), (f"  ({GAP} marks a gap)", "dim")))
    console.print(grid)
    if hidden := len(summaries) - grid.row_count:
        console.print(Text(f" and {hidden} more that you can ask about", "dim"))


def _first_few(items: list[str]) -> str:
    more = [f"{len(items) - MAX_LISTED} more"] if len(items) > MAX_LISTED + 1 else []
    return phrases.listed([*items[:MAX_LISTED], *more] if more else items)


def _what_was_read(intake: IntakeReport) -> Iterator[str]:
    yield f"Used {intake.rows_used:,} of {phrases.counted(intake.rows_read, 'row')}."
    if intake.duplicates:
        yield f"Counted {phrases.counted(intake.duplicates, 'repeated row')} once."
    yield from (f"Row {p.row}: {p.reason}" for p in intake.problems[:MAX_LISTED])
    if (more := intake.problem_count - MAX_LISTED) > 0:
        yield f"{phrases.counted(more, 'more problem')}; --json lists the first 20."
    if intake.left_out:
        yield f"Left out: {_first_few(intake.left_out)}."
    yield from intake.notices


def show_intake(console: Console, intake: IntakeReport, more: Iterable[str]) -> None:
    lines = (*_what_was_read(intake), *more)
    show_section(console, "What was read", (("·", plain_text(line, "dim")) for line in lines))


def show_support(console: Console, support: SafetyOutput) -> None:
    lines = (f"{line.name}: {line.contact}" for line in support.resources)
    show_section(console, "Support", (("•", plain_text(line)) for line in lines))


def _answer(console: Console, board: Dashboard) -> None:
    colour = "magenta" if board.safety.level == "crisis" else "cyan"
    title = plain_text(board.summary.headline, "bold")
    console.print(
        Panel(
            plain_text(board.answer),
            title=title,
            title_align="left",
            border_style=colour,
            padding=1,
        )
    )
    show_support(console, board.safety)


def _errors(board: Dashboard) -> None:
    console = Console(stderr=True, highlight=False, emoji=False)
    for error in board.errors:
        console.print(plain_text(error.message, "yellow" if error.severity != "INFO" else "dim"))


def show_answer(board: Dashboard) -> None:
    _answer(new_console(), board)
    _errors(board)


def show_dashboard(board: Dashboard, evidence: Evidence) -> None:
    console, summary = new_console(), board.summary
    _answer(console, board)
    basis = [summary.period_summary, summary.date_range, f"{summary.confidence_level} confidence"]
    console.print(plain_text(" " + " · ".join(filter(None, basis)), "dim"))
    _sparklines(console, board, evidence)
    unsaid = [finding for finding in board.findings if finding.statement not in board.answer]
    for tier, title, mark in (("finding", "Findings", "●"), ("hint", "To watch", "○")):
        show_section(
            console, title, ((mark, plain_text(f.statement)) for f in unsaid if f.tier == tier)
        )
    tips = (
        Text.assemble(plain_text(tip.description), plain_text(f"\n{tip.source}", "dim"))
        for tip in board.recommendations
        if tip.description not in board.answer
    )
    show_section(console, "Things to try", (("•", tip) for tip in tips))
    skipped = [s.value for s in ANALYSIS_STEPS if s.long_name not in board.executed_steps]
    about_steps = [f"Steps skipped: {phrases.listed(skipped)}."] if skipped else []
    show_intake(console, board.intake, about_steps)
    _errors(board)


def show_checks(validation: ValidationOutput) -> None:
    console = new_console()
    rows = []
    for check in validation.fact_check:
        mark, colour = _VERDICTS[check.verdict]
        verdict = plain_text(f"\n{check.verdict}: ", colour)
        rows.append(
            (mark, Text.assemble(plain_text(check.claim), verdict, plain_text(check.note, "dim")))
        )
    if validation.is_valid:
        console.print("Nothing in this text goes beyond your check-ins.", style="bold")
    else:
        console.print("Your check-ins do not support all of this text.", style="bold")
    show_section(console, "Claims", rows)
    show_section(
        console, "Warnings", (("!", plain_text(warning)) for warning in validation.warnings)
    )
