"""What every step after preflight reads."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any
from zlib import crc32

from recovered.analysis import Evidence
from recovered.analysis.evidence.finding import Finding
from recovered.analysis.query import Fact, Overview, Result, Unanswered, fact_of
from recovered.analysis.query.overview import Surveyed
from recovered.contract.query import QueryOutput, QueryStatus
from recovered.contract.steps import Step
from recovered.diary import Window
from recovered.engine.agents import Briefing, Desk, Draft, Session, Vetter
from recovered.engine.agents.jobs.naming import with_sensitivities
from recovered.engine.ahead import Ahead
from recovered.engine.computed import query_output
from recovered.engine.narrative import draft_of, laid_out
from recovered.engine.plan import Plan, is_factual
from recovered.engine.preflight import PreflightOutput
from recovered.engine.task import Task
from recovered.language.knowledge import Entry, retrieve
from recovered.language.knowledge.retrieval import asked_about
from recovered.language.write import Script, Turn, given, write_reply
from recovered.language.write.advice import Suggested, recommend
from recovered.language.write.answers.sharing import concern_of
from recovered.language.write.answers.unanswered import after_refusal
from recovered.safety.declines import refusal_kind
from recovered.safety.messages import REACHED_FOR_SOS, is_about_the_body, is_for_clear_sign, news_in

_SUPPORTED = "support"
_DOCTOR = "told.holds.lapse-purge"  # Those words, too, send the person to a doctor.


def _shows(asked: Sequence[Finding], plan: Plan, finding: Finding) -> bool:
    """Whether it was asked about, or belongs to a step in the plan."""
    steps = [Step.CORRELATION] if finding.kind == "link" else [Step.TEMPORAL, Step.PATTERN]
    return finding in asked or any(map(plan.runs, steps))


@dataclass(frozen=True, eq=False)
class Context:
    """Derived from the task and preflight alone, so a resumed run rebuilds the same one."""

    task: Task
    preflight: PreflightOutput
    session: Session | None = None
    script: Script = field(default_factory=Script)
    ahead: Ahead = field(default_factory=Ahead)

    @cached_property
    def whole(self) -> Evidence:
        diary = with_sensitivities(self.task.diary, self.preflight.meanings)
        task = self.task
        return Evidence(diary, task.today, is_old=task.today_is_assumed, revisited=task.stored)

    @cached_property
    def facts(self) -> list[Fact[Any]]:
        """One for each query of the question."""
        queries = () if self.preflight.stated_refusal else self.preflight.question.queries
        return [fact_of(query, self.whole) for query in queries]

    @property
    def result(self) -> Result:
        if self.facts and not self.preflight.refusal:
            main: Result = self.facts[0].found
            return main
        status: QueryStatus = (
            "not_tracked" if self.preflight.question.untracked else "not_understood"
        )
        return Unanswered(status="declined" if self.preflight.refusal else status)

    @property
    def period(self) -> Window | None:
        return self.facts[0].period if self.facts else None

    @cached_property
    def evidence(self) -> Evidence:
        """Of the question's period, with what the question itself established."""
        asked = [finding for fact in self.facts for finding in fact.found.established]
        return self.whole.within(self.period).including(asked)

    @cached_property
    def survey(self) -> Fact[Surveyed]:
        """What the dashboard shows of that evidence."""
        tracked = (
            key for key in self.preflight.question.metric_ids if key in self.whole.diary.series
        )
        focus = next(tracked, None)
        fact: Fact[Any] = fact_of(Overview(focus), self.evidence)
        empty = isinstance(fact.found, Unanswered)
        return given(Surveyed(evidence=self.evidence), self.evidence) if empty else fact

    @cached_property
    def shows(self) -> Callable[[Finding], bool]:
        """Not a method: its holders would keep the whole run until a garbage collection."""
        return partial(_shows, self.evidence.asked, self.preflight.plan)

    @cached_property
    def findings(self) -> list[Fact[Finding]]:
        shows = self.shows
        return self.survey.each(lambda found: filter(shows, found.evidence.findings))

    @cached_property
    def concern(self) -> str:
        """What to find ideas for. "Yes please" means whatever was asked about before it."""
        series, preflight = self.whole.diary.series, self.preflight
        words = [self.task.question]
        if preflight.memory.asked.is_self_blame and "next_meal" in preflight.memory.said:
            words.append("eating")  # It is for a lapse that they blame themselves.
        for asked in (preflight.question, preflight.memory.asked):
            words += [series[key].metric.label for key in asked.metric_ids if key in series]
            words.append(concern_of(asked))
        return next((each for each in words if asked_about(each).topics), self.task.question)

    @cached_property
    def knowledge(self) -> list[Entry]:
        if self.in_crisis or self.result.status in ("declined", "not_understood"):
            return []
        return retrieve(self.concern, self.evidence)

    @cached_property
    def suggestions(self) -> list[Suggested]:
        welcome = self.result.status == "answered" and not is_factual(self.preflight.question)
        if not (welcome and self.knowledge and self.preflight.plan.runs(Step.DOMAIN)):
            return []
        evidence = self.survey.part(lambda found: found.evidence)
        return recommend(self.concern, evidence, self.knowledge)

    @cached_property
    def reply(self) -> Turn:
        """The reply to the question itself, without any support message."""
        task, preflight = self.task, self.preflight
        turn = Turn(
            preflight.question,
            self.whole,
            preflight.memory,
            seed=crc32(task.question.encode(errors="replace")) + len(preflight.memory.said),
            shows=self.shows,
            message=task.question,
            suggestions=self.suggestions,
        )
        if self.support and is_about_the_body(self.support):
            turn.is_new(_DOCTOR)
        if refusal := preflight.stated_refusal:
            after_refusal(refusal_kind(refusal), turn)
        else:
            write_reply(turn, self.facts)
        if aside := task.days_set_aside:
            turn.note_once("reply.set_aside", given(aside[0]))
        if self.support:
            turn.is_new(self._support_key)
            turn.is_new(_SUPPORTED)
        return turn

    @property
    def _support_key(self) -> str:
        return f"support {crc32((self.preflight.safety.message or '').encode())}"

    @property
    def support(self) -> str | None:
        """Said once a conversation, but each time for a crisis or a clear sign in the message."""
        safety = self.preflight.safety
        is_all_there_is = safety.source == "question" and self.result.status != "answered"
        is_pressing = self.in_crisis or is_for_clear_sign(safety.message or "")
        if is_pressing or is_all_there_is or safety.message is None:
            return safety.message
        if self.preflight.question.shared == "win" and safety.message.startswith(REACHED_FOR_SOS):
            return None  # It waits for the next turn: that SOS may be the very urge they rode out.
        said = self.preflight.memory.said
        if _SUPPORTED not in said:
            return safety.message
        is_told = self._support_key in said or (
            _DOCTOR in said and is_about_the_body(safety.message)
        )
        return None if is_told else news_in(safety.message)

    def narrative(self, *caveats: str) -> str:
        """The whole reply, as code says it."""
        answered = self.result.status == "answered"
        return laid_out(
            self.preflight, self.reply, self.script, self.support, caveats, answered=answered
        )

    def draft(self, *caveats: str) -> Draft | None:
        """The same for a model to write around, if one may."""
        if self.desk is None:
            return None
        _, gap, later = self.narrative(*caveats).partition("\n\n")
        return draft_of(self.preflight, self.reply, self.desk, gap + later)

    @cached_property
    def query(self) -> QueryOutput:
        question = self.preflight.question
        kind = question.kind or ("advice" if self.preflight.refusal else None)
        output = query_output(kind, self.result, self.facts, self.whole)
        return output.model_copy(update={"reading": self.reply.memory.to_reading()})

    @cached_property
    def desk(self) -> Desk | None:
        """For agents to improve a step's output. Only an answered question has one."""
        if self.session and self.preflight.is_for_models and self.result.status == "answered":
            briefing = Briefing(self.survey, self.findings, self.script)
            return Desk(self.session, briefing, Vetter(self.evidence, self.whole))
        return None

    @property
    def in_crisis(self) -> bool:
        return self.preflight.safety.level == "crisis"
