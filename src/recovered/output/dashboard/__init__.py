"""Phase 3: the answer, and the output adapters that lay it out."""

from recovered.output.dashboard.adapters import (
    OutputContext,
    create_output_adapter,
    may_read_engine_output,
    output_adapter_for,
    output_adapter_registry,
    render,
)
from recovered.output.dashboard.answer import AnswerOutput, answered_by_model, write_answer
from recovered.output.dashboard.board import build_dashboard, support_dashboard

__all__ = [
    "AnswerOutput",
    "OutputContext",
    "answered_by_model",
    "build_dashboard",
    "create_output_adapter",
    "may_read_engine_output",
    "output_adapter_for",
    "output_adapter_registry",
    "render",
    "support_dashboard",
    "write_answer",
]
