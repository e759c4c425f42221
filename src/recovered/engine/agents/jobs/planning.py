"""The step orchestrator."""

from typing import Literal

from pydantic import BaseModel, Field

from recovered.contract.steps import Step
from recovered.diary import Diary
from recovered.engine.agents.exchange import Rejected
from recovered.engine.agents.roster import Agent
from recovered.engine.agents.session import Session
from recovered.engine.runner import StepLog


class Steps(BaseModel):
    steps: list[Literal["temporal", "pattern", "correlation", "domain"]] = Field(max_length=4)


def choose_steps(session: Session, diary: Diary, log: StepLog) -> list[Step] | None:
    def accept(reply: Steps) -> list[Step]:
        if not reply.steps:
            raise Rejected("Choose at least one step.", reason="chose no step")
        return [Step(name) for name in reply.steps]

    data = {"days": diary.day_count, "metrics": len(diary.series), "notes": len(diary.notes)}
    return session.ask(Agent.PLANNER, log, data, Steps, accept)
