"""One module for each format."""

from recovered.intake.adapter import IntakeAdapter
from recovered.intake.formats import passthrough, recovered_export

# In the order they are asked: the general table takes whatever the others leave.
ADAPTERS: tuple[IntakeAdapter, ...] = (passthrough.ADAPTER, recovered_export.ADAPTER)
