"""A diary keeps time by the person's own clock."""

from datetime import datetime, tzinfo


def on_own_clock(at: datetime, zone: tzinfo | None) -> datetime:
    """As written, unless it carries a zone and the person's own is known."""
    if zone and at.tzinfo:
        at = at.astimezone(zone)
    return datetime.combine(at, at.time())
