"""Phase 1: files, JSON text or parsed JSON in; one person's diary out."""

from recovered.intake.adapter import RawIntake, create_intake_adapter, intake_adapter_registry
from recovered.intake.people import Reader
from recovered.intake.read import read_intake, read_people
from recovered.intake.result import Intake
from recovered.intake.sources import Source, Upload

__all__ = [
    "Intake",
    "RawIntake",
    "Reader",
    "Source",
    "Upload",
    "create_intake_adapter",
    "intake_adapter_registry",
    "read_intake",
    "read_people",
]
