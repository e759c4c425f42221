"""Language-model agents. They may improve what code computed, and can never falsify it."""

from recovered.agents.briefing import Briefing
from recovered.agents.desk import Desk
from recovered.agents.draft import Draft
from recovered.agents.profile_file import FileProfiles
from recovered.agents.profiles import ProfileStore
from recovered.agents.roster import Agent, UnknownProfileError, agent_named
from recovered.agents.session import Session, warm_up
from recovered.agents.settings import ModelSettings
from recovered.agents.vetting import Vetter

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
    "agent_named",
    "warm_up",
]
