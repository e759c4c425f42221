"""Where each public name lives."""
# ruff: noqa: F401

from recovered.api import (
    analyze,
    analyze_async,
    normalize,
    normalize_async,
    run_workflow,
    run_workflow_async,
    verify,
    verify_async,
)
from recovered.dashboard import OutputContext, create_output_adapter, output_adapter_registry
from recovered.errors import (
    AmbiguousDatesError,
    EngineError,
    InputError,
    LimitError,
    RecoveredError,
    SeveralPeopleError,
)
from recovered.intake import RawIntake, Upload, create_intake_adapter, intake_adapter_registry
from recovered.wire.canonical import CanonicalInput
from recovered.wire.dashboard import Dashboard
from recovered.wire.intake import IntakeOptions
from recovered.wire.result import EngineOutput
from recovered.wire.steps import ValidationOutput
