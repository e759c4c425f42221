"""Questions about one source, which is read once. Each may follow up the one before."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from recovered import workflow
from recovered.analysis.evidence import Evidence
from recovered.api.lifeline import support_despite
from recovered.contract.request import AnalysisRequest
from recovered.errors import RecoveredError
from recovered.intake import Intake, Source


@dataclass(frozen=True)
class Reply:
    result: BaseModel
    """In the target format."""
    evidence: Evidence | None
    """None when the data could not be used and the reply is support alone."""


@dataclass
class Conversation:
    source: Source
    fields: Mapping[str, Any]
    """The request's fields, not yet validated."""
    previous: dict[str, Any] | None = None
    on_progress: Callable[[float], None] | None = None
    _intake: Intake | None = None

    def ask(self, question: str | None = None) -> Reply:
        """With no `question`, ask the one among the fields."""
        fields = self.fields if question is None else {**self.fields, "user_prompt": question}
        try:
            return self._answer(AnalysisRequest.parse(fields))
        except RecoveredError as error:
            if board := support_despite(error, fields):
                return Reply(board, None)
            raise

    def _answer(self, request: AnalysisRequest) -> Reply:
        if self._intake is None:
            self._intake = workflow.normalise(self.source, request, self.on_progress)
        task = workflow.task_for(self._intake, request.user_prompt, request, self.previous)
        analysis = workflow.analyse(task, self._intake.report, request.target_format)
        self.previous = analysis.run.output.query.reading or self.previous
        return Reply(analysis.result, analysis.run.context.evidence)
