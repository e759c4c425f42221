"""The screen on what comes in. The guard on what goes out is `recovered.safety.guard`."""

from recovered.safety.declines import decline
from recovered.safety.lines import support_lines
from recovered.safety.screening import Screening, screen

__all__ = ["Screening", "decline", "screen", "support_lines"]
