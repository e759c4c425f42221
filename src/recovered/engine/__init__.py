"""The reasoning engine. It knows metrics, days, notes and facts, and no export format."""

from recovered.engine.pipeline import EngineRun, run_engine
from recovered.engine.runner import StepLog, StepRecord, StepRunner, in_memory
from recovered.engine.task import Task

__all__ = ["EngineRun", "StepLog", "StepRecord", "StepRunner", "Task", "in_memory", "run_engine"]
