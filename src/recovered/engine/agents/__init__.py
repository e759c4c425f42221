"""Language-model agents. They may improve what code computed, and can never falsify it."""

from recovered.engine.agents.briefing import Briefing
from recovered.engine.agents.desk import Desk
from recovered.engine.agents.draft import Draft
from recovered.engine.agents.profile_file import FileProfiles
from recovered.engine.agents.profiles import ProfileStore
from recovered.engine.agents.roster import Agent, UnknownProfileError
from recovered.engine.agents.session import Session, warm_up
from recovered.engine.agents.settings import ModelSettings
from recovered.engine.agents.vetting import Vetter

__all__ = [
    "Agent",
    "Briefing",
    "Desk",
    "Draft",
    "FileProfiles",
    "ModelSettings",
    "ProfileStore",
    "Session",
    "UnknownProfileError",
    "Vetter",
    "warm_up",
]
