"""How to read a file, and the account of what was read."""

from pydantic import ConfigDict, Field

from recovered.wire.base import WireModel


class IntakeOptions(WireModel):
    """Settles what a file leaves open."""

    model_config = ConfigDict(extra="forbid")

    day_first: bool | None = None


class Problem(WireModel):
    row: int
    reason: str


class IntakeReport(WireModel):
    """Every row read is used, a duplicate, or a problem."""

    format: str
    rows_read: int = 0
    rows_used: int = 0
    duplicates: int = 0
    problem_count: int = 0
    problems: list[Problem] = Field(default_factory=list, description="The first 20.")
    metrics: list[str] = Field(default_factory=list)
    left_out: list[str] = Field(default_factory=list)
    notices: list[str] = Field(default_factory=list, description="Choices made in reading.")
    caveats: list[str] = Field(
        default_factory=list, description="What limits the answer; it says these too."
    )
